#include "commands.hpp"
#include "output.hpp"

#include <weft/core/interrupt.hpp>
#include <weft/export/pack_game.hpp>

#include <fmt/core.h>

namespace weft::tool {
namespace {

void pack(Game& game, const PackOptions& options) {
    if (game.diagnostics().errorCount() > 0) {
        return;
    }
    // So that Ctrl-C leaves no temporary file.
    catchInterrupts();
    if (const std::optional<std::size_t> count = packGame(game, options)) {
        printLine(fmt::format("packed {} asset{} into {}", *count, *count == 1 ? "" : "s", options.file));
    }
}

} // namespace

void addPack(CLI::App& app, Invocation& invocation) {
    CLI::App* command = app.add_subcommand("pack", "Write the game's assets as one zip, which can serve as a root");
    const auto options = std::make_shared<PackOptions>();
    command->add_option("OUT.zip", options->file, "A new file, or an earlier pack")->required();
    command->add_flag("--list-all", options->listsAll, "Name every file that is left out, however many");
    command->callback([&invocation, options] { pack(invocation.game(), *options); });
}

} // namespace weft::tool
