#include <weft/input/conflicts.hpp>

#include <algorithm>

namespace weft {
namespace {

/// The values of its control to which a part answers.
std::pair<float, float> answeredRange(const Binding& binding) {
    if (binding.kind == Binding::Kind::Action) {
        return {binding.minRange, binding.maxRange};
    }
    return {binding.kind == Binding::Kind::Dpad ? 0 : -1, 1};
}

bool answerTogether(const Binding& a, const Binding& b, Control control) {
    const bool sharesDevice = !control.isOnPad() || a.pad == 0 || b.pad == 0 || a.pad == b.pad;
    const float low = std::max(answeredRange(a).first, answeredRange(b).first);
    const float high = std::min(answeredRange(a).second, answeredRange(b).second);
    const bool sharesValue =
        control.isButton() ? low <= 1 && high >= 1 : low < high && (high > 0 || control.isTwoSided());
    return sharesDevice && sharesValue && a.modifiers == b.modifiers && a.hold == b.hold && a.taps == b.taps;
}

} // namespace

std::vector<BindingSlot> findConflicts(const ActionMap& map, const Binding& binding, std::size_t part) {
    const Control control = binding.controls.at(part);
    std::vector<BindingSlot> slots;
    for (const ActionEvent& event : map.events) {
        for (std::size_t place = 0; place < event.bindings.size(); ++place) {
            const Binding& other = event.bindings[place];
            for (std::size_t otherPart = 0; otherPart < other.controls.size(); ++otherPart) {
                if (other.controls[otherPart] == control && answerTogether(binding, other, control)) {
                    slots.push_back({event.name, place, otherPart});
                }
            }
        }
    }
    return slots;
}

} // namespace weft
