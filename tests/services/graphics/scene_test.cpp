#include "graphics_fixture.hpp"

namespace weft::testing {

using ::testing::EndsWith;
using ::testing::StartsWith;
using Scenes = GraphicsTest;

TEST_F(Scenes, ASpriteFollowsItsProperties) {
    World& world = start();
    const std::vector<std::pair<std::vector<NamedValue>, std::vector<std::string>>> cases{
        {{}, {"kkkk", "krgk", "kbwk", "kkkk"}},
        {{{"Position", Vec2(1, 1)}}, {"kkrg", "kkbw", "kkkk", "kkkk"}},
        {{{"Rotation", Vec3(0, 0, 90)}}, {"kkkk", "kgwk", "krbk", "kkkk"}},
        {{{"Scale", 2}}, {"rrgg", "rrgg", "bbww", "bbww"}},
        {{{"Size", Vec2(4, 2)}, {"FlipY", true}}, {"kkkk", "bbww", "rrgg", "kkkk"}},
        {{{"Origin", Vec2(0, 0)}, {"FlipX", true}}, {"grkk", "wbkk", "kkkk", "kkkk"}},
        {{{"Tint", Color{1, 1, 0}}}, {"kkkk", "krgk", "kkyk", "kkkk"}},
        {{{"Anchor", "Bottom Left"}}, {"kkkk", "kkkk", "kkkk", "gkkk"}},
        {{{"Image", "urn:sprite-sheet:quad"}, {"Frame", 2}, {"Scale", 2}}, {"kkkk", "kbbk", "kbbk", "kkkk"}},
        {{{"Image", ""}, {"Size", Vec2(4, 2)}, {"Tint", Color{1, 0, 0}}}, {"kkkk", "rrrr", "rrrr", "kkkk"}},
        {{{"IsVisible", false}}, {"kkkk", "kkkk", "kkkk", "kkkk"}}};
    for (const auto& [values, expected] : cases) {
        const Entity entity = sprite(values);
        step();
        EXPECT_EQ(view(), expected);
        world.destroy(entity);
    }
    EXPECT_EQ(faults(), "");
}

TEST_F(Scenes, WithinALayerTheNewerIsOnTopWhateverItsSlot) {
    World& world = start();
    const Entity first = sprite();
    sprite();
    world.destroy(first);
    step();
    sprite({{"Position", Vec2(1, 0)}});
    sprite({{"Position", Vec2(0, -1)}, {"Layer", -1}});
    step();
    EXPECT_THAT(view(), ElementsAre("kkkk", "krrg", "kbbw", "kbwk"));
}

TEST_F(Scenes, LongRunsOfSpritesKeepTheirOrderAroundOthers) {
    World& world = start();
    Random random(1, "runs");
    std::vector<float> lefts;
    for (int index = 0; index < 1000; ++index) {
        const float x = static_cast<float>(index) / 512;
        const bool isShown = random.below(10) != 0;
        const Entity made = sprite(
            {{"Position", Vec2(x, 0)}, {"IsVisible", isShown}, {"Filter", random.below(100) == 0 ? "nearest" : ""}});
        if (random.below(100) == 0) {
            world.destroy(made);
        } else if (isShown) {
            lefts.push_back(x + 1);
        }
    }
    step();
    std::vector<float> drawn;
    for (const DrawBatch& batch : service<Graphics>().draw(1).batches) {
        for (std::size_t index = 0; index < batch.vertices.size(); index += 4) {
            drawn.push_back(batch.vertices[index].position.x);
        }
    }
    EXPECT_EQ(drawn, lefts);
}

TEST_F(Scenes, AChildSharesItsParentsAnchorAndVisibility) {
    World& world = start();
    const Entity panel = sprite({{"Anchor", "top-right"}, {"Position", Vec2(-1, -1)}});
    sprite({{"Parent", panel}, {"Position", Vec2(-2, -2)}});
    step();
    EXPECT_THAT(view(), ElementsAre("kkrg", "kkbw", "rgkk", "bwkk"));
    world.set(panel, "IsVisible", false);
    EXPECT_THAT(view(), ::testing::Each("kkkk"));
}

TEST_F(Scenes, AMissingImageIsAPlaceholderAndOneReportUntilItIsThere) {
    level("Town", "<entity modelName='Sprite'>\n<property name='Image' value='urn:image:qaud'/></entity>");
    start({"Game.InitialWorld=urn:Town"});
    EXPECT_THAT(faults(),
                HasSubstr("Town.xblock:3: error: no asset matches urn:image:qaud; did you mean urn:image:quad?"));
    step(3);
    EXPECT_THAT(view(), ElementsAre(StartsWith("mm?"), StartsWith("mm?"), EndsWith("?mm"), EndsWith("?mm")));
    EXPECT_EQ(game->diagnostics().all().size(), 1);
    folder.write("qaud.png", bitmapOf({"gg", "gg"}).png());
    reload();
    EXPECT_THAT(view(), ElementsAre("kkkk", "kggk", "kggk", "kkkk"));
}

TEST_F(Scenes, ASavedImageShowsAndABrokenOneDoesNot) {
    start();
    sprite({{"Image", "urn:sprite-sheet:quad"}, {"Scale", 4}});
    step();
    folder.write("quad.png", bitmapOf({"yyy", "www"}).png());
    reload();
    EXPECT_THAT(view(), ::testing::Each("yyyy"));
    folder.write("quad.png", "half a file");
    reload();
    folder.write("quad.sheet", "<Sheet Image='urn:image:quad' CellSize='9, 9'/>");
    reload();
    EXPECT_THAT(view(), ::testing::Each("yyyy"));
    EXPECT_EQ(game->diagnostics().all().size(), 2) << faults();
}

TEST_F(Scenes, WrongWordsAreRefusedWithNoWindow) {
    level("Town", "<entity modelName='Text'><property name='Align' value='middle'/>\n<property name='Blend' "
                  "value='ad'/></entity>");
    EXPECT_THROW(start({"Game.InitialWorld=urn:Town"}), Error);
    EXPECT_THAT(faults(), HasSubstr("Town.xblock:2: error: Align cannot be \"middle\""));
    EXPECT_THAT(faults(), HasSubstr("Town.xblock:3: error: Blend cannot be \"ad\"; did you mean add?"));
}

TEST_F(Scenes, AWrongClipIsReportedWithNoWindow) {
    level("Town", "<entity modelName='Sprite'><property name='Image' value='urn:sprite-sheet:quad'/><property "
                  "name='Clip' value='spn'/></entity>");
    start({"Game.InitialWorld=urn:Town"});
    EXPECT_THAT(faults(), HasSubstr("Town.xblock:2: error: urn:sprite-sheet:quad has no clip spn; did you mean spin?"));
}

TEST_F(Scenes, AFrameLiesBetweenTwoStepsUnlessTheMoveWasATeleport) {
    World& world = start({}, false);
    const Entity entity = sprite({{"Position", Vec2(-1, 0)}, {"Rotation", Vec3(0, 0, 350)}});
    std::function<void()> move = [&] {
        world.set(entity, "Position", Vec2(1, 0));
        world.set(entity, "Rotation", Vec3(0, 0, 10));
    };
    host->context().addSystem(Phase::Move, [&move] { move(); });
    step();
    const std::uint64_t hash = host->stateHash();
    EXPECT_THAT(view(0.5), ElementsAre("kkkk", "krgk", "kbwk", "kkkk"));
    EXPECT_EQ(host->stateHash(), hash);
    move = [&] { world.teleport(entity, {-1, 1, 0}); };
    step();
    EXPECT_THAT(view(0.5), ElementsAre("rgkk", "bwkk", "kkkk", "kkkk"));
}

TEST_F(Scenes, APainterDrawsWhileItsRegistrationLives) {
    start();
    Registration painter = service<Graphics>().addPainter([](Canvas& canvas) { canvas.box({{-2, -2}, {2, 2}}); });
    EXPECT_THAT(view(), ::testing::Each("wwww"));
    painter.reset();
    EXPECT_THAT(view(), ::testing::Each("kkkk"));
}

struct Clips : GraphicsTest {
    /// The frame after each step, with `!` where the clip ended.
    std::string play(Entity entity, int steps) {
        std::string seen;
        bool hasEnded = false;
        const Subscription onEnd =
            bus().subscribe<ClipEnded>(channelOf(entity), [&](const ClipEnded& /*end*/) { hasEnded = true; });
        for (; steps > 0; --steps) {
            step();
            seen += std::to_string(std::get<std::uint32_t>(service<World>().get(entity, "Frame"))) +
                    (std::exchange(hasEnded, false) ? "!" : "");
        }
        return seen;
    }
    [[nodiscard]] Entity playing(const std::string& clip) const {
        return sprite({{"Image", "urn:sprite-sheet:quad"}, {"Clip", clip}});
    }
};

TEST_F(Clips, EachFrameLastsItsTimeAndTheEndIsAnnounced) {
    start({"Game.StepRate=20"});
    EXPECT_EQ(play(playing("spin"), 18), "00112233!00112233!00");
    EXPECT_EQ(play(playing("fall"), 10), "331111!1111");
    EXPECT_EQ(play(playing("sway"), 10), "00112211!00");
}

TEST_F(Clips, OnlyAnotherClipOrPlayStartsAgain) {
    World& world = start({"Game.StepRate=10"});
    const Entity entity = playing("spin");
    EXPECT_EQ(play(entity, 2), "01");
    world.set(entity, "Clip", "spin");
    EXPECT_EQ(play(entity, 1), "2");
    world.set(entity, "Clip", "sway");
    EXPECT_EQ(play(entity, 2), "01");
    service<Sprites>().play(entity, "sway");
    world.set(entity, "ClipSpeed", 0.5);
    EXPECT_EQ(play(entity, 4), "0011");
    host->context().setPaused(true);
    EXPECT_EQ(play(entity, 4), "1111");
}

} // namespace weft::testing
