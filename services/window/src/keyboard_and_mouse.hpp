#pragma once

#include <weft/input/device_event.hpp>

#include <SFML/Window/Event.hpp>

#include <optional>

namespace weft::window {

/// The device event for one of the window's, if it is about a key, the mouse or the focus. The pointer stays in
/// pixels.
[[nodiscard]] std::optional<DeviceEvent> translate(const sf::Event& event);

} // namespace weft::window
