#pragma once

#include <weft/graphics/graphics.hpp>
#include <weft/testing/bitmaps.hpp>
#include <weft/testing/test_game.hpp>

#include <gmock/gmock.h>

namespace weft::testing {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// A game with a black view of 4 by 4, an image `quad` of four colours, and a sheet that has each as a frame.
struct GraphicsTest : ::testing::Test, TestGame {
    GraphicsTest() : TestGame({registerGraphics}) {
        folder.write("Config.ini", "[Game]\nViewSize = 4, 4\n[Graphics]\nBackground = 0, 0, 0\nPixelArt = true\n");
        folder.write("quad.png", bitmapOf({"rg", "bw"}).png());
        folder.write("quad.sheet", R"(<Sheet Image="urn:image:quad" CellSize="1, 1">
            <Clip Name="spin" Frames="0-3" Seconds="0.1"/>
            <Clip Name="fall" Frames="3, 1" Seconds="0.1, 0.2" Mode="once"/>
            <Clip Name="sway" Frames="0-2" Seconds="0.1" Mode="ping-pong"/></Sheet>)");
    }

    [[nodiscard]] std::vector<std::string> view(float fraction = 1) const {
        return lettersOf(rasterize(service<Graphics>().draw(fraction)));
    }
    // NOLINTNEXTLINE(modernize-use-nodiscard)
    Entity sprite(std::vector<NamedValue> values = {}) const {
        values.insert(values.begin(), {"Image", "urn:image:quad"});
        return service<World>().spawn("Sprite", values);
    }
};

} // namespace weft::testing
