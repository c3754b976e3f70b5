// All that the window asks of X11 itself: whether there is a display, what to do when it is lost, and the keyboard and
// the mouse. Another system needs a counterpart of this file.
#include "key_symbols.hpp"
#include "window_system.hpp"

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
#include <memory>
#include <utility>

namespace weft::window {
namespace {

// Xlib exits when its handler of a broken connection returns, and the OpenGL driver cannot go on with requests that
// fail. So the handlers leave by an exception, and the display is never used again.
struct DisplayLost {};

// Global, since Xlib's error handlers belong to the process and take no user data. The first points to the message of
// the DisplayGuard that is running on this thread.
thread_local std::string* guardedMessage = nullptr;
std::atomic<bool> wasLost = false;

[[noreturn]] void unwindFromXlib(const std::string& loss) {
    const bool isFirstLoss = !wasLost.exchange(true);
    if (guardedMessage != nullptr) {
        *guardedMessage = loss;
        throw DisplayLost();
    }
    // The window is being opened or closed, where nothing could catch an exception.
    if (isFirstLoss) {
        printDiagnostic({.message = loss});
    }
    std::_Exit(1);
}

int onBrokenConnection(Display* display) {
    unwindFromXlib(fmt::format("the display {} was lost", DisplayString(display)));
}

int onFailedRequest(Display* display, XErrorEvent* error) {
    std::array<char, 256> cause{};
    XGetErrorText(display, error->error_code, cause.data(), cause.size());
    unwindFromXlib(fmt::format("the window on the display {} was lost: {}", DisplayString(display), cause.data()));
}

/// The X keycode of Escape. X's keycodes are Linux's plus 8, and Linux's start with Escape at 1.
constexpr unsigned kEscapeKeycode = 9;

/// A snapshot of the X server's keymap, with up to four layouts, which X calls groups.
class ServerKeymap {
public:
    /// Throws if the server gives no keymap.
    explicit ServerKeymap(Display* display)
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

    /// The `PLACE_` control of an X keycode.
    [[nodiscard]] static std::optional<Control> placeOf(unsigned keycode) {
        const std::size_t index = Control("PLACE_ESCAPE").index() + keycode - kEscapeKeycode;
        return keycode >= kEscapeKeycode && index < kControlNames.size() ? std::optional(Control::at(index))
                                                                         : std::nullopt;
    }

    /// The symbol that a key gives under the modifiers and the group of an event's `state`.
    [[nodiscard]] std::uint32_t symbolOf(unsigned keycode, unsigned state) const {
        unsigned used = 0;
        KeySym found = NoSymbol;
        XkbTranslateKeyCode(description_.get(), static_cast<KeyCode>(keycode), state, &used, &found);
        const auto symbol = static_cast<xkb_keysym_t>(found);
        // Caps Lock gives the capital, unless the key's own type has consumed that modifier.
        return (state & ~used & LockMask) != 0 ? xkb_keysym_to_upper(symbol) : symbol;
    }

