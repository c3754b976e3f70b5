#pragma once

#include "keyboard_and_mouse.hpp"
#include "pads.hpp"

#include <weft/input/input.hpp>
#include <weft/window/window.hpp>

namespace weft::window {

/// Feeds Input from the keyboard, the mouse and the pads.
class DeviceReader {
public:
    DeviceReader(Context& context, Input& input);

    /// Follows an X window that was just made, in place of any before it.
    void attach(unsigned long window);
    /// Gives Input all of the frame's events but those that a tool keeps.
    void read(const Letterbox& box, WindowTool* tool);

private:
    Input& input_;
    Pads pads_;
    std::optional<KeyboardAndMouse> keyboardAndMouse_;
    std::vector<DeviceEvent> events_;
};

} // namespace weft::window
