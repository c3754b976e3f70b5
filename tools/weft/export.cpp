#include "commands.hpp"
#include "output.hpp"

#include <weft/core/files.hpp>
#include <weft/core/interrupt.hpp>
#include <weft/export/export_game.hpp>

namespace weft::tool {
namespace {

void exportTo(Invocation& invocation, ExportOptions options) {
    // So that Ctrl-C leaves no half of an export.
    catchInterrupts();
    options.host = platform::programFile();
    options.settings = invocation.options.settings;
    Game& game = invocation.game(Severity::Error);
    if (exportGame(game, invocation.assets(), options)) {
        printLine("exported " + game.config().get("Game.Name") + "; players run " + options.folder + "/play");
    } else {
        game.diagnostics().note({}, "the game has errors, so nothing was exported");
    }
}

} // namespace

void addExport(CLI::App& app, Invocation& invocation) {
    CLI::App* command = app.add_subcommand("export", "Check the game, and write a folder that players can run");
    const auto options = std::make_shared<ExportOptions>();
    command->add_option("DIR", options->folder, "A new or empty folder, or an earlier export")
        ->required()
        ->check(folderName());
    command->add_flag("--with-inspector", options->withInspector, "Carry the inspector too");
    command->add_option("--python-package", options->pythonPackages, "Carry a package that no script imports by name")
        ->type_name("NAME")
        ->allow_extra_args(false);
    command->add_flag("--list-all", options->listsAll, "Name every file that is left out, however many");
    command->callback([&invocation, options] { exportTo(invocation, *options); });
}

} // namespace weft::tool
