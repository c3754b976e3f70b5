// The real window, on an X server of the test's own, in the test's process.
#include <weft/graphics/graphics.hpp>
#include <weft/input/input.hpp>
#include <weft/testing/bitmaps.hpp>
#include <weft/testing/test_game.hpp>
#include <weft/testing/window_picture.hpp>

#include <gmock/gmock.h>

#include <cstdlib>

namespace weft::testing {

struct RealWindow : ::testing::Test {
    RealWindow() {
        setenv("DISPLAY", display.run({"printenv", "DISPLAY"}).c_str(), 1); // NOLINT(concurrency-mt-unsafe)
        game.folder.write("quad.png", bitmapOf({"rg", "bw"}).png());
        game.start({"Game.ViewSize=200, 100", "Window.Size=200, 160", "Window.Title=First é",
                    "Graphics.Background=0.2, 0.4, 0.6"},
                   false);
        game.game->loadPlugin(WEFT_BINARY_FOLDER "/bin/weft_window.so");
        game.host->start();
    }

    /// Runs frames until something holds.
    bool runUntil(const std::function<bool()>& condition) {
        return eventually([&] { return game.host->run(2) == 0 && condition(); });
    }
    [[nodiscard]] std::string geometryOf(const std::string& title) const {
        return display.run({"xdotool", "search", "--onlyvisible", "--name", title, "getwindowgeometry"});
    }

    const VirtualDisplay& display = VirtualDisplay::forThisProcess();
    TestGame game{{registerGraphics, registerInput}};
};

TEST_F(RealWindow, TitleSizeFullscreenAndVSyncChangeWhileItRuns) {
    const auto shows = [this](const std::string& title, const std::string& size) {
        return runUntil([&] { return geometryOf(title).ends_with("Geometry: " + size); });
    };
    Config& config = game.game->config();
    EXPECT_TRUE(shows("First", "200x160"));
    config.set("Window.Title", "Second");
    config.set("Window.Size", "300, 120");
    config.set("Window.VSync", "false");
    EXPECT_TRUE(shows("Second", "300x120"));
    config.set("Window.Fullscreen", "true");
    EXPECT_TRUE(shows("Second", "1400x900"));
    config.set("Window.Fullscreen", "false");
    EXPECT_TRUE(shows("Second", "300x120"));
    EXPECT_EQ(game.faults(), "");
}

TEST_F(RealWindow, ItShowsTheScreenshotsPictureBetweenBlackBars) {
    auto& world = game.service<World>();
    float x = -75;
    for (const char* blend : {"alpha", "add", "multiply", "none", "screen", "exclusion"}) {
        world.spawn("Sprite", {{"Image", "urn:quad"},
                               {"Size", Vec2(30)},
                               {"Position", Vec2(std::exchange(x, x + 30), 20)},
                               {"Rotation", Vec3(0, 0, 20)},
                               {"Blend", blend},
                               {"Tint", ColorA{1, 1, 0.5, 0.7F}},
                               {"Filter", x < 0 ? "smooth" : "nearest"}});
    }
    const Entity text = world.spawn("Text", {{"Text", "a"}, {"Position", Vec2(-90, -25)}});
    const std::string window = display.focus("First");
    game.host->run(3);
    world.set(text, "Text", "Glyphs that came later");
    const Bitmap expected = game.service<Graphics>().screenshot();
    int wrong = 0;
    EXPECT_TRUE(runUntil([&] {
        const Bitmap shown = pictureOf(display, window);
        wrong = 0;
        for (int row = 0; row < 160; ++row) {
            for (int column = 0; column < 200; ++column) {
                const Texel a = shown.at(column, row);
                const Texel b = row >= 30 && row < 130 ? expected.at(column, row - 30) : Texel();
                wrong += std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b) > 9 ? 1 : 0;
            }
        }
        // A pixel whose centre lies on an edge may fall either way.
        return wrong <= 8;
    })) << wrong
        << " pixels differ";
}

TEST_F(RealWindow, ThePointerArrivesInViewUnits) {
    std::optional<Vec2> pointer;
    const Subscription onMove =
        game.bus().subscribe<PointerMoved>([&pointer](const PointerMoved& moved) { pointer = moved.position; });
    display.run({"xdotool", "mousemove", "--window", display.focus("First"), "150", "40"});
    EXPECT_TRUE(runUntil([&pointer] { return pointer == Vec2(150, 90); }));
}

} // namespace weft::testing
