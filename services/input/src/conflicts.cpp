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

/// The slots that one press would act on too under any of `layouts`, which are in the order of KeyboardLayout::kNames.
std::vector<detail::LayoutConflict> conflictsIn(std::span<const KeyboardLayout* const> layouts, const ActionMap& map,
                                                const Binding& binding, Control control) {
    std::vector<detail::LayoutConflict> found;
    for (const ActionEvent& event : map.events) {
        for (std::size_t index = 0; index < event.bindings.size(); ++index) {
            const Binding& other = event.bindings[index];
            for (std::size_t part = 0; part < other.controls.size(); ++part) {
                const auto overlaps = [&](const auto* layout) {
                    return layout->overlap(other.controls[part], control);
                };
                const auto first = static_cast<std::size_t>(std::ranges::find_if(layouts, overlaps) - layouts.begin());
                if (first < layouts.size() && triggerTogether(binding, other, control)) {
                    found.push_back({{event.name, index, part},
                                     other.controls[part],
                                     first == 0 ? "" : KeyboardLayout::kNames[first]});
                }
            }
        }
    }
    return found;
}

} // namespace

std::vector<BindingSlot> findConflicts(const ActionMap& map, const Binding& binding, std::size_t part,
                                       const KeyboardLayout& layout) {
    std::vector<BindingSlot> slots;
    std::ranges::transform(conflictsIn(std::array{&layout}, map, binding, binding.controls.at(part)),
                           std::back_inserter(slots), &detail::LayoutConflict::slot);
    return slots;
}

std::vector<detail::LayoutConflict> detail::findConflictsInAnyLayout(const ActionMap& map, const Binding& binding,
                                                                     std::size_t part) {
    std::array<const KeyboardLayout*, KeyboardLayout::kNames.size()> layouts{};
    std::ranges::transform(KeyboardLayout::kNames, layouts.begin(),
                           [](auto name) { return &KeyboardLayout::named(name); });
    return conflictsIn(layouts, map, binding, binding.controls.at(part));
}

} // namespace weft
