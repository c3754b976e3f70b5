#include "layout_conflicts.hpp"

#include <algorithm>

namespace weft {
namespace {

/// The range of a control's values in which a binding is active.
std::pair<float, float> activeRange(const Binding& binding) {
    if (binding.kind == Binding::Kind::Action) {
        return {binding.minRange, binding.maxRange};
    }
    return {binding.kind == Binding::Kind::Dpad ? 0 : -1, 1};
}

bool triggerTogether(const Binding& a, const Binding& b, Control control) {
    const bool sharesDevice = !control.isOnPad() || a.pad == 0 || b.pad == 0 || a.pad == b.pad;
    const float low = std::max(activeRange(a).first, activeRange(b).first);
    const float high = std::min(activeRange(a).second, activeRange(b).second);
    const bool sharesValue =
        control.isButton() ? low <= 1 && high >= 1 : low < high && (high > 0 || control.isTwoSided());
    return sharesDevice && sharesValue && a.modifiers == b.modifiers && a.hold == b.hold && a.taps == b.taps;
}

/// Calls `visit(slot, its control)` for each slot whose control `overlaps`, and that cannot be told from `binding`.
template <class Overlaps, class Visit>
void forEachConflict(const ActionMap& map, const Binding& binding, Control control, const Overlaps& overlaps,
                     const Visit& visit) {
    for (const ActionEvent& event : map.events) {
        for (std::size_t index = 0; index < event.bindings.size(); ++index) {
            const Binding& other = event.bindings[index];
            for (std::size_t part = 0; part < other.controls.size(); ++part) {
                if (overlaps(other.controls[part]) && triggerTogether(binding, other, control)) {
                    visit(BindingSlot{event.name, index, part}, other.controls[part]);
                }
            }
        }
    }
}

} // namespace

std::vector<BindingSlot> findConflicts(const ActionMap& map, const Binding& binding, std::size_t part,
                                       const KeyboardLayout& layout) {
    std::vector<BindingSlot> slots;
    const auto overlaps = [&](Control other) { return layout.overlap(other, binding.controls[part]); };
    forEachConflict(map, binding, binding.controls.at(part), overlaps,
                    [&slots](BindingSlot slot, Control /*other*/) { slots.push_back(std::move(slot)); });
    return slots;
}

std::vector<detail::LayoutConflict> detail::findConflictsInAnyLayout(const ActionMap& map, const Binding& binding,
                                                                     std::size_t part) {
    const Control control = binding.controls.at(part);
    std::array<const KeyboardLayout*, KeyboardLayout::kNames.size()> layouts{};
    std::ranges::transform(KeyboardLayout::kNames, layouts.begin(),
                           [](auto name) { return &KeyboardLayout::named(name); });
    const auto firstWith = [&](Control other) {
        const auto overlaps = [&](const KeyboardLayout* layout) { return layout->overlap(other, control); };
        return static_cast<std::size_t>(std::ranges::find_if(layouts, overlaps) - layouts.begin());
    };
    std::vector<LayoutConflict> found;
    forEachConflict(
        map, binding, control, [&](Control other) { return firstWith(other) < layouts.size(); },
        [&](BindingSlot slot, Control other) {
            found.push_back(
                {std::move(slot), other, firstWith(other) == 0 ? "" : KeyboardLayout::kNames[firstWith(other)]});
        });
    return found;
}

} // namespace weft