    /// The layout of a group, which is made at its first use.
    [[nodiscard]] const KeyboardLayout& layout(unsigned group) {
        if (!layouts_.contains(group)) {
            layouts_.emplace(group, KeyboardLayout::of(keycaps_.at(group), keycaps_));
        }
        return layouts_.at(group);
    }

private:
    std::shared_ptr<XkbDescRec> description_;
    /// The key caps of each group.
    std::vector<std::vector<Keycap>> keycaps_;
    std::map<unsigned, KeyboardLayout> layouts_;
};

using Type = DeviceEvent::Type;

constexpr long kInputMask =
    KeyPressMask | KeyReleaseMask | ButtonPressMask | ButtonReleaseMask | PointerMotionMask | FocusChangeMask;
constexpr unsigned kKeymapMask = XkbNewKeyboardNotifyMask | XkbMapNotifyMask;
/// The mouse buttons, by X's numbers. 4 and 5 are the wheel.
constexpr auto kMouseButtons = std::to_array<std::pair<unsigned, Control>>({{1, Control("MOUSE_BUTTON_LEFT")},
                                                                            {2, Control("MOUSE_BUTTON_MIDDLE")},
                                                                            {3, Control("MOUSE_BUTTON_RIGHT")},
                                                                            {8, Control("MOUSE_BUTTON_X1")},
                                                                            {9, Control("MOUSE_BUTTON_X2")}});

/// Deselects SFML's input events, since X lets only one client select a window's mouse buttons. SFML's connection is
/// that of the current OpenGL context.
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

/// Reads a window's input on an X connection of its own, so that all events arrive in the order in which they happened.
class KeyboardAndMouse {
public:
    explicit KeyboardAndMouse(::Window window) {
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
        setGroup(state.group);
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
            event.type == keyboardEvent_ ? handleKeyboardChange(event) : handleEvent(event.core);
        }
        std::ranges::move(std::exchange(events_, {}), std::back_inserter(events));
    }

private:
    void handleKeyboardChange(const XkbEvent& event) {
        if (event.any.xkb_type == XkbStateNotify) {
            setGroup(static_cast<unsigned>(event.state.group));
        } else {
            keymap_.reset();
            setGroup(group_);
        }
    }

    /// Makes a group the active one, and reports its layout if that differs from the last one reported.
    void setGroup(unsigned group) {
        group_ = group % XkbNumKbdGroups;
        if (!keymap_) {
            keymap_.emplace(display_.get());
        }
        if (const KeyboardLayout& now = keymap_->layout(group_); layout_ != now) {
            layout_ = now;
            events_.push_back(now.event());
        }
    }

    void handleEvent(const XEvent& event) {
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
            composer_.cancel();
            events_.push_back({.type = Type::Blur});
            break;
        default:
            break;
        }
    }

    void press(const XKeyEvent& key) {
        setGroup(XkbGroupForCoreState(key.state));
        if (const std::optional<Control> place = ServerKeymap::placeOf(key.keycode)) {
            const DeviceEvent down{.control = layout_->keyAt(*place).value_or(*place), .value = 1, .place = place};
            if (held_.emplace(key.keycode, down).second) {
                events_.push_back(down);
            }
        }
        if ((key.state & ControlMask) == 0) {
            if (std::string text = composer_.press(keymap_->symbolOf(key.keycode, key.state)); !text.empty()) {
                events_.push_back({.type = Type::Text, .text = std::move(text)});
            }
        }
    }

    std::unique_ptr<Display, decltype(&XCloseDisplay)> display_{XOpenDisplay(nullptr), XCloseDisplay};
    /// The type that X gives to the events of its keyboard extension.
    int keyboardEvent_ = 0;
    std::optional<ServerKeymap> keymap_;
    unsigned group_ = 0;
    /// The layout that was last reported.
    std::optional<KeyboardLayout> layout_;
    /// The press of each key that is down, by its keycode. It is released as the same control, even if the layout has
    /// changed.
    std::map<unsigned, DeviceEvent> held_;
    std::vector<DeviceEvent> events_;
    TextComposer composer_;
};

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
    : handlers_([broken = XSetIOErrorHandler(onBrokenConnection), refused = XSetErrorHandler(onFailedRequest)] {
          if (wasLost) {
              // SFML's static objects use the display as they are destroyed, so keep this plugin loaded until the
              // process ends.
              platform::pinLibraryAt(&wasLost);
          } else {
              XSetIOErrorHandler(broken);
              XSetErrorHandler(refused);
          }
      }) {}

void DisplayGuard::run(const std::function<void()>& work) {
    const Registration guarded([outer = std::exchange(guardedMessage, &loss_)] { guardedMessage = outer; });
    try {
        work();
    } catch (...) {
        if (loss_.empty()) {
            throw;
        }
    }
}

EventReader openKeyboardAndMouse(sf::WindowHandle window) {
    return [devices = std::make_shared<KeyboardAndMouse>(window)](auto& events) { devices->read(events); };
}

} // namespace weft::window
