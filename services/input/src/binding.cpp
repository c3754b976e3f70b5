#include <weft/core/diagnostics.hpp>
#include <weft/core/names.hpp>
#include <weft/input/binding.hpp>
#include <weft/input/keyboard_layout.hpp>
#include <weft/text/name_lists.hpp>

#include <fmt/core.h>

namespace weft {
namespace {

void requireAccepted(const Binding& binding, const Chord& chord) {
    if (!binding.accepts(chord)) {
        const bool isDpad = binding.kind == Binding::Kind::Dpad;
        throw Error(fmt::format("{} cannot be {}", chord.text(), isDpad ? "a d-pad's direction" : "a stick's axis"),
                    isDpad ? "use one key, button or trigger" : "use a whole axis, such as GP_AXIS_LEFT_X");
    }
}

} // namespace

Binding Binding::of(const Chord& chord) {
    return {.controls = {chord.control},
            .modifiers = chord.modifiers,
            .minRange = chord.side > 0 ? kPressPoint : -1,
            .maxRange = chord.side < 0 ? -kPressPoint : 1};
}

Binding Binding::parse(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ",");
    if (parts.size() <= 1) {
        return of(Chord::parse(text));
    }
    if (parts.size() != 2 && parts.size() != 4) {
        throw Error(fmt::format("\"{}\" has {} controls", text, parts.size()),
                    "give one, a stick's x,y or a d-pad's up,down,left,right");
    }
    Binding binding{.kind = parts.size() == 2 ? Kind::Stick : Kind::Dpad};
    for (const std::string_view part : parts) {
        Chord chord = Chord::parse(part);
        if (binding.controls.empty()) {
            std::swap(binding.modifiers, chord.modifiers);
        }
        requireAccepted(binding, chord);
        binding.controls.push_back(chord.control);
    }
    return binding;
}

Chord Binding::chord(std::size_t part) const {
    Chord pressed{controls.at(part)};
    if (kind == Kind::Action) {
        pressed.modifiers = modifiers;
        pressed.side = pressed.control.isTwoSided() ? (minRange >= 0 ? 1 : 0) - (maxRange <= 0 ? 1 : 0) : 0;
    }
    return pressed;
}

bool Binding::accepts(const Chord& chord) const {
    const bool isBare = chord.modifiers == Modifiers() && chord.side == 0;
    return kind == Kind::Action || (isBare && chord.control.isTwoSided() == (kind == Kind::Stick));
}

Binding Binding::with(std::size_t part, const Chord& chord) const {
    if (chord == this->chord(part)) {
        return *this;
    }
    requireAccepted(*this, chord);
    Binding changed = *this;
    if (kind == Kind::Action) {
        // A range, a dead zone and a scale suit the control that they were written for; the timing suits the event.
        changed = of(chord);
        changed.flags = flags;
        changed.pad = pad;
        changed.hold = hold;
        changed.taps = taps;
        changed.tapTime = tapTime;
    }
    changed.controls[part] = chord.control;
    return changed;
}

std::string Binding::text() const {
    if (kind == Kind::Action) {
        return chord().text();
    }
    return modifiers.prefix() + join(detail::collectNames(controls, &Control::name), ",");
}

std::string Binding::label() const {
    return KeyboardLayout::us().label(*this);
}

} // namespace weft
