#pragma once

#include "gl_painter.hpp"

#include <weft/window/window.hpp>

#include <bitset>
#include <cfloat>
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
    /// Gives Dear ImGui the state of the devices after `events`. Its interface for that changed in version 1.89.
    void feed(const std::vector<DeviceEvent>& events);

    Window& window_;
    ImGuiContext* context_;
    std::bitset<kControlNames.size()> held_;
    /// In pixels. Dear ImGui takes -FLT_MAX for no pointer.
    Vec2 pointer_{-FLT_MAX};
    GlPainter painter_;
    std::shared_ptr<const Bitmap> glyphs_;
    std::string clipboard_;
    std::chrono::steady_clock::time_point lastFrame_ = std::chrono::steady_clock::now();
    bool isTyping_ = false;
    bool hasPopup_ = false;
};

} // namespace weft::inspector
