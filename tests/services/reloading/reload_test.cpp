#include "farm_game.hpp"

#include <weft/host/run_hooks.hpp>

namespace weft::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

class Reloading : public FarmGame {
protected:
    void SetUp() override { start(); }
};

TEST_F(Reloading, EveryPartComesFromTheNewCodeAndTheOldLibraryIsGone) {
    ASSERT_EQ(look(), allOf(1));
    ASSERT_TRUE(reload("2"));
    EXPECT_EQ(look(), allOf(2));
    EXPECT_EQ(marketStarts, 2);
    EXPECT_EQ(copiesInMemory(), 1);
    EXPECT_THAT(takeMessages(), IsEmpty());
}

TEST_F(Reloading, EntitiesKeepTheirValuesAndFollowTheNewModel) {
    World& world = game->world();
    const std::vector<Entity> before = world.entities();
    world.set(game->entity("Chick"), "Position", Vec3(3, 4, 5));
    ASSERT_TRUE(reload("2"));
    EXPECT_EQ(world.entities(), before);
    EXPECT_EQ(game->get<Vec3>("Chick", "Position"), Vec3(3, 4, 5));
    for (const char* hen : {"Henrietta", "Chick"}) {
        EXPECT_EQ(game->get<std::int32_t>(hen, "Eggs"), 3);
        EXPECT_THAT(world.propertiesOf(game->entity(hen)), ::testing::Contains("Mark2"));
        EXPECT_THAT(world.propertiesOf(game->entity(hen)), ::testing::Not(::testing::Contains("Mark1")));
    }
}

TEST_F(Reloading, AgentsStayWhereTheyAreAndTakeTheNewDesires) {
    const AgentState before = group("Herd").get(0);
    ASSERT_GT(before.velocity.x, 0);
    ASSERT_TRUE(reload("2"));
    EXPECT_EQ(group("Herd").get(0).position, before.position);
    game->step(60);
    EXPECT_LT(group("Herd").get(0).velocity.x, 0);
}

TEST_F(Reloading, AModuleKeepsTheAttributesThatTheGameSet) {
    group("Flock").setAttribute("Graze", "Hunger", 500);
    group("Flock").setAttribute("Graze", "Hunger", 7, 3);
    ASSERT_TRUE(reload("2"));
    ASSERT_TRUE(reload("3"));
    Sightings expected = allOf(3);
    expected["hunger"] = {507};
    EXPECT_EQ(look(), expected);
}

TEST_F(Reloading, AHandleHeldOutsideThePluginShowsWhatTheNewLoaderMade) {
    const Asset<Feed> feed = game->service<Assets>().load<Feed>("urn:text:grain");
    std::string told;
    const Subscription listener =
        bus().subscribe<AssetReloaded>([&told](const AssetReloaded& asset) { told += asset.name; });
    ASSERT_TRUE(reload("2"));
    EXPECT_EQ(told, "grain");
    ASSERT_TRUE(feed);
    EXPECT_EQ(feed->edition, 2);
    folder.write("assets/grain.txt", "millet");
    game->service<Assets>().refreshAtNextStep();
    game->step();
    EXPECT_EQ(feed->text, "millet");
}

TEST_F(Reloading, WhatWasQueuedIsDeliveredAndOthersDelayedMessagesStay) {
    sightings.clear();
    bus().post(Sighting{"queued", 7});
    bus().postAfter(1, Sighting{"delayed", 8});
    ASSERT_TRUE(reload("2"));
    EXPECT_EQ(sightings, (Sightings{{"parcel", {1}}, {"queued", {7}}}));
    EXPECT_EQ(bus().delayedCount(), 1);
    EXPECT_THAT(look()["delayed"], ElementsAre(8));
}

TEST_F(Reloading, IsAnnouncedWithTheStepThatFollowsIt) {
    std::string recorded;
    game->host().setHooks({.beforeUnload = [&](const std::string& plugin) {
        recorded += plugin + " at " + std::to_string(game->host().context().step());
    }});
    ASSERT_FALSE(reload("2 bad-entry"));
    ASSERT_TRUE(reload("2"));
    EXPECT_EQ(recorded, "farm at 3");
    EXPECT_THAT(reloads, ElementsAre("farm"));
    EXPECT_EQ(trace, R"({"step":3,"type":"reload","kind":"plugin","name":"farm","undone":false})"
                     "\n");
}

TEST_F(Reloading, WhatTheNewCodeLacksIsReportedAndWorksAgainWhenItReturns) {
    ASSERT_TRUE(reload("2 bare"));
    EXPECT_THAT(takeMessages(), ::testing::UnorderedElementsAre(HasSubstr("there is no node Peck"),
                                                                HasSubstr("registers the crowd module Graze")));
    EXPECT_FALSE(look().contains("node"));
    ASSERT_TRUE(reload("3"));
    EXPECT_EQ(look(), allOf(3));
}

TEST_F(Reloading, AFaultyModelKeepsItsLastGoodVersion) {
    ASSERT_TRUE(reload("2 bad-model"));
    EXPECT_THAT(takeMessages(), ElementsAre(HasSubstr("<built-in>/Hen.flat:1: error")));
    game->world().spawn("Hen");
    Sightings expected = allOf(2);
    expected["model"] = {1};
    EXPECT_EQ(look(), expected);
}

TEST_F(Reloading, IsRefusedForAnUnknownOrLinkedPluginAndDuringAStep) {
    const auto faultOf = [this](const char* name) {
        return errorOf([&] { return game->host().reloadPlugins({name}); });
    };
    EXPECT_THAT(faultOf("fram"), HasSubstr("did you mean farm?"));
    EXPECT_THAT(faultOf("weft.world"), HasSubstr("linked into the program"));
    std::string fault;
    const Subscription handler = bus().subscribe<Sighting>([&](const Sighting& /*each*/) { fault = faultOf("farm"); });
    game->step();
    EXPECT_THAT(fault, HasSubstr("while it is calling a service"));
    EXPECT_EQ(marketStarts, 1);
}

// A thousand in a sanitized build. Before each, messages are queued and delayed, a tree node is running and a preload
// has begun.
TEST_F(Reloading, ManyInARowWithFailuresAmongThemLeaveNothingBehind) {
    const std::array faults{"bad-entry", "bad-loader", "vandal bad-service", "bad-behavior", "bad-node", "bad-module"};
    const std::vector<Entity> entities = game->world().entities();
    for (int edition = 2; edition < 2 + WEFT_RELOADS; ++edition) {
        const Preload preload = game->service<Assets>().preload("urn:text");
        if (edition % 5 == 0) {
            ASSERT_FALSE(reload("0 " + std::string(faults.at(static_cast<std::size_t>(edition / 5) % faults.size()))));
            ASSERT_EQ(takeMessages().size(), 1);
        }
        ASSERT_TRUE(reload(std::to_string(edition)));
        ASSERT_EQ(look(), allOf(edition));
        ASSERT_EQ(copiesInMemory(), 1);
        ASSERT_THAT(takeMessages(), IsEmpty());
    }
    EXPECT_EQ(game->world().entities(), entities);
    EXPECT_EQ(game->get<std::int32_t>("Henrietta", "Eggs"), 3 + 2 * WEFT_RELOADS);
    game.reset();
    EXPECT_EQ(copiesInMemory(), 0);
}

} // namespace
} // namespace weft::testing
