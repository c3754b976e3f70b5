#include "commands.hpp"
#include "output.hpp"

#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>

#include <fmt/core.h>

namespace weft::tool {
namespace {

void showSettings(Invocation& invocation, const std::string& wanted) {
    Game& game = invocation.game();
    const Config& config = game.config();
    config.validate(game.diagnostics());
    bool isKnown = wanted.empty();
    for (const std::string& name : config.names()) {
        if (!wanted.empty() && !sameName(name, wanted) && !foldCase(name).starts_with(foldCase(wanted) + '.')) {
            continue;
        }
        isKnown = true;
        try {
            for (const Setting& setting : config.effective(name)) {
                printLine(printable(fmt::format("{} = {}    ; {}", name, setting.text, setting.where.text())));
            }
        } catch (const Error& error) {
            game.diagnostics().report(error.diagnostic());
        }
    }
    if (!isKnown) {
        throw Error("there is no setting " + wanted, didYouMean(nearestNames(wanted, config.names())));
    }
}

} // namespace

void addConfig(CLI::App& app, Invocation& invocation) {
    CLI::App* command = app.add_subcommand("config", "Show each setting in effect, and where it comes from");
    const auto key = std::make_shared<std::string>();
    command->add_option("KEY", *key, "Only this Section.Key, or this section");
    command->add_option("--user", invocation.options.playerFolder, "Read the player's files here")->type_name("DIR");
    command->callback([&invocation, key] {
        invocation.options.usesDefaultPlayerFolder = true;
        showSettings(invocation, *key);
    });
}

} // namespace weft::tool
