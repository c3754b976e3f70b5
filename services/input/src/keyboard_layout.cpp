#include <weft/core/names.hpp>
#include <weft/input/keyboard_layout.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace weft {
namespace {

using ControlPairs = std::array<std::optional<Control>, kControlNames.size()>;

/// For a place the key that is its namesake, and for a key that place.
const ControlPairs& usPairs() {
    static const ControlPairs kPairs = [] {
        ControlPairs pairs;
        for (std::size_t key = 0; Control::at(key).isKey(); ++key) {
            const Control place = Control::find("PLACE_" + std::string(kControlNames[key].substr(4))).value();
            pairs[key] = place;
            pairs[place.index()] = Control::at(key);
        }
        pairs[Control("PLACE_NUMPADENTER").index()] = Control("KEY_RETURN");
        pairs[Control("PLACE_PRINT").index()] = Control("KEY_PRINTSCREEN");
        return pairs;
    }();
    return kPairs;
}

} // namespace

KeyboardLayout::KeyboardLayout(std::span<const LayoutKey> differences) : others_(usPairs()) {
    std::map<std::size_t, const LayoutKey*> byPlace;
    for (const LayoutKey& each : differences) {
        each.validate();
        byPlace[each.place.index()] = &each;
    }
    for (const auto& [place, each] : byPlace) {
        if (std::exchange(others_[place], each->key) != each->key || each->label != each->place.label()) {
            differences_.push_back(*each);
        }
    }
    for (std::size_t index = 0; Control::at(index).isKey(); ++index) {
        if (const Control key = Control::at(index); keyAt(*others_[index]) != key) {
            const auto* found = std::ranges::find(others_, key);
            others_[index] = found != others_.end()
                                 ? std::optional(Control::at(static_cast<std::size_t>(found - others_.begin())))
                                 : std::nullopt;
        }
    }
}

const KeyboardLayout& KeyboardLayout::us() {
    static const KeyboardLayout kUs;
    return kUs;
}

std::string KeyboardLayout::label(Control control) const {
    if (control.isKey()) {
        // A keyboard for another script has the Latin names printed on it too.
        const bool isLetterOrDigit = control.index() <= Control("KEY_9").index();
        const bool isLatin = label(placeOf(Control("KEY_A")).value_or(Control("PLACE_A"))) == "A";
        const std::optional<Control> place = placeOf(control);
        return place && isLatin && !isLetterOrDigit ? label(*place) : control.label();
    }
    const auto found = std::ranges::find(differences_, control, &LayoutKey::place);
    return found != differences_.end() ? found->label : control.label();
}

std::string KeyboardLayout::label(const Chord& chord) const {
    std::string name = label(chord.control);
    if (chord.side != 0) {
        const bool isAcross = name.ends_with('X');
        const auto arrows = isAcross ? std::array{"←", "→"} : std::array{"↓", "↑"};
        name.replace(name.size() - 1, 1, arrows[chord.side > 0 ? 1 : 0]);
    }
    return chord.modifiers.labelPrefix() + name;
}

std::string KeyboardLayout::label(const Binding& binding) const {
    if (binding.kind == Binding::Kind::Action) {
        return label(binding.chord());
    }
    std::vector<std::string> labels;
    std::ranges::transform(binding.controls, std::back_inserter(labels), [this](Control each) { return label(each); });
    // The parts of one stick or of a pad's d-pad differ only in their last word.
    const std::string whole = labels.front().substr(0, labels.front().rfind(' '));
    const bool isOneThing = (binding.kind == Binding::Kind::Stick || whole == "D-pad") &&
                            std::ranges::all_of(labels, [&whole](auto& each) { return each.starts_with(whole + ' '); });
    return binding.modifiers.labelPrefix() + (isOneThing ? whole : join(labels, " "));
}

} // namespace weft
