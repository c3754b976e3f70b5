#pragma once

#include <weft/input/chord.hpp>

#include <bit>
#include <utility>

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

/// A control on one device, since it left rest.
struct Press {
    float value = 0;
    /// For a button, those held ever since it went down; for an axis, those held now.
    Modifiers modifiers;
    /// Whether it has done its work: it goes on acting where it does, but starts to nowhere else.
    bool isSpent = false;
    /// Whether raw handlers see it.
    bool isRaw = false;
    /// The last step in which it went down or activated an event. Steps count from 1 here.
    std::uint64_t actedIn = 0;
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

    /// The devices on which a control is not at rest.
    [[nodiscard]] BitSet devicesHolding(Control control) const { return holders_[control.index()]; }

    void setValue(Control control, int device, float value) {
        at(control, device).value = value;
        BitSet& holders = holders_[control.index()];
        holders = value != 0 ? holders | bitOf(device) : holders & ~bitOf(device);
    }

    /// Calls `visit(control, device)` for each control that is not at rest.
    template <class Visit>
    void forEach(const Visit& visit) const {
        for (std::size_t index = 0; index < holders_.size(); ++index) {
            forEachBit(holders_[index], [&](int device) { visit(Control::at(index), device); });
        }
    }

private:
    std::array<std::array<Press, kMaxPads + 1>, kControlNames.size()> presses_{};
    std::array<BitSet, kControlNames.size()> holders_{};
};

} // namespace weft::detail
