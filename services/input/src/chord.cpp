#include <weft/core/diagnostics.hpp>
#include <weft/core/names.hpp>
#include <weft/input/chord.hpp>
#include <weft/input/keyboard_layout.hpp>
#include <weft/text/name_lists.hpp>

#include <fmt/core.h>

namespace weft {
namespace {

/// The modifier keys, in the order of Modifiers::kNames, from LCTRL on.
constexpr std::array kModifierKeys{Control("KEY_LCONTROL"), Control("KEY_LSHIFT"),   Control("KEY_LALT"),
                                   Control("KEY_LSUPER"),   Control("KEY_RCONTROL"), Control("KEY_RSHIFT"),
                                   Control("KEY_RALT"),     Control("KEY_RSUPER")};
constexpr std::array<std::string_view, 4> kPlainModifierLabels{"Ctrl", "Shift", "Alt", "Super"};

constexpr auto kModifierBitsByControl = [] {
    std::array<std::uint16_t, kControlNames.size()> bits{};
    for (std::size_t index = 0; index < kModifierKeys.size(); ++index) {
        bits.at(kModifierKeys.at(index).index()) = static_cast<std::uint16_t>(16U << index);
    }
    return bits;
}();

/// The indices in Modifiers::kNames of the fewest names that give a set.
std::vector<std::size_t> modifierIndices(unsigned bits) {
    std::vector<std::size_t> indices;
    for (std::size_t plain = 0; plain < 4; ++plain) {
        const bool hasSide = (bits >> plain & 0x110U) != 0;
        for (std::size_t index = hasSide ? plain + 4 : plain; index < Modifiers::kNames.size(); index += 4) {
            if ((bits >> index & 1U) != 0) {
                indices.push_back(index);
            }
        }
    }
    return indices;
}

} // namespace

Modifiers Modifiers::of(Control key) {
    return Modifiers(kModifierBitsByControl[key.index()]);
}

std::optional<Modifiers> Modifiers::find(std::string_view name) {
    if (const auto index = detail::indexOfName(kNames, sameName(name, "CONTROL") ? "CTRL" : name)) {
        return Modifiers(1U << *index);
    }
    std::optional<Control> key = Control::find(name);
    key = key ? key : Control::find("KEY_" + std::string(name));
    return key && of(*key) != Modifiers() ? std::optional(of(*key)) : std::nullopt;
}

std::vector<std::string> Modifiers::names() const {
    return detail::collectNames(modifierIndices(bits_), [](std::size_t index) { return kNames[index]; });
}

std::string Modifiers::prefix() const {
    return bits_ == 0 ? "" : join(names(), "+") + '+';
}

std::string Modifiers::labelPrefix() const {
    std::string text;
    for (const std::size_t index : modifierIndices(bits_)) {
        text.append(index < 4 ? std::string(kPlainModifierLabels[index]) : kModifierKeys[index - 4].label()) += '+';
    }
    return text;
}

Chord Chord::parse(std::string_view text) {
    Chord chord;
    text = trim(text);
    std::string_view rest = text;
    if (rest.ends_with('+') || rest.ends_with('-')) {
        chord.side = rest.ends_with('+') ? 1 : -1;
        rest.remove_suffix(1);
    }
    std::vector<std::string_view> words = split(rest, "+");
    if (words.empty()) {
        throw Error(fmt::format("\"{}\" names no control", text), Control::suggestFor(text));
    }
    const std::optional<Control> control = Control::find(words.back());
    if (!control) {
        throw Error(fmt::format("there is no control {}", words.back()), Control::suggestFor(words.back()));
    }
    if (chord.side != 0 && !control->isTwoSided()) {
        throw Error(fmt::format("{} has no {} side", control->name(), text.back()),
                    "only a stick's axis and the mouse's motion have two");
    }
    chord.control = *control;
    words.pop_back();
    for (const std::string_view word : words) {
        const std::optional<Modifiers> modifier = Modifiers::find(word);
        if (!modifier) {
            throw Error(fmt::format("there is no modifier {}", word),
                        suggest(word, {Modifiers::kNames.begin(), Modifiers::kNames.end()}));
        }
        chord.modifiers = chord.modifiers | *modifier;
    }
    return chord;
}

std::string Chord::text() const {
    const char* sign = side > 0 ? "+" : "-";
    return fmt::format("{}{}{}", modifiers.prefix(), control.name(), side == 0 ? "" : sign);
}

std::string Chord::label() const {
    return KeyboardLayout::us().label(*this);
}

} // namespace weft
