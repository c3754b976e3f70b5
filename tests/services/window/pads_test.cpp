#include "pads.hpp"

#include <weft/core/names.hpp>

#include <SDL.h>
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <csignal>

// Older releases cannot give a virtual pad a model of its own.
#if SDL_VERSION_ATLEAST(2, 24, 0)

namespace weft::window {
namespace {

/// A pad that exists only inside SDL, plugged in for as long as this lives.
class VirtualPad {
public:
    explicit VirtualPad(Uint16 product) {
        const SDL_VirtualJoystickDesc description{.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                                  .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                  .naxes = SDL_CONTROLLER_AXIS_MAX,
                                                  .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                                  .vendor_id = kVendor,
                                                  .product_id = product,
                                                  .name = "Virtual pad"};
        joystick_ = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
        EXPECT_NE(joystick_, nullptr) << SDL_GetError();
        // A trigger rests at one end of a joystick's axis.
        tilt(SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
        tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    }
    VirtualPad(const VirtualPad&) = delete;
    VirtualPad& operator=(const VirtualPad&) = delete;
    ~VirtualPad() {
        for (int index = 0; index < SDL_NumJoysticks(); ++index) {
            if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(joystick_)) {
                SDL_JoystickDetachVirtual(index);
            }
        }
        SDL_JoystickClose(joystick_);
    }

    void press(SDL_GameControllerButton button, bool isDown = true) {
        SDL_JoystickSetVirtualButton(joystick_, button, isDown ? 1 : 0);
    }
    void tilt(SDL_GameControllerAxis axis, Sint16 position) { SDL_JoystickSetVirtualAxis(joystick_, axis, position); }

private:
    static constexpr Uint16 kVendor = 0xF055;

    SDL_Joystick* joystick_ = nullptr;
};

class VirtualPads : public ::testing::Test {
protected:
    void SetUp() override {
        if (SDL_NumJoysticks() > 0) {
            GTEST_SKIP() << "a real pad is plugged in, and would take a number";
        }
    }

    /// The events so far, as a script would have them.
    std::string read() {
        pads.read(events);
        std::vector<std::string> lines;
        for (const DeviceEvent& event : std::exchange(events, {})) {
            const char* plugging = event.type == DeviceEvent::Type::Plug ? "plug" : "unplug";
            const std::string change = fmt::format("{} {:.2f}", event.control.name(), event.value);
            lines.push_back(
                fmt::format("{} pad={}", event.type == DeviceEvent::Type::Change ? change : plugging, event.pad));
        }
        return join(lines);
    }

