#pragma once

#include "letterbox.hpp"

#include <weft/input/device_event.hpp>

#include <SFML/Window/Event.hpp>

namespace weft::window {

/// The device event for one of the window's, if it is about a key, the mouse or the focus.
[[nodiscard]] std::optional<DeviceEvent> translate(const sf::Event& event, const Letterbox& box);

} // namespace weft::window
