#include "test_game.hpp"

namespace weft::testing {
namespace {

using Services = TestGame;

TEST_F(Services, StartInDependencyOrderThenByNameAndStopInReverse) {
    addService("D");
    addService("A", {"C"});
    addService("C", {"D", "B"});
    addService("B");
    host().start();
    EXPECT_EQ(log, "+B +D +C +A ");
    close();
    EXPECT_EQ(log, "+B +D +C +A -A -C -D -B ");
}

struct Barn final : Service {
    static constexpr std::string_view kName = "Barn";
    explicit Barn(Context& /*context*/) {}
};

struct Cow final : Service {
    static constexpr std::string_view kName = "Cow";
    Cow(Context& context, Barn& barn) : name(context.name()), home(&barn) {}
    std::string name;
    Barn* home;
};

TEST_F(Services, GetWhatTheyNeedThroughTheirConstructors) {
    game().addPlugin("farm", [](Registry& registry) {
        registry.addService<Cow, Barn>();
        registry.addService<Barn>();
    });
    EXPECT_THAT(errorOf([this] { return &host().service<Cow>(); }), HasSubstr("Cow, which is not running"));
    host().start();
    EXPECT_EQ(host().service<Cow>().home, &host().service<Barn>());
    EXPECT_EQ(host().service<Cow>().name, "Cow");
}

TEST_F(Services, AreRunningFromTheEndOfTheirStartUntilTheyStop) {
    addService("A");
    addService("B", {"A"}, [](Context& own) { EXPECT_TRUE(own.isRunning("A") && !own.isRunning("B")); });
    EXPECT_FALSE(context().isRunning("A"));
    host().start();
    EXPECT_TRUE(context().isRunning("B"));
    host().stop();
    EXPECT_FALSE(context().isRunning("B"));
}

TEST_F(Services, AMissingDependencyIsNamedBeforeAnythingStarts) {
    addService("World");
    addService("Zoo", {"Wrold"});
    EXPECT_EQ(startFault(), "weft: error: the service Zoo needs Wrold, which no plugin provides; did you mean World?");
    EXPECT_EQ(log, "");
}

TEST_F(Services, ACycleIsNamedWithoutThoseThatOnlyWaitForIt) {
    addService("A", {"B"});
    addService("B", {"C"});
    addService("C", {"D"});
    addService("D", {"B"});
    addService("E");
    EXPECT_EQ(startFault(), "weft: error: services wait for each other in a cycle: B -> C -> D -> B");
    EXPECT_EQ(log, "");
}

TEST_F(Services, AFailedStartUnwindsWhatHadStartedAndLeavesNoSystem) {
    addService("A", {}, [this](Context& own) { own.addSystem(Phase::Think, logging("a")); });
    addService("B");
    addService("C", {}, [this](Context& own) {
        own.addSystem(Phase::Think, logging("c"));
        throw Error({"c.ini", 3}, "no fuel");
    });
    addService("D");
    EXPECT_EQ(startFault(), "c.ini:3: error: C cannot start: no fuel");
    host().step();
    EXPECT_EQ(log, "+A +B -B -A ");
}

TEST_F(Services, AFailedLaterStartLeavesTheEarlierServicesRunning) {
    addService("A");
    host().start();
    addService("B", {"A"});
    addService("C", {}, [](Context&) { throw std::runtime_error("no"); });
    EXPECT_THAT(startFault(), HasSubstr("C cannot start"));
    EXPECT_EQ(log, "+A +B -B ");
}

TEST_F(Services, WhatIsPostedWhileStartingIsDeliveredOnceAllHaveStarted) {
    const Subscription door = context().bus().subscribe<Knock>([this](const Knock&) { log += "knock "; });
    addService("A", {}, [](Context& own) { own.bus().post(Knock{}); });
    addService("B");
    host().start();
    EXPECT_EQ(log, "+A +B knock ");
}

TEST_F(Services, CannotStopOrStepTheHostFromInside) {
    addService("A", {}, [this](Context& own) {
        log += errorOf([this] { host().stop(); }).empty() ? "stopped " : "";
        own.addSystem(Phase::Think, [this] { host().unloadPlugin("A"); });
    });
    host().start();
    EXPECT_THAT(errorOf([this] { host().step(); }), HasSubstr("cannot unload a plugin while it is calling a service"));
    EXPECT_EQ(log, "+A ");
}

class DepartureWatcher final : public Service {
public:
    explicit DepartureWatcher(std::string& log) : log_(log) {}
    void beforeDeparture(const Departure& leaving) override {
        log_ += "before:" + *leaving.plugins.begin() + std::to_string(leaving.services.size()) + ' ';
    }
    void afterDeparture(const Departure& /*leaving*/) override {
        log_ += "after ";
        throw std::runtime_error("late");
    }

private:
    std::string& log_;
};

TEST_F(Services, ThoseThatStayAreToldAsOthersLeaveAndAFaultThereIsReported) {
    const auto create = [this](Context&, std::span<Service* const>) { return std::make_unique<DepartureWatcher>(log); };
    game().addPlugin("watcher", [&](Registry& registry) { registry.add(ServiceType{"Watcher", {{}, create}}); });
    addService("A");
    addService("B", {"A"});
    addService("C", {"B"});
    addService("D");
    host().start();
    log.clear();
    host().unloadPlugin("A");
    EXPECT_EQ(log, "before:A3 -C -B -A after ");
    EXPECT_EQ(report(), "weft: error: at step 0, Watcher failed while stopping: late\n");
    EXPECT_TRUE(context().isRunning("D"));
}

} // namespace
} // namespace weft::testing