    Diagnostics diagnostics;
    Pads pads{0.15F, diagnostics};
    std::vector<DeviceEvent> events;
};

TEST_F(VirtualPads, EachButtonIsNamedForItsPlace) {
    VirtualPad pad(1);
    EXPECT_EQ(read(), "plug pad=1");
    const std::vector<std::pair<SDL_GameControllerButton, std::string>> buttons{
        {SDL_CONTROLLER_BUTTON_A, "RDOWN"},          {SDL_CONTROLLER_BUTTON_B, "RRIGHT"},
        {SDL_CONTROLLER_BUTTON_X, "RLEFT"},          {SDL_CONTROLLER_BUTTON_Y, "RUP"},
        {SDL_CONTROLLER_BUTTON_DPAD_UP, "LUP"},      {SDL_CONTROLLER_BUTTON_DPAD_DOWN, "LDOWN"},
        {SDL_CONTROLLER_BUTTON_DPAD_LEFT, "LLEFT"},  {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, "LRIGHT"},
        {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, "L1"},  {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, "R1"},
        {SDL_CONTROLLER_BUTTON_LEFTSTICK, "LSTICK"}, {SDL_CONTROLLER_BUTTON_RIGHTSTICK, "RSTICK"},
        {SDL_CONTROLLER_BUTTON_START, "START"},      {SDL_CONTROLLER_BUTTON_BACK, "SELECT"}};
    for (const auto& [button, name] : buttons) {
        pad.press(button);
        EXPECT_EQ(read(), "GP_BUTTON_" + name + " 1.00 pad=1");
        pad.press(button, false);
        EXPECT_EQ(read(), "GP_BUTTON_" + name + " 0.00 pad=1");
    }
    // SDL holds back a quick release of this one.
    pad.press(SDL_CONTROLLER_BUTTON_GUIDE);
    EXPECT_EQ(read(), "GP_BUTTON_GUIDE 1.00 pad=1");
}

TEST_F(VirtualPads, UpAndRightArePositiveAndHalfATiltIsHalf) {
    VirtualPad pad(1);
    read();
    pad.tilt(SDL_CONTROLLER_AXIS_LEFTX, 16384);
    pad.tilt(SDL_CONTROLLER_AXIS_LEFTY, -32768);
    EXPECT_EQ(read(), "GP_AXIS_LEFT_X 0.50 pad=1, GP_AXIS_LEFT_Y 1.00 pad=1");
    pad.tilt(SDL_CONTROLLER_AXIS_RIGHTX, -32768);
    pad.tilt(SDL_CONTROLLER_AXIS_RIGHTY, 16384);
    EXPECT_EQ(read(), "GP_AXIS_RIGHT_X -1.00 pad=1, GP_AXIS_RIGHT_Y -0.50 pad=1");
    pad.tilt(SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0);
    pad.tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767);
    EXPECT_THAT(read(), ::testing::AllOf(::testing::HasSubstr("LEFT_TRIGGER 0.50"),
                                         ::testing::HasSubstr("RIGHT_TRIGGER 1.00")));
}

TEST_F(VirtualPads, NoiseAtRestIsZeroAndTheValueRisesFromThere) {
    VirtualPad pad(1);
    read();
    using Case = std::pair<double, std::string>;
    for (const auto& [tilt, value] : {Case{0.3, "0.30"}, {0.2, "0.10"}, {0.16, "0.02"}, {-0.14, "0.00"}}) {
        pad.tilt(SDL_CONTROLLER_AXIS_LEFTX, static_cast<Sint16>(tilt * 32767));
        EXPECT_EQ(read(), "GP_AXIS_LEFT_X " + value + " pad=1");
    }
}

TEST_F(VirtualPads, APadThatIsPluggedInAgainGetsItsOldNumber) {
    std::optional<VirtualPad> first(std::in_place, 1);
    std::optional<VirtualPad> second(std::in_place, 2);
    EXPECT_EQ(read(), "plug pad=1, plug pad=2");
    first.reset();
    EXPECT_EQ(read(), "unplug pad=1");
    second->press(SDL_CONTROLLER_BUTTON_START);
    EXPECT_EQ(read(), "GP_BUTTON_START 1.00 pad=2");
    second.reset();
    EXPECT_THAT(read(), ::testing::EndsWith("unplug pad=2"));

    const VirtualPad stranger(3);
    EXPECT_EQ(read(), "plug pad=3");
    second.emplace(2);
    EXPECT_EQ(read(), "plug pad=2");
    first.emplace(1);
    EXPECT_EQ(read(), "plug pad=1");
}

TEST_F(VirtualPads, TwoOfOneModelGetTwoNumbers) {
    const VirtualPad first(1);
    VirtualPad second(1);
    EXPECT_EQ(read(), "plug pad=1, plug pad=2");
    second.press(SDL_CONTROLLER_BUTTON_A);
    EXPECT_EQ(read(), "GP_BUTTON_RDOWN 1.00 pad=2");
}

TEST_F(VirtualPads, NothingIsReportedWithoutTheFocusAndWhatIsHeldComesWithIt) {
    VirtualPad pad(1);
    read();
    pads.setFocus(false, events);
    pad.press(SDL_CONTROLLER_BUTTON_A);
    pad.tilt(SDL_CONTROLLER_AXIS_LEFTX, 32767);
    EXPECT_EQ(read(), "");
    pads.setFocus(true, events);
    EXPECT_EQ(read(), "GP_BUTTON_RDOWN 1.00 pad=1, GP_AXIS_LEFT_X 1.00 pad=1");
}

TEST_F(VirtualPads, APadPastTheLimitWarnsAndALaterOneTakesAVacantNumber) {
    std::array<std::optional<VirtualPad>, 18> many;
    for (Uint16 product = 0; product < 17; ++product) {
        many.at(product).emplace(product + 1);
    }
    EXPECT_THAT(read(), ::testing::EndsWith("plug pad=15, plug pad=16"));
    EXPECT_THAT(diagnostics.text(), ::testing::HasSubstr("past the limit of 16"));
    many[4].reset();
    many[17].emplace(99);
    EXPECT_EQ(read(), "unplug pad=5, plug pad=5");
}

TEST_F(VirtualPads, CtrlCIsLeftToTheHost) {
    struct sigaction action{};
    sigaction(SIGINT, nullptr, &action);
    EXPECT_TRUE(action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN);
}

} // namespace
} // namespace weft::window

#endif
