#pragma once

#include "extra_keys.hpp"
#include "letterbox.hpp"
#include "pads.hpp"

#include <weft/input/input.hpp>

#include <SFML/Window/Window.hpp>

namespace weft::window {

/// Feeds Input from the keyboard, the mouse and the pads.
class DeviceReader {
public:
    DeviceReader(Context& context, Input& input);

    /// Follows a window that was just made, in place of any before it.
    void attach(const sf::Window& window);
    /// Takes one of the window's events.
    void take(const sf::Event& event, const Letterbox& box);
    /// Reads the other devices, and gives Input all of the frame's events.
    void finishFrame();

private:
    void add(DeviceEvent event);

    Input& input_;
    Pads pads_;
    std::optional<ExtraKeys> extraKeys_;
    std::vector<DeviceEvent> events_;
};

} // namespace weft::window
