// The names of frames are those that Aseprite's exporter gives for each of its options.
#include "export_files.hpp"
#include "graphics_fixture.hpp"

#include <weft/text/json_writer.hpp>

namespace weft::testing {

struct Aseprite : ::testing::Test {
    using Clips = std::map<std::string, std::string>;

    Sheet load(const std::string& json) {
        diagnostics = Diagnostics();
        const std::optional<Sheet> sheet = Sheet::loadJson({json, "hero.json"}, diagnostics);
        EXPECT_TRUE(sheet) << diagnostics.text();
        return sheet.value_or(Sheet());
    }
    /// The clips of tags, each with its frames as digits, and `-` for a blank one.
    Clips clipsOf(const std::string& json) {
        const Sheet sheet = load(json);
        Clips clips;
        for (const auto& [name, clip] : sheet.clips) {
            for (std::size_t stop = 0; clip.line > 0 && stop < clip.frames.size(); ++stop) {
                const std::uint32_t frame = clip.frames[stop];
                clips[name] += sheet.elements[frame].size.x > 0 ? std::to_string(frame) : "-";
            }
        }
        return clips;
    }
    /// The names of each frame's slices.
    static std::vector<std::string> slicesOf(const Sheet& sheet) {
        std::vector<std::string> all;
        for (const SheetElement& element : sheet.elements) {
            std::vector<std::string> names;
            std::ranges::transform(element.slices, std::back_inserter(names), &Slice::name);
            all.push_back(join(names));
        }
        return all;
    }

