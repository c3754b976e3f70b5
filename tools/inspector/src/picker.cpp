#include "picker.hpp"

#include "widgets.hpp"

#include <algorithm>

namespace weft::inspector {

void Picker::drawOutline(ImDrawList& list, const Pick& pick, ImU32 color) const {
    const std::optional<Scene::Quad> quad = scene_.outlineOf(pick);
    if (!quad) {
        return;
    }
    std::array<ImVec2, 4> corners;
    std::ranges::transform(*quad, corners.begin(), toIm);
    list.AddPolyline(corners.data(), 4, kOutlineColor, ImDrawFlags_Closed, 4);
    list.AddPolyline(corners.data(), 4, color, ImDrawFlags_Closed, 2);
    Box around{quad->front(), quad->front()};
    for (const Vec2 corner : *quad) {
        around = around.joined({corner, corner});
    }
    if (around.intersects(scene_.bounds())) {
        drawBadge(list, glm::max(around.min - Vec2(1, em(1.45F)), scene_.bounds().min), game_.nameOf(pick), color);
    }
}

void Picker::drawPicked(ImDrawList& list) const {
    drawOutline(list, game_.picked, kAccentColor);
}

void Picker::pickWithMouse(ImDrawList& list) {
    const Vec2 pointer = fromIm(ImGui::GetMousePos());
    const bool isClicked = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    throttle_.run(isClicked, [&] { hovered_ = scene_.at(pointer); });
    if (isClicked) {
        const bool isAgain = glm::distance(std::exchange(lastClick_, pointer), pointer) < 3;
        const auto picked = isAgain ? std::ranges::find(hovered_, game_.picked) : hovered_.end();
        const auto next = picked == hovered_.end() || picked + 1 == hovered_.end() ? hovered_.begin() : picked + 1;
        game_.picked = hovered_.empty() ? Pick() : *next;
    }
    if (!hovered_.empty() && hovered_.front() != game_.picked) {
        drawOutline(list, hovered_.front(), faded(kTextColor, 0.85F));
    }
}

} // namespace weft::inspector
