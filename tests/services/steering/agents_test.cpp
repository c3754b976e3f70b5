#include "rig.hpp"

#include <weft/steering/agent_finder.hpp>
#include <weft/testing/errors.hpp>

namespace weft::testing {
namespace {

TEST(Agents, KeepTheirIdsAndValuesWhenRearrangedOrThinned) {
    Agents agents;
    for (int count = 0; count < 5; ++count) {
        agents.add({.position = {count, 0, 0}});
    }
    agents.arrange(std::array<std::uint32_t, 5>{4, 2, 0, 3, 1});
    agents.arrange(std::array<std::uint32_t, 3>{0, 3, 4});
    EXPECT_EQ(agents.add({.position = {5, 0, 0}}), 5U);
    EXPECT_FALSE(agents.indexOf(0) || agents.indexOf(2) || agents.indexOf(6));
    std::size_t rank = 0;
    for (const AgentId id : {1U, 3U, 4U, 5U}) {
        const std::size_t index = agents.indexOf(id).value();
        EXPECT_EQ(agents.positions()[index].x, id);
        EXPECT_EQ(agents.byId()[rank], index);
        EXPECT_EQ(agents.ranks()[index], rank++);
    }
}

TEST(Agents, RefuseValuesOutOfRange) {
    EXPECT_EQ(errorOf([] { Agents().add({.mass = 0}); }),
              "weft: error: an agent's Mass must be from 1e-06 to 1e+09, not 0");
    EXPECT_NE(errorOf([] { Agents().add({.position = {std::nanf(""), 0, 0}}); }), "");
    EXPECT_EQ(errorOf([] { Agents().reserve(10'000'001); }),
              "weft: error: a group holds at most 10000000 agents, not 10000001");
    EXPECT_EQ(errorOf([] { Agents(4).reserve(1); }), "weft: error: Dimensions must be 2 or 3, not 4");
}

TEST(Kinematics, AHeadingTurnsTheVelocityAndKeepsItsSpeed) {
    Rig rig({}, 3);
    rig.agents.add({.position = {1, 1, 1}, .velocity = {3, 4, 0}});
    headToward(rig.agents, {1, 1, 9}, rig.compute);
    EXPECT_TRUE(advanceAgents(rig.agents, 2, AgentLead::Heading, rig.compute));
    EXPECT_TRUE(isNear(rig.first().velocity, {0, 0, 5}));
    EXPECT_TRUE(isNear(rig.first().position, {1, 1, 11}));
}

TEST(Kinematics, StopsAnAgentThatWasGivenNoNumber) {
    Rig rig({});
    rig.agents.add({.position = {1, 2, 0}});
    rig.agents.editVelocities().set(0, {std::nanf(""), 1, 0});
    EXPECT_FALSE(advanceAgents(rig.agents, 1, AgentLead::Velocity, rig.compute));
    EXPECT_TRUE(isNear(rig.first().position, {1, 2, 0}, 0));
    EXPECT_TRUE(isNear(rig.first().velocity, Vec3(0), 0));
}

TEST(AgentFinder, AgreesWithASearchOfEveryAgent) {
    for (const int dimensions : {2, 3}) {
        Rig rig({}, dimensions);
        Random random(1, "finder");
        for (int count = 0; count < 400; ++count) {
            rig.agents.add({anyPoint(random, 50, dimensions)});
        }
        AgentFinder finder;
        finder.update(rig.agents, rig.compute);
        for (int query = 0; query < 60; ++query) {
            const Vec3 point = anyPoint(random, query % 2 == 0 ? 60 : 500, dimensions);
            const auto distanceOf = [&](AgentId id) { return glm::distance(rig.agents.positions()[id], point); };
            std::vector<AgentId> near;
            std::ranges::copy_if(rig.agents.ids(), std::back_inserter(near),
                                 [&](AgentId id) { return distanceOf(id) <= 25; });
            EXPECT_EQ(finder.within(point, 25), near);
            EXPECT_EQ(finder.nearest(point, kUnlimited), std::ranges::min(rig.agents.ids(), {}, distanceOf));
            EXPECT_EQ(finder.nearest(point, 25).has_value(), !near.empty());
        }
        EXPECT_FALSE(finder.nearest(Vec3(0), kUnlimited, [](AgentId) { return false; }));
    }
}

} // namespace
} // namespace weft::testing
