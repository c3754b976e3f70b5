// All that the window asks of X11 itself: whether there is a display, what to do when it is lost, and the keyboard and
// the mouse. Another system needs a counterpart of this file.
#include "display.hpp"
#include "key_symbols.hpp"
#include "keyboard_and_mouse.hpp"
#include "typing.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>
#include <weft/input/keyboard_layout.hpp>
#include <weft/platform/shared_library.hpp>

#include <GL/glx.h>
#include <X11/XKBlib.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <map>
#include <utility>

namespace weft::window {
namespace {

// Xlib exits when its handler of a broken connection returns, and the OpenGL driver cannot go on with requests that
// fail. So the handlers leave by an exception, and the display is never used again.
struct DisplayLost {};

// Xlib's handlers belong to the process, and take no argument of ours.
thread_local std::string* guardedLoss = nullptr;
std::atomic<bool> wasLost = false;

[[noreturn]] void leaveXlib(const std::string& loss) {
    const bool isNews = !wasLost.exchange(true);
    if (guardedLoss != nullptr) {
        *guardedLoss = loss;
        throw DisplayLost();
    }
    // The window is being opened or closed, where nothing could catch an exception.
    if (isNews) {
        printDiagnostic({.message = loss});
    }
    std::_Exit(1);
}

int onBrokenConnection(Display* display) {
    leaveXlib(fmt::format("the display {} was lost", DisplayString(display)));
}

int onRefusedRequest(Display* display, XErrorEvent* error) {
    std::array<char, 256> cause{};
    XGetErrorText(display, error->error_code, cause.data(), cause.size());
    leaveXlib(fmt::format("the window on the display {} was lost: {}", DisplayString(display), cause.data()));
}

/// X numbers a key 8 higher than Linux does, whose first is Escape.
constexpr unsigned kEscapeKeycode = 9;

/// The X server's keyboard as it was when this was made: up to four layouts, which X calls groups.
class ServerKeymap {
public:
    /// Throws if the server does not tell it.
    explicit ServerKeymap(Display* display);

    /// The place of the key that X numbers so.
    [[nodiscard]] static std::optional<Control> placeOf(unsigned keycode);
    /// The symbol that a key gives under the modifiers and the group of an event's `state`.
    [[nodiscard]] std::uint32_t symbolOf(unsigned keycode, unsigned state) const;
    /// The layout of a group.
    [[nodiscard]] const KeyboardLayout& layout(unsigned group);

private:
    std::shared_ptr<XkbDescRec> description_;
    /// For each group.
    std::vector<std::vector<Keycap>> keycaps_;
    std::map<unsigned, KeyboardLayout> layouts_;
};

ServerKeymap::ServerKeymap(Display* display)
    : description_(XkbGetMap(display, XkbAllClientInfoMask, XkbUseCoreKbd),
                   [](XkbDescRec* each) { XkbFreeKeyboard(each, 0, True); }) {
    if (!description_) {
        throw Error("the display does not tell its keyboard's layout", "it needs the extension XKEYBOARD");
    }
    for (unsigned group = 0; group < XkbNumKbdGroups; ++group) {
        std::vector<Keycap>& caps = keycaps_.emplace_back();
        for (unsigned keycode = kEscapeKeycode; const std::optional<Control> place = placeOf(keycode); ++keycode) {
            caps.push_back(keycapOf(*place, symbolOf(keycode, XkbBuildCoreState(0U, group)),
                                    symbolOf(keycode, XkbBuildCoreState(unsigned{ShiftMask}, group))));
        }
    }
}

std::optional<Control> ServerKeymap::placeOf(unsigned keycode) {
    const std::size_t index = Control("PLACE_ESCAPE").index() + keycode - kEscapeKeycode;
    return keycode >= kEscapeKeycode && index < kControlNames.size() ? std::optional(Control::at(index)) : std::nullopt;
}

std::uint32_t ServerKeymap::symbolOf(unsigned keycode, unsigned state) const {
    unsigned used = 0;
    KeySym found = NoSymbol;
    XkbTranslateKeyCode(description_.get(), static_cast<KeyCode>(keycode), state, &used, &found);
    const auto symbol = static_cast<xkb_keysym_t>(found);
    // Where the key itself makes no use of Caps Lock, that gives the capital.
    return (state & ~used & LockMask) != 0 ? xkb_keysym_to_upper(symbol) : symbol;
}

const KeyboardLayout& ServerKeymap::layout(unsigned group) {
    if (!layouts_.contains(group)) {
        layouts_.emplace(group, KeyboardLayout::of(keycaps_.at(group), keycaps_));
    }
    return layouts_.at(group);
}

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

Registration requireDisplay() {
    const std::string name = environmentVariable("DISPLAY");
    Display* display = name.empty() ? nullptr : XOpenDisplay(nullptr);
    if (display == nullptr) {
        throw Error(name.empty() ? "there is no display" : "the display " + name + " cannot be opened",
                    "use --headless to run with no window");
    }
    Registration connection([display] { XCloseDisplay(display); });
    if (int unused = 0; XQueryExtension(display, "GLX", &unused, &unused, &unused) == 0) {
        throw Error("the display " + name + " has no OpenGL", "use --headless to run with no window");
    }
    return connection;
}

DisplayGuard::DisplayGuard()
    : handlers_([broken = XSetIOErrorHandler(onBrokenConnection), refused = XSetErrorHandler(onRefusedRequest)] {
          if (wasLost) {
              // SFML's static objects use the display as they are destroyed. That now waits for the end of the process.
              platform::pinLibraryAt(&wasLost);
          } else {
              XSetIOErrorHandler(broken);
              XSetErrorHandler(refused);
          }
      }) {}

void DisplayGuard::run(const std::function<void()>& work) {
    if (!loss_.empty()) {
        return;
    }
    const Registration guarded([outer = std::exchange(guardedLoss, &loss_)] { guardedLoss = outer; });
    try {
        work();
    } catch (...) {
        if (loss_.empty()) {
            throw;
        }
    }
}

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

KeyboardAndMouse::KeyboardAndMouse(sf::WindowHandle window) : connection_(std::make_unique<Connection>(window)) {}

KeyboardAndMouse::~KeyboardAndMouse() = default;

void KeyboardAndMouse::read(std::vector<DeviceEvent>& events) {
    connection_->read(events);
}

} // namespace weft::window
