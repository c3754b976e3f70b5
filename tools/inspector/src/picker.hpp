#pragma once

#include "scene.hpp"

#include <imgui.h>

#include <chrono>

namespace weft::inspector {

/// Picks with the mouse, and marks what is picked.
class Picker {
public:
    Picker(Subject& subject, const Scene& scene) : subject_(subject), scene_(scene) {}

    /// Marks what the pointer is over. A click picks that, and each further click in the same place what lies below.
    void followMouse(ImDrawList& list);
    /// Marks what is picked.
    void drawPicked(ImDrawList& list) const;

private:
    void mark(ImDrawList& list, const Pick& pick, ImU32 color) const;

    Subject& subject_;
    const Scene& scene_;
    std::vector<Pick> hovered_;
    std::chrono::steady_clock::time_point nextLook_;
    Vec2 lastClick_{-1};
};

} // namespace weft::inspector
