#pragma once

#include "scene.hpp"
#include "throttle.hpp"

#include <imgui.h>

namespace weft::inspector {

/// Picks with the mouse, and marks what is picked.
class Picker {
public:
    Picker(InspectedGame& game, const Scene& scene) : game_(game), scene_(scene) {}

    /// Outlines what is under the pointer. A click picks it, and each further click in the same place picks what lies
    /// below.
    void pickWithMouse(ImDrawList& list);
    /// Marks what is picked.
    void drawPicked(ImDrawList& list) const;

private:
    void drawOutline(ImDrawList& list, const Pick& pick, ImU32 color) const;

    InspectedGame& game_;
    const Scene& scene_;
    std::vector<Pick> hovered_;
    Throttle throttle_{20};
    Vec2 lastClick_{-1};
};

} // namespace weft::inspector
