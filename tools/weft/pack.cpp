#include "commands.hpp"
#include "output.hpp"

#include <weft/assets/assets.hpp>
#include <weft/assets/write_pack.hpp>
#include <weft/core/interrupt.hpp>

#include <fmt/core.h>

namespace weft::tool {
namespace {

void pack(Game& game, const std::string& file) {
    if (game.diagnostics().errorCount() > 0) {
        return;
    }
    // So that Ctrl-C leaves no temporary file.
    catchInterrupts();
    const WebSettings settings = webSettings(game.folder(), game.config(), game.registry());
    if (const std::optional<std::size_t> count = writePack(settings, file, game.diagnostics())) {
        printLine(fmt::format("packed {} asset{} into {}", *count, *count == 1 ? "" : "s", file));
    }
}

} // namespace

void addPack(CLI::App& app, Invocation& invocation) {
    CLI::App* command = app.add_subcommand("pack", "Write the game's assets as one zip, which can serve as a root");
    const CLI::Option* file = command->add_option("OUT.zip", "The zip to write")->required();
    command->callback([&invocation, file] { pack(invocation.game(), file->as<std::string>()); });
}

} // namespace weft::tool
