#pragma once

#include <weft/input/chord.hpp>

#include <string>
#include <vector>

namespace weft {

/// One `<Action>`: controls that can make an event active.
struct Binding {
    /// The `ActionClsID`.
    enum class Kind { Action, Dpad, Stick };

    /// How far one side of an axis must go before it counts as a press.
    static constexpr float kPressPoint = 0.5F;

    Kind kind = Kind::Action;
    /// The binding's parts: one control; up, down, left and right; or x and y.
    std::vector<Control> controls;
    /// The ActionPhase bits that post a message.
    unsigned flags = 1;
    /// The modifier keys that must be held too.
    Modifiers modifiers;
    /// A pad's number, or 0 for any.
    int pad = 0;
    /// An Action is active while its control is not at rest and lies in this range.
    float minRange = -1;
    float maxRange = 1;
    /// Up to this far from rest a control gives 0. From there its value rises evenly, to 1 at full tilt.
    float deadZone = 0;
    /// Whether each axis of a stick has a dead zone of its own, and not one circle for both.
    bool isDeadZoneAxial = false;
    /// Multiplies the value, after the dead zone.
    float scale = 1;
    bool invertsX = false;
    bool invertsY = false;
    /// How many seconds the controls must be held before the binding is active.
    float hold = 0;
    /// Which press of a quick series makes the binding active; 2 is a double tap.
    int taps = 1;
    /// The most seconds from one press of a series to the next.
    float tapTime = 0.3F;

    /// The Action on a chord.
    [[nodiscard]] static Binding of(const Chord& chord);
    /// Reads a chord, or the two controls of a stick or the four of a d-pad with commas between them. Throws if not.
    [[nodiscard]] static Binding parse(std::string_view text);

    /// What is pressed for one part. The modifiers of a d-pad or stick belong to none of its parts.
    [[nodiscard]] Chord chord(std::size_t part = 0) const;
    /// Whether a chord can serve as a part.
    [[nodiscard]] bool accepts(const Chord& chord) const;
    /// The same binding, with another chord for one part. Throws unless it accepts it.
    [[nodiscard]] Binding with(std::size_t part, const Chord& chord) const;

    /// Its modifiers and controls, as `parse` reads them.
    [[nodiscard]] std::string text() const;
    /// Its name for players, on a US keyboard: `Ctrl+S`, `W S A D`, `Left Stick`. KeyboardLayout has the player's.
    [[nodiscard]] std::string label() const;

    friend bool operator==(const Binding&, const Binding&) = default;
};

} // namespace weft
