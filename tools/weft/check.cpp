#include "commands.hpp"
#include "output.hpp"

#include <weft/check/check.hpp>
#include <weft/core/utf8.hpp>
#include <weft/text/json_writer.hpp>
#include <weft/text/name_lists.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::tool {
namespace {

struct CheckOptions {
    bool isStrict = false;
    bool listsUnused = false;
    bool fixes = false;
    bool isJson = false;
};

/// Rewrites stale references. A separate, silent check finds them, so that the main check reports only what is left.
std::vector<StaleReference> fix(const GameOptions& options) {
    Invocation first;
    first.options = options;
    first.options.sink = {};
    return fixReferences(checkGame(first.game(), first.assets()).stale);
}

void showFindings(StateVisitor& visitor, const Diagnostics& diagnostics, const CheckResult& result,
                  const std::vector<StaleReference>& fixed) {
    const auto showPlace = [&visitor](const Location& where) {
        visitor.field("file", Location{where.file}.text());
        visitor.field("line", where.line);
    };
    detail::showObjectList(visitor, "diagnostics", diagnostics.all(), [&](const Diagnostic& each, StateVisitor& item) {
        item.field("severity", severityName(each.severity));
        showPlace(each.where);
        item.field("message", each.message);
        item.field("hint", each.hint);
    });
    detail::showValueList(visitor, "unused", result.unused);
    detail::showObjectList(visitor, "fixed", fixed, [&](const StaleReference& each, StateVisitor& item) {
        showPlace(each.reference.where);
        item.field("from", each.reference.urn);
        item.field("to", each.replacement);
    });
}

void check(Invocation& invocation, const CheckOptions& options) {
    std::vector<StaleReference> fixed;
    std::optional<Diagnostic> fixFailure;
    try {
        fixed = options.fixes ? fix(invocation.options) : fixed;
    } catch (const Error& error) {
        fixFailure = error.diagnostic();
    }
    if (options.isJson) {
        invocation.options.sink = {};
    }
    Game& game = invocation.game(Severity::Error);
    if (fixFailure) {
        game.diagnostics().report(*fixFailure);
    }
    CheckResult result;
    try {
        result = checkGame(game, invocation.assets());
    } catch (const Error& error) {
        game.diagnostics().report(error.diagnostic());
    }
    const auto warnings = std::ranges::count(game.diagnostics().all(), Severity::Warning, &Diagnostic::severity);
    invocation.setStatus(options.isStrict && warnings > 0 ? 1 : 0);
    if (options.isJson) {
        printLine(toJson([&](StateVisitor& visitor) { showFindings(visitor, game.diagnostics(), result, fixed); }));
        return;
    }
    for (const StaleReference& each : fixed) {
        printLine(printable(
            fmt::format("{}: {} is now {}", each.reference.where.text(), each.reference.urn, each.replacement)));
    }
    if (options.listsUnused) {
        std::ranges::for_each(result.unused, printLine, printable);
    }
}

} // namespace

void addCheck(CLI::App& app, Invocation& invocation) {
    CLI::App* command =
        app.add_subcommand("check", "Load every asset and follow every reference, without running the game");
    const auto options = std::make_shared<CheckOptions>();
    command->add_flag("--strict", options->isStrict, "Fail on warnings too");
    command->add_flag("--unused", options->listsUnused, "List the assets that nothing refers to");
    command->add_flag("--fix", options->fixes, "Rewrite the references that use an asset's old name");
    command->add_flag("--json", options->isJson, "Write the findings as JSON, for editors");
    command->callback([&invocation, options] { check(invocation, *options); });
}

} // namespace weft::tool
