#include "rig.hpp"

namespace weft::testing {
namespace {

using enum DesireType;

/// Agents of radius 1 stand round a circle, and each makes for the far side.
void crossCircle(int count, int dimensions, float maxForce) {
    SCOPED_TRACE(std::to_string(count) + " agents in " + std::to_string(dimensions));
    Desire arrival{.type = PointArrival, .stoppingRange = 5};
    for (int index = 0; index < count; ++index) {
        const Vec2 way = directionOf(Angle::degrees(360.0 * index / count)) * -40.F;
        arrival.points.push_back({dimensions == 2 ? Vec3(way, 0) : Vec3(0, way.y, way.x)});
    }
    Rig rig({arrival, {.type = AvoidAgents}}, dimensions, maxForce);
    for (const PointTarget& goal : arrival.points) {
        rig.agents.add({.position = -goal.position, .radius = 1, .maxSpeed = 10});
    }
    const auto positions = rig.agents.positions();
    for (int step = 0; step < 1500; ++step) {
        rig.step();
        float least = kUnlimited;
        for (std::size_t a = 0; a < rig.agents.size() && step % (count > 8 ? 5 : 1) == 0; ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                least = std::min(least, glm::distance(positions[a], positions[b]));
            }
        }
        ASSERT_GE(least, 2) << "step " << step;
    }
    for (std::size_t index = 0; index < rig.agents.size(); ++index) {
        ASSERT_TRUE(isNear(positions[index], arrival.points[index].position, 0.01F));
    }
}

TEST(AvoidAgents, TwoThatMeetHeadOnPassWithoutOverlap) {
    crossCircle(2, 2, 30);
    crossCircle(2, 3, kUnlimited);
}

TEST(AvoidAgents, AllThatCrossACircleGetThroughWithoutOverlap) {
    crossCircle(8, 2, 10);
    crossCircle(64, 2, 40);
    crossCircle(32, 2, kUnlimited);
    crossCircle(32, 3, 40);
}

TEST(AvoidObstacles, GoesRoundASolidThatIsDeadAhead) {
    const Obstacle disc{{Vec2(50, 0)}, 1, 10};
    const Obstacle box{{Vec2(40, -10), Vec2(60, -10), Vec2(60, 10), Vec2(40, 10)}, 4};
    for (const Obstacle& solid : {disc, box}) {
        Rig rig({{.type = PointArrival, .maxForce = 40, .points = {{{100, 0, 0}}}}, {.type = AvoidObstacles}}, 2, 60);
        rig.solids = {solid};
        rig.agents.add({.radius = 2, .maxSpeed = 20});
        for (int step = 0; step < 900; ++step) {
            rig.step();
            const Vec2 offset = glm::abs(Vec2(rig.first().position) - Vec2(50, 0));
            ASSERT_GE(solid.count == 1 ? glm::length(offset) - 10 : glm::length(glm::max(offset - 10.F, 0.F)), 2);
        }
        EXPECT_TRUE(isNear(rig.first().position, {100, 0, 0})) << solid.count;
    }
}

TEST(AvoidObstacles, AnAgentInsideASolidLeavesByTheNearestSide) {
    Rig rig({{.type = AvoidObstacles}});
    rig.solids = {{{Vec2(-10, -10), Vec2(10, -10), Vec2(10, 10), Vec2(-10, 10)}, 4}};
    rig.agents.add({.position = {2, 7, 0}, .radius = 1});
    rig.step(60);
    EXPECT_GE(rig.first().position.y, 11);
    EXPECT_NEAR(rig.first().position.x, 2, 1e-3);
}

TEST(Contain, HoldsAgentsAgainstAStrongerDesireAndFetchesThoseOutside) {
    Rig rig(
        {{.priority = 1, .headingDirection = {1, 0, 1}}, {.type = Contain, .center = {5, 0, 0}, .size = {20, 20, 20}}},
        3, 500);
    rig.agents.add({.radius = 1, .maxSpeed = 30});
    rig.agents.add({.position = {0, 60, 0}, .radius = 1, .maxSpeed = 30});
    for (int step = 0; step < 900; ++step) {
        rig.step();
        ASSERT_LE(rig.first().position.x, 14.001F);
        ASSERT_LE(rig.first().position.z, 9.001F);
    }
    EXPECT_LE(rig.agents.positions().y[1], 10);
}

TEST(AvoidObstacles, AGoalBehindAFlatFaceDoesNotHoldAnAgent) {
    for (const float half : {4.F, 15.F}) {
        for (const DesireType type : {PointArrival, PointSeek}) {
            Rig rig({{.type = type, .desiredSpeed = 20, .points = {{{100, 0, 0}}}}, {.type = AvoidObstacles}});
            rig.solids = {
                {{Vec2(50 - half, -half), Vec2(50 + half, -half), Vec2(50 + half, half), Vec2(50 - half, half)}, 4}};
            rig.agents.add({.radius = 4, .maxSpeed = 100});
            rig.step(900);
            EXPECT_TRUE(isNear(rig.first().position, {100, 0, 0}, 3)) << half;
        }
    }
}

} // namespace
} // namespace weft::testing
