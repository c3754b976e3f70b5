// The window, as a tool such as the inspector sees it. The plugin `weft_window` has the code, so nothing links it.
#pragma once

#include <weft/core/registration.hpp>
#include <weft/host/service.hpp>
#include <weft/input/device_event.hpp>
#include <weft/window/letterbox.hpp>

#include <vector>

namespace weft {

/// A tool that filters the window's input and draws over the game, as the inspector does.
class WindowTool {
public:
    WindowTool() = default;
    WindowTool(const WindowTool&) = delete;
    WindowTool& operator=(const WindowTool&) = delete;
    virtual ~WindowTool() = default;

    /// Takes a frame's events of the keyboard, the mouse and the focus, and gives those that the game is to get now.
    /// In both, the pointer counts pixels from the window's top left, and a key has its `place`.
    [[nodiscard]] virtual std::vector<DeviceEvent> filter(std::vector<DeviceEvent> events) = 0;
    /// How many pixels the tool needs at the right of a window of this width. The view shrinks to fit beside them.
    [[nodiscard]] virtual float widthIn(float windowWidth) const = 0;
    /// Draws over the game's frame, with the window's OpenGL context current. Says whether it used that context.
    virtual bool draw(const Letterbox& box) = 0;
};

/// The game's window.
class Window : public Service {
public:
    static constexpr std::string_view kName = "Window";

    /// Attaches a tool for as long as the result lives, which must not outlive the window. Throws if one is attached
    /// already.
    virtual Registration attach(WindowTool& tool) = 0;
    /// The text on the clipboard, in UTF-8.
    [[nodiscard]] virtual std::string clipboard() const = 0;
    /// Puts UTF-8 text on the clipboard.
    virtual void setClipboard(std::string_view text) = 0;
};

} // namespace weft
