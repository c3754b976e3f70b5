#include "rig.hpp"

#include <weft/steering/agent_finder.hpp>
#include <weft/testing/errors.hpp>

#include <numeric>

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

TEST(Kinematics, LeavesAgentsAlignedAtEveryWidthUntilAHeadingIsTurnedALittle) {
    for (const int dimensions : {2, 3}) {
        Rig rig({}, dimensions);
        for (int index = 0; index < 1003; ++index) {
            const Vec3 direction(directionOf(Angle::degrees(index * 7.3)), index % 5 - 2);
            rig.agents.add({.velocity = direction * static_cast<float>(index) * 0.37F});
        }
        for (const Simd simd : supportedSimd()) {
            const Compute compute{rig.compute.workers, simd};
            for (const AgentLead lead : {AgentLead::Heading, AgentLead::Velocity}) {
                advanceAgents(rig.agents, 0, lead, compute);
                EXPECT_TRUE(detail::areAligned(rig.agents, compute));
            }
            rig.agents.editHeadings().y[1002] += 1e-5F;
            EXPECT_FALSE(detail::areAligned(rig.agents, compute));
            EXPECT_FALSE(detail::isAligned(rig.agents, 1002));
            EXPECT_TRUE(detail::isAligned(rig.agents, 1001));
        }
    }
}

TEST(Kinematics, StopsAnAgentThatWasGivenNoNumber) {
    Rig rig({});
    rig.agents.add({.position = {1, 2, 0}});
    rig.agents.editVelocities().set(0, {std::nanf(""), 1, 0});
    EXPECT_FALSE(advanceAgents(rig.agents, 1, AgentLead::Velocity, rig.compute));
    EXPECT_TRUE(isNear(rig.first().position, {1, 2, 0}, 0));
    EXPECT_TRUE(isNear(rig.first().velocity, Vec3(0), 0));
}

TEST(Kinematics, AgentsCoverTheirDistanceFarOutWithTheSameBitsAtEveryWidth) {
    std::vector<PreciseVec3> first;
    for (const Simd simd : supportedSimd()) {
        Rig rig({}, 3);
        rig.compute.simd = simd;
        Random random(1, "far");
        std::vector<AgentState> starts;
        for (int count = 0; count < 301; ++count) {
            const Vec3 position = anyPoint(random, std::array{1.F, 2e4F, 3e5F, 5e6F}.at(random.below(4)), 3);
            rig.agents.add(starts.emplace_back(position, anyPoint(random, count % 2 == 0 ? 0.05F : 50, 3)));
        }
        std::vector<std::uint32_t> backward(starts.size());
        std::iota(backward.rbegin(), backward.rend(), 0);
        for (int step = 0; step < 640; ++step) {
            advanceAgents(rig.agents, 1 / 64.F, AgentLead::Velocity, rig.compute);
            advanceAgents(rig.agents, 0, AgentLead::Velocity, rig.compute);
            rig.agents.arrange(backward);
        }
        std::vector<PreciseVec3> ends;
        for (const AgentState& start : starts) {
            const PreciseVec3 way = PreciseVec3(start.velocity) * 10.0;
            const PreciseVec3 end = ends.emplace_back(rig.agents.precisePosition(ends.size()));
            ASSERT_LT(glm::distance(end, PreciseVec3(start.position) + way), glm::length(way) / 4000) << ends.size();
        }
        first = first.empty() ? ends : first;
        EXPECT_EQ(ends, first);
    }
}

TEST(Kinematics, AnAgentThatIsPutElsewhereLeavesItsRemainderBehind) {
    Rig rig({});
    rig.agents.add({.position = {1e8, 0, 0}, .velocity = {3, 0, 0}});
    advanceAgents(rig.agents, 1, AgentLead::Velocity, rig.compute);
    EXPECT_EQ(rig.agents.precisePosition(0).x, 100'000'003);
    rig.agents.editPositions().set(0, {10, 0, 0});
    advanceAgents(rig.agents, 1, AgentLead::Velocity, rig.compute);
    EXPECT_EQ(rig.first().position.x, 13);
    EXPECT_FALSE(rig.agents.hasRemainders());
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
