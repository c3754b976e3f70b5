#include "world_fixture.hpp"

#include <bit>
#include <cmath>

namespace weft::testing {

struct Saving : WorldTest {
    Saving() {
        std::string body = "<mixin name='Hero'/>";
        for (const std::string& type : typeNames()) {
            body += "<property name='" + type + "' type='" + type + "'/>";
        }
        model("Everything", body + "<property name='Full' type='AssocUInt32'><set index='k' value='1'/></property>");
    }

    /// Any finite number, of any size.
    template <class T, class Bits>
    static T anyNumber(Random& random) {
        const auto value = std::bit_cast<T>(static_cast<Bits>(random.bits()));
        return std::isfinite(value) ? value : -T(0);
    }

    static std::vector<Value> oneOfEachType(Random& random, Entity other) {
        const auto real = [&random] { return anyNumber<float, std::uint32_t>(random); };
        const auto within = [&real](float most) { return std::fmod(real(), most); };
        const auto whole = static_cast<std::uint32_t>(random.bits());
        const std::string text = " <a> & \"b\" 'c' {d} &amp;\r\n\té 🙂 ";
        return {true,
                static_cast<std::uint16_t>(whole),
                whole,
                static_cast<std::int32_t>(whole),
                real(),
                anyNumber<double, std::uint64_t>(random),
                Vec2{within(1e9F), within(1e9F)},
                Vec3{within(1e9F), within(1e9F), -1e9F},
                Color{within(1), 0, 1},
                ColorA{0.1F, 0.2F, 0.3F, within(1)},
                text,
                other,
                AssetId{"urn:image:a&b"},
                Assoc<std::string>{{text, text}, {"", ""}},
                Assoc<Entity>{{"other", other}, {"none", {}}},
                Assoc<Vec3>{{"p", Vec3{within(1e9F), 1, 2}}},
                Assoc<std::uint32_t>{{"n", whole}},
                Assoc<std::int32_t>{{"n", -1}},
                Assoc<AttachedNifAsset>{{"slot", {text}}}};
    }
};

TEST_F(Saving, EveryTypeLoadsBackToTheSameValue) {
    World& world = start();
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        world.switchTo(WorldBlock());
        const Entity first = world.spawn("Everything", {{"Full", Assoc<std::uint32_t>()}}, {.name = "<\"&\">"});
        const Entity other = world.spawn("Hero");
        Random random(seed, "values");
        for (const Value& value : oneOfEachType(random, other)) {
            world.set(first, typeName(typeOf(value)), value);
        }
        world.addToSet(other, "Red & blue");
        const Guid otherId = world.idOf(other);
        world.save("saves/1.xblock");
        world.restore("saves/1.xblock");
        step();

        const Entity loaded = world.find("<\"&\">");
        ASSERT_THAT(world.entities(), ElementsAre(loaded, world.find(otherId)));
        Random again(seed, "values");
        const std::vector<Value> expected = oneOfEachType(again, world.find(otherId));
        ASSERT_EQ(expected.size(), typeNames().size());
        for (const Value& value : expected) {
            EXPECT_TRUE(world.get(loaded, typeName(typeOf(value))) == value)
                << typeName(typeOf(value)) << " with seed " << seed;
        }
        EXPECT_EQ(world.get(loaded, "Full"), Value(Assoc<std::uint32_t>()));
        EXPECT_THAT(world.members("Red & blue"), ElementsAre(world.find(otherId)));
    }
    EXPECT_EQ(faults(), "");
}

TEST_F(Saving, FormatVersionOneStaysReadable) {
    World& world = start();
    game->store().write("old.xblock", R"(<?xml version="1.0" encoding="utf-8"?>
<game weftVersion="1">
  <entitySet>
    <entity id="000000000000000100000000000000ab" modelName="Hero" name="" iterations="0"><properties>
      <property name="Health"><set value="2.5"/></property></properties></entity>
  </entitySet>
  <entitySet name="Red"><member entity="00000000-0000-0001-0000-0000000000ab"/></entitySet>
</game>)");
    world.restore("old.xblock");
    EXPECT_THAT(world.members("Red"), ElementsAre(world.find(Guid{1, 0xab})));
    EXPECT_EQ(world.get(world.find(Guid{1, 0xab}), "Health"), Value(2.5F));
    EXPECT_THAT(world.capture(world.mainWorld()).xml(), HasSubstr("<game weftVersion=\"1\">"));
}

TEST_F(Saving, WhatCannotBeLoadedIsNotSavedAndTheOldSaveStays) {
    World& world = start();
    const Entity entity = world.spawn("Everything", {}, {.name = "Jack"});
    world.save("a.xblock");
    const auto good = game->store().read("a.xblock");
    world.property<float>("Float32").set(entity, NAN);
    EXPECT_THAT(errorOf([&] { world.save("a.xblock"); }), HasSubstr("Jack cannot be saved"));
    world.set(entity, "Float32", 0);
    for (const NamedValue& bad :
         std::vector<NamedValue>{{"String", std::string("\x01")}, {"AssetID", AssetId{"a.png"}}, {"Parent", entity}}) {
        const Value before = world.get(entity, bad.name);
        world.set(entity, bad.name, bad.value);
        EXPECT_THAT(errorOf([&] { world.save("a.xblock"); }), HasSubstr("Jack cannot be saved")) << bad.name;
        world.set(entity, bad.name, before);
    }
    EXPECT_EQ(game->store().read("a.xblock"), good);
    EXPECT_THAT(errorOf([&] { world.restore("b.xblock"); }), HasSubstr("there is no such saved world"));
}

TEST_F(Saving, WhatIsAboutToGoIsLeftOutWithItsChildrenAndReferencesToThem) {
    World& world = start();
    const Entity destroyed = world.spawn("Hero");
    const Entity child = world.spawn("Hero", {{"Parent", destroyed}});
    world.spawn("Hero", {{"Friend", child}}, {.name = "Jack"});
    world.destroy(destroyed);
    world.switchTo(world.capture(world.mainWorld()));
    step();
    EXPECT_THAT(world.entities(), ElementsAre(world.find("Jack")));
    EXPECT_EQ(valueOf<Entity>("Jack", "Friend"), Entity());
    EXPECT_EQ(faults(), "");
}

TEST_F(Saving, ALaterRunGivesNewEntitiesIdsOfTheirOwn) {
    World* world = &start();
    for (int count = 0; count < 5; ++count) {
        world->destroy(world->spawn("Hero"));
        world->spawn("Hero");
    }
    const WorldBlock saved = world->capture(world->mainWorld());
    host.reset();
    world = &start();
    world->switchTo(saved);
    for (int count = 0; count < 10; ++count) {
        world->spawn("Hero");
    }
    world->save("a.xblock");
    world->restore("a.xblock");
    step();
    EXPECT_EQ(world->entities().size(), 15);
}

} // namespace weft::testing
