#include "keyboard_and_mouse.hpp"

#include "server_keymap.hpp"
#include "typing.hpp"

#include <weft/core/diagnostics.hpp>

#include <GL/glx.h>

#include <algorithm>
#include <map>
#include <utility>

namespace weft::window {
namespace {

using Type = DeviceEvent::Type;

constexpr long kInputMask =
    KeyPressMask | KeyReleaseMask | ButtonPressMask | ButtonReleaseMask | PointerMotionMask | FocusChangeMask;
constexpr unsigned kKeymapMask = XkbNewKeyboardNotifyMask | XkbMapNotifyMask;
/// By X's numbers. 4 and 5 are the wheel.
constexpr auto kMouseButtons = std::to_array<std::pair<unsigned, Control>>({{1, Control("MOUSE_BUTTON_LEFT")},
                                                                            {2, Control("MOUSE_BUTTON_MIDDLE")},
                                                                            {3, Control("MOUSE_BUTTON_RIGHT")},
                                                                            {8, Control("MOUSE_BUTTON_X1")},
                                                                            {9, Control("MOUSE_BUTTON_X2")}});

/// X lets only one client ask for a window's mouse buttons. SFML's connection is the one that its context draws on.
void takeInputFromSfml(::Window window) {
    Display* display = glXGetCurrentDisplay();
    XWindowAttributes attributes{};
    if (display == nullptr || XGetWindowAttributes(display, window, &attributes) == 0) {
        throw Error("the window has no OpenGL context", "use --headless to run with no window");
    }
    XSelectInput(display, window, attributes.your_event_mask & ~(kInputMask | ButtonMotionMask));
    XSync(display, False);
}

void readButton(const XButtonEvent& button, std::vector<DeviceEvent>& events) {
    const bool isDown = button.type == ButtonPress;
    const auto* found = std::ranges::find(kMouseButtons, button.button, &std::pair<unsigned, Control>::first);
    if (found != kMouseButtons.end()) {
        events.push_back(isDown ? DeviceEvent::down(found->second) : DeviceEvent::up(found->second));
    } else if (isDown && (button.button == Button4 || button.button == Button5)) {
        events.push_back({.type = Type::Wheel, .value = button.button == Button4 ? 1.F : -1.F});
    }
}

} // namespace

class KeyboardAndMouse::Connection {
public:
    explicit Connection(::Window window) {
        int unused = 0;
        if (!display_ || XkbQueryExtension(display_.get(), &unused, &keyboardEvent_, &unused, nullptr, nullptr) == 0) {
            throw Error("the display does not give its keyboard", "it needs the extension XKEYBOARD");
        }
        takeInputFromSfml(window);
        // Otherwise each repeat of a held key comes with a release.
        XkbSetDetectableAutoRepeat(display_.get(), True, nullptr);
        XSelectInput(display_.get(), window, kInputMask);
        XkbSelectEvents(display_.get(), XkbUseCoreKbd, kKeymapMask, kKeymapMask);
        XkbSelectEventDetails(display_.get(), XkbUseCoreKbd, XkbStateNotify, XkbGroupStateMask, XkbGroupStateMask);
        XkbStateRec state{};
        XkbGetState(display_.get(), XkbUseCoreKbd, &state);
        followGroup(state.group);
        ::Window focused = 0;
        XGetInputFocus(display_.get(), &focused, &unused);
        if (focused == window) {
            events_.push_back({.type = Type::Focus});
        }
    }

    void read(std::vector<DeviceEvent>& events) {
        while (XPending(display_.get()) > 0) {
            XkbEvent event{};
            XNextEvent(display_.get(), &event.core);
            event.type == keyboardEvent_ ? takeKeyboardChange(event) : take(event.core);
        }
        std::ranges::move(std::exchange(events_, {}), std::back_inserter(events));
    }

private:
    void takeKeyboardChange(const XkbEvent& event) {
        if (event.any.xkb_type == XkbStateNotify) {
            followGroup(static_cast<unsigned>(event.state.group));
        } else {
            keymap_.reset();
            followGroup(group_);
        }
    }

    /// Reports the layout if it has changed, or has never been reported.
    void followGroup(unsigned group) {
        group_ = group % XkbNumKbdGroups;
        if (!keymap_) {
            keymap_.emplace(display_.get());
        }
        if (const KeyboardLayout& now = keymap_->layout(group_); layout_ != now) {
            layout_ = now;
            events_.push_back(now.event());
        }
    }

    void take(const XEvent& event) {
        switch (event.type) {
        case KeyPress:
            press(event.xkey);
            break;
        case KeyRelease:
            if (auto held = held_.extract(event.xkey.keycode)) {
                held.mapped().value = 0;
                events_.push_back(std::move(held.mapped()));
            }
            break;
        case ButtonPress:
        case ButtonRelease:
            readButton(event.xbutton, events_);
            break;
        case MotionNotify:
            events_.push_back({.type = Type::Move, .position = Vec2(event.xmotion.x, event.xmotion.y)});
            break;
        case FocusIn:
            events_.push_back({.type = Type::Focus});
            break;
        case FocusOut:
            held_.clear();
            typing_.cancel();
            events_.push_back({.type = Type::Blur});
            break;
        default:
            break;
        }
    }

    void press(const XKeyEvent& key) {
        followGroup(XkbGroupForCoreState(key.state));
        if (const std::optional<Control> place = ServerKeymap::placeOf(key.keycode)) {
            const DeviceEvent down{.control = layout_->keyAt(*place).value_or(*place), .value = 1, .place = place};
            if (held_.emplace(key.keycode, down).second) {
                events_.push_back(down);
            }
        }
        if ((key.state & ControlMask) == 0) {
            if (std::string text = typing_.press(keymap_->symbolOf(key.keycode, key.state)); !text.empty()) {
                events_.push_back({.type = Type::Text, .text = std::move(text)});
            }
        }
    }

    std::unique_ptr<Display, decltype(&XCloseDisplay)> display_{XOpenDisplay(nullptr), XCloseDisplay};
    /// The type that X gives to the events of its keyboard extension.
    int keyboardEvent_ = 0;
    std::optional<ServerKeymap> keymap_;
    unsigned group_ = 0;
    /// The last that was reported.
    std::optional<KeyboardLayout> layout_;
    /// The press of each key that is down, by X's number of it. It is released as the same key, whatever the layout.
    std::map<unsigned, DeviceEvent> held_;
    std::vector<DeviceEvent> events_;
    Typing typing_;
};

KeyboardAndMouse::KeyboardAndMouse(unsigned long window) : connection_(std::make_unique<Connection>(window)) {}

KeyboardAndMouse::~KeyboardAndMouse() = default;

void KeyboardAndMouse::read(std::vector<DeviceEvent>& events) {
    connection_->read(events);
}

} // namespace weft::window
