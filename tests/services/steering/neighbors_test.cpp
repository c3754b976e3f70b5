#include "rig.hpp"

#include <weft/core/state_visitor.hpp>

#include <glm/ext/vector_double3.hpp>

#include <numeric>

namespace weft::testing {
namespace {

using enum DesireType;

/// The formulas of docs/steering.md, over every pair.
Vec3 referenceAcceleration(const Desire& desire, const AgentState& self, const Agents& others) {
    const double range = desire.sensorRange.value_or(kUnlimited);
    const double scale = desire.sensorRange.value_or(10);
    glm::dvec3 push(0);
    glm::dvec3 offsets(0);
    glm::dvec3 velocities(0);
    double seen = 0;
    for (std::size_t index = 0; index < others.size(); ++index) {
        const glm::dvec3 offset = others.positions()[index] - self.position;
        const double distance = glm::length(offset);
        if (distance > 0 && distance <= range &&
            (!desire.sensorAngle ||
             std::acos(glm::dot(glm::dvec3(self.heading), offset) / distance) <= desire.sensorAngle->inRadians() / 2)) {
            push -= offset * (scale / (distance * distance) - scale / (range * range));
            offsets += offset;
            velocities += others.velocities()[index];
            ++seen;
        }
    }
    if (seen == 0) {
        return Vec3(0);
    }
    const glm::dvec3 lag = velocities / seen - glm::dvec3(self.velocity);
    const glm::dvec3 toward = glm::normalize(offsets);
    if (desire.type == NeighborSeparation) {
        return limited(Vec3(push), 16) * (4 * desire.desiredSpeed);
    }
    const double closing = desire.desiredSpeed * std::min(glm::length(offsets) / seen / scale, 1.0);
    return 4.0 * (desire.type == NeighborAlignment ? lag : toward * (closing + glm::dot(lag, toward)));
}

enum class Layout { Even, Thin, FarClumps, Line };

void populate(Agents& agents, Layout layout, int count, std::uint64_t seed) {
    Random random(seed, "agents");
    const int dimensions = agents.dimensions();
    Vec3 last(0);
    for (int index = 0; index < count; ++index) {
        Vec3 place = anyPoint(random, dimensions == 2 ? 14 : 8, dimensions);
        if (layout == Layout::Thin) {
            place = index % 2 == 0 ? place * 900.F : last + place * 0.2F;
        } else if (layout == Layout::FarClumps) {
            place = place * 0.5F + Vec3(index % 3 * 70'000, index % 2 * -9000, 0);
        } else if (layout == Layout::Line) {
            place = {seed, static_cast<float>(index * 37 % count) * 0.7F + place.y / 50, 0};
        }
        const Vec3 velocity = anyPoint(random, 3, dimensions);
        agents.add({last = place, velocity, velocity, 1, 0.2F, 100});
    }
}

TEST(Neighbors, MatchAReferenceThatTriesEveryPair) {
    const std::vector<std::vector<Desire>> mixes{
        {{.type = NeighborSeparation, .sensorRange = 3},
         {.type = NeighborAlignment, .sensorRange = 3},
         {.type = NeighborCohesion, .sensorRange = 3}},
        {{.type = NeighborSeparation, .sensorRange = 1.5F, .sensorAngle = Angle::degrees(270)},
         {.type = NeighborCohesion, .sensorRange = 4, .sensorAngle = Angle::degrees(100)},
         {.type = NeighborAlignment, .sensorRange = 3, .group = "Strangers"}},
        {{.type = NeighborAlignment},
         {.type = NeighborSeparation, .sensorRange = 2, .group = "Strangers", .maxNeighbors = 1000}}};
    for (int round = 0; round < 24; ++round) {
        std::vector<Desire> desires = mixes.at(static_cast<std::size_t>(round % 3));
        for (Desire& desire : desires) {
            desire.desiredSpeed = 5;
        }
        Rig rig(desires, 2 + round / 12);
        populate(rig.agents, static_cast<Layout>(round % 4), 300, 1);
        populate(rig.strangers, static_cast<Layout>(round % 4), 100, 2);
        const Agents before = rig.agents;
        rig.step();
        for (std::size_t index = 0; index < before.size(); ++index) {
            Vec3 expected = before.velocities()[index];
            for (const Desire& desire : desires) {
                expected +=
                    referenceAcceleration(desire, before.get(index), desire.group.empty() ? before : rig.strangers) *
                    rig.seconds;
            }
            ASSERT_TRUE(isNear(rig.agents.velocities()[index], expected)) << "round " << round << ", agent " << index;
        }
    }
}

/// Steps a group that only aligns, and holds each agent's velocity against a plain search along x.
void expectExactAlignment(Rig& rig) {
    const Desire& desire = rig.steerer.steering().desires.front();
    const Agents before = rig.agents;
    const auto x = [&before](std::size_t index) { return before.positions().x[index]; };
    std::vector<std::size_t> alongX(before.size());
    std::iota(alongX.begin(), alongX.end(), 0);
    std::ranges::sort(alongX, {}, x);
    rig.step();
    std::vector<Vec3> sums(before.size(), Vec3(0));
    std::vector<float> seen(before.size());
    for (auto a = alongX.begin(); a != alongX.end(); ++a) {
        for (auto b = a + 1; b != alongX.end() && x(*b) - x(*a) <= *desire.sensorRange; ++b) {
            const Vec3 offset = before.positions()[*a] - before.positions()[*b];
            if (glm::dot(offset, offset) <= *desire.sensorRange * *desire.sensorRange) {
                sums[*a] += before.velocities()[*b];
                sums[*b] += before.velocities()[*a];
                ++seen[*a];
                ++seen[*b];
            }
        }
    }
    for (std::size_t index = 0; index < before.size(); ++index) {
        const Vec3 own = before.velocities()[index];
        const Vec3 change = seen[index] > 0 ? (sums[index] / seen[index] - own) * (4 * rig.seconds) : Vec3(0);
        ASSERT_TRUE(isNear(rig.agents.velocities()[index], own + change)) << "agent " << index;
    }
}

void scatter(Agents& agents, int count, float reach) {
    Random random(5, "scatter");
    for (; count > 0; --count) {
        const Vec3 place = anyPoint(random, reach, agents.dimensions());
        agents.add({.position = place, .velocity = anyPoint(random, 5, agents.dimensions()), .maxSpeed = 9});
    }
}

TEST(Neighbors, AThinCrowdMissesNoneAsAgentsMeetTeleportAndArrive) {
    for (const int dimensions : {2, 3}) {
        Rig rig({{.type = NeighborAlignment, .sensorRange = 3}}, dimensions, kUnlimited, 2);
        scatter(rig.agents, 1200, dimensions == 2 ? 500 : 90);
        for (int step = 0; step < 70; ++step) {
            const AgentState guest{.position = rig.first().position + Vec3(1, 0, 0), .maxSpeed = 9};
            if (step == 45) {
                rig.agents.set(700, guest);
            } else if (step == 55) {
                rig.agents.add(guest);
            }
            ASSERT_NO_FATAL_FAILURE(expectExactAlignment(rig)) << "step " << step;
            ASSERT_TRUE(rig.steerer.spatialOrder().empty()) << "the whole crowd was sorted in step " << step;
        }
    }
}

TEST(Neighbors, ALargeCrowdMissesNoneInOrderOrOutOfIt) {
    Rig rig({{.type = NeighborAlignment, .sensorRange = 1}}, 2, kUnlimited, 2);
    scatter(rig.agents, 20'000, 150);
    ASSERT_NO_FATAL_FAILURE(expectExactAlignment(rig));
    rig.agents.arrange(rig.steerer.spatialOrder());
    rig.step(10);
    ASSERT_NO_FATAL_FAILURE(expectExactAlignment(rig));
    rig.agents.set(3, {.position = rig.agents.positions()[19'000] + Vec3(0.5F, 0, 0), .maxSpeed = 9});
    rig.agents.set(19'500, {.position = rig.agents.positions()[7] + Vec3(0.5F, 0, 0), .maxSpeed = 9});
    expectExactAlignment(rig);
}

TEST(Neighbors, ACapCountsOnlySoManyAndFromEachSideInTurn) {
    Rig rig({{.type = NeighborAlignment, .sensorRange = 5, .group = "Strangers", .maxNeighbors = 1}});
    rig.agents.add({});
    rig.strangers.add({{-3, 0, 0}, {1, 0, 0}});
    rig.strangers.add({{3, 0, 0}, {0, 1, 0}});
    EXPECT_TRUE(isNear(rig.acceleration(), {4, 0, 0}));
    rig.agents.set(0, {});
    EXPECT_TRUE(isNear(rig.acceleration(), {0, 4, 0}));
}

TEST(Neighbors, AgentsOnOneSpotPart) {
    for (const int dimensions : {2, 3}) {
        for (const DesireType type : {NeighborSeparation, AvoidAgents}) {
            Rig rig({{.type = type, .sensorRange = 3}}, dimensions, 60);
            for (int count = 0; count < 20; ++count) {
                rig.agents.add({.position = {500, 500, 0}, .radius = 0.6F, .maxSpeed = 10});
            }
            rig.step(240);
            for (std::size_t a = 0; a < 20; ++a) {
                for (std::size_t b = 0; b < a; ++b) {
                    ASSERT_GT(glm::distance(rig.agents.positions()[a], rig.agents.positions()[b]), 1.19F);
                }
            }
        }
    }
}

std::uint64_t hashOf(const Agents& agents) {
    StateHasher hasher;
    for (const auto& vectors : {agents.positions(), agents.velocities(), agents.headings()}) {
        for (const auto axis : {vectors.x, vectors.y, vectors.z}) {
            hasher.block("axis", axis);
        }
    }
    return hasher.digest();
}

std::uint64_t hashOfEveryDesire(int dimensions, Layout layout, Simd simd, unsigned threads) {
    Rig rig({{.type = NeighborSeparation, .priority = 1, .sensorRange = 1, .sensorAngle = Angle::degrees(270)},
             {.type = NeighborAlignment, .sensorRange = 1.5F},
             {.type = NeighborCohesion, .sensorRange = 2, .maxNeighbors = 5},
             {.type = NeighborSeparation, .sensorRange = 1, .group = "Strangers"},
             {.type = AvoidAgents, .maxForce = 20, .sensorRange = 1},
             {.type = AvoidObstacles, .maxForce = 20, .timeHorizon = 0.05F},
             {.type = Contain, .maxForce = 5, .size = {25, 25, 0}},
             {.type = Wander, .maxForce = 9},
             {.type = HeadDirection, .maxForce = 3},
             {.type = Pursue, .maxForce = 4, .points = {{.entity = "Quarry"}}},
             {.type = PointMothSeek, .maxForce = 4, .points = {{Vec3(1)}, {Vec3(-4)}}},
             {.type = SurfaceArrival, .maxForce = 6, .shapes = {sphereOf(6)}},
             {.type = CurveFollowing, .maxForce = 6, .sensorRange = 1, .shapes = {Nurbs::curve(circleOf(9))}}},
            dimensions, 200, threads);
    rig.compute.simd = simd;
    rig.solids = {{{Vec2(5, 5)}, 1, 2}, {{Vec2(-9, -9), Vec2(-4, -9), Vec2(-4, -3)}, 3}};
    populate(rig.agents, layout, 1501, 3);
    populate(rig.strangers, layout, 77, 4);
    rig.agents.add(rig.first());
    for (int step = 0; step < 8; ++step) {
        rig.quarry = Vec3(step, 0, 0);
        rig.step();
    }
    return hashOf(rig.agents);
}

TEST(Kernels, GiveTheSameBitsForThinCrowdsAndForLargeOnesThatAreKeptInOrder) {
    for (const float reach : {120.F, 2000.F}) {
        const auto run = [reach](Simd simd, unsigned threads) {
            Rig rig({{.type = NeighborSeparation, .sensorRange = 3},
                     {.type = NeighborCohesion, .sensorRange = 3},
                     {.type = Wander}},
                    2, 60, threads);
            rig.compute.simd = simd;
            scatter(rig.agents, 9001, reach);
            rig.step();
            if (!rig.steerer.spatialOrder().empty()) {
                rig.agents.arrange(rig.steerer.spatialOrder());
            }
            rig.step(40);
            return hashOf(rig.agents);
        };
        const std::uint64_t expected = run(Simd::Scalar, 1);
        for (const Simd simd : supportedSimd()) {
            EXPECT_EQ(run(simd, 2), expected) << simdNames()[static_cast<std::size_t>(simd)] << " within " << reach;
        }
    }
}

TEST(Kernels, GiveTheSameBitsOnEveryInstructionSetAndThreadCount) {
    for (const int dimensions : {2, 3}) {
        for (const Layout layout : {Layout::Even, Layout::Thin}) {
            const std::uint64_t expected = hashOfEveryDesire(dimensions, layout, Simd::Scalar, 1);
            for (const Simd simd : supportedSimd()) {
                EXPECT_EQ(hashOfEveryDesire(dimensions, layout, simd, 2), expected)
                    << simdNames()[static_cast<std::size_t>(simd)] << " in " << dimensions;
            }
        }
    }
}

} // namespace
} // namespace weft::testing
