#include "output.hpp"
#include "run_options.hpp"

#include <weft/core/files.hpp>
#include <weft/core/interrupt.hpp>
#include <weft/crowd/crowd.hpp>
#include <weft/host/host.hpp>
#include <weft/host/profile.hpp>
#include <weft/input/input.hpp>
#include <weft/replay/recorder.hpp>
#include <weft/soak/soak.hpp>
#include <weft/soak/supervisor.hpp>
#include <weft/standard/standard.hpp>
#include <weft/text/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <deque>

namespace weft::tool {
namespace {

struct RunOptions {
    bool isHeadless = false;
    bool isSoak = false;
    std::optional<std::uint64_t> steps;
    std::string input;
    std::string state;
    std::string trace;
    std::string profile;
    std::string record;
    bool isDetailed = false;
    std::string screenshot;
    std::string trajectories;
    std::uint64_t every = 1;
};

std::vector<TimedEvent> readScript(const std::string& path, Diagnostics& diagnostics) {
    const std::size_t errorsBefore = diagnostics.errorCount();
    std::vector<TimedEvent> script = parseInputScript({readFile(path, kMaxTextBytes), path}, diagnostics);
    if (diagnostics.errorCount() != errorsBefore) {
        throw Error({path}, "the input has errors, so the game was not started");
    }
    return script;
}

/// Prints a soak's report to stdout or, if another output goes there, to stderr.
void printReport(const SoakReport& report, const RunOptions& options) {
    const bool isTaken = std::ranges::any_of(std::array{options.state, options.trace, options.profile, options.record,
                                                        options.screenshot, options.trajectories},
                                             isStdout);
    isTaken ? fmt::print(stderr, "{}\n", report.text()) : printLine(report.text());
}

/// Runs the game to its end, and writes the outputs. With a supervisor, the run is a soak in its child process.
void runGame(Invocation& invocation, const RunOptions& options, Supervisor* supervisor = nullptr) {
    catchInterrupts();
    invocation.options.usesDefaultPlayerFolder = !options.isHeadless;
    Game& game = invocation.game(Severity::Error);
    std::vector<TimedEvent> script;
    if (!options.input.empty()) {
        script = readScript(options.input == "-" ? platform::kStandardInput : invocation.inputPath(options.input),
                            game.diagnostics());
    }
    if (!options.isHeadless) {
        loadWindowPlugins(game);
    }
    if (supervisor != nullptr) {
        addSoakPlugin(game);
        // A faulty value is reported with the other settings, when the host starts.
        supervisor->setTimeout(parse<std::uint32_t>(game.config().get("Soak.Timeout")).value_or(0));
    }
    std::deque<Output> outputs;
    const auto open = [&](const std::string& path) { return path.empty() ? nullptr : &outputs.emplace_back(path); };
    Output* const trace = open(options.trace);
    Output* const state = options.state == options.trace ? trace : open(options.state);
    Output* const times = open(options.profile);
    Output* const screenshot = open(options.screenshot);
    Output* const trajectories = open(options.trajectories);

    HostOptions hostOptions{.isHeadless = options.isHeadless};
    if (trace != nullptr) {
        hostOptions.trace = [trace](std::string_view record) { trace->writeLine(record); };
    }
    std::optional<Recorder> recorder;
    if (!options.record.empty()) {
        recorder.emplace(game, options.record == "-" ? platform::kStandardOutput : options.record,
                         RecordOptions{invocation.options.settings, options.isDetailed, options.isSoak});
    }
    Host host(game, hostOptions);
    // An exception from a failed write would count as the game's own failure, and the recording would not replay.
    for (Output& output : outputs) {
        output.onFailure([&host](const Error& error) {
            host.context().diagnostics().report(error.diagnostic());
            host.context().quit(1);
        });
    }
    host.start();
    if (recorder) {
        recorder->attach(host);
    }
    host.service<Input>().play(script);
    Registration streaming;
    if (trajectories != nullptr) {
        streaming = host.service<Crowd>().streamTrajectories(
            options.every, [trajectories](std::string_view rows) { trajectories->write(rows); });
    }
    std::optional<Profile> profile;
    if (times != nullptr) {
        profile.emplace(host.context().loop(), [times](std::string_view text) { times->write(text); });
    }
    const auto finishRun = [&](const std::string& failure) {
        if (recorder) {
            recorder->finish(failure);
        }
        if (profile) {
            profile->finish();
            times->finish();
        }
    };
    std::optional<SoakReport> report;
    try {
        if (supervisor != nullptr) {
            supervisor->reach(0);
            report = soak(host, options.steps.value_or(kSoakSteps), [&] { supervisor->reach(host.context().step()); });
        } else {
            invocation.setStatus(host.run(options.steps));
        }
    } catch (const Error& error) {
        finishRun(error.diagnostic().message);
        // What led up to a failure is what a trace is for.
        if (trace != nullptr) {
            trace->finish();
        }
        throw;
    }
    finishRun("");
    if (state != nullptr) {
        state->writeLine(host.stateJson());
    }
    if (screenshot != nullptr) {
        screenshot->write(screenshotOf(host));
    }
    host.stop();
    std::ranges::for_each(outputs, &Output::finish);
    if (report && invocation.status() == 0) {
        printReport(*report, options);
    }
}

/// Creates an empty file for a soak's recording in the temporary folder, and gives its path.
std::string temporaryRecording() {
    std::string path = platform::temporaryFolder() + '/' + platform::randomName("weft-soak-%%%%%%%%%%%%.weftrec");
    if (const platform::File file(path, platform::File::Mode::CreatePrivate); !file) {
        throw Error({folderOf(path)}, "the soak cannot be recorded there: " + file.error().message(),
                    "name a file with --record");
    }
    return path;
}

void soakGame(Invocation& invocation, RunOptions options) {
    catchInterrupts();
    const bool isTemporary = options.record.empty();
    options.record = isTemporary ? temporaryRecording() : options.record;
    options.isHeadless = true;
    invocation.options.sink = onceEach(invocation.options.sink);
    Supervisor supervisor;
    if (supervisor.isChild()) {
        runGame(invocation, options, &supervisor);
        return;
    }
    const Supervisor::Ending ending = supervisor.wait();
    if (ending.failure) {
        printDiagnostic({.message = *ending.failure});
    }
    invocation.setStatus(ending.status);
    if (ending.status != 0 && ending.hasStarted && !isStdout(options.record)) {
        printDiagnostic(
            {Severity::Note, {options.record}, "this is the recording of the failure", "weft replay repeats it"});
    } else if (isTemporary) {
        removeFile(options.record);
    }
}

} // namespace

void addRun(CLI::App& app, Invocation& invocation) {
    CLI::App* command = app.add_subcommand("run", "Run the game");
    const auto options = std::make_shared<RunOptions>();
    addSetting(*command, invocation, "--world", "Game.InitialWorld", "Start in this world")->type_name("URN");
    command->add_flag("--headless", options->isHeadless, "Open no window, and step as fast as possible");
    command->add_flag("--soak", options->isSoak, "Play a million steps at random, headless, and record a failure");
    command->add_option("--steps", options->steps, "Run steps 0 to N-1, and not until the game quits")
        ->type_name("N")
        ->transform(wholeNumber());
    command->add_option("--input", options->input, "Play the device events in this file")->type_name("FILE");
    addSetting(*command, invocation, "--seed", "Game.Seed", "Seed the random streams")
        ->type_name("N")
        ->transform(wholeNumber());
    addProcessorOptions(*command, invocation);
    command->add_option("--state", options->state, "Write the last state as JSON; - is stdout")->type_name("FILE");
    command->add_option("--trace", options->trace, "Write what happens as JSON lines; - is stdout")->type_name("FILE");
    CLI::Option* record =
        command->add_option("--record", options->record, "Record the run, for `weft replay`")->type_name("FILE");
    command->add_flag("--detailed", options->isDetailed, "Record every value of every step too")->needs(record);
    command->add_option("--profile", options->profile, "Write each service's time as a trace for Perfetto")
        ->type_name("FILE");
    command->add_option("--screenshot", options->screenshot, "Write the last view")->type_name("PNG");
    CLI::Option* trajectories =
        command->add_option("--trajectories", options->trajectories, "Write each agent's path as CSV; - is stdout")
            ->type_name("FILE");
    command->add_option("--every", options->every, "Write the trajectories at every Nth step")
        ->type_name("N")
        ->check(CLI::Range(std::uint64_t{1}, std::uint64_t{1'000'000'000}))
        ->transform(wholeNumber())
        ->needs(trajectories);
    command->add_option("--user", invocation.options.playerFolder, "Keep the player's files here")->type_name("DIR");
    command->callback([&invocation, command, options] {
        checkFileOptions(*command, invocation, {"--input", "--user"},
                         {"--trace", "--state", "--record", "--profile", "--screenshot", "--trajectories"});
        options->isSoak ? soakGame(invocation, *options) : runGame(invocation, *options);
    });
}

} // namespace weft::tool
