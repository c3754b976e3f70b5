#pragma once

#include <weft/input/control.hpp>

#include <string>
#include <vector>

namespace weft {

/// A set of modifier keys: those that a binding asks for, or those that are held.
class Modifiers {
public:
    /// The names in files. A name's index is its bit.
    static constexpr std::array<std::string_view, 12> kNames{"CTRL", "SHIFT",  "ALT",   "SUPER",  "LCTRL", "LSHIFT",
                                                             "LALT", "LSUPER", "RCTRL", "RSHIFT", "RALT",  "RSUPER"};

    constexpr Modifiers() = default;
    /// From bits of kNames. A left or right key counts as the plain modifier too.
    constexpr explicit Modifiers(unsigned bits) : bits_((bits | (bits >> 4U & 15U) | (bits >> 8U & 15U)) & 0xFFFU) {}

    /// What holding a control adds; nothing for most.
    [[nodiscard]] static Modifiers of(Control key);
    /// The modifier with this name or a common other spelling of it, in any letter case.
    [[nodiscard]] static std::optional<Modifiers> find(std::string_view name);

    /// The bits of kNames.
    [[nodiscard]] constexpr unsigned bits() const { return bits_; }
    /// Whether it holds all of `other`.
    [[nodiscard]] constexpr bool contains(Modifiers other) const { return (bits_ & other.bits_) == other.bits_; }
    /// The same, with either side's key serving.
    [[nodiscard]] constexpr Modifiers eitherSide() const { return Modifiers(bits_ & 15U); }
    /// The fewest names that give this set.
    [[nodiscard]] std::vector<std::string> names() const;
    /// `CTRL+SHIFT+`, to stand before a control's name.
    [[nodiscard]] std::string prefix() const;
    /// `Ctrl+Shift+`, to stand before a control's label.
    [[nodiscard]] std::string labelPrefix() const;

    friend constexpr Modifiers operator|(Modifiers a, Modifiers b) { return Modifiers(a.bits_ | b.bits_); }
    friend constexpr Modifiers operator&(Modifiers a, Modifiers b) { return Modifiers(a.bits_ & b.bits_); }
    friend constexpr bool operator==(Modifiers, Modifiers) = default;

private:
    unsigned bits_ = 0;
};

/// One thing that a player can press: a control, with any modifiers, or one side of an axis.
struct Chord {
    Control control{"KEY_A"};
    Modifiers modifiers;
    /// 1 or -1 for one side of a two-sided control; 0 for all of it.
    int side = 0;

    /// Reads `KEY_S`, `CTRL+KEY_S` or `GP_AXIS_LEFT_X-`. Throws, with a suggestion, if it is none.
    [[nodiscard]] static Chord parse(std::string_view text);
    /// The text that `parse` reads back.
    [[nodiscard]] std::string text() const;
    /// Its name for players, on a US keyboard: `Ctrl+S`. KeyboardLayout has the player's.
    [[nodiscard]] std::string label() const;

    friend bool operator==(const Chord&, const Chord&) = default;
};

} // namespace weft
