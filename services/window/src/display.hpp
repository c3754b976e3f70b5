#pragma once

#include <weft/core/registration.hpp>

#include <functional>
#include <string>

namespace weft::window {

/// Throws unless there is a display that can show OpenGL, since SFML aborts the process where there is none. The
/// connection stays open while the result lives: an X server that loses its last client resets, and turns SFML away.
Registration requireDisplay();

/// Keeps the loss of the display, or of the window, from ending the process, which is what Xlib would do.
class DisplayGuard {
public:
    DisplayGuard();

    /// Runs code that uses the display, unless that is lost. If it is lost meanwhile, the code is left at that point.
    void run(const std::function<void()>& work);
    /// What happened; empty while all is well. After a loss, nothing that uses the display may run or be destroyed.
    [[nodiscard]] const std::string& loss() const { return loss_; }

private:
    std::string loss_;
    Registration handlers_;
};

} // namespace weft::window
