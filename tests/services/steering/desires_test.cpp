#include "rig.hpp"

#include <weft/steering/desire_settings.hpp>

namespace weft::testing {
namespace {

using enum DesireType;

Desire toward(DesireType type, Vec3 point, float maxForce) {
    return {.type = type, .maxForce = maxForce, .desiredSpeed = 20, .points = {{point}}};
}

Desire pushing(Vec3 way, float maxForce, float weight = 1, int priority = 0) {
    return {.maxForce = maxForce, .weight = weight, .priority = priority, .headingDirection = way};
}

TEST(Desires, HeadDirectionIgnoresItsVectorsLengthAndANullOneKeepsTheHeading) {
    for (const auto& [given, velocity] : {std::pair(Vec3(0, 30, 40), Vec3(0, 6, 8)), {Vec3(0), Vec3(-10, 0, 0)}}) {
        Rig rig({{.desiredSpeed = 10, .headingDirection = given}}, 3);
        rig.agents.add({.heading = {-1, 0, 0}});
        rig.step(120);
        EXPECT_TRUE(isNear(rig.first().velocity, velocity));
        EXPECT_TRUE(isNear(rig.first().heading, velocity / 10.F));
    }
}

TEST(Desires, ForcesAreLimitedThenWeightedAndDividedByMass) {
    Desire inverse = pushing({0, 1, 0}, 4);
    inverse.isInverse = true;
    Rig rig({pushing({1, 0, 0}, 10, 3), inverse});
    rig.agents.add({.mass = 2});
    EXPECT_TRUE(isNear(rig.acceleration(), {15, -2, 0}));
}

TEST(Desires, HigherPrioritiesSpendTheForceFirst) {
    Rig rig({pushing({0, 0, 1}, 50, 1, -1), pushing({0, 1, 0}, 50), pushing({1, 0, 0}, 20, 2, 5)}, 3, 60);
    rig.agents.add({});
    EXPECT_TRUE(isNear(rig.acceleration(), {40, 20, 0}));
}

TEST(Desires, SeekPassesThroughItsTargetAndComesBack) {
    Rig rig({toward(PointSeek, {50, 0, 0}, 40)});
    rig.agents.add({});
    int crossings = 0;
    for (int step = 0; step < 400; ++step) {
        const bool wasShort = rig.first().position.x < 50;
        rig.step();
        crossings += wasShort != (rig.first().position.x < 50) ? 1 : 0;
        // From a speed of 20, a force of 40 stops it in 5.
        ASSERT_LT(rig.first().position.x, 56);
    }
    EXPECT_GE(crossings, 3);
}

TEST(Desires, MothSeekIsACentralForceSoItKeepsAngularMomentum) {
    Rig rig({toward(PointMothSeek, Vec3(0), 10)});
    rig.agents.add({{40, 0, 0}, {0, 20, 0}});
    for (int step = 0; step < 1200; ++step) {
        rig.step();
        ASSERT_NEAR(glm::cross(rig.first().position, rig.first().velocity).z, 800, 0.5);
        ASSERT_NEAR(glm::length(rig.first().position), 40, 1);
    }
}

TEST(Desires, ArrivalNeverOvershootsAndEndsAtRestAtAnyRateMassOrWeight) {
    for (const float rate : {5.F, 30.F, 60.F, 1000.F}) {
        for (const auto& [mass, weight, range] :
             {std::tuple(1.F, 1.F, 15.F), {10.F, 1.F, 1.F}, {0.01F, 3.F, 0.F}, {1.F, 0.3F, 15.F}}) {
            Desire desire = toward(PointArrival, {60, 80, 0}, 40);
            desire.stoppingRange = range;
            desire.weight = weight;
            Rig rig({desire}, 2, 60);
            rig.seconds = 1 / rate;
            rig.agents.add({.mass = mass});
            for (int step = 0; step < static_cast<int>(15 * rate); ++step) {
                rig.step();
                ASSERT_LE(glm::length(rig.first().position), 100.001F) << rate << ' ' << mass;
            }
            EXPECT_TRUE(isNear(rig.first().position, {60, 80, 0})) << rate << ' ' << mass;
            EXPECT_TRUE(isNear(rig.first().velocity, Vec3(0), 0)) << rate << ' ' << mass;
            EXPECT_TRUE(isNear(rig.first().heading, {0.6F, 0.8F, 0}, 0.02F)) << rate << ' ' << mass;
        }
    }
}

TEST(Desires, ArrivalSlowsOnlyInsideItsRangeAndStopsAtItsRadius) {
    Desire desire = toward(PointArrival, {100, 0, 0}, 40);
    desire.stoppingRange = 16;
    desire.targetRadius = 10;
    Rig rig({desire});
    rig.agents.add({.velocity = {20, 0, 0}});
    const auto speedAt = [&rig](float x) {
        for (int step = 0; step < 600 && rig.first().position.x < x; ++step) {
            rig.step();
        }
        return rig.first().velocity.x;
    };
    EXPECT_NEAR(speedAt(73), 20, 1e-3);
    // Even braking halves the speed with a quarter of the range left.
    EXPECT_NEAR(speedAt(86), 10, 0.4);
    EXPECT_EQ(speedAt(91), 0);
    EXPECT_TRUE(isNear(rig.first().position, {90, 0, 0}));
}

TEST(Desires, ATargetThatIsOutOfViewOrGoneOrNotWantedGivesNoForce) {
    const auto pulls = [](const auto& change) {
        Desire desire = toward(PointSeek, {10, 10, 0}, 5);
        change(desire);
        Rig rig({desire});
        rig.agents.add({.velocity = {0, 1, 0}});
        return rig.acceleration() != Vec3(0);
    };
    EXPECT_TRUE(pulls([](Desire& desire) { desire.sensorRange = 14.2F; }));
    EXPECT_FALSE(pulls([](Desire& desire) { desire.sensorRange = 14.1F; }));
    EXPECT_TRUE(pulls([](Desire& desire) { desire.sensorAngle = Angle::degrees(91); }));
    EXPECT_FALSE(pulls([](Desire& desire) { desire.sensorAngle = Angle::degrees(89); }));
    EXPECT_FALSE(pulls([](Desire& desire) { desire.desiredSpeed = 0; }));
    EXPECT_FALSE(pulls([](Desire& desire) { desire.points[0].entity = "Gone"; }));
}

TEST(Desires, SubTargetsAreSharedByLengthOrTakenFromKnotsOrFromOneInput) {
    const auto restingPlaces = [](SubTargets subTargets, std::optional<std::uint32_t> input) {
        Rig rig({{.type = CurveArrival,
                  .shapes = {Nurbs::curve({1, {{0, 0, 0}, {30, 0, 0}}}), Nurbs::curve({1, {{0, 8, 0}, {10, 8, 0}}})},
                  .inputIndex = input,
                  .subTargets = subTargets}});
        for (int count = 0; count < 4; ++count) {
            rig.agents.add({});
        }
        rig.step(200);
        std::vector<std::pair<float, float>> places;
        places.reserve(4);
        for (std::size_t index = 0; index < 4; ++index) {
            places.emplace_back(std::round(rig.agents.positions().x[index] * 100) / 100,
                                std::round(rig.agents.positions().y[index]));
        }
        return places;
    };
    using Places = std::vector<std::pair<float, float>>;
    EXPECT_EQ(restingPlaces(SubTargets::Uniform, {}), (Places{{5, 0}, {15, 0}, {25, 0}, {5, 8}}));
    EXPECT_EQ(restingPlaces(SubTargets::Knots, {}), (Places{{0, 0}, {30, 0}, {0, 8}, {10, 8}}));
    EXPECT_EQ(restingPlaces(SubTargets::Uniform, 1), (Places{{1.25, 8}, {3.75, 8}, {6.25, 8}, {8.75, 8}}));
}

TEST(Desires, EachShapeDesireTreatsItsSubTargetAsThePointDesireDoes) {
    const Nurbs line = Nurbs::curve({1, {{0, 20, 4}, {20, 20, 4}}});
    const Nurbs square = Nurbs::surface({1, 1, 2, {{0, 10, 4}, {20, 10, 4}, {0, 30, 4}, {20, 30, 4}}});
    for (const auto types : {std::array{PointSeek, CurveSeek, SurfaceSeek},
                             {PointMothSeek, CurveMothSeek, SurfaceMothSeek},
                             {PointArrival, CurveArrival, SurfaceArrival}}) {
        const auto endOf = [](const Desire& desire) {
            Rig rig({desire}, 3, 30);
            rig.agents.add({.velocity = {5, 0, 1}});
            rig.step(50);
            return rig.first().position;
        };
        const Vec3 expected = endOf({.type = types[0], .points = {{{10, 20, 4}}}});
        EXPECT_TRUE(isNear(endOf({.type = types[1], .shapes = {line}}), expected));
        EXPECT_TRUE(isNear(endOf({.type = types[2], .shapes = {square}}), expected));
    }
}

TEST(Desires, FollowingGoesRoundACircleOrASphereEitherWay) {
    for (const bool isSurface : {false, true}) {
        for (const float way : {1.F, -1.F}) {
            Rig rig({{.type = isSurface ? SurfaceFollowing : CurveFollowing,
                      .desiredSpeed = 10,
                      .sensorRange = 1,
                      .shapes = {isSurface ? sphereOf(30) : Nurbs::curve(circleOf(30))},
                      .targetRadius = 2}},
                    3);
            rig.agents.add({{30, 0, 0}, {0, 10 * way, 0}});
            EXPECT_TRUE(isNear(rig.acceleration(), Vec3(0), 0)) << "it will be 1.6 from the path, which is near enough";
            for (int step = 0; step < 1200; ++step) {
                rig.step();
                ASSERT_NEAR(glm::length(rig.first().position), 30, 2);
                ASSERT_GT(glm::cross(rig.first().position, rig.first().velocity).z * way, 270);
            }
        }
    }
}

// A quarry 80 away that crosses at 6 is met at a speed of 10 after 10 seconds; a tail chase would take 12.5.
TEST(Desires, PursueCutsOffItsQuarry) {
    Rig rig({{.type = Pursue, .desiredSpeed = 10, .points = {{.entity = "Quarry"}}}});
    rig.agents.add({});
    for (int step = 0; step < 612; ++step) {
        rig.quarry = Vec3(80, 0.1 * step, 0);
        rig.step();
    }
    EXPECT_TRUE(isNear(rig.first().position, *rig.quarry, 0.6F));
}

TEST(Desires, WanderKeepsItsSpeedAndTurnsSmoothlyAndEachAgentGoesItsOwnWay) {
    Rig rig({{.type = Wander, .desiredSpeed = 10, .turnRate = Angle::degrees(90)}});
    rig.agents.add({.velocity = {0, 10, 0}});
    rig.agents.add({.velocity = {0, 10, 0}});
    for (int step = 0; step < 600; ++step) {
        const Vec3 before = rig.first().heading;
        rig.step();
        ASSERT_LT(glm::distance(before, rig.first().heading),
                  std::numbers::sqrt2 * Angle::degrees(90).inRadians() / 60 * 1.1);
        ASSERT_NEAR(glm::length(rig.first().velocity), 10, 0.3);
    }
    EXPECT_GT(glm::distance(rig.agents.positions()[0], rig.agents.positions()[1]), 5);
}

TEST(Desires, ExtremeValuesGiveNoNaN) {
    for (const float size : {0.F, 1e-9F, kMaxMagnitude}) {
        for (std::size_t type = 0; type < desireNames().size(); ++type) {
            const bool isSurface = desireNames()[type].starts_with("Surface");
            Desire desire{.type = static_cast<DesireType>(type),
                          .weight = size > 1 ? 1e6F : 1,
                          .sensorRange = size,
                          .points = {{Vec3(size)}},
                          .stoppingRange = size,
                          .size = Vec3(std::max(size, 1e-9F))};
            if (isSurface || desireNames()[type].starts_with("Curve")) {
                desire.shapes = {isSurface ? sphereOf(size) : Nurbs::curve(circleOf(size))};
            }
            Rig rig({desire}, 3);
            rig.solids = {{.radius = size}};
            for (const float place : {0.F, 0.F, size / 2, -size / 2}) {
                rig.agents.add({Vec3(place), Vec3(place / 2), Vec3(0), std::max(size, 1e-6F), size, size / 2});
            }
            SCOPED_TRACE(desireNames()[type] + " at " + std::to_string(size));
            rig.step(5);
        }
    }
}

TEST(Desires, AnInverseSeekFleesHoweverFastItWasApproaching) {
    for (const DesireType type : {PointSeek, PointMothSeek, PointArrival}) {
        for (const float speed : {10.F, 20.F, 30.F}) {
            Rig rig({{.type = type, .isInverse = true, .desiredSpeed = 20, .points = {{{100, 0, 0}}}}});
            rig.agents.add({.velocity = {speed, 0, 0}, .maxSpeed = 100});
            rig.step(120);
            EXPECT_LT(rig.first().velocity.x, 0) << speed;
        }
    }
}

/// Runs agents that share a target for half a minute, after which nothing about them may change.
void expectToComeToRest(Rig& rig, int count, int rate, float reach) {
    SCOPED_TRACE(std::to_string(count) + " agents at " + std::to_string(rate));
    rig.seconds = 1.F / static_cast<float>(rate);
    Random random(1, "settling");
    for (int agent = 0; agent < count; ++agent) {
        rig.agents.add({.position = anyPoint(random, 20, rig.agents.dimensions()), .maxSpeed = 100});
    }
    rig.step(30 * rate);
    const Agents settled = rig.agents;
    rig.step(rate);
    for (std::size_t index = 0; index < settled.size(); ++index) {
        ASSERT_EQ(rig.agents.headings()[index], settled.headings()[index]);
        ASSERT_TRUE(isNear(rig.agents.velocities()[index], Vec3(0)));
        ASSERT_TRUE(isNear(rig.agents.positions()[index], settled.positions()[index]));
        ASSERT_TRUE(isNear(rig.agents.positions()[index], {100, 0, 0}, reach));
    }
}

TEST(Desires, AgentsThatShareATargetComeToRestAndKeepTheirHeadings) {
    const Desire arrival{
        .type = PointArrival, .maxForce = 40, .desiredSpeed = 20, .points = {{{100, 0, 0}}}, .stoppingRange = 15};
    for (const int rate : {30, 60, 240}) {
        for (const int count : {2, 5}) {
            Rig rig({arrival,
                     {.type = NeighborSeparation,
                      .weight = 2,
                      .priority = 1,
                      .sensorRange = 3,
                      .sensorAngle = Angle::degrees(270)}},
                    2, 60);
            expectToComeToRest(rig, count, rate, 6);
        }
        for (const int dimensions : {2, 3}) {
            Rig rig({arrival, {.type = NeighborSeparation, .sensorRange = 3}}, dimensions);
            // Fifty discs that just see each other would fill a circle of radius 11.
            expectToComeToRest(rig, 50, rate, 20);
        }
    }
}

TEST(Desires, FollowingInThePlaneIgnoresTheCurvesHeight) {
    Rig rig({{.type = CurveFollowing,
              .desiredSpeed = 10,
              .sensorRange = 1,
              .shapes = {Nurbs::curve({1, {{0, 0, 10}, {1000, 0, 10}}})},
              .targetRadius = 2}});
    rig.agents.add({.position = {0, 1, 0}, .velocity = {5, 0, 0}});
    EXPECT_TRUE(isNear(rig.acceleration(), Vec3(0)));
}

TEST(Desires, AlignmentWantsNoMoreThanItsDesiredSpeed) {
    Rig rig({{.type = DesireType::NeighborAlignment, .desiredSpeed = 10}});
    rig.agents.add({});
    rig.agents.add({.position = {1, 0, 0}, .velocity = {0, 50, 0}});
    EXPECT_TRUE(isNear(rig.acceleration(), {0, 4 * 10, 0}));
}

/// A desire of a type, with an input if it takes one, and with nothing that keeps a setting from mattering.
Desire anyDesireOf(DesireType type) {
    const std::string& name = desireNames().at(static_cast<std::size_t>(type));
    Desire desire{.type = type, .headingDirection = {1, 0, 0}, .size = Vec3(50)};
    desire.points = {{.entity = "Quarry"}};
    if (name.starts_with("Curve")) {
        desire.shapes = {Nurbs::curve({2, {{-30, 0, 0}, {0, 40, 5}, {30, 0, 0}, {9, -30, 0}}})};
    } else if (name.starts_with("Surface")) {
        desire.shapes = {
            Nurbs::surface({2, 1, 3, {{0, 0, 0}, {9, 0, 20}, {20, 0, 0}, {0, 20, 0}, {9, 20, 9}, {20, 20, 0}}})};
    }
    return desire;
}

TEST(Desires, EverySettingThatATypeTakesChangesWhatItsAgentsDo) {
    const std::map<std::string, Value> others{
        {"Weight", 0.3F},      {"MaxForce", 2.F},     {"DesiredSpeed", 1.F}, {"TimeHorizon", 0.2F},
        {"SensorRange", 2.F},  {"SensorAngle", 20.F}, {"MaxNeighbors", 1U},  {"StoppingRange", 90.F},
        {"TargetRadius", 9.F}, {"Tolerance", 30.F},   {"TurnRate", 700.F},   {"HeadingDirection", Vec3(0, 1, 0)},
        {"Center", Vec3(9)},   {"Size", Vec3(20)},    {"Priority", 1},       {"Inverse", true}};
    const auto endsOf = [](const Desire& desire) {
        // The second desire competes for the force, so that a priority matters.
        Rig rig({desire, {.type = DesireType::HeadDirection, .maxForce = 200, .headingDirection = {0, -1, 0}}}, 3, 210);
        rig.quarry = Vec3(5, 8, 0);
        rig.solids = {{.radius = 8}};
        Random random(1, "agents");
        for (int count = 0; count < 40; ++count) {
            const Vec3 position = anyPoint(random, 30, 3);
            rig.agents.add({.position = position, .velocity = anyPoint(random, 30, 3), .radius = 2});
        }
        rig.step(20);
        return std::vector(rig.agents.positions().x.begin(), rig.agents.positions().x.end());
    };
    // Navigate needs a route, and has the settings of PointArrival.
    for (int type = 0; type < static_cast<int>(DesireType::Navigate); ++type) {
        const Desire plain = anyDesireOf(static_cast<DesireType>(type));
        for (const NamedValue& setting : settingsOf(plain)) {
            EXPECT_TRUE(endsOf(withSetting(plain, setting.name, others.at(setting.name))) != endsOf(plain))
                << desireNames().at(static_cast<std::size_t>(type)) << ' ' << setting.name;
        }
    }
}

} // namespace
} // namespace weft::testing
