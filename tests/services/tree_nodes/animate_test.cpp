#include "acting_game.hpp"

namespace weft::testing {

class Animating : public ActingGame {
protected:
    void animate(std::string_view nodes) {
        folder.write("strip.png", Bitmap::filled(8, 1).png());
        folder.write("moves.sheet", R"(<Sheet Image="urn:strip" Columns="8">
            <Clip Name="bow" Frames="1-3" Mode="once"/><Clip Name="walk" Frames="4-7"/></Sheet>)");
        act(nodes, {{"Image", AssetId{"urn:moves"}}});
    }

    /// The frame after each of some steps. Each lasts one.
    std::string frames(int steps) {
        std::string shown;
        for (; steps > 0; --steps) {
            step();
            shown += std::to_string(get<std::uint32_t>("Frame"));
        }
        return shown;
    }
};

TEST_F(Animating, CompletesWhenAClipThatDoesNotLoopEndsAndStopsIt) {
    animate("<Animate name='bow'/>");
    EXPECT_EQ(frames(3), "123");
    EXPECT_EQ(after(0), "running");
    EXPECT_EQ(frames(1), "3");
    EXPECT_EQ(after(0), "success");
    EXPECT_EQ(get<std::string>("Clip"), "");
}

TEST_F(Animating, KeepsRunningWithALoop) {
    animate("<Animate name='walk'/>");
    EXPECT_EQ(frames(10), "4567456745");
    EXPECT_EQ(after(0), "running");
}

TEST_F(Animating, LoopOverridesTheSheetEitherWay) {
    animate("<Sequence><Animate name='walk' loop='false'/><Animate name='bow' loop='true'/></Sequence>");
    EXPECT_EQ(frames(11), "45671231231");
}

TEST_F(Animating, SpeedLastsOnlyAsLongAsTheNode) {
    animate("<Animate name='walk' loop='false' speed='2'/>");
    EXPECT_EQ(frames(2), "46");
    EXPECT_EQ(after(1), "success");
    EXPECT_EQ(get<float>("ClipSpeed"), 1);
}

TEST_F(Animating, FailsWhenThereIsNoSuchClip) {
    animate("<Animate name='wakl'/>");
    EXPECT_EQ(after(1), "failure");
    EXPECT_THAT(faults(), ::testing::HasSubstr(
                              ":2: warning: Animate fails, since urn:moves has no clip wakl; did you mean walk?"));
}

TEST_F(Animating, StopsTheClipWhenInterruptedAndStartsFromTheBeginning) {
    animate("<Timeout msec='200'><Animate name='walk'/></Timeout>");
    EXPECT_EQ(frames(3), "455");
    EXPECT_EQ(get<std::string>("Clip"), "");
    EXPECT_EQ(frames(2), "45");
}

TEST_F(Animating, AnInterruptedNodeDoesNotStopTheClipThatReplacedIts) {
    animate("<ReactiveFallback><Sequence><CheckProperty property='Count' value='1'/><Animate name='walk'/></Sequence>"
            "<Animate name='walk'/></ReactiveFallback>");
    EXPECT_EQ(frames(2), "45");
    world().set(rex, "Count", 1);
    EXPECT_EQ(frames(3), "456");
}

TEST_F(Animating, EndsOnTheLastFrameHoweverFastItPlays) {
    animate("<Animate name='bow' speed='50'/>");
    EXPECT_EQ(frames(2), "13");
}

} // namespace weft::testing
