#include "commands.hpp"
#include "output.hpp"

#include <weft/assets/assets.hpp>
#include <weft/assets/id_recorder.hpp>
#include <weft/core/interrupt.hpp>
#include <weft/core/utf8.hpp>

namespace weft::tool {
namespace {

using ReadDecision = IdDecision (*)(std::string_view);

void printIdChanges(const std::vector<IdChange>& changes) {
    for (const IdChange& change : changes) {
        printLine(change.id.dashed() + ' ' + printable(change.text()));
    }
}

/// The recorder of the game's asset ids. Null if the settings have an error, since they might then name the wrong
/// roots.
std::unique_ptr<IdRecorder> openRecorder(Game& game) {
    WebSettings settings = webSettings(game.folder(), game.config(), game.registry());
    return game.diagnostics().errorCount() == 0 ? std::make_unique<IdRecorder>(std::move(settings), game.diagnostics())
                                                : nullptr;
}

void watchAssets(Game& game) {
    catchInterrupts();
    const auto show = [&game](const std::vector<IdChange>& changes) {
        printIdChanges(changes);
        game.diagnostics().note({}, "watching the assets", "Ctrl-C stops");
    };
    if (const std::unique_ptr<IdRecorder> recorder = openRecorder(game)) {
        recorder->watch(show, interrupted);
    }
}

CLI::Option* addDecisionOption(CLI::App& command, const std::string& name, ReadDecision read,
                               const std::shared_ptr<std::vector<IdDecision>>& decisions) {
    const auto take = [name, read, decisions](const std::vector<std::string>& texts) {
        try {
            std::ranges::transform(texts, std::back_inserter(*decisions), read);
        } catch (const Error& error) {
            throw CLI::ValidationError(name, error.what());
        }
    };
    return command.add_option_function<std::vector<std::string>>(name, take)->allow_extra_args(false);
}

} // namespace

void addAssets(CLI::App& app, Invocation& invocation) {
    CLI::App* assets = app.add_subcommand("assets", "Keep the record of logical ids")->require_subcommand(1);

    CLI::App* scan = assets->add_subcommand("scan", "Bring each root's asset-ids.tsv up to date");
    const auto decisions = std::make_shared<std::vector<IdDecision>>();
    addDecisionOption(*scan, "--assign", IdDecision::assignment, decisions)
        ->type_name("ID=FILE")
        ->description("Say which file has a recorded id now");
    addDecisionOption(*scan, "--forget", IdDecision::removal, decisions)
        ->type_name("ID")
        ->description("Say that the asset of a recorded id is gone");
    scan->callback([&invocation, decisions] {
        if (const std::unique_ptr<IdRecorder> recorder = openRecorder(invocation.game())) {
            printIdChanges(recorder->update(*decisions));
        }
    });

    assets->add_subcommand("watch", "Keep them up to date as files change")->callback([&invocation] {
        watchAssets(invocation.game());
    });
}

} // namespace weft::tool
