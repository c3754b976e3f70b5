#include "crowd_game.hpp"

namespace weft::testing {
namespace {

TEST(Groups, SpawnInTheirAreaClearOfSolidsWithValuesFromTheirRanges) {
    CrowdGame game;
    game.world.spawn("Collider", {{"Position", Vec3(75, 0, 0)}, {"IsSolid", true}, {"ColliderSize", Vec2(50, 500)}});
    const AgentGroup& group = game.group({{"Count", 300U},
                                          {"Position", Vec3(100, 0, 0)},
                                          {"Area", Vec3(100, 20, 8)},
                                          {"Dimensions", 3U},
                                          {"RadiusRange", Vec2(1, 3)},
                                          {"MaxSpeedRange", Vec2(10, 20)}});
    game.step();
    float speeds = 0;
    for (AgentId id = 0; id < 300; ++id) {
        const AgentState agent = group.get(id);
        ASSERT_TRUE(agent.position.x >= 100 + agent.radius && agent.position.x <= 150) << agent.position.x;
        ASSERT_TRUE(std::abs(agent.position.y) <= 10 && std::abs(agent.position.z) <= 4 && agent.position.z != 0);
        ASSERT_TRUE(agent.radius >= 1 && agent.radius <= 3 && agent.maxSpeed >= 10 && agent.maxSpeed <= 20);
        speeds += agent.maxSpeed;
    }
    EXPECT_NEAR(speeds / 300, 15, 0.6);
}

TEST(Groups, FindAgentsAndNeverUseAnIdTwice) {
    CrowdGame game;
    AgentGroup& group = game.group();
    for (int count = 0; count < 4; ++count) {
        group.add({.position = {10 * count, 0, 0}});
    }
    EXPECT_EQ(group.nearest({28, 0, 0}), 3U);
    group.remove(3);
    EXPECT_EQ(group.nearest({28, 0, 0}), 2U);
    EXPECT_EQ(group.within({20, 0, 0}, 10), (std::vector<AgentId>{1, 2}));
    game.step();
    EXPECT_EQ(errorOf([&] { static_cast<void>(group.get(3)); }), "weft: error: Herd has no agent 3; it was removed");
    EXPECT_EQ(group.add({.position = {28, 1, 0}}), 4U);
    EXPECT_EQ(group.nearest({28, 0, 0}, 2), 4U);
}

TEST(Groups, FollowTheirPropertiesAndTheirFile) {
    CrowdGame game("<Desire Type='HeadDirection' HeadingDirection='1, 0, 0'/>");
    AgentGroup& group = game.group({{"Count", 5U}});
    game.step();
    game.world.set(group.entity(), "Count", 2U);
    game.world.set(group.entity(), "MaxSpeed", 7.F);
    game.writeSteering("<Desire Type='HeadDirection' HeadingDirection='0, -1, 0' Weight='1.0'/>");
    game.reload();
    game.writeSteering("<Desire Type='Nonsense'/>");
    game.reload();
    game.step(120);
    EXPECT_EQ(group.agents().size(), 2U);
    EXPECT_NEAR(group.get(1).velocity.y, -7, 1e-3);
    EXPECT_TRUE(game.reported("Desires.steering:2: error"));
}

TEST(Groups, SeeEachOtherAsTheyWereAtTheStartOfTheStep) {
    CrowdGame game;
    AgentGroup& cats = game.group({}, "Cats");
    AgentGroup& dogs = game.group({}, "Dogs");
    cats.setSteering({.desires = {{.type = DesireType::NeighborAlignment, .group = "Dogs"}}});
    dogs.setSteering({.desires = {{.type = DesireType::NeighborAlignment, .group = "Cats"}}});
    cats.add({.velocity = {15, 0, 0}});
    dogs.add({.velocity = {-15, 0, 0}});
    game.step();
    EXPECT_NEAR(cats.get(0).velocity.x, 13, 1e-4);
    EXPECT_NEAR(dogs.get(0).velocity.x, -13, 1e-4);
}

TEST(Groups, ReportFaultsWithNoWindow) {
    CrowdGame game("<Desire Type='PointSeek'><Point Entity='Hred'/></Desire>");
    game.group({{"Count", 10'000'001U}, {"Dimensions", 4U}, {"Image", AssetId{"urn:image:lost"}}});
    game.group({{"Clip", std::string("run")}}, "Other");
    game.step();
    EXPECT_TRUE(game.reported("Count must be at most 10000000, not 10000001"));
    EXPECT_TRUE(game.reported("Dimensions must be 2 or 3, not 4"));
    EXPECT_TRUE(game.reported("urn:image:lost"));
    EXPECT_TRUE(game.reported("has no clip run"));
    EXPECT_TRUE(game.reported("Desires.steering:2: warning: no entity is named Hred"));
}

TEST(Groups, DrawTheirAgentsInOneBatchBetweenSteps) {
    CrowdGame game;
    AgentGroup& group = game.group();
    group.add({.velocity = {0, 60, 0}, .radius = 10});
    group.spawn(499);
    game.agent(group);
    game.step(2);
    const DrawList& list = game.service<Graphics>().draw(0.25F);
    ASSERT_EQ(list.batches.size(), 1U);
    EXPECT_EQ(list.batches[0].vertices.size(), 4U * 500);
    EXPECT_NEAR(list.batches[0].vertices[0].position.y, 360 + 1.25 + 10, 1e-3);
}

TEST(Groups, ShowTheirStateAndStreamTheirPaths) {
    CrowdGame game;
    EXPECT_NE(game.host->stateJson().find(R"("groups":[])"), std::string::npos) << game.host->stateJson();
    game.group({}, "A, \"B\"").add({.position = {1, 2, 0}, .velocity = {0, 30, 0}});
    std::string csv;
    Registration stream = game.service<Crowd>().streamTrajectories(2, [&csv](std::string_view rows) { csv += rows; });
    game.step(5);
    stream.reset();
    game.step();
    EXPECT_EQ(
        csv,
        "step,group,id,x,y,z,vx,vy,vz\n"
        "0,\"A, \"\"B\"\"\",0,1,2,0,0,30,0\n2,\"A, \"\"B\"\"\",0,1,3,0,0,30,0\n4,\"A, \"\"B\"\"\",0,1,4,0,0,30,0\n");
    EXPECT_NE(game.host->stateJson().find(R"("count":1,"positions":[[1.0,5.0,0.0]],"velocities":[[0.0,30.0,0.0]])"),
              std::string::npos)
        << game.host->stateJson();
}

TEST(Groups, AskTheLatestRouterThatIsStillRegistered) {
    CrowdGame game("<Desire Type='Navigate'><Point Position='9, 9'/></Desire>");
    game.group({{"Count", 1U}});
    std::string asked;
    const auto routerCalled = [&](char name) {
        return game.service<Crowd>().setRouter([&asked, name](Entity, const Desire&, std::span<const Vec2>) {
            asked += name;
            return std::shared_ptr<const Route>();
        });
    };
    const Registration earlier = routerCalled('a');
    Registration later = routerCalled('b');
    game.step();
    later.reset();
    game.step();
    EXPECT_EQ(asked, "ba");
}

TEST(Groups, OfOneNameOrOfNoneHaveLabelsThatNoOtherEverHas) {
    CrowdGame game;
    std::string csv;
    const Registration stream =
        game.service<Crowd>().streamTrajectories(1, [&csv](std::string_view rows) { csv += rows; });
    std::set<std::string> labels;
    const auto labelOfNew = [&](const std::string& name) {
        AgentGroup& group = game.group({{"Count", 1U}}, name);
        const std::string label = group.label();
        game.step();
        EXPECT_NE(csv.find(',' + label + ",0,"), std::string::npos) << csv;
        EXPECT_NE(game.host->stateJson().find(R"("label":")" + label + R"(","entity":")" +
                                              game.world.idOf(group.entity()).hex()),
                  std::string::npos);
        EXPECT_TRUE(labels.insert(label).second) << label;
        return label;
    };
    EXPECT_EQ(labelOfNew("Twin"), "Twin");
    EXPECT_EQ(labelOfNew("Wave #90"), "Wave #90");
    const std::string second = labelOfNew("Twin");
    EXPECT_TRUE(second.starts_with("Twin#")) << second;
    labelOfNew(second);
    labelOfNew(labelOfNew(""));
    labelOfNew("");
    game.world.destroy(game.world.find("Wave #90"));
    game.step();
    labelOfNew("Wave #90");
}

TEST(Groups, HashTheSameOnEveryInstructionSetAndThreadCountButNotEverySeed) {
    const auto hashWith = [](std::vector<std::string> settings) {
        CrowdGame game(
            "<Desire Type='NeighborSeparation' SensorRange='9'/><Desire Type='Wander'/>", [](Registry&) {},
            std::move(settings));
        game.group({{"Count", 5000U}, {"Area", Vec3(400)}});
        game.step(40);
        return game.host->stateHash();
    };
    const std::uint64_t expected = hashWith({"Game.Simd=scalar", "Game.Threads=1"});
    EXPECT_EQ(hashWith({"Game.Threads=2"}), expected);
    EXPECT_NE(hashWith({"Game.Seed=77"}), expected);
}

TEST(Groups, AHashSeesEachKindOfChangeWhetherOrNotOthersWereTakenBefore) {
    using Change = std::function<void(CrowdGame&, AgentGroup&, const std::function<void()>& look)>;
    const auto setting = [](const std::string& property, const Value& value) -> Change {
        return
            [=](CrowdGame& game, AgentGroup& group, const auto&) { game.world.set(group.entity(), property, value); };
    };
    const auto writingLate = [](VectorSpan<float> (AgentGroup::*edit)()) -> Change {
        return [edit](CrowdGame&, AgentGroup& group, const auto& look) {
            const VectorSpan<float> vectors = (group.*edit)();
            look();
            vectors.z[3] = 7;
        };
    };
    const std::vector<Change> changes{[](CrowdGame&, AgentGroup&, const auto&) {},
                                      [](CrowdGame&, AgentGroup& group, const auto&) { group.spawn(); },
                                      [](CrowdGame&, AgentGroup& group, const auto&) { group.remove(2); },
                                      [](CrowdGame&, AgentGroup& group, const auto&) {
                                          AgentState state = group.get(4);
                                          state.mass = 3;
                                          group.set(4, state);
                                      },
                                      setting("Radius", 1.5F),
                                      setting("MaxSpeed", 2.5F),
                                      setting("Dimensions", 3U),
                                      writingLate(&AgentGroup::editPositions),
                                      writingLate(&AgentGroup::editVelocities),
                                      writingLate(&AgentGroup::editHeadings)};

    const auto hashAfter = [](const Change& change, bool looksOften) {
        CrowdGame game("<Desire Type='Wander'/>");
        AgentGroup& group = game.group({{"Count", 20U}, {"Area", Vec3(400)}});
        const auto look = [&] { static_cast<void>(looksOften ? game.host->stateHash() : 0); };
        for (int step = 0; step < 5; ++step) {
            if (step == 2) {
                change(game, group, look);
            }
            game.step();
            look();
        }
        return game.host->stateHash();
    };
    std::set<std::uint64_t> hashes;
    for (const Change& change : changes) {
        const std::uint64_t first = hashAfter(change, false);
        EXPECT_EQ(hashAfter(change, true), first) << "after change " << hashes.size();
        hashes.insert(first);
    }
    EXPECT_EQ(hashes.size(), changes.size());
}

TEST(Groups, GiveAnAddedAgentTheirRadiusAndSpeedUnlessItHasItsOwn) {
    CrowdGame game;
    AgentGroup& group = game.group({{"Radius", 8.F}, {"MaxSpeed", 300.F}});
    const auto buildOf = [](const AgentState& agent) { return Vec2(agent.radius, agent.maxSpeed); };
    EXPECT_EQ(buildOf(group.get(group.add({.position = {1, 2, 0}}))), Vec2(8, 300));
    EXPECT_EQ(buildOf(group.get(group.add({.radius = 4, .maxSpeed = 100}))), Vec2(4, 100));
    EXPECT_EQ(buildOf(group.get(group.add({.maxSpeed = 0}))), Vec2(8, 0));
    group.set(1, {.position = {5, 5, 0}});
    EXPECT_EQ(buildOf(group.get(1)), Vec2(8, 300));

    // Two runs give their groups the same seed, so an id draws the same whether it is added or spawned.
    const std::vector<NamedValue> ranges{{"RadiusRange", Vec2(1, 3)}, {"MaxSpeedRange", Vec2(10, 20)}};
    CrowdGame first;
    CrowdGame second;
    AgentGroup& added = first.group(ranges);
    AgentGroup& spawned = second.group(ranges);
    for (int count = 0; count < 5; ++count) {
        EXPECT_EQ(buildOf(added.get(added.add({}))), buildOf(spawned.get(spawned.spawn())));
    }
    EXPECT_NE(buildOf(added.get(0)), buildOf(added.get(1)));
}

TEST(Groups, MakeAgentsByThePropertiesThatWereJustSet) {
    CrowdGame game;
    AgentGroup& group = game.group();
    game.world.set(group.entity(), "Area", Vec3(100, 0, 100));
    game.world.set(group.entity(), "Dimensions", 3U);
    game.world.set(group.entity(), "InitialSpeed", 7.F);
    game.world.set(group.entity(), "Radius", 2.F);
    const AgentState agent = group.get(group.spawn());
    EXPECT_TRUE(agent.position.x != 0 && agent.position.z != 0 && agent.radius == 2);
    EXPECT_NEAR(glm::length(agent.velocity), 7, 1e-4);
    game.world.set(group.entity(), "Radius", 3.F);
    const AgentId large = group.add({.radius = 9});
    game.step();
    EXPECT_EQ(group.get(0).radius, 3);
    EXPECT_EQ(group.get(large).radius, 9);
}

TEST(Groups, PlayAClipFromItsStartWhenItIsSet) {
    CrowdGame game;
    game.folder.write("strip.png", Bitmap::filled(8, 4, {255, 255, 255, 255}).png());
    game.folder.write("strip.sheet", "<Sheet Image='urn:image:strip' CellSize='4, 4'>"
                                     "<Clip Name='fall' Frames='0-1' Seconds='0.5' Mode='once'/></Sheet>");
    game.reload();
    const Entity group = game.group({{"Count", 1U}, {"Image", AssetId{"urn:sprite-sheet:strip"}}}).entity();
    const auto shown = [&game] { return game.service<Graphics>().draw().batches.at(0).vertices[0].texel; };
    game.step(90);
    const Vec2 first = shown();
    game.world.set(group, "Clip", std::string("fall"));
    game.step(2);
    EXPECT_EQ(shown(), first);
    game.step(40);
    EXPECT_NE(shown(), first);
    EXPECT_EQ(game.faults(), "");
}

TEST(Groups, AvoidAndAppearClearOfOnlyTheSolidsThatStopThem) {
    CrowdGame game("<Desire Type='HeadDirection' HeadingDirection='1, 0, 0'/><Desire Type='AvoidObstacles'/>");
    game.world.spawn("Collider", {{"IsSolid", true},
                                  {"ColliderSize", Vec2(40, 9000)},
                                  {"Group", std::string("Gate")},
                                  {"CollidesWith", std::string("Wolf")}});
    AgentGroup& wolves = game.group({{"Group", std::string("Wolf")}, {"Position", Vec3(-50, 0, 0)}, {"Count", 1U}});
    AgentGroup& sheep = game.group({{"Position", Vec3(-10, 0, 0)}, {"Count", 1U}}, "Sheep");
    game.step(60);
    EXPECT_LT(wolves.get(0).position.x, -20);
    EXPECT_GT(sheep.get(0).position.x, 60);
    EXPECT_EQ(game.faults(), "");
}

TEST(Groups, ThatHaveGoneThrow) {
    CrowdGame game;
    AgentGroup& group = game.group({{"Count", 1U}});
    game.world.destroy(group.entity());
    game.step();
    game.group({{"Count", 1U}}, "Next");
    EXPECT_NE(errorOf([&] { return group.get(0); }).find("its entity has been destroyed"), std::string::npos);
}

} // namespace
} // namespace weft::testing
