#include "entity_list.hpp"
#include "panel.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace weft::inspector {
namespace {

/// The label and the colour of each NodeView::Status, in its order.
constexpr auto kStatusStyles = std::to_array<std::pair<std::string_view, ImU32>>({
    {"success", kGoodColor},
    {"failure", kBadColor},
    {"running", kAccentColor},
    {"skipped", kLinkColor},
    {"halted", IM_COL32(196, 150, 255, 255)},
    {"", IM_COL32(84, 92, 112, 255)},
});

class TreePanel final : public Panel {
public:
    explicit TreePanel(InspectedGame& game) : game_(game), thinkers_(game.world, "Thinker") {}

    void draw() override {
        const Entity entity = game_.picked.entity;
        const std::optional<TreeView> tree = game_.thinkers.view(entity);
        if (!tree) {
            paragraph(thinkers_.isEmpty() ? "No entity has a behaviour tree." : "Pick an entity that has a tree.");
            if (const std::optional<Entity> chosen = thinkers_.draw(entity, 0)) {
                game_.picked = {*chosen};
            }
            return;
        }
        label(fmt::format("{} runs {}", game_.world.nameOf(entity), tree->name));
        ImGui::SameLine(ImGui::GetContentRegionMax().x - em(4));
        if (ImGui::SmallButton("Another")) {
            game_.picked = {};
        }
        const float boardLines =
            tree->entries.empty() ? 0 : std::min(static_cast<float>(tree->entries.size()), 6.F) + 1.6F;
        ImGui::BeginChild("nodes", {0, -boardLines * ImGui::GetTextLineHeightWithSpacing()}, true);
        visibleRows(tree->nodes.size(), [&](std::size_t index) { drawNode(tree->nodes[index]); });
        ImGui::EndChild();
        if (!tree->entries.empty()) {
            drawBlackboard(*tree);
        }
    }

private:
    void drawNode(const NodeView& node) const {
        const auto& [word, color] = kStatusStyles.at(static_cast<std::size_t>(node.status));
        const bool isRunning = node.status == NodeView::Status::Running;
        const float seconds = isRunning ? 0 : static_cast<float>(node.age) * game_.context.stepSeconds();
        const float strength = std::max(1 - seconds, 0.45F);
        const Vec2 corner = fromIm(ImGui::GetCursorScreenPos());
        const Vec2 size(ImGui::GetContentRegionAvail().x, ImGui::GetTextLineHeightWithSpacing());
        const float margin = ImGui::GetStyle().ItemSpacing.y / 2;
        ImDrawList& list = *ImGui::GetWindowDrawList();
        if (isRunning) {
            list.AddRectFilled(toIm(corner - margin), toIm(corner + size - Vec2(0, margin)), faded(color, 0.12F));
        }
        for (std::size_t level = 0; level < node.depth; ++level) {
            const Vec2 top = corner + Vec2(em(0.25F) + static_cast<float>(level) * em(0.9F), -margin);
            list.AddLine(toIm(top), toIm(top + Vec2(0, size.y)), ImGui::GetColorU32(ImGuiCol_Separator));
        }
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + static_cast<float>(node.depth) * em(0.9F));
        dot(faded(color, strength));
        label(node.label.empty() ? node.type : node.label, word.empty() || seconds > 0.5F ? kFaintColor : kTextColor);
        tooltip(fmt::format("{} at {}{}", node.type, locationText(node.where, game_.context.folder()),
                            node.age > 0 && !isRunning ? fmt::format(", last ticked {:.1f} s ago", seconds) : ""));
        if (!node.label.empty()) {
            ImGui::SameLine();
            label(node.type, faded(kFaintColor, 0.6F));
        }
        ImGui::SameLine();
        rightLabel(word, faded(color, strength));
    }

    void drawBlackboard(const TreeView& tree) const {
        heading("Blackboard");
        ImGui::BeginChild("blackboard");
        visibleRows(tree.entries.size(), [&](std::size_t index) {
            const auto& [key, value] = tree.entries[index];
            label(key);
            ImGui::SameLine();
            rightLabel(value ? game_.textOf(*value) : "empty", value ? kTextColor : kFaintColor);
        });
        ImGui::EndChild();
    }

    InspectedGame& game_;
    EntityList thinkers_;
};

} // namespace

std::unique_ptr<Panel> makeTreePanel(InspectedGame& game) {
    return std::make_unique<TreePanel>(game);
}

} // namespace weft::inspector