    const std::vector<std::string> idleAndRun{exportedTag("idle", 0, 1), exportedTag("run", 2, 4)};
    const std::string pivotAtFoot = R"(, "pivot": {"x": 1, "y": 2})";
    Diagnostics diagnostics;
};

TEST_F(Aseprite, AWholeSpriteReadsAlikeUnderAnyFormatOfNames) {
    for (const char* names :
         {"hero 0, hero 1, hero 2, hero 3, hero 4", "hero 1, hero 2, hero 3, hero 4, hero 5", "0, 1, 2, 3, 4",
          "hero_001, hero_002, hero_003, hero_004, hero_005", "idle 0, idle 1, run 2, run 3, run 4",
          "h_idle_0, h_idle_1, h_run_0, h_run_1, h_run_2", "idle1, idle2, run1, run2, run3",
          "idle, idle, run, run, run", "hero, hero, hero, hero, hero", "run 0, run 1, run 2, run 3, run 4",
          "0 100, 1 100, 2 50, 3 50, 4 50", "a, b, c, d, e", "hero #2 0, hero #2 1, hero #2 2, hero #2 3, hero #2 4",
          "hero (1) 0, hero (1) 1, hero (1) 2, hero (1) 3, hero (1) 4"}) {
        for (const char* suffix : {".aseprite", ".png", ""}) {
            EXPECT_EQ(clipsOf(asepriteExport(names, idleAndRun, "", suffix)), (Clips{{"idle", "01"}, {"run", "234"}}))
                << names << suffix;
            EXPECT_EQ(diagnostics.text(), "") << names << suffix;
        }
    }
}

TEST_F(Aseprite, TheKeysOfAHashMayHaveBeenReordered) {
    for (const char* suffix : {".aseprite", ""}) {
        EXPECT_EQ(clipsOf(asepriteExport("a 4, a 3, a 2, a 1, a 0", idleAndRun, "", suffix)),
                  (Clips{{"idle", "43"}, {"run", "210"}}));
    }
}

TEST_F(Aseprite, ATagOutsideTheExportIsAWarning) {
    EXPECT_EQ(clipsOf(asepriteExport("hero 0, hero 1", idleAndRun)), (Clips{{"idle", "01"}}));
    EXPECT_THAT(diagnostics.text(), HasSubstr("hero.json:3: warning: the tag run has frames 2 to 4, which are not in"));
    EXPECT_EQ(clipsOf(asepriteExport("hero 0, hero 1, hero 2", idleAndRun)), (Clips{{"idle", "01"}, {"run", "2"}}));
    EXPECT_THAT(diagnostics.text(),
                HasSubstr("hero.json:3: warning: the tag run has frames 2 to 4, and the export ends"));
}

TEST_F(Aseprite, AnExportOfOneTagCountsFromThatTag) {
    const std::vector tags{exportedTag("all", 0, 4), idleAndRun[0], idleAndRun[1], exportedTag("run_end", 3, 4)};
    for (const auto& [names, suffix] :
         {std::pair("hero #run 0, hero #run 1, hero #run 2", ".aseprite"),
          std::pair("hero #run 2, hero #run 3, hero #run 4", ".ase"), std::pair("run-1, run-2, run-3", "")}) {
        EXPECT_EQ(clipsOf(asepriteExport(names, tags, "", suffix)), (Clips{{"run", "012"}, {"run_end", "12"}}))
            << names;
        EXPECT_EQ(diagnostics.text(), "");
    }
}

TEST_F(Aseprite, FramesThatWereIgnoredAsEmptyShiftNoTag) {
    EXPECT_EQ(clipsOf(asepriteExport("hero 1, hero 2, hero 4", idleAndRun)), (Clips{{"idle", "0"}, {"run", "12"}}));
    EXPECT_EQ(clipsOf(asepriteExport("0, 2, 3, 4, 5, 6", idleAndRun, "", "")).at("run"), "123");
}

TEST_F(Aseprite, SplitTagsMayOverlapAndSkipFrames) {
    const std::vector tags{exportedTag("hit", 1, 3), exportedTag("hit 2", 3, 3), exportedTag("die", 6, 7)};
    EXPECT_EQ(clipsOf(asepriteExport("a #hit 0, a #hit 1, a #hit 2, a #hit 2, a #die 0, a #die 1", tags)),
              (Clips{{"hit", "012"}, {"hit 2", "3"}, {"die", "45"}}));
    EXPECT_EQ(clipsOf(asepriteExport("a #idle 0, a #idle 1, b #idle 0, b #idle 1",
                                     {exportedTag("a_idle", 0, 1), exportedTag("b_idle", 5, 6)})),
              (Clips{{"a_idle", "01"}, {"a/a_idle", "01"}, {"b_idle", "23"}, {"b/b_idle", "23"}}));
}

TEST_F(Aseprite, SplitLayersEachGetTheirClipsAndStayInStep) {
    const std::string json =
        asepriteExport("a (Layer 1) 0, a (Layer 1) 1, a (Layer 1) 2, a (hat) 0, a (hat) 2", {exportedTag("run", 1, 2)});
    EXPECT_EQ(clipsOf(json), (Clips{{"run", "12"}, {"Layer 1/run", "12"}, {"hat/run", "-4"}}));
    const Sheet sheet = load(json);
    EXPECT_THAT(sheet.clips.at("hat/run").seconds, ElementsAre(0.2, 0.5));
    EXPECT_THAT(lettersOf(*sheet.cut(Bitmap::filled(20, 4, {9, 9, 9, 9}), diagnostics).at(5).bitmap), ElementsAre("."));
    EXPECT_EQ(clipsOf(asepriteExport("body/run/0, body/run/1, hat/run/0, hat/run/1", {exportedTag("run", 3, 4)},
                                     R"("layers": [{"name": "body"}, {"name": "hat"}], )", "")),
              (Clips{{"run", "01"}, {"body/run", "01"}, {"hat/run", "23"}}));
}

TEST_F(Aseprite, EachOfSeveralSpritesHasItsOwnTags) {
    const char* names = "king 0, king 1, knight 0, knight 1, knight 2";
    EXPECT_EQ(clipsOf(asepriteExport(names, {exportedTag("king_idle", 0, 1), exportedTag("knight_idle", 0, 1)}))
                  .at("knight_idle"),
              "23");
    // The order of the tags shows where one sprite's end.
    EXPECT_EQ(clipsOf(asepriteExport(names,
                                     {exportedTag("idle", 0, 0), exportedTag("bow", 1, 1), exportedTag("idle", 0, 1)})),
              (Clips{{"king/idle", "0"}, {"bow", "1"}, {"king/bow", "1"}, {"knight/idle", "23"}}));
    EXPECT_EQ(diagnostics.text(), "");
    // One sprite does not have a name twice, if it can be helped.
    EXPECT_EQ(clipsOf(asepriteExport("a 0, a 1, b 0, b 1, c 0, c 1",
                                     {exportedTag("die", 0, 0), exportedTag("die", 1, 1), exportedTag("run", 0, 1)})),
              (Clips{{"a/die", "0"}, {"b/die", "3"}, {"run", "45"}, {"c/run", "45"}}));
    EXPECT_EQ(clipsOf(asepriteExport("red_king/hit/0, red_king/hit/1, bat/hit/0",
                                     {exportedTag("red_king_hit", 0, 1), exportedTag("bat_hit", 2, 2)}, "", ""))
                  .at("bat_hit"),
              "2");
    // Only the knight is long enough.
    EXPECT_EQ(clipsOf(asepriteExport(names, {exportedTag("run", 1, 2)})).at("run"), "34");
    // Tags that have been renumbered to count through the whole export.
    EXPECT_EQ(clipsOf(asepriteExport(names, idleAndRun)), (Clips{{"idle", "01"}, {"run", "234"}}));
}

TEST_F(Aseprite, ATagThatCouldBeEitherSpritesIsNotGuessed) {
    EXPECT_EQ(clipsOf(asepriteExport("king 0, king 1, knight 0, knight 1", {exportedTag("idle", 0, 1)})),
              (Clips{{"king/idle", "01"}, {"knight/idle", "23"}}));
    EXPECT_THAT(diagnostics.text(), HasSubstr("hero.json:2: warning: the export does not tell which sprite has the tag "
                                              "idle; write king/idle or knight/idle"));
}

TEST_F(Aseprite, AFaultyOrRepeatedTagLeavesTheOthers) {
    EXPECT_EQ(clipsOf(asepriteExport("a 0, a 1", {exportedTag("twin", 0, 0), exportedTag("ok", 0, 1),
                                                  exportedTag("twin", 1, 1), exportedTag("back", 1, 0),
                                                  R"({"name": "odd", "from": 0, "to": 0, "direction": "up"})"})),
              (Clips{{"ok", "01"}}));
    for (const char* fault : {":4: warning: line 2 has a clip twin already", ":5: warning: \"to\" must be",
                              ":6: warning: direction must be"}) {
        EXPECT_THAT(diagnostics.text(), HasSubstr(fault));
    }
}

TEST_F(Aseprite, PaddingAndExtrusionAreCutAwayAndDuplicatesShareTexels) {
    // A border of 1, inner padding of 1 and extrusion, around a trimmed frame of 2 by 1.
    const std::string frame =
        R"("frame": {"x": 2, "y": 2, "w": 4, "h": 3}, "sourceSize": {"w": 9000, "h": 6}, "spriteSourceSize": )";
    const Sheet sheet = load(R"({"frames": [{)" + frame + R"({"x": 1, "y": 2, "w": 2, "h": 1}}, {)" + frame +
                             R"({"x": 8500, "y": 0, "w": 2, "h": 1}}], "meta": {}})");
    const auto frames = sheet.cut(
        bitmapOf({"........", "........", "..rrgg..", "..rrgg..", "..rrgg..", "........", "........"}), diagnostics);
    ASSERT_EQ(frames.size(), 2);
    EXPECT_THAT(lettersOf(*frames[0].bitmap), ElementsAre("rg"));
    EXPECT_EQ(frames[0].offset, Vec2(1, 3));
    EXPECT_EQ(frames[1].offset, Vec2(8500, 5));
    EXPECT_EQ(frames[0].bitmap.get(), frames[1].bitmap.get());
    EXPECT_EQ(sheet.image.urn, "urn:image:hero");
}

TEST_F(Aseprite, TheCellsOfASplitGridAreWholeFrames) {
    std::vector<std::string> cells;
    cells.reserve(4);
    for (std::size_t cell = 0; cell < 4; ++cell) {
        cells.push_back(
            exportedFrame(fmt::format("a {}.aseprite", cell / 2), cell,
                          fmt::format(R"("spriteSourceSize": {{"x": {}, "y": 0, "w": 4, "h": 4}},)", cell % 2 * 4)));
    }
    const std::string json =
        R"({"frames": {)" + join(cells) + R"(}, "meta": {"frameTags": [)" + exportedTag("go", 0, 1) + "]}}";
    EXPECT_EQ(clipsOf(json), (Clips{{"go", "02"}, {"1/go", "02"}, {"2/go", "13"}}));
    EXPECT_EQ(load(json).cut(Bitmap::filled(16, 4), diagnostics).at(3).offset, Vec2(0));
}

TEST_F(Aseprite, UserDataMayHoldWhatJsonForbids) {
    const std::string tag = "{\"name\": \"a\", \"from\": 0, \"to\": 0, \"data\": \"one\ttwo \\\"inf\\\"\nthree\", "
                            "\"properties\": {\"x\": -inf, \"y\": nan}}";
    const Sheet sheet = load(asepriteExport("a 0, a 1", {tag, exportedTag("b", 1, 1)}));
    EXPECT_EQ(sheet.clips.at("b").line, 4);
}

TEST_F(Aseprite, ASliceLastsFromKeyToKeyInItsSpritesOwnFrames) {
    const std::string hit =
        sliceKey(3, {1, 0, 2, 3}, R"(, "center": {"x": 1, "y": 1, "w": 1, "h": 1})") + ", " + sliceKey(4, {0, 0, 0, 0});
    const Sheet sheet = load(asepriteExport("a #run 0, a #run 1, a #run 2", idleAndRun,
                                            exportedSlices({{"hit", hit}, {"body", sliceKey(0, {0, 0, 4, 4})}})));
    EXPECT_THAT(slicesOf(sheet), ElementsAre("body", "hit, body", "body"));
    EXPECT_THAT(
        toJson([&](StateVisitor& visitor) { sheet.describe(visitor); }),
        HasSubstr(
            R"({"name":"hit","bounds":{"min":[1.0,1.0],"max":[3.0,4.0]},"middle":{"min":[2.0,2.0],"max":[3.0,3.0]},)"
            R"("data":"of hit","frames":[1]})"));
}

TEST_F(Aseprite, ThePivotIsThatOfTheSliceNamedForItOrOfTheOnlyOneThatHasAny) {
    const std::pair<std::string, std::string> feet{"feet", sliceKey(0, {0, 2, 2, 2}, pivotAtFoot)};
    const std::pair<std::string, std::string> hand{"hand", sliceKey(0, {3, 0, 1, 1}, pivotAtFoot)};
    const std::pair<std::string, std::string> plain{"hit", sliceKey(0, {0, 0, 1, 1})};
    const auto pivotWith = [this](const std::vector<std::pair<std::string, std::string>>& slices) {
        return load(asepriteExport("a 0, a 1", {}, exportedSlices(slices))).elements.at(1).pivot;
    };
    EXPECT_EQ(pivotWith({plain, feet}), Vec2(0.25, 0));
    EXPECT_EQ(pivotWith({hand, feet}), Vec2(0.5));
    EXPECT_EQ(pivotWith({hand, {"Pivot", feet.second}}), Vec2(0.25, 0));
    EXPECT_EQ(pivotWith({hand, {"origin", sliceKey(0, {2, 0, 2, 2})}}), Vec2(0.75));
}

TEST_F(Aseprite, EachOfSeveralSpritesHasItsOwnSlices) {
    const std::string key = sliceKey(0, {0, 0, 1, 1});
    const Sheet sheet = load(
        asepriteExport("king, knight", {},
                       exportedSlices({{"crown", key}, {"hit", key}, {"cape", key}, {"hit", key}, {"lance", key}})));
    EXPECT_THAT(slicesOf(sheet), ElementsAre("crown, hit, king/cape", "hit, lance, knight/cape"));
    EXPECT_THAT(diagnostics.text(), HasSubstr("warning: the export does not tell which sprite has the slice cape"));
}

} // namespace weft::testing
