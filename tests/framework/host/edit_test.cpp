#include "test_game.hpp"

#include <weft/host/edit.hpp>
#include <weft/host/loop_control.hpp>
#include <weft/host/run_hooks.hpp>

#include <thread>

namespace weft::testing {
namespace {

struct Purse final : Service {
    static constexpr std::string_view kName = "Purse";
    explicit Purse(Context& /*context*/) {}
    std::int32_t coins = 0;
};

class Edits : public TestGame {
protected:
    void start() {
        game().addPlugin("purse", [this](Registry& registry) {
            registry.addService<Purse>();
            addEdit<Purse>(registry, "Purse.Add", [this](const Edit& edit, Purse& purse) {
                purse.coins += edit.get<std::int32_t>("coins");
                log += "edit@" + std::to_string(context().step()) + ' ';
                context().bus().post(Knock{});
            });
        });
        host().start();
    }
    void add(const Value& coins) { context().queueEdit({"Purse.Add", {{"coins", coins}}}); }
    std::int32_t coins() { return host().service<Purse>().coins; }
};

TEST_F(Edits, OneQueuedInAStepAppliesBeforeTheNextAndItsMessagesArriveAtOnce) {
    start();
    const Subscription door = context().bus().subscribe<Knock>([this](const Knock&) { log += "knock "; });
    context().addSystem(Phase::Input, logging("input"));
    context().addSystem(Phase::Think, [this] { add(5); });
    host().run(2);
    EXPECT_EQ(log, "input edit@1 knock input ");
    EXPECT_EQ(coins(), 5);
}

TEST_F(Edits, ThoseFromOtherThreadsAllApplyOnce) {
    start();
    const auto addMany = [&running = context()] {
        for (int count = 0; count < 200; ++count) {
            running.queueEdit({"Purse.Add", {{"coins", 1}}});
        }
    };
    {
        const std::jthread first(addMany);
        const std::jthread second(addMany);
        host().run(200);
    }
    host().run(1);
    EXPECT_EQ(coins(), 400);
}

TEST_F(Edits, OneAppliesWhileTheLoopIsHeld) {
    hostOptions.isHeadless = false;
    start();
    context().loop().setHeld(true);
    context().addSystem(Phase::Draw, [this] { coins() == 0 ? add(3) : context().quit(); });
    host().run();
    EXPECT_EQ(log, "edit@0 ");
    EXPECT_EQ(context().step(), 0U);
}

TEST_F(Edits, OneThatIsRefusedIsReportedAndTheRestApply) {
    start();
    const Subscription listener =
        context().bus().subscribe<EditRefused>([this](const EditRefused& refused) { log += refused.name + ' '; });
    context().queueEdit({"Purse.Ad", {}});
    context().queueEdit({"Purse.Add", {}});
    add(std::string("many"));
    add(2.0F);
    host().step();
    EXPECT_EQ(log, "Purse.Ad Purse.Add Purse.Add edit@0 ");
    EXPECT_EQ(coins(), 2);
    EXPECT_THAT(report(), HasSubstr("the edit Purse.Ad was refused: no plugin registers it; did you mean Purse.Add?"));
    EXPECT_THAT(report(), HasSubstr("it has no value named coins"));
    EXPECT_THAT(report(), HasSubstr("its value coins has the type String, not SInt32"));
}

TEST_F(Edits, HooksSeeStepsEditsAndUnloadsInOrder) {
    start();
    host().setHooks({.beforeStep = logging("before"),
                     .afterStep = logging("after"),
                     .beforeEdit = [this](const Edit& edit) { log += edit.name + ' '; },
                     .beforeUnload = [this](const std::string& plugin) { log += plugin; }});
    add(1);
    host().step();
    host().unloadPlugin("purse");
    EXPECT_EQ(log, "before Purse.Add edit@0 after purse");
}

TEST_F(Edits, AReplayDropsThoseThatAreQueuedAndAppliesItsOwn) {
    start();
    host().setHooks({.isReplay = true});
    add(1);
    host().applyEdit({"Purse.Add", {{"coins", 10}}});
    host().step();
    EXPECT_TRUE(context().isReplay());
    EXPECT_EQ(coins(), 10);
}

} // namespace
} // namespace weft::testing
