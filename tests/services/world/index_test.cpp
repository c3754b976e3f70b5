// The indexes that save a pass over every entity, against such a pass.
#include "world_fixture.hpp"

namespace weft::testing {

using Indexes = WorldTest;

TEST_F(Indexes, ChildrenAreKnownAtOnceHoweverParentIsWritten) {
    World& world = start();
    const Property<Entity> parent = world.property<Entity>("Parent");
    Random random(1, "parents");
    std::vector<Entity> owners(5);
    std::ranges::generate(owners, [&] { return world.spawn("Placeable"); });
    const auto anyOwner = [&] { return random.below(4) == 0 ? Entity() : owners[random.below(owners.size())]; };
    std::vector<Entity> kids(1100);
    std::ranges::generate(kids, [&] { return world.spawn("Hero", {{"Parent", anyOwner()}}); });
    const auto expectChildren = [&](Entity owner) {
        std::vector<Entity> wanted = world.query().entities();
        std::erase_if(wanted, [&](Entity each) { return !owner || parent.get(each) != owner; });
        ASSERT_EQ(world.childrenOf(owner), wanted);
    };
    for (int round = 0; round < 200; ++round) {
        Entity& kid = kids[random.below(kids.size())];
        const Entity owner = anyOwner();
        const std::uint64_t way = random.below(5);
        if (way == 0) {
            Entity& held = parent.edit(kid);
            expectChildren(owner);
            held = owner;
        } else if (way == 1) {
            world.set(kid, "Parent", owner);
        } else if (way == 2) {
            world.setParent(kid, owner);
        } else if (way == 3) {
            world.destroy(std::exchange(kid, world.spawn("Hero", {{"Parent", owner}})));
        } else {
            step();
        }
        expectChildren(owner);
        expectChildren(anyOwner());
    }
}

TEST_F(Indexes, ASlotThatIsUsedAgainHasNoneOfItsOldSets) {
    World& world = start();
    const Entity first = world.spawn("Hero");
    world.addToSet(first, "b");
    world.addToSet(first, "a");
    world.destroy(first);
    step();
    const Entity second = world.spawn("Hero");
    ASSERT_EQ(second.index, first.index);
    for (const char* set : {"d", "c", "e"}) {
        world.addToSet(second, set);
    }
    world.removeFromSet(second, "e");
    EXPECT_THAT(world.members("a"), IsEmpty());
    EXPECT_THAT(world.capture(world.worldOf(second)).entities.front().sets, ElementsAre("c", "d"));
}

TEST_F(Indexes, AMaskIsRightWhenItIsFirstAskedForAndEverAfter) {
    World& world = start();
    Random random(1, "rosters");
    std::map<Entity, bool> isPicked;
    const auto shuffle = [&] {
        for (int count = 0; count < 150; ++count) {
            isPicked[world.spawn(random.below(3) == 0 ? "Hero" : "Placeable")] = false;
        }
        for (auto& [entity, picked] : isPicked) {
            picked = random.below(4) == 0;
            picked ? world.addToSet(entity, "picked") : world.removeFromSet(entity, "picked");
            if (random.below(3) == 0) {
                world.destroy(entity);
            }
        }
        step();
        std::erase_if(isPicked, [&](const auto& each) { return !world.isAlive(each.first); });
    };
    const auto allThat = [&](const auto& holds) {
        std::vector<Entity> all = world.query().entities();
        std::erase_if(all, std::not_fn(holds));
        return all;
    };
    shuffle();
    shuffle();
    const std::uint64_t hash = host->stateHash();
    const Query<> heroes = world.query().where(world.ofModel("Hero"));
    const Query<> picked = world.query().where(world.inSet("picked"));
    EXPECT_EQ(host->stateHash(), hash);
    for (int round = 0; round < 5; ++round, shuffle()) {
        EXPECT_EQ(heroes.entities(), allThat([&](Entity each) { return world.modelOf(each) == "Hero"; }));
        EXPECT_EQ(picked.entities(), allThat([&](Entity each) { return isPicked.at(each); }));
        EXPECT_THAT(world.members("picked"), ::testing::UnorderedElementsAreArray(picked.entities()));
    }
}

TEST_F(Indexes, OfTwoOverridesOfOnePropertyTheLaterCounts) {
    start().spawn("Hero", {{"Scale", 2}, {"Health", 1}, {"Scale", 3}}, {.name = "Jack"});
    EXPECT_EQ(valueOf<float>("Jack", "Scale"), 3);
    EXPECT_EQ(valueOf<float>("Jack", "Health"), 1);
}

} // namespace weft::testing
