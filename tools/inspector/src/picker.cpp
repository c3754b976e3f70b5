#include "picker.hpp"

#include "widgets.hpp"

#include <algorithm>

namespace weft::inspector {

void Picker::mark(ImDrawList& list, const Pick& pick, ImU32 color) const {
    const std::optional<Scene::Quad> quad = scene_.outlineOf(pick);
    if (!quad) {
        return;
    }
    std::array<ImVec2, 4> corners;
    std::ranges::transform(*quad, corners.begin(), toIm);
    list.AddPolyline(corners.data(), 4, kShadeColor, ImDrawFlags_Closed, 4);
    list.AddPolyline(corners.data(), 4, color, ImDrawFlags_Closed, 2);
    Box around{quad->front(), quad->front()};
    for (const Vec2 corner : *quad) {
        around = around.joined({corner, corner});
    }
    if (around.intersects(scene_.bounds())) {
        drawTag(list, glm::max(around.min - Vec2(1, em(1.45F)), scene_.bounds().min), subject_.nameOf(pick), color);
    }
}

void Picker::drawPicked(ImDrawList& list) const {
    mark(list, subject_.picked, kAccentColor);
}

void Picker::followMouse(ImDrawList& list) {
    using Clock = std::chrono::steady_clock;
    const Vec2 pointer = fromIm(ImGui::GetMousePos());
    const bool isClicked = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    if (const Clock::time_point start = Clock::now(); isClicked || start >= nextLook_) {
        hovered_ = scene_.at(pointer);
        // So looking takes a twentieth of the time at most, however many things there are.
        nextLook_ = start + (Clock::now() - start) * 20;
    }
    if (isClicked) {
        const bool isAgain = glm::distance(std::exchange(lastClick_, pointer), pointer) < 3;
        const auto picked = isAgain ? std::ranges::find(hovered_, subject_.picked) : hovered_.end();
        const auto next = picked == hovered_.end() || picked + 1 == hovered_.end() ? hovered_.begin() : picked + 1;
        subject_.picked = hovered_.empty() ? Pick() : *next;
    }
    if (!hovered_.empty() && hovered_.front() != subject_.picked) {
        mark(list, hovered_.front(), faded(kTextColor, 0.85F));
    }
}

} // namespace weft::inspector
