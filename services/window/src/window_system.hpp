// What the window needs of the window system beyond SFML. x11.cpp implements it for X11.
#pragma once

#include <weft/core/registration.hpp>
#include <weft/input/device_event.hpp>

#include <SFML/Window/WindowHandle.hpp>

#include <functional>
#include <string>
#include <vector>

namespace weft::window {

/// Throws unless there is a display that can show OpenGL, since SFML aborts the process where there is none. The
/// connection stays open while the result lives: an X server resets when it loses its last client, and would refuse
/// SFML meanwhile.
Registration requireDisplay();

/// Keeps the loss of the display, or of the window, from ending the process, which is what Xlib would do.
class DisplayGuard {
public:
    DisplayGuard();

    /// Runs code that uses the display. If the display is lost meanwhile, the code is unwound and `loss` is set.
    void run(const std::function<void()>& work);
    /// The message for the loss of the display; empty until then. After a loss, nothing that uses the display may run
    /// or be destroyed.
    [[nodiscard]] const std::string& loss() const { return loss_; }

private:
    std::string loss_;
    Registration handlers_;
};

/// Appends the events since its last call. The pointer's position is in pixels from the window's top left.
using EventReader = std::function<void(std::vector<DeviceEvent>& events)>;

/// Starts to read the keys, text, layout, mouse and focus of an SFML window whose OpenGL context is current. SFML gets
/// none of those events: its versions name keys differently, and none names all.
[[nodiscard]] EventReader openKeyboardAndMouse(sf::WindowHandle window);

} // namespace weft::window
