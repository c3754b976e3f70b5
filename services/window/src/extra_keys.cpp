#include "extra_keys.hpp"

#include <X11/XKBlib.h>
#include <X11/keysym.h>

namespace weft::window {
namespace {

/// By what a key gives with no modifier. The keypad's point is its Delete.
constexpr auto kExtraKeys = std::to_array<std::pair<KeySym, Control>>({
    {XK_KP_Delete, Control("KEY_DECIMAL")},
    {XK_Caps_Lock, Control("KEY_CAPSLOCK")},
    {XK_Num_Lock, Control("KEY_NUMLOCK")},
    {XK_Scroll_Lock, Control("KEY_SCROLLLOCK")},
    {XK_Print, Control("KEY_PRINTSCREEN")},
});

} // namespace

struct ExtraKeys::Connection {
    std::unique_ptr<Display, decltype(&XCloseDisplay)> display{XOpenDisplay(nullptr), XCloseDisplay};
};

ExtraKeys::ExtraKeys(unsigned long window) : connection_(std::make_unique<Connection>()) {
    if (Display* display = connection_->display.get()) {
        // Otherwise each repeat of a held key comes with a release.
        XkbSetDetectableAutoRepeat(display, True, nullptr);
        XSelectInput(display, window, KeyPressMask | KeyReleaseMask | FocusChangeMask);
        XSync(display, False);
    }
}

ExtraKeys::~ExtraKeys() = default;

void ExtraKeys::read(std::vector<DeviceEvent>& events) {
    Display* display = connection_->display.get();
    while (display != nullptr && XPending(display) > 0) {
        XEvent event{};
        XNextEvent(display, &event);
        const bool isKey = event.type == KeyPress || event.type == KeyRelease;
        for (const auto& [symbol, key] : kExtraKeys) {
            // The two connections have no common order, so a press may arrive after the other's loss of focus.
            if (event.type == FocusOut || (isKey && XLookupKeysym(&event.xkey, 0) == symbol)) {
                events.push_back(event.type == KeyPress ? DeviceEvent::down(key) : DeviceEvent::up(key));
            }
        }
    }
}

} // namespace weft::window
