#pragma once

#include <weft/core/math.hpp>
#include <weft/input/control.hpp>

#include <string>
#include <vector>

namespace weft {

/// What a keyboard layout has at one place.
struct LayoutKey {
    /// The most bytes in a label.
    static constexpr std::size_t kMaxLabel = 64;

    Control place{"PLACE_A"};
    /// Nothing if it has no `KEY_` name.
    std::optional<Control> key;
    /// What is printed on it, in UTF-8.
    std::string label;

    /// Throws unless a keyboard could have this.
    void validate() const;

    friend bool operator==(const LayoutKey&, const LayoutKey&) = default;
};

/// Something that a keyboard, mouse, pad or window did. It is all that enters a run from the player.
struct DeviceEvent {
    /// What happened, and so which other fields count.
    enum class Type {
        /// `control` took `value`: 1 for a press, 0 for a release, or an axis's position. A key is given
        /// by its meaning or by its place, and the layout supplies the other.
        Change,
        /// The pointer moved to `position`, in view units from the lower left corner.
        Move,
        /// The wheel turned by `value` notches; up is positive.
        Wheel,
        /// The player typed `text`.
        Text,
        Blur,
        Focus,
        Plug,
        Unplug,
        /// From now on the keyboard is the US one, but for `layout`.
        Layout,
    };

    Type type = Type::Change;
    Control control{"KEY_A"};
    float value = 0;
    /// For a pad's control, Plug and Unplug.
    int pad = 1;
    Vec2 position{0};
    std::string text;
    std::vector<LayoutKey> layout;
    /// Where a key lies, if `control` is its meaning. A window gives both, and Input goes by the place.
    std::optional<Control> place;

    /// A press.
    [[nodiscard]] static DeviceEvent down(Control control, int pad = 1) { return {Type::Change, control, 1, pad}; }
    /// A release.
    [[nodiscard]] static DeviceEvent up(Control control, int pad = 1) { return {Type::Change, control, 0, pad}; }
    /// A move of a stick's axis or a trigger.
    [[nodiscard]] static DeviceEvent axis(Control control, float value, int pad = 1) {
        return {Type::Change, control, value, pad};
    }

    /// Throws unless a device could have sent this.
    void validate() const;
};

} // namespace weft
