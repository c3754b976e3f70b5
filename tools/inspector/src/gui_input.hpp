#pragma once

#include <weft/input/device_event.hpp>

#include <bitset>

namespace weft::inspector {

/// Feeds device events to the current context of Dear ImGui, whose interface for input changed in version 1.89.
class GuiInput {
public:
    GuiInput();

    void feed(const DeviceEvent& event);

private:
    /// Tells Dear ImGui which keys and buttons are down.
    void sendHeld() const;

    std::bitset<kControlNames.size()> held_;
};

} // namespace weft::inspector
