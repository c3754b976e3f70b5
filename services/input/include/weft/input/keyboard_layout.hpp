// Which key lies at each place of a keyboard, and what is printed on it. A layout enters a run as a device event, so
// it is recorded, and a replay needs no keyboard. A run starts with the US layout.
#pragma once

#include <weft/input/binding.hpp>
#include <weft/input/device_event.hpp>

#include <span>

namespace weft {

/// What a system's layout has at one place.
struct Keycap {
    Control place{"PLACE_A"};
    /// What it types alone, as it is printed, so a letter as its capital; empty if it types nothing.
    std::string plain;
    /// What it types with Shift.
    std::string shifted;
    /// What it is if it types nothing, such as KEY_ESCAPE.
    std::optional<Control> function;
};

/// The keys and the labels of a keyboard.
class KeyboardLayout {
public:
    /// The layouts that `named` knows. The first is the US one.
    static constexpr std::array<std::string_view, 5> kNames{"QWERTY", "AZERTY", "QWERTZ", "Dvorak", "Russian"};

    /// The US layout with these differences, of which a later one for a place wins. Throws if one is not valid.
    explicit KeyboardLayout(std::span<const LayoutKey> differences = {});
    /// The US layout.
    [[nodiscard]] static const KeyboardLayout& us();
    /// One of kNames, in any letter case. Throws, with a suggestion, if it is none.
    [[nodiscard]] static const KeyboardLayout& named(std::string_view name);
    /// Names the keys of a system's layout for what they type, and gives each name that is left over to a key that has
    /// none. With no Latin letters, they take their names from the first of `others` that has them, or the US ones.
    [[nodiscard]] static KeyboardLayout of(std::span<const Keycap> active,
                                           std::span<const std::vector<Keycap>> others = {});

    /// The key at a place; nothing if it has no `KEY_` name, or if `place` is no place.
    [[nodiscard]] std::optional<Control> keyAt(Control place) const {
        return place.isPlace() ? others_[place.index()] : std::nullopt;
    }
    /// Where a key lies, or its usual place if it has two; nothing if this layout lacks it, or if `key` is no key.
    [[nodiscard]] std::optional<Control> placeOf(Control key) const {
        return key.isKey() ? others_[key.index()] : std::nullopt;
    }
    /// Whether one press can act as both controls.
    [[nodiscard]] bool overlap(Control a, Control b) const { return a == b || keyAt(a) == b || keyAt(b) == a; }

    /// A name for players: for PLACE_W, `Z` on AZERTY and `Ц` in Russian. A letter's or digit's `KEY_` keeps its own.
    [[nodiscard]] std::string label(Control control) const;
    /// `Ctrl+S`.
    [[nodiscard]] std::string label(const Chord& chord) const;
    /// `Z S Q D`, `Left Stick`.
    [[nodiscard]] std::string label(const Binding& binding) const;

    /// Where it differs from the US layout, in the order of the places.
    [[nodiscard]] const std::vector<LayoutKey>& differences() const { return differences_; }
    /// The event that makes it a run's layout.
    [[nodiscard]] DeviceEvent event() const { return {.type = DeviceEvent::Type::Layout, .layout = differences_}; }

    friend bool operator==(const KeyboardLayout& a, const KeyboardLayout& b) {
        return a.differences_ == b.differences_;
    }

private:
    std::vector<LayoutKey> differences_;
    /// For a place its key, and for a key its place.
    std::array<std::optional<Control>, kControlNames.size()> others_;
};

} // namespace weft
