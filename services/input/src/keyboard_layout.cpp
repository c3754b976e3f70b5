#include <weft/core/diagnostics.hpp>
#include <weft/core/names.hpp>
#include <weft/input/keyboard_layout.hpp>
#include <weft/text/name_lists.hpp>

#include <fmt/core.h>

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

/// The places that type, row by row.
constexpr std::string_view kTypingPlaces = "GRAVE 1 2 3 4 5 6 7 8 9 0 MINUS EQUALS "
                                           "Q W E R T Y U I O P LBRACKET RBRACKET "
                                           "A S D F G H J K L SEMICOLON APOSTROPHE BACKSLASH "
                                           "ISO Z X C V B N M COMMA PERIOD SLASH";

/// Each word of `rows` is what one place types and, where that names it, `|` and what it types with Shift.
KeyboardLayout layoutOfRows(std::string_view rows, bool hasAltGr) {
    const std::vector<std::string_view> places = split(kTypingPlaces, " ");
    std::vector<Keycap> caps;
    for (const std::string_view word : split(rows, " ")) {
        const std::vector<std::string_view> levels = split(word, "|");
        caps.push_back({Control::find(fmt::format("PLACE_{}", places.at(caps.size()))).value(),
                        std::string(levels.front()), std::string(levels.size() > 1 ? levels[1] : "")});
    }
    if (hasAltGr) {
        caps.push_back({Control("PLACE_RALT"), "AltGr"});
    }
    return KeyboardLayout::of(caps);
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

// A few common layouts, for runs and checks that have no keyboard to ask.
const KeyboardLayout& KeyboardLayout::named(std::string_view name) {
    static const std::array<KeyboardLayout, kNames.size()> kLayouts{
        us(),
        layoutOfRows("² &|1 é|2 \"|3 '|4 (|5 -|6 è|7 _|8 ç|9 à|0 ) = "
                     "A Z E R T Y U I O P ^ $ "
                     "Q S D F G H J K L M ù * "
                     "< W X C V B N , ; :|/ !",
                     true),
        layoutOfRows("^ 1 2 3 4 5 6 7 8 9 0 ß ´ "
                     "Q W E R T Z U I O P Ü + "
                     "A S D F G H J K L Ö Ä #|' "
                     "< Y X C V B N M , . -",
                     true),
        layoutOfRows("` 1 2 3 4 5 6 7 8 9 0 [ ] "
                     "' , . P Y F G C R L / = "
                     "A O E U I D H T N S - \\ "
                     "< ; Q J K X B M W V Z",
                     false),
        layoutOfRows("Ё 1 2 3 4 5 6 7 8 9 0 - = "
                     "Й Ц У К Е Н Г Ш Щ З Х Ъ "
                     "Ф Ы В А П Р О Л Д Ж Э \\ "
                     "/ Я Ч С М И Т Ь Б Ю .",
                     false)};
    if (const auto index = detail::indexOfName(kNames, name)) {
        return kLayouts[*index];
    }
    throw Error(fmt::format("there is no layout {}", name), suggest(name, {kNames.begin(), kNames.end()}));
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
    const auto labels = detail::collectNames(binding.controls, [this](Control each) { return label(each); });
    // The parts of one stick or of a pad's d-pad differ only in their last word.
    const std::string whole = labels.front().substr(0, labels.front().rfind(' '));
    const bool isOneThing = (binding.kind == Binding::Kind::Stick || whole == "D-pad") &&
                            std::ranges::all_of(labels, [&whole](auto& each) { return each.starts_with(whole + ' '); });
    return binding.modifiers.labelPrefix() + (isOneThing ? whole : join(labels, " "));
}

} // namespace weft
