#pragma once

#include <weft/core/math.hpp>
#include <weft/input/control.hpp>

#include <string>

namespace weft {

/// Something that a keyboard, mouse, pad or window did. It is all that enters a run from the player.
struct DeviceEvent {
    /// What happened, and so which other fields count.
    enum class Type {
        /// `control` took `value`: 1 for a press, 0 for a release, or an axis's position.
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
    };

    Type type = Type::Change;
    Control control{"KEY_A"};
    float value = 0;
    /// For a pad's control, Plug and Unplug.
    int pad = 1;
    Vec2 position{0};
    std::string text;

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
