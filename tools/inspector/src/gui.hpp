#pragma once

#include "gl_painter.hpp"
#include "gui_input.hpp"

#include <weft/window/window.hpp>

#include <chrono>

namespace weft::inspector {

/// Dear ImGui in the game's window: its context, its look and its input.
class Gui {
public:
    Gui(Window& window, float scale);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Feeds `events` to Dear ImGui, calls `build` to make one frame's widgets, and draws them. `size` is in pixels.
    void frame(Vec2 size, const std::vector<DeviceEvent>& events, const std::function<void()>& build);

    /// Whether a text field had the keyboard at the end of the last frame.
    [[nodiscard]] bool isTyping() const { return isTyping_; }
    /// Whether a popup was open at the end of the last frame. The next click anywhere closes it.
    [[nodiscard]] bool hasPopup() const { return hasPopup_; }
    [[nodiscard]] GlPainter& painter() { return painter_; }

private:
    void loadFont(float scale);
    void connectClipboard();

    Window& window_;
    ImGuiContext* context_;
    GuiInput input_;
    GlPainter painter_;
    std::shared_ptr<const Bitmap> glyphs_;
    std::string clipboard_;
    std::chrono::steady_clock::time_point lastFrame_ = std::chrono::steady_clock::now();
    bool isTyping_ = false;
    bool hasPopup_ = false;
};

} // namespace weft::inspector
