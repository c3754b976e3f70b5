#include "collision_fixture.hpp"

namespace weft::testing {

struct Riding : CollisionTest {
    /// Runs steps in which a platform goes one way, and some bodies another.
    void ride(Entity platform, Vec2 way, const std::vector<Entity>& riders, int steps, Vec2 own = {0, -1}) {
        for (int count = 0; count < steps; ++count) {
            world().moveBy(platform, Vec3(way, 0));
            for (const Entity rider : riders) {
                world().moveBy(rider, Vec3(own, 0));
            }
            step();
        }
    }
    void clear() {
        std::ranges::for_each(world().entities(), [this](Entity entity) { world().destroy(entity); });
        step();
    }
};

TEST_F(Riding, AStackKeepsItsPlaceOnAPlatformThatGoesAnyWayAtAnySpeed) {
    Random random(1, "rides");
    for (int round = 0; round < 120; ++round) {
        const Vec2 far = Vec2(round % 4 == 0 ? 20'000 : 0);
        // The platform, two crates on each other, one beside them and a passenger on top, in any order of age.
        const std::array places{Vec2(0, -5), Vec2(0, 8), Vec2(0, 24), Vec2(16, 8), Vec2(2, 40)};
        std::array<Entity, 5> all;
        for (std::size_t made = 0; made < all.size();) {
            if (const std::size_t index = random.below(5); !all.at(index)) {
                all.at(index) =
                    body("Body", far + places.at(index), index == 0 ? Vec2(100, 10) : Vec2(16),
                         {{"IsSolid", index < 4}, {"Shape", index == 4 && round % 2 == 0 ? "circle" : "box"}});
                ++made;
            }
        }
        step();
        const Vec2 gravity(0, round % 3 == 0 ? -0.01F : -4);
        const std::vector riders(all.begin() + 1, all.end());
        ride(all[0], {0, 0}, riders, 1, gravity);
        Vec2 gone(0);
        for (int leg = 0; leg < 8; ++leg) {
            const Angle heading = Angle::degrees(45) * static_cast<double>(random.below(8));
            const Vec2 way = directionOf(heading) * random.between(0, leg < 6 ? 3 : 200);
            ride(all[0], way, riders, 3, gravity);
            gone += way * 3.F;
            for (std::size_t index = 0; index < all.size(); ++index) {
                expectAt(all.at(index), far + places.at(index) + gone, 0.02F);
            }
            ASSERT_FALSE(HasFailure()) << round << ' ' << leg;
            ASSERT_TRUE(collision().areTouching(all[4], all[2]) && collision().areTouching(all[1], all[0]));
        }
        clear();
    }
}

TEST_F(Riding, ARiderWalksOnItsPlatformAndJumpsOffIt) {
    const Entity platform = solid({0, -5}, {100, 10});
    const Entity hero = body("Hero", {0, 8}, {16, 16});
    step();
    ride(platform, {2, -6}, {hero}, 10, {-3, -1});
    expectAt(hero, {-10, -52});
    EXPECT_THAT(heard, ElementsAre("+Wall/Hero"));
    ride(platform, {2, -6}, {hero}, 2, {0, 1});
    expectAt(hero, {-10, -50});
}

TEST_F(Riding, APlatformThatTurnsTakesItsRiderRound) {
    const Entity plank = solid({0, 0}, {400, 10});
    const Entity ball = body("Ball", {100, 13}, {16, 16}, {{"Shape", "circle"}});
    step();
    for (const double degrees : {1., -1.}) {
        for (int count = 0; count < (degrees > 0 ? 30 : 60); ++count) {
            world().turnBy(plank, Angle::degrees(degrees));
            ride(plank, {1, 0}, {ball}, 1, {0, -0.001F});
        }
        // It does not roll with the plank, so it creeps along that by its radius for each radian.
        const Vec2 onPlank = world().placement(plank).toLocal(Vec3(positionOf(ball), 0));
        EXPECT_NEAR(onPlank.x, 100 + 8 * world().angleOf(plank).inRadians(), 0.1);
        EXPECT_NEAR(onPlank.y, 13, 0.01);
    }
    EXPECT_THAT(heard, ElementsAre("+Wall/Ball"));
}

TEST_F(Riding, AWallAtRestScrapesARiderOff) {
    const Entity platform = solid({0, -5}, {100, 10});
    solid({30, 20}, {4, 30});
    const Entity hero = body("Hero", {0, 8}, {16, 16});
    step();
    ride(platform, {3, 0}, {hero}, 20);
    expectAt(hero, {20, 8});
    EXPECT_EQ(collision().contactsOf(hero).size(), 2);
}

TEST_F(Riding, ASolidRiderUnderACeilingStopsItsLift) {
    const Entity lift = solid({0, -5}, {100, 10});
    const Entity lower = solid({0, 8}, {16, 16});
    const Entity upper = solid({0, 24}, {16, 16});
    solid({0, 57}, {100, 10});
    step();
    ride(lift, {0, 2}, {lower, upper}, 30);
    expectAt(upper, {0, 44});
    expectAt(lower, {0, 28});
    expectAt(lift, {0, 15});
}

TEST_F(Riding, OfTwoFloorsItIsTheOneThatRisesOrThatIsUnderItsMiddle) {
    solid({-50, -5}, {100, 10});
    const Entity platform = solid({50, -5}, {100, 10});
    const Entity mostlyOff = body("A", {-4, 8}, {16, 16});
    const Entity mostlyOn = body("B", {4, 8}, {16, 16});
    step();
    ride(platform, {1, 0}, {mostlyOff, mostlyOn}, 1);
    expectAt(mostlyOff, {-4, 8});
    expectAt(mostlyOn, {5, 8});
    ride(platform, {1, 1}, {mostlyOff, mostlyOn}, 1);
    expectAt(mostlyOff, {-3, 9});
    ride(platform, {1, -9}, {mostlyOff, mostlyOn}, 3);
    expectAt(mostlyOff, {-2, 8});
}

TEST_F(Riding, NothingSticksToTheSideOrTheUndersideOrWithoutPressing) {
    const Entity block = solid({0, 0}, {100, 100});
    const Entity beside = body("Beside", {-58, 0}, {16, 16});
    const Entity below = body("Below", {0, -58}, {16, 16});
    const Entity resting = body("Resting", {0, 58}, {16, 16});
    const Entity passing = body("Passing", {0, 58}, {16, 16});
    step();
    ride(block, {0, 0}, {resting, passing}, 1);
    ride(block, {2, 0}, {below}, 5, {0, 1});
    ride(block, {-2, 0}, {passing}, 5, {1, 0});
    ride(block, {0, -2}, {beside}, 5, {1, -0.5F});
    expectAt(below, {0, -58});
    expectAt(resting, {0, 58});
    expectAt(passing, {5, 58});
    expectAt(beside, {-58, -2.5F});
}

TEST_F(Riding, TheSettingSaysWhichWayIsDownIfAny) {
    const Entity block = solid({0, 0}, {100, 100});
    const Entity above = body("Above", {0, 58}, {16, 16});
    const Entity beside = body("Beside", {-58, 0}, {16, 16});
    game->config().set("Collision.Down", "0, 0");
    step();
    ride(block, {2, 0}, {above}, 5);
    ride(block, {-2, 0}, {}, 5);
    expectAt(above, {0, 58});
    game->config().set("Collision.Down", "9, 0");
    ride(block, {3, 2}, {beside}, 5, {1, 0});
    expectAt(beside, {-43, 10});
}

TEST_F(Riding, AParentThatMovesBothCarriesItOnlyOnce) {
    const Entity ship = world().spawn("Placeable");
    world().set(solid({0, -5}, {100, 10}), "Parent", ship);
    const Entity sailor = body("Sailor", {0, 8}, {16, 16}, {{"Parent", ship}});
    step();
    ride(ship, {3, 2}, {sailor}, 10);
    expectAt(sailor, {30, 28});
}

TEST_F(Riding, ADeckCarriesItOnlyAsFarAsItsBoatReallyGoes) {
    const Entity hero = body("Hero", {0, 28}, {16, 16});
    solid({0, -15}, {900, 10});
    solid({45, 0}, {10, 20});
    const Entity boat = body("Boat", {0, 0}, {20, 20});
    world().set(solid({0, 15}, {40, 10}), "Parent", boat);
    step();
    ride(boat, {2, -3}, {hero}, 40);
    expectAt(boat, {30, 0});
    expectAt(hero, {30, 28});
}

TEST_F(Riding, ABodyRestsInACornerThatMoves) {
    const Entity cart = world().spawn("Placeable");
    for (const float degrees : {-30.F, 30.F}) {
        body("Side", {0, 0}, {200, 10},
             {{"IsSolid", true}, {"Parent", cart}, {"ColliderOffset", Vec2(0, -5)}, {"Rotation", Vec3(0, 0, degrees)}});
    }
    const Entity ball = body("Ball", {0, 10}, {16, 16}, {{"Shape", "circle"}});
    step();
    ride(cart, {0, 0}, {ball}, 2, {0.3F, -4});
    for (const Vec2 way : {Vec2(5, 0), Vec2(-9, -20), Vec2(1, 30)}) {
        ride(cart, way, {ball}, 10, {0.3F, -4});
        expectAt(ball, positionOf(cart) + Vec2(0, 8 / exact::cos(Angle::degrees(30))));
    }
}

} // namespace weft::testing
