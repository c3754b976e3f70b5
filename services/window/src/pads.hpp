#pragma once

#include <weft/core/diagnostics.hpp>
#include <weft/input/device_event.hpp>

#include <vector>

namespace weft::window {

/// Every pad that SDL's game-controller layer knows, as device events. A pad keeps its number for the whole run, even
/// while it is unplugged. SDL has one queue for the process, so only one of these may be read at a time.
class Pads {
public:
    /// `noise` is the dead zone, as a share of full tilt: an axis gives 0 up to it, and its raw value from twice that.
    /// If SDL cannot start, that is a warning, and there are no pads.
    Pads(float noise, Diagnostics& diagnostics);
    Pads(const Pads&) = delete;
    Pads& operator=(const Pads&) = delete;
    ~Pads();

    /// Appends the events since the last call.
    void read(std::vector<DeviceEvent>& events);
    /// While the window lacks the focus, only plugging is reported. When it returns, what is held is added to `events`.
    void setFocus(bool hasFocus, std::vector<DeviceEvent>& events);

private:
    /// Hides SDL.
    struct Slot;

    void plug(int deviceIndex, std::vector<DeviceEvent>& events);
    void change(int instance, const DeviceEvent& event, std::vector<DeviceEvent>& events) const;
    /// The number of the pad with this SDL instance id; 0 if it is not open.
    [[nodiscard]] int numberOf(int instance) const;

    float noise_;
    Diagnostics& diagnostics_;
    bool isStarted_ = false;
    bool hasFocus_ = true;
    /// One slot for each pad number, starting with pad 1.
    std::vector<Slot> slots_;
};

} // namespace weft::window
