#include "controls.hpp"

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

std::string Controls::labelOn(bool isPad, std::size_t command) const {
    const std::optional<weft::Chord> chord = keys_.chordOf(slotOf(command, isPad));
    return chord ? input_.layout().label(*chord) : "None";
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
    if (!keys_.bindOrSwap(slotOf(waiting_, chord.control.isOnPad()), chord)) {
        input_.startCapture();
    }
}

} // namespace shepherd
