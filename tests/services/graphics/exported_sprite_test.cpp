// Sprites whose sheets are exports, in a running game.
#include "export_files.hpp"
#include "graphics_fixture.hpp"

#include <weft/check/check.hpp>

#include <filesystem>

namespace weft::testing {

struct ExportedSprites : GraphicsTest {
    ExportedSprites() { folder.write("hero.png", bitmapOf({"rr..gggg", "rr..gggg", "bw..gggg", "wb..gggg"}).png()); }

    /// A file of a multipack, with an image of one colour and two frames.
    void writePack(const std::string& name, char color, const std::string& frames, const std::string& animations,
                   const std::string& related) const {
        const auto names = split(frames, " ");
        folder.write(name + ".png", bitmapOf(std::vector(4, std::string(8, color))).png());
        folder.write(
            name + ".json",
            fmt::format(
                R"({{"frames": {{{}, {}}}, "animations": {{{}}}, "meta": {{"image": "{}.png", "related_multi_packs": [{}]}}}})",
                exportedFrame(std::string(names[0]), 0), exportedFrame(std::string(names[1]), 1), animations, name,
                related));
    }
    /// The colour of each frame of a clip.
    [[nodiscard]] std::string colorsOf(const std::string& urn, const std::string& clip) const {
        const Picture& picture = service<Sprites>().picture(urn);
        std::string colors;
        for (const std::uint32_t frame : picture.clips.at(clip).frames) {
            colors += lettersOf(*picture.frames.at(frame).bitmap)[0][0];
        }
        return colors;
    }
    [[nodiscard]] std::string withPivot(int x) const {
        return asepriteExport("a 0, a 1", {exportedTag("far", 5, 6)},
                              exportedSlices({{"feet", sliceKey(0, {x, 2, 2, 2}, R"(, "pivot": {"x": 0, "y": 2})")},
                                              {"hit", sliceKey(1, {3, 0, 1, 2})}}));
    }
};

TEST_F(ExportedSprites, APivotPlacesASpriteWithNoOriginAndFollowsAReload) {
    folder.write("hero.json", withPivot(0));
    World& world = start();
    const Entity hero = sprite({{"Image", "urn:json:hero"}});
    step();
    EXPECT_THAT(view(), ElementsAre("kkbw", "kkwb", "kkkk", "kkkk"));
    EXPECT_EQ(service<Sprites>().placed(hero).bounds(), (Box{{0, 0}, {4, 4}}));
    folder.write("hero.json", withPivot(2));
    reload();
    EXPECT_THAT(view(), ElementsAre("bwkk", "wbkk", "kkkk", "kkkk"));
    world.property<Vec2>("Origin").set(hero, {0, 1});
    EXPECT_THAT(view(), ElementsAre("kkkk", "kkkk", "kkrr", "kkrr"));
}

TEST_F(ExportedSprites, ASliceGoesWhereItsSpriteDoes) {
    folder.write("hero.json", withPivot(0));
    World& world = start();
    const Entity hero =
        sprite({{"Image", "urn:json:hero"}, {"Position", Vec2(10, 20)}, {"FlipX", true}, {"Size", Vec2(8)}});
    Sprites& sprites = service<Sprites>();
    EXPECT_FALSE(sprites.slice(hero, "hit"));
    EXPECT_EQ(game->diagnostics().errorCount(), 0);
    world.property<std::uint32_t>("Frame").set(hero, 1);
    const PlacedSlice hit = sprites.slice(hero, "hit").value();
    EXPECT_EQ(hit.bounds, (Box{{2, 24}, {4, 28}}));
    EXPECT_EQ(hit.corners[0], Vec2(4, 24));
    EXPECT_EQ(hit.pivot, Vec2(3, 26));
    EXPECT_EQ(hit.slice->data, "of hit");
    EXPECT_EQ(sprites.slices(hero).at(0).pivot, Vec2(10, 20));
    EXPECT_FALSE(sprites.slice(hero, "hti"));
    EXPECT_THAT(faults(), HasSubstr("error: urn:json:hero has no slice hti; did you mean hit?"));
}

TEST_F(ExportedSprites, ATagOutsideTheExportIsAnErrorOnlyWhereItIsUsed) {
    folder.write("hero.json", withPivot(0));
    start();
    const Entity hero = sprite({{"Image", "urn:json:hero"}});
    step();
    EXPECT_EQ(game->diagnostics().errorCount(), 0);
    service<Sprites>().play(hero, "far");
    EXPECT_THAT(faults(),
                HasSubstr("error: urn:json:hero has no clip far: the tag far has frames 5 to 6, which are not"));
}

TEST_F(ExportedSprites, AMultipackIsOneSheetAndEachOfItsFilesReloads) {
    writePack("a", 'r', "run_1 run_10", R"("run": ["run_1", "run_10"], "mix": ["sit", "run_1", "nap"], "lost": ["no"])",
              R"("b.json")");
    writePack("b", 'g', "run_2 sit", R"("run": ["run_2"])", R"("a.json", "c.json")");
    writePack("c", 'b', "nap run_9", R"("run": ["run_9"])", "");
    start();
    EXPECT_EQ(colorsOf("urn:json:a", "run"), "rgbr");
    EXPECT_EQ(colorsOf("urn:json:b", "mix"), "grb");
    EXPECT_EQ(colorsOf("urn:json:a", "nap"), "b");
    EXPECT_EQ(game->diagnostics().errorCount(), 0);
    EXPECT_THAT(faults(), HasSubstr("a.json:1: warning: the sheet has no frame \"no\" for lost"));
    folder.write("b.png", bitmapOf(std::vector(4, std::string(8, 'y'))).png());
    reload();
    EXPECT_EQ(colorsOf("urn:json:a", "run"), "rybr");
    writePack("c", 'b', "nap run_0", R"("run": ["run_0"])", "");
    reload();
    EXPECT_EQ(colorsOf("urn:json:a", "run"), "bryr");
}

TEST_F(ExportedSprites, AMissingPackIsAnErrorOnlyWhereItsFramesAreUsed) {
    writePack("a", 'r', "run_1 sit", R"("run": ["run_1", "run_2"])", R"("b.json", "c.json")");
    writePack("c", 'b', "nap doze", "", "");
    start();
    const Entity hero = sprite({{"Image", "urn:json:a"}, {"Clip", "nap"}});
    sprite({{"Image", "urn:json:a"}, {"Frame", 1}});
    step();
    EXPECT_EQ(lettersOf(*service<Sprites>().frameOf(hero).bitmap)[0], "bbbb");
    checkGame(*game, service<Assets>());
    EXPECT_EQ(game->diagnostics().errorCount(), 0) << faults();
    EXPECT_THAT(faults(), HasSubstr("a.json:1: warning: the multipack's file b.json is missing"));
    service<Sprites>().play(hero, "run");
    service<Sprites>().play(hero, "jump");
    // It would be the first frame of b.json, and must not become that of c.json.
    sprite({{"Image", "urn:json:a"}, {"Frame", 2}});
    step();
    for (const std::string asked : {"clip run", "clip jump", "frame 2"}) {
        EXPECT_THAT(faults(),
                    ::testing::ContainsRegex("error: urn:json:a has no " + asked + "[^\n]*b.json is missing"));
    }
    writePack("b", 'g', "run_2 jump", "", "");
    reload();
    EXPECT_EQ(colorsOf("urn:json:a", "run"), "rg");
}

TEST_F(ExportedSprites, AMissingPageIsAnErrorOnlyWhereItsFramesAreUsed) {
    writePack("a", 'r', "run_1 sit", R"("run": ["run_1", "run_2"])", R"("b.json", "c.json")");
    writePack("b", 'g', "run_2 jump", "", R"("a.json", "c.json")");
    writePack("c", 'b', "nap doze", "", R"("a.json", "b.json")");
    std::filesystem::remove(folder.path("b.png"));
    start();
    const Entity hero = sprite({{"Image", "urn:json:a"}, {"Frame", 4}});
    step();
    EXPECT_EQ(lettersOf(*service<Sprites>().frameOf(hero).bitmap)[0], "bbbb");
    checkGame(*game, service<Assets>());
    EXPECT_EQ(game->diagnostics().errorCount(), 0) << faults();
    EXPECT_THAT(faults(), HasSubstr("b.json:1: warning: the multipack's file b.png is missing"));
    service<Sprites>().play(hero, "run");
    EXPECT_THAT(faults(), HasSubstr("error: urn:json:a has no clip run: the multipack's file b.png is missing"));
    model("Jumper",
          "<mixin name='Sprite'/><property name='Image' value='urn:json:a'/><property name='Frame' value='3'/>");
    reload();
    checkGame(*game, service<Assets>());
    EXPECT_THAT(faults(), HasSubstr("error: urn:json:a has no frame 3: the multipack's file b.png is missing"));
    writePack("b", 'g', "run_2 jump", "", R"("a.json", "c.json")");
    reload();
    EXPECT_EQ(colorsOf("urn:json:a", "run"), "rg");
}

TEST_F(ExportedSprites, AListOfTexturesIsOneSheetWithPivotsAndBorders) {
    folder.write("more.png", bitmapOf(std::vector(4, std::string(4, 'y'))).png());
    folder.write(
        "both.json",
        R"({"textures": [{"image": "hero.png", "frames": {)" +
            exportedFrame("a.png", 1,
                          R"("pivot": {"x": 0.25, "y": 1}, "scale9Borders": {"x": 1, "y": 0, "w": 2, "h": 3},)") +
            R"(}}, {"image": "more.png", "frames": {)" +
            exportedFrame(
                "b.png", 0,
                R"("anchor": {"x": 1, "y": 0.25}, "borders": {"left": 1, "top": 0, "right": 1, "bottom": 1},)") +
            R"(}}], "meta": {"version": "3.0"}})");
    start();
    EXPECT_EQ(colorsOf("urn:json:both", "a") + colorsOf("urn:json:both", "b"), "gy");
    const std::vector<Frame>& frames = service<Sprites>().picture("urn:json:both").frames;
    EXPECT_EQ(frames[0].pivot, Vec2(0.25, 0));
    EXPECT_EQ(frames[1].pivot, Vec2(1, 0.75));
    for (const Frame& frame : frames) {
        EXPECT_EQ(frame.slices.at(0)->middle, (Box{{1, 1}, {3, 4}}));
    }
}

} // namespace weft::testing
