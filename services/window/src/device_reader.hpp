#pragma once

#include "extra_keys.hpp"
#include "pads.hpp"

#include <weft/input/input.hpp>
#include <weft/window/window.hpp>

#include <SFML/Window/Window.hpp>

namespace weft::window {

/// Feeds Input from the keyboard, the mouse and the pads.
class DeviceReader {
public:
    DeviceReader(Context& context, Input& input);

    /// Follows a window that was just made, in place of any before it.
    void attach(const sf::Window& window);
    /// Takes one of the window's events.
    void take(const sf::Event& event);
    /// Reads the other devices, and gives Input all of the frame's events but those that a tool keeps.
    void finishFrame(const Letterbox& box, WindowTool* tool);

private:
    Input& input_;
    Pads pads_;
    std::optional<ExtraKeys> extraKeys_;
    std::vector<DeviceEvent> events_;
};

} // namespace weft::window
