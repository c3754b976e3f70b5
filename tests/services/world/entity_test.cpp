#include "world_fixture.hpp"

#include <weft/world/actor.hpp>
#include <weft/world/limits.hpp>

#include <cmath>

namespace weft::testing {

using Entities = WorldTest;

TEST_F(Entities, ADestroyHandlerMayEndItselfAndAnotherAndOutliveTheWorld) {
    World& world = start();
    std::vector<std::string> calls;
    Registration first;
    Registration second;
    first = world.onDestroy([&](Entity /*entity*/) {
        first.reset();
        second.reset();
        calls.emplace_back("first");
    });
    second = world.onDestroy([&calls](Entity /*entity*/) { calls.emplace_back("second"); });
    Registration third = world.onDestroy([&calls](Entity /*entity*/) { calls.emplace_back("third"); });
    world.destroy(world.spawn("Hero"));
    world.destroy(world.spawn("Hero"));
    step();
    EXPECT_THAT(calls, ElementsAre("first", "third", "third"));
    host.reset();
    third.reset();
}

TEST_F(Entities, OverridesAreConvertedAndWrongOnesSpawnNothing) {
    World& world = start();
    const Entity hero = world.spawn("Hero", {{"Health", 3}, {"Position", Vec2(1, 2)}}, {.name = "Jack"});
    EXPECT_EQ(world.find("Jack"), hero);
    EXPECT_EQ(world.find(world.idOf(hero)), hero);
    EXPECT_EQ(valueOf<float>("Jack", "Health"), 3);
    EXPECT_EQ(valueOf<Vec3>("Jack", "Position"), Vec3(1, 2, 0));
    EXPECT_THAT(errorOf([&] { world.spawn("Hero", {{"Helth", 3}}); }), HasSubstr("did you mean Health?"));
    EXPECT_THAT(errorOf([&] { world.spawn("Hero", {{"Health", "full"}}); }), HasSubstr("has the type Float32"));
    EXPECT_THAT(world.entities(), ElementsAre(hero));
}

TEST_F(Entities, AMissingValueSaysWhy) {
    World& world = start();
    const Entity hero = world.spawn("Hero", {}, {.name = "Jack"});
    const auto read = [](auto property, Entity entity) {
        return errorOf([&] { static_cast<void>(property.get(entity)); });
    };
    EXPECT_THAT(read(world.property<float>("Helth"), hero),
                HasSubstr("Jack has no property Helth; did you mean Health?"));
    EXPECT_THAT(read(world.property<double>("Health"), hero), HasSubstr("has the type Float32, not Float64"));
    EXPECT_THAT(read(world.property<float>("Health"), world.find("Jill")), HasSubstr("null entity"));
    EXPECT_THAT(errorOf([&] { static_cast<void>(world.ofModel("Heor")); }), HasSubstr("Heor"));
}

TEST_F(Entities, AnActorReachesPropertiesByNameAndAllOfAModelComeOldestFirst) {
    World& world = start();
    world.destroy(world.spawn("Hero"));
    const Entity first = world.spawn("Hero", {{"Position", Vec2(1, 2)}}, {.name = "Jack"});
    step();
    const Entity second = world.spawn("Hero", {{"Parent", first}, {"Position", Vec2(3, 0)}});
    ASSERT_LT(second.index, first.index);
    const std::vector<Actor> heroes = Actor::every(world, "Placeable");
    ASSERT_EQ(heroes.size(), 2);
    EXPECT_EQ(heroes[0].entity(), first);
    EXPECT_EQ(heroes[1].position(), Vec2(4, 2));

    const Actor jack = Actor::named(world, "Jack");
    jack.edit("Health") -= 4;
    jack.set("Friend", second);
    EXPECT_EQ(valueOf<float>("Jack", "Health"), 6);
    EXPECT_EQ(jack.get<Entity>("Friend"), second);
    EXPECT_THAT(errorOf([&] { static_cast<void>(jack.get<bool>("Health")); }), HasSubstr("has the type Float32"));
    EXPECT_FALSE(Actor::named(world, "Jill"));
}

TEST_F(Entities, DestroyingTakesEffectAtTheEndOfThePhaseAndTheHandleStaysDead) {
    World& world = start();
    const Entity hero = world.spawn("Hero", {}, {.name = "Jack"});
    std::vector<bool> alive;
    std::vector<std::string> gone;
    const Subscription onGone =
        bus().subscribe<EntityDestroyed>([&](const EntityDestroyed& each) { gone.push_back(each.name); });
    host->context().addSystem(Phase::Think, [&] {
        world.destroy(hero);
        world.destroy(hero);
        alive.push_back(world.isAlive(hero));
    });
    host->context().addSystem(Phase::Move, [&] { alive.push_back(world.isAlive(hero)); });
    step();
    EXPECT_THAT(alive, ElementsAre(true, false));
    EXPECT_THAT(gone, ElementsAre("Jack"));
    const Entity next = world.spawn("Hero");
    EXPECT_EQ(next.index, hero.index);
    EXPECT_FALSE(world.property<float>("Health").has(hero));
    EXPECT_FALSE(world.find("Jack"));
    EXPECT_EQ(world.nameOf(next), "Hero#2");
}

TEST_F(Entities, AReferenceToAValueSurvivesSpawning) {
    World& world = start();
    const Entity hero = world.spawn("Hero");
    float& health = world.property<float>("Health").edit(hero);
    for (int count = 0; count < 3000; ++count) {
        world.spawn("Hero");
    }
    health = 7;
    EXPECT_EQ(world.get(hero, "Health"), Value(7.F));
}

TEST_F(Entities, QueriesAgreeWithAPlainListThroughRandomChanges) {
    World& world = start();
    const auto query =
        world.query(world.property<float>("Health"), world.property<Vec3>("Position")).without(world.inSet("Hidden"));
    const auto others = world.query().where(world.ofModel("Placeable")).without(world.ofModel("Hero"));
    std::map<Entity, float> expected;
    std::size_t otherCount = 0;
    Random random(1, "queries");
    for (int round = 0; round < 12; ++round) {
        for (int count = 0; count < 200; ++count) {
            const float health = random.between(0, 1);
            if (round % 3 != 0 && health < 0.3F) {
                world.spawn("Placeable");
                ++otherCount;
            } else {
                expected[world.spawn("Hero", {{"Health", health}})] = health;
            }
        }
        std::erase_if(expected, [&](const auto& entry) {
            const std::uint64_t fate = round < 3 ? 2 : random.below(12);
            fate == 0   ? world.destroy(entry.first)
            : fate == 1 ? world.addToSet(entry.first, "Hidden")
                        : void(); // NOLINT(*-nested-conditional-operator)
            return fate < 2;
        });
        step();
        std::map<Entity, float> seen;
        query.each([&seen](Entity entity, float health, Vec3 /*position*/) { seen[entity] = health; });
        ASSERT_EQ(seen, expected);
        ASSERT_EQ(query.count(), expected.size());
        ASSERT_EQ(others.entities().size(), otherCount);
    }
}

TEST_F(Entities, SetsOverlapAndForgetTheDead) {
    World& world = start();
    const Entity a = world.spawn("Hero");
    const Entity b = world.spawn("Hero");
    world.addToSet(b, "Red");
    world.addToSet(a, "Red");
    world.addToSet(a, "Tall");
    EXPECT_THAT(world.members("Red"), ElementsAre(a, b));
    world.removeFromSet(b, "Red");
    world.destroy(a);
    step();
    world.spawn("Hero");
    EXPECT_THAT(world.members("Red"), IsEmpty());
    EXPECT_THAT(world.members("Tall"), IsEmpty());
}

TEST_F(Entities, AChildIsPlacedThroughItsParentsAndDiesWithThem) {
    World& world = start();
    const Entity root = world.spawn("Hero", {{"Position", Vec2(10, 0)}, {"Rotation", Vec3(0, 0, 90)}, {"Scale", 2}});
    const Entity child =
        world.spawn("Hero", {{"Position", Vec2(3, 0)}, {"Rotation", Vec3(0, 0, 90)}, {"Parent", root}});
    const Entity grandchild = world.spawn("Hero", {{"Position", Vec2(1, 0)}, {"Parent", child}});
    const Entity stranger = world.spawn("Hero");
    EXPECT_EQ(world.placement(child).position, Vec3(10, 6, 0));
    EXPECT_EQ(world.placement(grandchild).position, Vec3(8, 6, 0));
    EXPECT_EQ(world.placement(grandchild).rotation, Angle::degrees(180));
    EXPECT_THAT(world.childrenOf(root), ElementsAre(child));
    world.destroy(root);
    step();
    EXPECT_THAT(world.entities(), ElementsAre(stranger));
}

TEST_F(Entities, ReparentingKeepsThePlaceAndRefusesALoop) {
    World& world = start();
    const Entity cart = world.spawn("Hero", {{"Position", Vec2(10, 0)}, {"Rotation", Vec3(0, 0, 90)}, {"Scale", 2}});
    const Entity load = world.spawn("Hero", {{"Position", Vec2(10, 4)}});
    world.setParent(load, cart);
    EXPECT_EQ(world.get(load, "Position"), Value(Vec3(2, 0, 0)));
    EXPECT_EQ(world.placement(load).scale, 1);
    EXPECT_THAT(errorOf([&] { world.setParent(cart, load); }), HasSubstr("its own ancestor"));
    world.set(cart, "Parent", load);
    EXPECT_THAT(errorOf([&] { static_cast<void>(world.placement(load)); }), HasSubstr("form a loop"));
    world.destroy(cart);
    step();
    EXPECT_THAT(world.entities(), IsEmpty());
}

TEST_F(Entities, ReparentingPastTheDeepestNestingIsRefusedAtOnce) {
    World& world = start();
    Entity deepest = world.spawn("Hero");
    for (std::size_t depth = 0; depth < kMaxParentDepth; ++depth) {
        const Entity child = world.spawn("Hero");
        world.setParent(child, std::exchange(deepest, child));
    }
    const Entity last = world.spawn("Hero");
    EXPECT_THAT(errorOf([&] { world.setParent(last, deepest); }), HasSubstr("would nest more than 256 deep"));
    EXPECT_THAT(world.childrenOf(deepest), IsEmpty());
}

TEST_F(Entities, ReparentingCountsTheDescendantsThatGoAlong) {
    World& world = start();
    std::vector<Entity> chain{world.spawn("Hero")};
    while (chain.size() < kMaxParentDepth) {
        chain.push_back(world.spawn("Hero", {{"Parent", chain.back()}}));
    }
    const Entity cart = world.spawn("Hero", {}, {.name = "Cart"});
    world.spawn("Hero", {{"Parent", cart}});
    const Entity load = world.spawn("Hero", {{"Parent", world.spawn("Hero", {{"Parent", cart}})}});

    EXPECT_THAT(errorOf([&] { world.setParent(cart, chain[kMaxParentDepth - 2]); }),
                HasSubstr("the children of Cart would nest more than 256 deep"));
    EXPECT_THAT(world.childrenOf(chain[kMaxParentDepth - 2]), ElementsAre(chain.back()));
    world.setParent(cart, chain[kMaxParentDepth - 3]);
    EXPECT_NO_THROW(static_cast<void>(world.placement(load)));
}

TEST_F(Entities, SpawningPastTheLimitIsRefusedUntilOneHasGone) {
    World& world = start();
    const Entity first = world.spawn("Extensible");
    for (std::size_t count = 1; count < kMaxEntities; ++count) {
        world.spawn("Extensible");
    }
    EXPECT_THAT(errorOf([&] { world.spawn("Hero", {}, {.name = "Jack"}); }),
                HasSubstr("there would be 1048577 entities, and the limit is 1048576"));
    EXPECT_FALSE(world.find("Jack"));
    EXPECT_EQ(world.query().count(), kMaxEntities);
    world.destroy(first);
    step();
    EXPECT_EQ(world.spawn("Hero").index, first.index);
}

TEST_F(Entities, AWatchHearsTheNetChangeHoweverItWasWritten) {
    World& world = start();
    const auto health = world.property<float>("Health");
    const Entity a = world.spawn("Hero");
    const Entity b = world.spawn("Hero");
    std::vector<std::tuple<Entity, float, float>> heard;
    Subscription watch = world.watch(health, [&](const PropertyChanged& change) {
        heard.emplace_back(change.entity, std::get<float>(change.before), std::get<float>(change.after));
    });
    const auto take = [&] {
        step();
        return std::exchange(heard, {});
    };
    health.set(a, 5);
    world.set(a, "Health", 4);
    health.edit(b) = 1;
    health.edit(b) = 10;
    EXPECT_THAT(take(), ElementsAre(std::tuple(a, 10, 4)));
    world.query(health).each([](float& value) { value += 1; });
    EXPECT_THAT(take(), ElementsAre(std::tuple(a, 4, 5), std::tuple(b, 10, 11)));
    const Entity c = world.spawn("Hero", {{"Health", 2}});
    world.spawn("Hero", {{"Health", 2}});
    health.set(c, 3);
    EXPECT_THAT(take(), ElementsAre(std::tuple(c, 2, 3)));
    health.set(a, NAN);
    EXPECT_EQ(take().size(), 1);
    health.set(a, NAN);
    EXPECT_THAT(take(), IsEmpty());
    watch.reset();
    health.set(b, 0);
    EXPECT_THAT(take(), IsEmpty());
}

TEST_F(Entities, TheHashFollowsEveryValueAndNotMereLooking) {
    model("Sign", "<property name='Words' type='AssocString'/>");
    World& world = start();
    const Entity hero = world.spawn("Hero");
    const Entity sign = world.spawn("Sign");
    std::set<std::uint64_t> hashes{host->stateHash()};
    static_cast<void>(world.property<double>("Unused"));
    static_cast<void>(world.inSet("Unused"));
    EXPECT_TRUE(hashes.contains(host->stateHash()));
    const std::vector<std::function<void()>> changes{
        [&] { world.set(hero, "Health", 9); }, [&] { world.set(hero, "Friend", sign); },
        [&] { world.addToSet(hero, "Red"); }, [&] { world.set(sign, "Words", Assoc<std::string>{{"a", "bc"}}); },
        [&] { world.set(sign, "Words", Assoc<std::string>{{"ab", "c"}}); }};
    for (const auto& change : changes) {
        change();
        EXPECT_TRUE(hashes.insert(host->stateHash()).second);
    }
}

} // namespace weft::testing
