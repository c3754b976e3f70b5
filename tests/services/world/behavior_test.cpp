#include "world_fixture.hpp"

#include <weft/testing/errors.hpp>

namespace weft::testing {

struct Diary final : Service {
    static constexpr std::string_view kName = "Diary";
    explicit Diary(Context& /*context*/) {}
    std::vector<std::string> lines;
};

/// Writes all that happens to it in the Diary.
class Scribe final : public Behavior {
public:
    Scribe(Entity self, World& world, Diary& diary) : self_(self), world_(world), diary_(diary) { write("start"); }
    void onStep(float /*seconds*/) override { write("step"); }
    void onDestroy() override { write("destroy"); }
    void onEvent(const EntityEvent& event) override {
        if (event.name == "Fail") {
            throw std::runtime_error("it broke");
        }
        write(event.name + (event.sender ? " from " + world_.nameOf(event.sender) : "") +
              (event.get<int>("amount") ? " " + std::to_string(*event.get<int>("amount")) : ""));
    }

private:
    void write(const std::string& what) { diary_.lines.push_back(world_.nameOf(self_) + ' ' + what); }

    Entity self_;
    World& world_;
    Diary& diary_;
};

struct Behaviors : WorldTest {
    static void addScribe(Registry& registry) { addBehavior<Scribe, World, Diary>(registry, "Scribe"); }

