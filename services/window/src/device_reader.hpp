#pragma once

#include "keyboard_and_mouse.hpp"
#include "pads.hpp"

#include <weft/graphics/font.hpp>
#include <weft/input/input.hpp>
#include <weft/window/window.hpp>

namespace weft::window {

/// Feeds Input from the keyboard, the mouse and the pads.
class DeviceReader {
public:
    DeviceReader(Context& context, Input& input, Assets& assets);

    /// Follows a window that was just made, in place of any before it.
    void attach(sf::WindowHandle window);
    /// Gives Input all of the frame's events but those that a tool keeps.
    void read(const Letterbox& box, WindowTool* tool);

private:
    void deliver(std::vector<DeviceEvent> events);

    Input& input_;
    Pads pads_;
    /// That of `[Window] KeyFont`, if it is set.
    Asset<Font> keyFont_;
    /// The keyboard's.
    KeyboardLayout layout_;
    /// Whether Input may have another layout, as it may after a script.
    bool isLayoutDue_ = false;
    std::optional<KeyboardAndMouse> keyboardAndMouse_;
    std::vector<DeviceEvent> events_;
};

} // namespace weft::window
