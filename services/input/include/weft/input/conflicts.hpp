#pragma once

#include <weft/input/action_map.hpp>
#include <weft/input/keyboard_layout.hpp>

namespace weft {

/// One control of one binding of an event: what a row of a rebinding menu stands for.
struct BindingSlot {
    std::string event;
    /// The binding's index in the event.
    std::size_t binding = 0;
    /// 0 for an Action; up, down, left and right for a d-pad; x and y for a stick.
    std::size_t part = 0;

    friend bool operator==(const BindingSlot&, const BindingSlot&) = default;
};

/// The slots of a map that the same press would act on as one part of `binding`. Bindings that differ in modifiers,
/// pad, side of an axis, `Hold` or `Taps` can be told apart, and so do not conflict. A place conflicts with the key
/// that the layout has there.
[[nodiscard]] std::vector<BindingSlot> findConflicts(const ActionMap& map, const Binding& binding, std::size_t part = 0,
                                                     const KeyboardLayout& layout = KeyboardLayout::us());

} // namespace weft
