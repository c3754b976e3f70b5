#pragma once

#include <weft/core/random.hpp>
#include <weft/steering/kinematics.hpp>
#include <weft/steering/steerer.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numbers>

namespace weft::testing {

/// One group and its surroundings, stepped with no game.
class Rig final : public Surroundings {
public:
    explicit Rig(std::vector<Desire> desires, int dimensions = 2, float maxForce = kUnlimited, unsigned threads = 1)
        : agents(dimensions), steerer({maxForce, std::move(desires)}), workers(threads) {}

    void step(int count = 1) {
        for (; count > 0; --count) {
            steerer.sense(agents, *this, seconds, compute);
            steerer.steer(agents, compute);
            ASSERT_TRUE(advanceAgents(agents, seconds, AgentLead::Velocity, compute, steerer.creepSpeed()));
        }
    }
    /// Runs a step, and gives the first agent's acceleration in it.
    Vec3 acceleration() {
        const Vec3 before = agents.velocities()[0];
        step();
        return (agents.velocities()[0] - before) / seconds;
    }
    [[nodiscard]] AgentState first() const { return agents.get(0); }

    std::optional<Vec3> entity(const PointTarget& /*target*/) override { return quarry; }
    const Agents* group(const Desire& /*desire*/) override { return &strangers; }
    void obstacles(Vec2 /*min*/, Vec2 /*max*/, std::vector<Obstacle>& found) override { found = solids; }

    Agents agents;
    Steerer steerer;
    Workers workers;
    Compute compute{workers, supportedSimd().back()};
    float seconds = 1.F / 60;
    std::optional<Vec3> quarry;
    Agents strangers{agents.dimensions()};
    std::vector<Obstacle> solids;
};

inline ::testing::AssertionResult isNear(Vec3 a, Vec3 b, float tolerance = 1e-3F) {
    return glm::distance(a, b) <= tolerance ? ::testing::AssertionSuccess()
                                            : ::testing::AssertionFailure()
                                                  << a.x << ", " << a.y << ", " << a.z << " is not " << b.x << ", "
                                                  << b.y << ", " << b.z;
}

/// A point of the square or cube that reaches so far from the origin.
inline Vec3 anyPoint(Random& random, float reach, int dimensions) {
    Vec3 point(0);
    for (int axis = 0; axis < dimensions; ++axis) {
        point[axis] = random.between(-reach, reach);
    }
    return point;
}

/// The circle of nine points from The NURBS Book (Piegl and Tiller), about the origin.
inline CurveDefinition circleOf(float radius) {
    const double corner = std::numbers::sqrt2 / 2;
    CurveDefinition circle{
        2,
        {{1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {-1, 1, 0}, {-1, 0, 0}, {-1, -1, 0}, {0, -1, 0}, {1, -1, 0}, {1, 0, 0}},
        {0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4},
        {1, corner, 1, corner, 1, corner, 1, corner, 1}};
    for (Vec3& point : circle.points) {
        point *= radius;
    }
    return circle;
}

/// A profile, whose x is a radius and whose y is a height, turned about the z axis.
inline Nurbs revolved(const CurveDefinition& profile) {
    const CurveDefinition circle = circleOf(1);
    SurfaceDefinition surface{2, profile.degree, 9, {}, circle.knots, profile.knots, {}};
    for (std::size_t row = 0; row < profile.points.size(); ++row) {
        for (std::size_t column = 0; column < 9; ++column) {
            surface.points.push_back(circle.points[column] * profile.points[row].x + Vec3(0, 0, profile.points[row].y));
            surface.weights.push_back(circle.weights[column] * profile.weights[row]);
        }
    }
    return Nurbs::surface(surface);
}

inline Nurbs sphereOf(float radius) {
    const double corner = std::numbers::sqrt2 / 2;
    return revolved({2,
                     {{0, -radius, 0}, {radius, -radius, 0}, {radius, 0, 0}, {radius, radius, 0}, {0, radius, 0}},
                     {0, 0, 0, 1, 1, 2, 2, 2},
                     {1, corner, 1, corner, 1}});
}

} // namespace weft::testing
