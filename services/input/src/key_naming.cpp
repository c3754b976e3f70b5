// Gives the keys of a system's layout their `KEY_` names.
#include <weft/input/keyboard_layout.hpp>

#include <algorithm>

namespace weft {
namespace {

/// The names of keys that type, as ranges of kControlNames.
struct NameRange {
    Control first;
    Control last;

    [[nodiscard]] bool contains(Control key) const {
        return key.index() >= first.index() && key.index() <= last.index();
    }
    /// The key in the range that has this label.
    [[nodiscard]] std::optional<Control> find(std::string_view printed) const {
        for (std::size_t index = first.index(); printed.size() == 1 && index <= last.index(); ++index) {
            if (Control::at(index).label() == printed) {
                return Control::at(index);
            }
        }
        return std::nullopt;
    }
};

constexpr NameRange kLetterKeys{Control("KEY_A"), Control("KEY_Z")};
constexpr NameRange kDigitKeys{Control("KEY_0"), Control("KEY_9")};
constexpr NameRange kPunctuationKeys{Control("KEY_MINUS"), Control("KEY_SLASH")};

bool isTypingKey(Control key) {
    return kLetterKeys.contains(key) || kDigitKeys.contains(key) || kPunctuationKeys.contains(key);
}

/// Whether a place is among the letters, or is one of the three that other keyboards add there.
bool isTypingPlace(Control place) {
    const std::optional<Control> key = KeyboardLayout::us().keyAt(place);
    return key ? isTypingKey(*key)
               : place == Control("PLACE_ISO") || place == Control("PLACE_RO") || place == Control("PLACE_YEN");
}

bool isLatin(std::span<const Keycap> caps) {
    return std::ranges::count_if(caps, [](const Keycap& cap) { return kLetterKeys.find(cap.plain).has_value(); }) > 13;
}

/// The key at each place.
class KeyNames {
public:
    explicit KeyNames(std::span<const Keycap> caps) {
        for (const Keycap& cap : caps) {
            keys_[cap.place.index()] = cap.function;
        }
        // In another script the few Latin signs lie where letters are looked for: Hebrew has its apostrophe on W.
        if (isLatin(caps)) {
            nameByTypedSign(caps, kLetterKeys, false);
            // A digit comes before a sign even if it needs Shift, as it does on AZERTY.
            nameByTypedSign(caps, kDigitKeys, true);
            nameByTypedSign(caps, kPunctuationKeys, true);
        }
        nameByUsPlace();
        for (std::size_t index = 0; Control::at(index).isKey(); ++index) {
            if (const Control key = Control::at(index); isTypingKey(key) && !isUsed(key)) {
                assignFreePlace(key, caps);
            }
        }
    }

    [[nodiscard]] std::optional<Control> at(Control place) const { return keys_[place.index()]; }

private:
    [[nodiscard]] bool isUsed(Control key) const { return std::ranges::count(keys_, key) > 0; }

    void nameByTypedSign(std::span<const Keycap> caps, NameRange names, bool takesShifted) {
        for (const Keycap& cap : caps) {
            keys_[cap.place.index()] = at(cap.place) ? at(cap.place) : names.find(cap.plain);
        }
        for (const Keycap& cap : caps) {
            if (const auto key = names.find(cap.shifted); takesShifted && key && !at(cap.place) && !isUsed(*key)) {
                keys_[cap.place.index()] = key;
            }
        }
    }

    void nameByUsPlace() {
        const KeyNames before = *this;
        for (std::size_t index = 0; index < keys_.size(); ++index) {
            const std::optional<Control> key = KeyboardLayout::us().keyAt(Control::at(index));
            if (key && !keys_[index] && !before.isUsed(*key)) {
                keys_[index] = key;
            }
        }
    }

    /// A name whose usual place is taken goes to the usual place of the name that took it, or else to any free one.
    void assignFreePlace(Control key, std::span<const Keycap> caps) {
        const auto isFree = [this](Control place) { return !at(place) && isTypingPlace(place); };
        Control place = KeyboardLayout::us().placeOf(key).value();
        for (std::size_t moves = 0; at(place) && moves < keys_.size(); ++moves) {
            place = KeyboardLayout::us().placeOf(*at(place)).value();
        }
        if (isFree(place)) {
            keys_[place.index()] = key;
        } else if (const auto spare = std::ranges::find_if(
                       caps, [&](const Keycap& cap) { return !cap.plain.empty() && isFree(cap.place); });
                   spare != caps.end()) {
            keys_[spare->place.index()] = key;
        }
    }

    std::array<std::optional<Control>, kControlNames.size()> keys_;
};

std::string labelOfKeycap(const Keycap& cap, std::optional<Control> key) {
    const std::optional<Control> usual = KeyboardLayout::us().keyAt(cap.place);
    if (key && kDigitKeys.find(cap.shifted) == key) {
        return cap.shifted;
    }
    if (!cap.plain.empty() && (usual || isTypingPlace(cap.place))) {
        return cap.plain;
    }
    return key && key != usual ? key->label() : cap.place.label();
}

} // namespace

KeyboardLayout KeyboardLayout::of(std::span<const Keycap> active, std::span<const std::vector<Keycap>> others) {
    const auto latin = isLatin(active) ? others.end() : std::ranges::find_if(others, isLatin);
    const KeyNames names(latin != others.end() ? std::span(*latin) : active);
    std::vector<LayoutKey> keys;
    for (std::size_t index = Control("PLACE_ESCAPE").index(); index < kControlNames.size(); ++index) {
        const Control place = Control::at(index);
        const auto cap = std::ranges::find(active, place, &Keycap::place);
        keys.push_back(
            {place, names.at(place), labelOfKeycap(cap != active.end() ? *cap : Keycap{place}, names.at(place))});
    }
    return KeyboardLayout(keys);
}

} // namespace weft
