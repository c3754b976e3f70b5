#pragma once

#include <weft/input/keyboard_layout.hpp>

#include <X11/XKBlib.h>

#include <map>
#include <memory>

namespace weft::window {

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

} // namespace weft::window
