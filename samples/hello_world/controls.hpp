#pragma once

#include <weft/input/control.hpp>

namespace hello {

/// The game's events, which the player can rebind.
inline constexpr const char* kActionMap = "urn:gamebryo-actionmap:HelloWorldActionMap";

/// A key that arrives as a raw message, and the property of Jack's that it sets.
struct Arrow {
    weft::Control key;
    const char* property;
};

inline constexpr std::array kArrows{
    Arrow{weft::Control("KEY_UP"), "IsMoving"}, Arrow{weft::Control("KEY_DOWN"), "IsBackingUp"},
    Arrow{weft::Control("KEY_LEFT"), "IsTurningLeft"}, Arrow{weft::Control("KEY_RIGHT"), "IsTurningRight"}};

} // namespace hello
