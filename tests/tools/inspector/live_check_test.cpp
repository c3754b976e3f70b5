// The check behind the Faults and Assets tabs, beside a game that runs with no window.
#include "live_check.hpp"
#include "yard.hpp"

#include <weft/core/files.hpp>
#include <weft/replay/recorder.hpp>
#include <weft/standard/headless_game.hpp>
#include <weft/standard/standard.hpp>
#include <weft/testing/weft_command.hpp>
#include <weft/world/checks.hpp>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace weft::testing {
namespace {

using namespace std::chrono_literals;

struct LiveChecking : ::testing::Test {
    LiveChecking() { writeYard(folder); }

    void start(const HeadlessGame::Entry& entry = {}) {
        game.emplace(GameOptions{.folder = folder.path(), .sink = {}}, entry);
        check.emplace(game->host().context(), game->service<Assets>());
    }
    /// Runs the check to its end, and gives each fault as `file:line: message`.
    std::vector<std::string> finish() {
        for (check->advance(++frame); !check->isDone();) {
            check->advance(++frame);
        }
        std::vector<std::string> faults;
        for (const Diagnostic& fault : check->faults()) {
            faults.push_back(fmt::format("{}:{}: {}", fileNameOf(fault.where.file), fault.where.line, fault.message));
        }
        return faults;
    }
    [[nodiscard]] std::vector<std::string> faultsOfTheCommand() const {
        const auto report = nlohmann::json::parse(runWeft(folder.path(), {"check", "--json"}).out);
        std::vector<std::string> faults;
        for (const auto& fault : report["diagnostics"]) {
            faults.push_back(fmt::format("{}:{}: {}", fileNameOf(fault["file"].get<std::string>()),
                                         fault["line"].get<int>(), fault["message"].get<std::string>()));
        }
        return faults;
    }
    [[nodiscard]] std::vector<std::string> usersOf(const std::string& file) const {
        std::vector<std::string> users;
        for (const Location& where : check->references().referencesTo(folder.path(file))) {
            users.push_back(fmt::format("{}:{}", fileNameOf(where.file), where.line));
        }
        return users;
    }

    TemporaryFolder folder;
    std::optional<HeadlessGame> game;
    std::optional<inspector::LiveCheck> check;
    int frame = 0;
};

TEST_F(LiveChecking, FindsWhatTheCommandFinds) {
    folder.write("a/twin.png", bitmapOf({"w"}).png());
    folder.write("b/twin.png", bitmapOf({"r"}).png());
    // Each file loads. These faults show only beside other files, or to an EntityCheck.
    folder.write("spare.xblock", R"(<game><entitySet>
        <entity modelName="Sprite"><property name="Image" value="urn:image:twin"/></entity>
        <entity modelName="Sprite"><property name="Parent" value="Nobody"/></entity>
        <entity modelName="Sprite"><property name="Clip" value="run"/></entity></entitySet></game>)");
    start();
    const std::vector<std::string> faults = finish();
    EXPECT_EQ(faults, faultsOfTheCommand());
    for (const char* line : {"spare.xblock:2: ", "spare.xblock:3: ", "spare.xblock:4: "}) {
        EXPECT_THAT(faults, ::testing::Contains(::testing::StartsWith(line)));
    }
    EXPECT_EQ(game->faults(), "");
}

TEST_F(LiveChecking, ListsEveryLineThatUsesAnAsset) {
    folder.write("spare.xblock", R"(<game><entitySet>
        <entity modelName="Pet"><property name="Image" value="urn:green"/></entity>
        <entity modelName="Pet"><property name="Image" value="urn:green"/></entity>
        <entity modelName="Pet"><property name="Mood" value="urn:green"/></entity></entitySet></game>)");
    start();
    finish();
    EXPECT_THAT(usersOf("green.png"),
                ::testing::UnorderedElementsAre("spare.xblock:2", "spare.xblock:3", "yard.xblock:4"));
    EXPECT_THAT(usersOf("Pet.flat"),
                ::testing::UnorderedElementsAre("spare.xblock:2", "spare.xblock:3", "spare.xblock:4", "yard.xblock:2",
                                                "yard.xblock:3"));
}

TEST_F(LiveChecking, StartsAgainAfterAReloadAndKeepsItsResultsUntilItEnds) {
    folder.write("spare.steering", "<Steering><Desire Type='Wonder'/></Steering>");
    start();
    const auto hasTheFault = ::testing::Contains(::testing::StartsWith("spare.steering:1: "));
    const std::vector<std::string> before = finish();
    EXPECT_THAT(before, hasTheFault);
    folder.write("spare.steering", "<Steering><Desire Type='Wander'/></Steering>");
    game->service<Assets>().refreshAtNextStep();
    game->step();
    check->advance(++frame, 0ms);
    EXPECT_FALSE(check->isDone());
    EXPECT_EQ(check->faults().size(), before.size());
    EXPECT_THAT(finish(), ::testing::Not(hasTheFault));
}

TEST_F(LiveChecking, ARestartDropsWhatAPluginsCheckHasKept) {
    const auto kept = std::make_shared<int>();
    start([&kept](Registry& registry) {
        registry.add(EntityCheck{
            "Pet", [&kept](const EntityPlan&, Checker& checker) { checker.memo<std::shared_ptr<int>>() = kept; }});
    });
    while (kept.use_count() == 1 && !check->isDone()) {
        check->advance(++frame, 0ms);
    }
    ASSERT_EQ(kept.use_count(), 2);
    check->restart();
    EXPECT_EQ(kept.use_count(), 1);
}

TEST_F(LiveChecking, LeavesARecordingByteForByteAsItWouldBe) {
    folder.write("spare.png", bitmapOf({"w"}).png());
    const TemporaryFolder elsewhere;
    for (const std::string name : {"plain", "checked"}) {
        Game opened({.folder = folder.path(), .settings = {"Game.Seed=1"}});
        addStandardPlugins(opened);
        Recorder recorder(opened, elsewhere.path(name));
        Host host(opened);
        host.start();
        recorder.attach(host);
        inspector::LiveCheck beside(host.context(), host.service<Assets>());
        for (int step = 0; step < 30; ++step) {
            host.step();
            if (name == "checked") {
                beside.advance(step, 0ms);
            }
        }
        EXPECT_EQ(beside.isDone(), name == "checked");
        recorder.finish();
    }
    EXPECT_EQ(elsewhere.read("checked"), elsewhere.read("plain"));
}

#ifdef WEFT_TEST_SCRIPTS
TEST_F(LiveChecking, ChecksScriptsButRegistersNoneOfTheirClasses) {
    folder.write("pets.py", "import weft\n");
    start();
    const std::vector<std::string> behaviors = game->host().context().registry().names<BehaviorType>();
    folder.write("pets.py", "import weft\nclass Bark(weft.Behavior): pass\nweft.spawn('Pte')\n"
                            "class Sleep(weft.ActionNode): pass\n");
    const std::vector<std::string> faults = finish();
    EXPECT_THAT(faults, ::testing::Contains("pets.py:3: there is no model Pte"));
    // A built-in node has that name, which shows only when the class is registered.
    EXPECT_THAT(faults, ::testing::Contains(::testing::StartsWith("pets.py:4: ")));
    EXPECT_EQ(faults, faultsOfTheCommand());
    EXPECT_EQ(game->host().context().registry().names<BehaviorType>(), behaviors);
}
#endif

} // namespace
} // namespace weft::testing
