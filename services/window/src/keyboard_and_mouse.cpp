#include "keyboard_and_mouse.hpp"

#include "key_symbols.hpp"
#include "typing.hpp"

#include <weft/core/diagnostics.hpp>

#include <GL/glx.h>
#include <X11/XKBlib.h>

#include <algorithm>
#include <map>
#include <utility>

namespace weft::window {
namespace {

using Type = DeviceEvent::Type;

constexpr long kInputMask =
    KeyPressMask | KeyReleaseMask | ButtonPressMask | ButtonReleaseMask | PointerMotionMask | FocusChangeMask;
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

std::optional<Control> keyFor(xkb_keysym_t symbol) {
    const std::string label(1, static_cast<char>(xkb_keysym_to_upper(symbol)));
    for (std::size_t index = 0; symbol < 0x7F && index < kControlNames.size(); ++index) {
        if (Control::at(index).label() == label) {
            return Control::at(index);
        }
    }
    return functionOf(symbol);
}

} // namespace

class KeyboardAndMouse::Connection {
public:
    explicit Connection(::Window window) {
        if (!display_) {
            throw Error("the display refused a connection for the keyboard and the mouse");
        }
        takeInputFromSfml(window);
        // Otherwise each repeat of a held key comes with a release.
        XkbSetDetectableAutoRepeat(display_.get(), True, nullptr);
        XSelectInput(display_.get(), window, kInputMask);
        ::Window focused = 0;
        int unused = 0;
        XGetInputFocus(display_.get(), &focused, &unused);
        cameFocused_ = focused == window;
    }

    void read(std::vector<DeviceEvent>& events) {
        if (std::exchange(cameFocused_, false)) {
            events.push_back({.type = Type::Focus});
        }
        while (XPending(display_.get()) > 0) {
            XEvent event{};
            XNextEvent(display_.get(), &event);
            take(event, events);
        }
    }

private:
    void take(XEvent& event, std::vector<DeviceEvent>& events) {
        switch (event.type) {
        case KeyPress:
            press(event.xkey, events);
            break;
        case KeyRelease:
            if (const auto held = held_.extract(event.xkey.keycode)) {
                events.push_back(DeviceEvent::up(held.mapped()));
            }
            break;
        case ButtonPress:
        case ButtonRelease:
            readButton(event.xbutton, events);
            break;
        case MotionNotify:
            events.push_back({.type = Type::Move, .position = Vec2(event.xmotion.x, event.xmotion.y)});
            break;
        case FocusIn:
            events.push_back({.type = Type::Focus});
            break;
        case FocusOut:
            held_.clear();
            typing_.cancel();
            events.push_back({.type = Type::Blur});
            break;
        case MappingNotify:
            XRefreshKeyboardMapping(&event.xmapping);
            break;
        default:
            break;
        }
    }

    void press(XKeyEvent& key, std::vector<DeviceEvent>& events) {
        const std::optional<Control> control = keyFor(static_cast<xkb_keysym_t>(XLookupKeysym(&key, 0)));
        if (control && held_.emplace(key.keycode, *control).second) {
            events.push_back(DeviceEvent::down(*control));
        }
        KeySym symbol = NoSymbol;
        XLookupString(&key, nullptr, 0, &symbol, nullptr);
        if ((key.state & ControlMask) == 0) {
            if (std::string text = typing_.press(static_cast<xkb_keysym_t>(symbol)); !text.empty()) {
                events.push_back({.type = Type::Text, .text = std::move(text)});
            }
        }
    }

    std::unique_ptr<Display, decltype(&XCloseDisplay)> display_{XOpenDisplay(nullptr), XCloseDisplay};
    bool cameFocused_ = false;
    /// By X's number of the key.
    std::map<unsigned, Control> held_;
    Typing typing_;
};

KeyboardAndMouse::KeyboardAndMouse(unsigned long window) : connection_(std::make_unique<Connection>(window)) {}

KeyboardAndMouse::~KeyboardAndMouse() = default;

void KeyboardAndMouse::read(std::vector<DeviceEvent>& events) {
    connection_->read(events);
}

} // namespace weft::window
