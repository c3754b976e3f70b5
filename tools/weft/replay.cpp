#include "output.hpp"
#include "run_options.hpp"

#include <weft/core/interrupt.hpp>
#include <weft/replay/replay.hpp>
#include <weft/soak/soak.hpp>
#include <weft/standard/standard.hpp>

#include <fmt/core.h>

namespace weft::tool {
namespace {

struct ReplayArguments {
    std::string file;
    std::string other;
    std::optional<std::uint64_t> until;
    std::uint64_t from = 0;
    bool isWatched = false;
    std::string state;
    std::string trace;
    std::string screenshot;
    std::string toInput;
};

ReplayOptions replayOptions(const Invocation& invocation, const ReplayArguments& arguments) {
    const auto addPlugins = [isWatched = arguments.isWatched](Game& game) {
        addStandardPlugins(game);
        game.loadPlugins();
        if (isWatched) {
            loadWindowPlugins(game);
        }
    };
    return {.game = invocation.options,
            .addPlugins = addPlugins,
            .host = {.isHeadless = !arguments.isWatched},
            .until = arguments.until,
            .from = arguments.from};
}

void convertToInput(const Recording& recording, GameOptions options, const ReplayArguments& arguments) {
    // The game is opened only to learn which settings a recording may set, so its own errors are not shown.
    options.sink = nullptr;
    Game game(options);
    addStandardPlugins(game);
    game.loadPlugins();
    Output output(arguments.toInput);
    Diagnostics diagnostics(printDiagnostic);
    recording.writeInputScript([&output](std::string_view text) { output.write(text); }, diagnostics, arguments.until,
                               &game.config());
    output.finish();
}

ReplayResult replayWithOutputs(const Recording& recording, ReplayOptions options, const ReplayArguments& arguments) {
    const auto open = [](const std::string& path) { return path.empty() ? nullptr : std::make_unique<Output>(path); };
    const auto trace = open(arguments.trace);
    const auto state = arguments.state == arguments.trace ? nullptr : open(arguments.state);
    const auto screenshot = open(arguments.screenshot);
    // A failed write is thrown after the replay. Inside a step, it would count as a difference from the recorded run.
    std::optional<Error> traceFailure;
    if (trace) {
        trace->onFailure([&traceFailure](const Error& error) {
            traceFailure = error;
            requestInterrupt();
        });
        options.host.trace = [&trace](std::string_view record) { trace->writeLine(record); };
    }
    options.atStop = [&](const Host& host) {
        if (!arguments.state.empty()) {
            (state ? state : trace)->writeLine(host.stateJson());
        }
        if (screenshot) {
            screenshot->write(screenshotOf(host));
            screenshot->finish();
        }
        if (state) {
            state->finish();
        }
    };
    const ReplayResult result = replay(recording, options);
    if (trace) {
        trace->finish();
    }
    if (traceFailure) {
        throw Error(*traceFailure);
    }
    return result;
}

std::string resultText(std::uint64_t steps, bool isUnverified) {
    if (isUnverified) {
        return fmt::format("{} {} played; the hashes cannot be compared", steps, steps == 1 ? "step" : "steps");
    }
    return fmt::format("{} {}", steps, steps == 1 ? "step matches" : "steps match");
}

void replayFile(Invocation& invocation, const ReplayArguments& arguments) {
    const Recording recording(invocation.inputPath(arguments.file));
    if (!arguments.toInput.empty()) {
        convertToInput(recording, invocation.options, arguments);
        return;
    }
    catchInterrupts();
    const ReplayOptions options = replayOptions(invocation, arguments);
    bool isUnverified = false;
    if (!arguments.other.empty()) {
        const Recording other(invocation.inputPath(arguments.other));
        const ReplayResult compared =
            compareRecordings(recording, other, withSoak(other.isSoak() ? other : recording, options));
        isUnverified = compared.isUnverified;
        if (!compared.isMatch && !isUnverified) {
            invocation.setStatus(1);
            return;
        }
    }
    const ReplayResult result = replayWithOutputs(recording, withSoak(recording, options), arguments);
    const bool hasPassed = result.isMatch || result.isUnverified;
    invocation.setStatus(hasPassed ? 0 : 1);
    if (hasPassed && !isStdout(arguments.state) && !isStdout(arguments.trace) && !isStdout(arguments.screenshot)) {
        printLine(resultText(result.steps, isUnverified || result.isUnverified));
    }
}

} // namespace

void addReplay(CLI::App& app, Invocation& invocation) {
    CLI::App* command = app.add_subcommand("replay", "Run a recording again, and verify each step");
    const auto arguments = std::make_shared<ReplayArguments>();
    command->add_option("FILE", arguments->file, "What `weft run --record` wrote")->required();
    CLI::Option* other = command->add_option("OTHER", arguments->other, "Another run's recording, to compare with");
    command->add_option("--until", arguments->until, "Stop after steps 0 to N-1")
        ->type_name("N")
        ->transform(wholeNumber());
    CLI::Option* toInput =
        command->add_option("--to-input", arguments->toInput, "Only write the events as an --input script; - is stdout")
            ->type_name("FILE")
            ->excludes(other);
    CLI::Option* watch =
        command->add_flag("--watch", arguments->isWatched, "Play it in a window, and pause at the stop")
            ->excludes(toInput);
    command->add_option("--from", arguments->from, "Start to watch at step N")
        ->type_name("N")
        ->transform(wholeNumber())
        ->needs(watch);
    const auto addOutput = [&](const char* name, const char* type, std::string& path, const char* help) {
        command->add_option(name, path, help)->type_name(type)->excludes(toInput);
    };
    addOutput("--state", "FILE", arguments->state, "Write the state at the stop as JSON; - is stdout");
    addOutput("--trace", "FILE", arguments->trace, "Write what happens as JSON lines; - is stdout");
    addOutput("--screenshot", "PNG", arguments->screenshot, "Write the view at the stop");
    addProcessorOptions(*command, invocation);
    command->callback([&invocation, command, arguments] {
        checkFileOptions(*command, invocation, {"FILE", "OTHER"}, {"--trace", "--state", "--screenshot", "--to-input"});
        replayFile(invocation, *arguments);
    });
}

} // namespace weft::tool
