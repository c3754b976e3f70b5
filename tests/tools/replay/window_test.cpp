// Recording in a real window, and watching a replay in one, on an X server of the test's own.
#include "recorded_game.hpp"

#include <weft/graphics/graphics.hpp>
#include <weft/host/loop_control.hpp>
#include <weft/standard/standard.hpp>
#include <weft/testing/scoped_variable.hpp>
#include <weft/testing/virtual_display.hpp>

#include <SDL.h>

#include <thread>

namespace weft::testing {

class WindowedRun : public RecordedGame {
protected:
    WindowedRun() {
        entry = registerGraphics;
        configure("[Window]\nSize = 320, 200\n");
        rule = [this](Context& context, Score&, World& world) {
            const auto& input = static_cast<Input&>(*context.services({"Input"}, "the test").front());
            const float key = input.isDown(Control("KEY_UP")) ? 1 : 0;
            velocity = Vec3(input.axis(Control("GP_AXIS_LEFT_X")), key, input.pointer().x);
            world.set(world.find("Cart"), "Velocity", velocity);
        };
    }
    static void addWindow(Game& opened) { opened.loadPlugin(WEFT_BINARY_FOLDER "/bin/weft_window.so"); }
    bool runUntil(const std::function<bool()>& condition) {
        return eventually([&] { return host->run(2) == 0 && condition(); });
    }

    const VirtualDisplay& display = VirtualDisplay::forThisProcess();
    ScopedVariable variable{"DISPLAY", display.run({"printenv", "DISPLAY"})};
    Vec3 velocity{0};
};

TEST_F(WindowedRun, WithFocusLossAStallAndAnUnpluggedPadItReplaysHeadless) {
    prepare = addWindow;
    begin({}, false);
    if (SDL_NumJoysticks() > 0) {
        GTEST_SKIP() << "a real pad is plugged in";
    }
    const std::string window = display.focus("Carts");
    display.run({"xdotool", "mousemove", "--window", window, "101", "57", "keydown", "Up"});
    ASSERT_TRUE(runUntil([this] { return velocity.y == 1 && velocity.z != 0; }));

    // A frame that takes a second, in the middle of a run of frames.
    host->context().addSystem(Phase::Draw, [stalls = 1]() mutable {
        std::this_thread::sleep_for(std::chrono::seconds(std::exchange(stalls, 0)));
    });
    host->run(20);

    display.run({"xdotool", "windowminimize", window});
    ASSERT_TRUE(runUntil([this] { return velocity.y == 0; })) << "losing the focus releases the key";
    display.run({"xdotool", "keyup", "Up"});
    display.run({"xdotool", "windowactivate", window});
    display.focus("Carts");

    const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick* pad = SDL_JoystickOpen(index);
    host->run(2);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 23456);
    ASSERT_TRUE(runUntil([this] { return velocity.x > 0; }));
    SDL_JoystickDetachVirtual(index);
    SDL_JoystickClose(pad);
    ASSERT_TRUE(runUntil([this] { return velocity.x == 0; })) << "unplugging releases the stick";
    end();

    const ScopedVariable noDisplay("DISPLAY", std::nullopt);
    expectExactReplay();
    EXPECT_THAT(script(), ::testing::ContainsRegex("move.*down PLACE_UP.*blur.*plug.*axis GP_AXIS_LEFT_X 0.7.*unplug"));
}

TEST_F(WindowedRun, UnderAzertyAndThenRussianItReplaysHeadlessAndAsAScript) {
    folder.write("assets/Keys.actionmap", "<Map><Event EventName='UP'><Action Semantic='PLACE_W'/></Event>"
                                          "<Event EventName='UP2'><Action Semantic='KEY_1'/></Event></Map>");
    configure("[Window]\nSize = 320, 200\n[Input]\nMaps = urn:Keys\n");
    std::string seen;
    rule = [&seen](Context& context, Score& score, World&) {
        const auto& input = static_cast<Input&>(*context.services({"Input"}, "the test").front());
        if (input.justPressed("UP") || input.justPressed("UP2")) {
            seen += input.prompt(input.justPressed("UP") ? "UP" : "UP2");
            score.points += seen.size();
        }
    };
    // The server takes the layout of the device that last sent a key.
    display.run({"xdotool", "key", "50"});
    display.run({"setxkbmap", "fr"});
    prepare = addWindow;
    begin({}, false);
    display.focus("Carts");
    display.run({"xdotool", "key", "25"});
    ASSERT_TRUE(runUntil([&seen] { return seen == "Z"; })) << seen;
    display.run({"xdotool", "key", "10"});
    ASSERT_TRUE(runUntil([&seen] { return seen == "Z1"; })) << seen;
    display.run({"setxkbmap", "ru"});
    display.run({"xdotool", "key", "25"});
    ASSERT_TRUE(runUntil([&seen] { return seen == "Z1Ц"; })) << seen;
    const std::uint64_t steps = host->context().step();
    end();

    const ScopedVariable noDisplay("DISPLAY", std::nullopt);
    seen.clear();
    expectExactReplay();
    EXPECT_EQ(std::exchange(seen, ""), "Z1Ц");
    prepare = [](Game&) {};
    record(steps, script());
    EXPECT_EQ(seen, "Z1Ц");
    EXPECT_EQ(lastState, replayedState);
}

TEST_F(WindowedRun, AWatchedReplayIgnoresRealKeysAndPausesWhereItIsTold) {
    record(40, "5 down KEY_UP\n10 up KEY_UP");
    ReplayOptions watching = options();
    watching.host.isHeadless = false;
    watching.until = 30;
    std::vector<std::uint64_t> stepOfFrame;
    int heldFrames = 0;
    bool hasPressed = false;
    watching.addPlugins = [&](Game& opened) {
        addPlugins(opened);
        addWindow(opened);
        const auto create = [&](Context& context, std::span<Service* const>) {
            context.addSystem(Phase::Draw, [&] {
                if (!std::exchange(hasPressed, true)) {
                    display.focus("Carts");
                    display.run({"xdotool", "keydown", "Up"});
                }
                stepOfFrame.push_back(context.step());
                if (context.loop().isHeld() && ++heldFrames == 10) {
                    context.quit();
                }
            });
            return std::make_unique<Service>();
        };
        opened.addPlugin("viewer", [&](Registry& registry) { registry.add(ServiceType{"Viewer", {{}, create}}); });
    };
    watching.from = 12;
    EXPECT_TRUE(replay(recording(), watching).isMatch) << said;
    ASSERT_GT(stepOfFrame.size(), 10U);
    EXPECT_THAT(stepOfFrame.front(), ::testing::AllOf(::testing::Ge(12U), ::testing::Lt(30U)));
    EXPECT_THAT(std::vector(stepOfFrame.end() - 10, stepOfFrame.end()), ::testing::Each(30U));
}

} // namespace weft::testing
