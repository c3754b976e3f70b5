#pragma once

#include <weft/input/chord.hpp>

#include <bit>

namespace weft::detail {

/// One bit for each device, or for each player.
using BitSet = std::uint32_t;
inline constexpr BitSet kEveryDevice = (2U << unsigned{kMaxPads}) - 1;

constexpr BitSet bitOf(int number) {
    return 1U << static_cast<unsigned>(number);
}

/// Calls `visit(number)` for each bit, the lowest first.
template <class Visit>
void forEachBit(BitSet bits, const Visit& visit) {
    for (; bits != 0; bits &= bits - 1) {
        visit(std::countr_zero(bits));
    }
}

/// A control on one device, since it left rest. The press of a key is kept at its place. Its `KEY_` is held too, as an
/// alias, of which only `value` and `partner` count.
struct Press {
    float value = 0;
    /// For a button, the modifiers held ever since it went down; for an axis, those held now.
    Modifiers modifiers;
    /// Whether the press keeps its active bindings but activates no other, as after it has switched maps.
    bool isSuppressed = false;
    /// Whether raw handlers see it.
    bool isRaw = false;
    /// For a place, the key that it was when it went down. For an alias, the place that holds it.
    std::optional<Control> partner;
    /// The last step in which it went down or activated an event. Steps count from 1 here.
    std::uint64_t lastActedStep = 0;
};

/// Every control of every device.
class HeldControls {
public:
    [[nodiscard]] Press& at(Control control, int device) {
        return presses_[control.index()][static_cast<std::size_t>(device)];
    }
    [[nodiscard]] const Press& at(Control control, int device) const {
        return presses_[control.index()][static_cast<std::size_t>(device)];
    }

    /// Whether a control is a key that is held through a place.
    [[nodiscard]] bool isAlias(Control control) const {
        return control.isKey() && at(control, kKeyboardAndMouse).partner;
    }
    /// Whether a place holds its key. Of two that are down and are one key, such as both Enters, only one does.
    [[nodiscard]] bool holdsItsKey(Control place) const {
        const std::optional<Control> key = at(place, kKeyboardAndMouse).partner;
        return key && place.isPlace() && at(*key, kKeyboardAndMouse).partner == place;
    }
    /// Like `at`, but for an alias it gives the press of its place.
    [[nodiscard]] Press& pressOf(Control control, int device) {
        return at(isAlias(control) ? *at(control, device).partner : control, device);
    }
    [[nodiscard]] const Press& pressOf(Control control, int device) const {
        return at(isAlias(control) ? *at(control, device).partner : control, device);
    }

    /// The devices on which a control is not at rest.
    [[nodiscard]] BitSet devicesHolding(Control control) const { return holders_[control.index()]; }

    void setValue(Control control, int device, float value) {
        at(control, device).value = value;
        BitSet& holders = holders_[control.index()];
        holders = value != 0 ? holders | bitOf(device) : holders & ~bitOf(device);
        const BitSet bit = bitOf(static_cast<int>(control.index() % kWordBits));
        BitSet& word = isHeld_[control.index() / kWordBits];
        word = holders != 0 ? word | bit : word & ~bit;
    }

    /// Calls `visit(control, device)` for each control that is not at rest.
    template <class Visit>
    void forEach(const Visit& visit) const {
        for (std::size_t word = 0; word < isHeld_.size(); ++word) {
            forEachBit(isHeld_[word], [&](int bit) {
                const std::size_t index = word * kWordBits + static_cast<std::size_t>(bit);
                forEachBit(holders_[index], [&](int device) { visit(Control::at(index), device); });
            });
        }
    }
    /// Like `forEach`, once for each press: an alias is left out, and its place comes in its turn.
    template <class Visit>
    void forEachPress(const Visit& visit) const {
        forEach([&](Control control, int device) {
            if (!holdsItsKey(control)) {
                visit(isAlias(control) ? *at(control, device).partner : control, device);
            }
        });
    }

private:
    static constexpr std::size_t kWordBits = 32;

    std::array<std::array<Press, kMaxPads + 1>, kControlNames.size()> presses_{};
    std::array<BitSet, kControlNames.size()> holders_{};
    /// A bit for each control that has a holder.
    std::array<BitSet, kControlNames.size() / kWordBits + 1> isHeld_{};
};

} // namespace weft::detail
