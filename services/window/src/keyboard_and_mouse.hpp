#pragma once

#include <weft/input/device_event.hpp>

#include <SFML/Window/WindowHandle.hpp>

#include <memory>
#include <vector>

namespace weft::window {

/// Reads a window's keys, text, layout, mouse and focus from the X server, on a connection of its own, so that they
/// arrive in the order in which they happened. SFML gets none of them: its versions name keys differently, and none
/// names all.
class KeyboardAndMouse {
public:
    /// Listens to an X window of SFML's, whose OpenGL context must be current.
    explicit KeyboardAndMouse(sf::WindowHandle window);
    KeyboardAndMouse(const KeyboardAndMouse&) = delete;
    KeyboardAndMouse& operator=(const KeyboardAndMouse&) = delete;
    ~KeyboardAndMouse();

    /// Adds what has happened since the last call. The pointer counts pixels from the window's top left.
    void read(std::vector<DeviceEvent>& events);

private:
    class Connection;
    std::unique_ptr<Connection> connection_;
};

} // namespace weft::window
