#include "whole_game.hpp"

#include <weft/graphics/graphics.hpp>
#include <weft/particles/particles.hpp>

namespace weft::testing {

using BuiltIns = WholeGame;

/// From the manual's tables: a property, values at the edges of what it takes, and values just past them.
struct Edges {
    std::string model;
    std::string property;
    std::vector<std::string> taken;
    std::vector<std::string> refused;
};

std::vector<Edges> builtInEdges() {
    std::vector<Edges> all{
        {"Sprite", "Blend", {"", "alpha", "Add", "multiply", "none", "screen", "exclusion"}, {"overlay"}},
        {"Sprite", "Filter", {"default", "smooth", "nearest"}, {"linear"}},
        {"Sprite",
         "Anchor",
         {"world", "Top Left", "top", "top-right", "left", "centre", "right", "bottom-left", "bottom", "bottom_right"},
         {"middle"}},
        {"Text", "Align", {"left", "center", "right"}, {"justify"}},
        {"Body", "Shape", {"box", "circle"}, {"capsule"}},
        {"Body", "ColliderSize", {"1, 0"}, {"-1, 5", "5, -1"}},
        {"Body", "PathCost", {"0", "0.1", "1000"}, {"-1", "0.09", "1001"}},
        {"Camera", "Zoom", {"0.001", "1000"}, {"0", "-1"}},
        {"Mover", "Front", {"0, -1", "3, 0"}, {"0, 0"}},
        {"Speaker", "Pitch", {"0.0625", "8"}, {"0", "0.06", "8.1"}},
        {"Speaker", "FadeSeconds", {"0", "3600"}, {"-1", "3601"}},
        {"Emitter", "Life", {"0.01"}, {"0"}},
        {"Emitter", "Arc", {"0", "360"}, {"-1", "361"}},
        {"Emitter", "Area", {"0, 5, 0"}, {"0, -5, 0"}},
        {"Emitter", "MaxParticles", {"0", "1000000"}, {"1000001"}},
    };
    const auto add = [&all](const std::vector<std::string>& names, const std::vector<std::string>& taken,
                            const std::vector<std::string>& refused) {
        for (const std::string& name : names) {
            all.push_back({name.substr(0, name.find('.')), name.substr(name.find('.') + 1), taken, refused});
        }
    };
    add({"Sprite.Tint", "Text.Tint", "AgentGroup.Tint", "Emitter.StartColor", "Emitter.EndColor", "TileMap.Background"},
        {"0, 0, 0, 0", "1, 1, 1, 1", "1, 1, 1, -0.1"}, {"1.1, 1, 1, 1", "1, -0.1, 1, 1", "1, 1, 255, 1", "1, 1, 1, 2"});
    add({"Camera.FollowRate", "Chaser.TurnRate", "Speaker.Volume", "Emitter.LifeSpread", "Emitter.SpeedSpread",
         "Emitter.SizeSpread", "Emitter.FadeIn", "Emitter.FadeOut"},
        {"0", "1"}, {"-0.01", "1.01"});
    add({"Sprite.ClipSpeed", "Text.FontSize", "Text.WrapWidth", "Camera.Width", "Camera.Zone", "Emitter.Rate",
         "Emitter.Drag", "Emitter.StartSize", "Emitter.EndSize", "AgentGroup.ImageScale"},
        {"0", "50"}, {"-0.01"});
    return all;
}

TEST_F(BuiltIns, TakeTheValuesThatTheManualGives) {
    std::string body;
    for (const Edges& edges : builtInEdges()) {
        for (const std::string& value : edges.taken) {
            body += entity(edges.model, edges.property, value);
        }
    }
    level(body);
    EXPECT_THAT(checked(), IsEmpty());
    start().load("urn:Main");
    game->step(2);
    static_cast<void>(game->service<Graphics>().draw(1, 1));
    EXPECT_THAT(reported(), IsEmpty());
}

TEST_F(BuiltIns, RefuseAnyOtherInAFileWithItsLine) {
    std::string body;
    std::vector<::testing::Matcher<std::string>> expected;
    for (const Edges& edges : builtInEdges()) {
        for (const std::string& value : edges.refused) {
            body += entity(edges.model, edges.property, value);
            expected.emplace_back(
                HasSubstr(fmt::format("Main.xblock:{}: error: {} ", expected.size() + 2, edges.property)));
        }
    }
    level(body);
    EXPECT_THAT(checked(), ::testing::ElementsAreArray(expected));
    World& world = start();
    EXPECT_THAT(errorOf([&] { world.load("urn:Main"); }), HasSubstr("was not loaded"));
    EXPECT_THAT(reported(), ::testing::ElementsAreArray(expected));
}

TEST_F(BuiltIns, RefuseAnyOtherFromCodeAndKeepWhatTheyHad) {
    World& world = start();
    for (const Edges& edges : builtInEdges()) {
        const Entity made = world.spawn(edges.model);
        const Value before = world.get(made, edges.property);
        for (const std::string& text : edges.refused) {
            const Value value = parseValue(typeOf(before), text).value();
            EXPECT_THAT(errorOf([&] { world.set(made, edges.property, value); }), HasSubstr(edges.property)) << text;
            EXPECT_THAT(errorOf([&] { world.spawn(edges.model, {{edges.property, value}}); }),
                        HasSubstr(edges.property));
            EXPECT_EQ(world.get(made, edges.property), before);
        }
    }
}

TEST_F(BuiltIns, DeclareARangeForEachColorAndAKindForEachAsset) {
    start();
    Context& context = game->host().context();
    ModelLibrary models(game->service<Assets>(), context.registry(), context.diagnostics());
    int seen = 0;
    for (const std::string& name : context.registry().names<BuiltInModel>()) {
        for (const AuthoredValue& property : models.find(name)->properties) {
            if (property.type == ValueType::ColorA) {
                EXPECT_TRUE(property.faultOf(ColorA{2, 1, 1, 1})) << name << ' ' << property.name;
            } else if (property.type == ValueType::AssetID) {
                ++seen;
                EXPECT_TRUE(!property.rules.empty() && !property.rules.front().kinds.empty()) << property.name;
            }
        }
    }
    EXPECT_GT(seen, 8);
}

TEST_F(BuiltIns, AnEmittersClipIsHeldToItsImageWheneverEitherChanges) {
    World& world = start();
    const Entity emitter = world.spawn("Emitter");
    game->step();
    world.set(emitter, "Clip", "puff");
    game->step();
    EXPECT_THAT(reported(), ElementsAre(HasSubstr("an empty Image has no clip puff")));
    EXPECT_EQ(errorOf([&] { world.set(emitter, "MaxParticles", Particles::kMaxParticles); }), "");
    EXPECT_NE(errorOf([&] { world.set(emitter, "MaxParticles", Particles::kMaxParticles + 1); }), "");
}

TEST_F(BuiltIns, TheAnchorWorldBeatsAParentsAnchor) {
    World& world = start();
    const Entity parent = world.spawn("Sprite", {{"Anchor", "top"}});
    const auto anchorWith = [&](const std::string& word) {
        return game->service<Graphics>().penOf(world.spawn("Sprite", {{"Parent", parent}, {"Anchor", word}}))->anchor;
    };
    EXPECT_EQ(anchorWith(""), Anchor::Top);
    EXPECT_EQ(anchorWith("world"), Anchor::World);
}

TEST_F(BuiltIns, ANegativeSizeMirrorsOnlyItsOwnAxis) {
    const Affine map = SpriteShape{.size = {-8, 0}}.texelsToLocal({4, 2});
    EXPECT_EQ(map.xAxis, Vec2(-2, 0));
    EXPECT_EQ(map.yAxis, Vec2(0, 2));
}

TEST_F(BuiltIns, AZoomThatNoViewCanHaveIsReported) {
    start().spawn("Camera", {{"Zoom", 1e-20F}});
    game->step();
    EXPECT_THAT(reported(), ElementsAre(HasSubstr("at most 1e9 times")));
}

} // namespace weft::testing