    Behaviors() {
        plugins = {[](Registry& registry) { registry.addService<Diary>(); }, addScribe};
        model("Writer", "<mixin name='Hero'/><behavior name='Scribe'/>");
        model("Heir", "<mixin name='Writer'/><behavior name='Scribe'/>");
        level("Town", "<entity modelName='Writer' name='A'/><entity modelName='Heir' name='B'/>");
        start({"Game.InitialWorld=urn:Town"});
    }
    [[nodiscard]] World& world() const { return service<World>(); }
    [[nodiscard]] std::vector<std::string> take() const { return std::exchange(service<Diary>().lines, {}); }
    std::vector<std::string> afterStep() {
        static_cast<void>(take());
        step();
        return take();
    }
};

TEST_F(Behaviors, StartOnceAllServicesRunAndStepOldestFirst) {
    EXPECT_THAT(take(), ElementsAre("A start", "B start"));
    world().destroy(world().find("A"));
    EXPECT_THAT(afterStep(), ElementsAre("A destroy", "B step"));
    world().spawn("Writer", {}, {.name = "C"});
    EXPECT_THAT(afterStep(), ElementsAre("C start", "B step", "C step"));
}

TEST_F(Behaviors, StepOldestFirstWhateverComesGoesOrIsReloaded) {
    Random random(1, "behaviors");
    bool doGuestsWrite = false;
    model("Guest", "<mixin name='Hero'/>");
    reload();
    int made = 0;
    for (int round = 0; round < 60; ++round) {
        for (const Entity entity : world().entities()) {
            if (random.bits() % 8 == 0) {
                world().destroy(entity);
            }
        }
        for (std::uint64_t count = random.bits() % 12; count > 0; --count) {
            world().spawn(random.bits() % 2 == 0 ? "Guest" : "Writer", {}, {.name = std::to_string(made++)});
        }
        if (random.bits() % 4 == 0) {
            doGuestsWrite = !doGuestsWrite;
            model("Guest", doGuestsWrite ? "<mixin name='Writer'/>" : "<mixin name='Hero'/>");
            reload();
        }
        step();
        std::vector<std::string> expected;
        for (const Entity entity : world().entities()) {
            if (doGuestsWrite || world().modelOf(entity) != "Guest") {
                expected.push_back(world().nameOf(entity) + " step");
            }
        }
        ASSERT_EQ(afterStep(), expected) << "in round " << round;
    }
}

/// Spawns a hundred in each step.
class Breeder final : public Behavior {
public:
    Breeder(Entity /*self*/, World& world) : world_(world) {}
    void onStep(float /*seconds*/) override {
        for (int made = 0; made < 100; ++made) {
            world_.spawn("Writer", {}, {.name = "Young"});
        }
    }

private:
    World& world_;
};

TEST_F(Behaviors, ThoseSpawnedInAStepTakeNoOnesTurnAndStepInTheNext) {
    game->addPlugin("breeder", [](Registry& registry) { addBehavior<Breeder, World>(registry, "Breeder"); });
    model("Mother", "<behavior name='Breeder'/>");
    reload();
    world().spawn("Mother");
    world().spawn("Writer", {}, {.name = "C"});
    for (const int young : {0, 100, 200}) {
        const std::vector<std::string> lines = afterStep();
        EXPECT_EQ(std::ranges::count(lines, "C step"), 1);
        EXPECT_EQ(std::ranges::count(lines, "Young step"), young);
    }
}

TEST_F(Behaviors, AnEventCarriesItsSenderAndValuesAndIsTraced) {
    std::vector<Entity> overheard;
    const Subscription listener = bus().subscribe<EntityEvent>(
        Channel::named("Hurt"), [&](const EntityEvent& event) { overheard.push_back(event.entity); });
    world().send(world().find("B"), "Hurt", {{"amount", 3.0}}, world().find("A"));
    EXPECT_THAT(afterStep(), ElementsAre("B Hurt from A 3", "A step", "B step"));
    EXPECT_THAT(overheard, ElementsAre(world().find("B")));
    EXPECT_EQ(trace, R"({"step":0,"type":"event","entity":"B","name":"Hurt"})"
                     "\n");
}

TEST_F(Behaviors, AnEventReachesAnEntityThatIsNewOrAboutToGo) {
    const Entity brief = world().spawn("Writer", {}, {.name = "C"});
    world().destroy(brief);
    world().send(brief, "Hello");
    EXPECT_THAT(afterStep(), ElementsAre("C start", "C Hello", "C destroy", "A step", "B step"));
}

TEST_F(Behaviors, ADelayedEventComesOnTimeUnlessItsEntityHasGone) {
    world().sendAfter(2, {world().find("A"), "Ring"});
    world().sendAfter(2, {world().find("B"), "Ring"});
    world().destroy(world().find("B"));
    step(2);
    EXPECT_EQ(trace, "");
    EXPECT_THAT(afterStep(), ElementsAre("A Ring", "A step"));
}

TEST_F(Behaviors, SendingToNobodyIsNotSilent) {
    EXPECT_THAT(errorOf([&] { world().send(world().find("Nobody"), "Hello"); }),
                HasSubstr("error: the event Hello was sent to a null entity"));
}

TEST_F(Behaviors, APauseHoldsAllButThoseThatRunWhilePaused) {
    world().set(world().find("B"), "RunsWhilePaused", true);
    host->context().setPaused(true);
    world().send(world().find("A"), "Hello");
    EXPECT_THAT(afterStep(), ElementsAre("A Hello", "B step"));
}

TEST_F(Behaviors, APauseHoldsDelayedEventsUnlessTheirEntityRunsWhilePaused) {
    world().set(world().find("B"), "RunsWhilePaused", true);
    std::vector<std::string> heard;
    const Subscription listening = bus().subscribe<EntityEvent>([&](const EntityEvent& event) {
        heard.push_back(world().nameOf(event.entity) + event.name + std::to_string(host->context().step()));
    });
    world().sendAfter(3, {world().find("A"), " first "});
    world().sendAfter(3, {world().find("A"), " second "});
    world().sendAfter(4, {world().find("B"), " free "});
    world().sendAfter(std::numeric_limits<std::uint64_t>::max(), {world().find("A"), " never "});
    step(2);
    host->context().setPaused(true);
    step(5);
    world().sendAfter(2, {world().find("A"), " late "});
    step(5);
    host->context().setPaused(false);
    step(10);
    EXPECT_THAT(heard, ElementsAre("B free 4", "A first 13", "A second 13", "A late 14"));
}

TEST_F(Behaviors, APauseSetBetweenStepsHoldsAnEventOfTheVeryNextStep) {
    std::vector<std::string> heard;
    const Subscription listening = bus().subscribe<EntityEvent>(
        [&](const EntityEvent& event) { heard.push_back(event.name + std::to_string(host->context().step())); });
    world().sendAfter(2, {world().find("A"), "due "});
    step(2);
    host->context().setPaused(true);
    step(3);
    host->context().setPaused(false);
    world().send(world().find("A"), "posted ");
    step(1);
    EXPECT_THAT(heard, ElementsAre("due 5", "posted 5"));
}

TEST_F(Behaviors, AFailureNamesTheBehaviorAndItsEntity) {
    world().send(world().find("B"), "Fail");
    EXPECT_THAT(errorOf([&] { step(); }), HasSubstr("in the behavior Scribe of B: it broke"));
}

TEST_F(Behaviors, GoWithTheirPluginAndComeBackWithItWhileThePropertiesStay) {
    world().set(world().find("A"), "Health", 4);
    host->unloadPlugin("1");
    EXPECT_THAT(afterStep(), IsEmpty());
    game->addPlugin("1", addScribe);
    EXPECT_THAT(afterStep(), ElementsAre("A start", "B start", "A step", "B step"));
    EXPECT_EQ(valueOf<float>("A", "Health"), 4);
}

TEST_F(Behaviors, WaitWhileAServiceThatTheyNeedIsAway) {
    host->unloadPlugin("0");
    step();
    game->addPlugin("0", plugins.front());
    host->start();
    EXPECT_THAT(take(), ElementsAre("A start", "B start"));
}

} // namespace weft::testing
