#include "commands.hpp"
#include "output.hpp"

#include <weft/core/interrupt.hpp>
#include <weft/core/names.hpp>
#include <weft/input/map_tool.hpp>
#include <weft/standard/standard.hpp>
#include <weft/window/input_watch.hpp>

namespace weft::tool {
namespace {

struct InputArguments {
    std::vector<std::string> maps;
    std::string map;
    std::string event;
    std::string control;
};

detail::MapTool mapToolOf(Invocation& invocation) {
    return {invocation.assets(), invocation.game().config(), invocation.game().diagnostics()};
}

/// Runs `weft input watch`. It leaves the game's own plugins out, since their services would start to play the game.
void watchMaps(Invocation& invocation, const std::vector<std::string>& maps) {
    catchInterrupts();
    Game game(invocation.options);
    addStandardPlugins(game);
    game.loadPlugin(std::string(kWindowPlugin));
    detail::watchInput(game, maps, {.isHeadless = false, .trace = printLine});
    invocation.setStatus(game.diagnostics().errorCount() > 0 ? 1 : 0);
}

} // namespace

void addInput(CLI::App& app, Invocation& invocation) {
    CLI::App* input = app.add_subcommand("input", "List, edit and try the action maps")->require_subcommand(1);
    const auto given = std::make_shared<InputArguments>();
    const auto addEdit = [&](const std::string& name, const std::string& help, auto edit) {
        CLI::App* command = input->add_subcommand(name, help);
        command->add_option("MAP", given->map, "A map's name, URN or file")->required();
        command->add_option("EVENT", given->event, "An event's name")->required();
        command->callback([&invocation, given, edit] {
            printLine((mapToolOf(invocation).*edit)(given->map, given->event, given->control));
        });
        return command->add_option("CONTROL", given->control,
                                   "KEY_N, CTRL+KEY_S, GP_AXIS_LEFT_X-, a stick's X,Y or a d-pad's UP,DOWN,LEFT,RIGHT");
    };

    CLI::App* list = input->add_subcommand("list", "Print each binding, and what it conflicts with");
    list->add_option("MAP", given->maps, "Only these maps: names, URNs or files");
    list->callback(
        [&invocation, given] { printLine(trim(detail::bindingTable(mapToolOf(invocation).load(given->maps)))); });
    addEdit("bind", "Add a binding, and its event and map if they are missing", &detail::MapTool::bind)->required();
    addEdit("unbind", "Remove a binding or, with no control, all of an event's", &detail::MapTool::unbind);
    CLI::App* watch = input->add_subcommand("watch", "Open a window that shows each control and the events it fires");
    watch->add_option("MAP", given->maps, "Only these maps: names or URNs");
    watch->callback([&invocation, given] { watchMaps(invocation, given->maps); });
}

} // namespace weft::tool
