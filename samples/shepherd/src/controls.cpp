#include "controls.hpp"

#include <algorithm>

namespace shepherd {
namespace {

weft::BindingSlot slotOf(std::size_t command, bool isPad) {
    return {Controls::kCommands.at(command).event, isPad ? 1U : 0U, Controls::kCommands.at(command).part};
}

} // namespace

Controls::Controls(weft::Context& context, weft::Input& input)
    : input_(input), keys_(input.rebinding("urn:gamebryo-actionmap:Controls")),
      subscriptions_{
          context.bus().subscribe<weft::ControlCaptured>([this](const auto& press) { onCaptured(press.chord); }),
          context.bus().subscribe<weft::ActionMessage>(
              [this](const auto& action) { usesPad_ = action.device != weft::kKeyboardAndMouse; })} {}

weft::Chord Controls::chordOf(const weft::BindingSlot& slot) const {
    return keys_.map().at(slot.event).bindings.at(slot.binding).chord(slot.part);
}

std::string Controls::labelOn(bool isPad, std::size_t command) const {
    const weft::BindingSlot slot = slotOf(command, isPad);
    return slot.binding < keys_.map().at(slot.event).bindings.size() ? chordOf(slot).label() : "None";
}

std::string Controls::summary() const {
    const auto label = [this](std::size_t command) { return labelOn(usesPad_, command); };
    const std::string run = usesPad_ ? "Left stick" : label(0) + ' ' + label(2) + ' ' + label(1) + ' ' + label(3);
    return "Run: " + run + "      Bark: " + label(4) + "      Leap: " + label(5) +
           "      Pause: " + (usesPad_ ? "Start" : "Esc");
}

std::string Controls::labelOf(std::size_t command) const {
    return input_.isCapturing() && command == waiting_ ? "Press a key or a button"
                                                       : labelOn(false, command) + "  /  " + labelOn(true, command);
}

void Controls::rebind(std::size_t command) {
    waiting_ = command;
    input_.startCapture();
}

void Controls::onCaptured(const weft::Chord& chord) {
    if (chord.control == weft::Control("KEY_ESCAPE") || chord.control == weft::Control("GP_BUTTON_START")) {
        return;
    }
    const weft::BindingSlot slot = slotOf(waiting_, chord.control.isOnPad());
    const auto takes = [this](const weft::BindingSlot& place, const weft::Chord& control) {
        const std::vector<weft::Binding>& bindings = keys_.map().at(place.event).bindings;
        return place.binding < bindings.size() && bindings[place.binding].accepts(control);
    };
    if (!takes(slot, chord)) {
        input_.startCapture();
        return;
    }
    const weft::Chord old = chordOf(slot);
    const std::vector<weft::BindingSlot> rivals = keys_.conflicts(slot, chord);
    if (!std::ranges::all_of(rivals, [&](const weft::BindingSlot& rival) { return takes(rival, old); })) {
        input_.startCapture();
        return;
    }
    for (const weft::BindingSlot& rival : rivals) {
        keys_.bind(rival, old);
    }
    keys_.bind(slot, chord);
}

} // namespace shepherd
