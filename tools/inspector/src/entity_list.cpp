#include "entity_list.hpp"

#include <algorithm>

namespace weft::inspector {

void EntityList::search() {
    matches_ = world_.entities();
    if (!model_.empty()) {
        std::erase_if(matches_, [this](Entity entity) { return !world_.isA(entity, model_); });
    }
    total_ = matches_.size();
    if (!search_.isEmpty()) {
        std::erase_if(matches_, [this](Entity entity) {
            return !search_.matches(world_.nameOf(entity) + ' ' + world_.modelOf(entity));
        });
    }
}

void EntityList::scrollTo(Entity selected) {
    const auto found = std::ranges::find(matches_, selected);
    if (found == matches_.end()) {
        return;
    }
    const float pitch = ImGui::GetTextLineHeightWithSpacing();
    const float top = static_cast<float>(found - matches_.begin()) * pitch;
    if (top < ImGui::GetScrollY() || top + 2 * pitch > ImGui::GetScrollY() + ImGui::GetWindowHeight()) {
        ImGui::SetScrollY(top - ImGui::GetWindowHeight() / 2 + pitch);
    }
}

std::optional<Entity> EntityList::draw(Entity selected, float height) {
    throttle_.run(search_.draw("Search names and models", -em(7)), [this] { search(); });
    std::optional<Entity> chosen;
    if (ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGuiKey_Enter) && !matches_.empty()) {
        chosen = matches_.front();
    }
    ImGui::SameLine();
    rightLabel(search_.isEmpty() ? counted(total_, "entity", "entities") : counted(matches_.size(), "match", "matches"),
               kFaintColor);
    ImGui::BeginChild("entities", {0, height}, true);
    if (std::exchange(scrolledTo_, selected) != selected) {
        scrollTo(selected);
    }
    visibleRows(matches_.size(), [&](std::size_t index) {
        const Entity entity = matches_[index];
        if (!world_.isAlive(entity)) {
            selectableRow({}, "gone", false);
        } else if (selectableRow(world_.nameOf(entity), world_.modelOf(entity), entity == selected)) {
            chosen = entity;
        }
    });
    ImGui::EndChild();
    return chosen;
}

} // namespace weft::inspector
