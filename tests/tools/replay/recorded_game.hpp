#pragma once

#include <weft/core/files.hpp>
#include <weft/host/edit.hpp>
#include <weft/input/input.hpp>
#include <weft/motion/motion.hpp>
#include <weft/replay/recorder.hpp>
#include <weft/replay/replay.hpp>
#include <weft/testing/errors.hpp>
#include <weft/testing/temporary_folder.hpp>
#include <weft/world/world.hpp>

#include <gmock/gmock.h>

namespace weft::testing {

using ::testing::HasSubstr;
using ::testing::Not;

/// A game's own service, whose state joins the hash in one line.
struct Score final : Service {
    static constexpr std::string_view kName = "Score";

    explicit Score(Context& /*context*/) {}
    void visitState(StateVisitor& state) const override { state.field("points", points); }

    std::uint64_t points = 0;
};

/// A game with a cart that rolls, and a Score. Tests give it rules, record it and replay it.
class RecordedGame : public ::testing::Test {
protected:
    RecordedGame() {
        configure("");
        setSpeed("60");
        folder.write("assets/Yard.xblock",
                     "<game><entitySet><entity name='Cart' modelName='Cart'/></entitySet></game>");
    }

    void configure(const std::string& more) const {
        folder.write("Config.ini", "[AssetWeb]\nPath = assets\n[Game]\nName = Carts\nInitialWorld = urn:Yard\n" + more);
    }
    void setSpeed(const std::string& speed, const std::string& more = "") const {
        folder.write("assets/Cart.flat", "<model name='Cart'><mixin name='Mover'/><property name='Speed' value='" +
                                             speed + "'/></model>" + more);
    }

    void addPlugins(Game& opened) {
        opened.addPlugin("weft.assets", registerAssets);
        opened.addPlugin("weft.input", registerInput);
        opened.addPlugin("weft.world", registerWorld);
        opened.addPlugin("weft.motion", registerMotion);
        opened.addPlugin("rules", [this](Registry& registry) {
            registry.addService<Score>();
            const auto create = [this](Context& context, std::span<Service* const> needed) {
                context.addSystem(Phase::Think,
                                  [this, &context, score = static_cast<Score*>(needed[0]),
                                   world = static_cast<World*>(needed[1])] { rule(context, *score, *world); });
                return std::make_unique<Service>();
            };
            registry.add(ServiceType{"Rules", {{"Score", "World"}, create}});
            entry(registry);
        });
        opened.loadPlugins();
    }

    /// Starts a run that is recorded in `file`.
    void begin(std::vector<std::string> settings = {}, bool isHeadless = true) {
        game.emplace(
            GameOptions{.folder = folder.path(), .settings = settings, .playerFolder = playerFolder, .sink = {}});
        addPlugins(*game);
        recorder.emplace(*game, folder.path(file), RecordOptions{std::move(settings), isDetailed});
        host.emplace(*game, HostOptions{isHeadless});
        prepare(*game);
        host->start();
        recorder->attach(*host);
    }
    void play(const std::string& script) {
        host->service<Input>().play(parseInputScript({script, "script"}, game->diagnostics()));
    }
    /// Ends it as a crash would.
    void abandon() {
        lastState = host->stateJson();
        host.reset();
        recorder.reset();
        game.reset();
    }
    void end() {
        recorder->finish();
        EXPECT_EQ(game->diagnostics().errorCount(), 0U) << game->diagnostics().text();
        abandon();
    }
    void record(std::uint64_t steps, const std::string& script = "", std::vector<std::string> settings = {}) {
        begin(std::move(settings));
        play(script);
        host->run(steps);
        end();
    }

    [[nodiscard]] Recording recording() const { return Recording(folder.path(file)); }
    /// Options that put the diagnosis in `said`, and the state at the stop in `replayedState`.
    ReplayOptions options(std::vector<std::string> settings = {}) {
        said.clear();
        return {.game = {.folder = folder.path(),
                         .settings = std::move(settings),
                         .playerFolder = playerFolder,
                         .sink = [this](const Diagnostic& diagnostic) { said += diagnostic.text() + '\n'; }},
                .addPlugins = [this](Game& opened) { addPlugins(opened); },
                .atStop = [this](const Host& stopped) { replayedState = stopped.stateJson(); }};
    }
    ReplayResult replayed(std::vector<std::string> settings = {}) {
        return replay(recording(), options(std::move(settings)));
    }
    void expectExactReplay() {
        EXPECT_TRUE(replayed().isMatch) << said;
        EXPECT_EQ(said, "");
        EXPECT_EQ(replayedState, lastState);
    }
    /// The recording's events as a script, less its first line.
    [[nodiscard]] std::string script() {
        std::string text;
        Diagnostics diagnostics;
        recording().writeInputScript([&text](std::string_view piece) { text += piece; }, diagnostics);
        said = diagnostics.text();
        return text.substr(text.find('\n') + 1);
    }

    TemporaryFolder folder;
    std::string file = "run.weftrec";
    std::string playerFolder;
    bool isDetailed = false;
    /// Runs in each step's Think phase.
    std::function<void(Context&, Score&, World&)> rule = [](Context&, Score&, World&) {};
    std::function<void(Registry&)> entry = [](Registry&) {};
    /// Runs before the recorded run starts, and not before a replay.
    std::function<void(Game&)> prepare = [](Game&) {};

    std::optional<Game> game;
    std::optional<Recorder> recorder;
    std::optional<Host> host;
    std::string lastState;
    std::string replayedState;
    std::string said;
};

} // namespace weft::testing
