#include "widgets.hpp"

#include <weft/core/hash.hpp>
#include <weft/core/names.hpp>

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

namespace weft::inspector {
namespace {

float widthOf(std::string_view text) {
    return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

/// Draws `text` at the left of the last item and `detail` at its right. Where both do not fit, the detail is clipped.
void writeOverItem(std::string_view text, std::string_view detail, float indent) {
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    const float top = std::round((min.y + max.y - ImGui::GetFontSize()) / 2);
    const ImVec4 clip(min.x, min.y, max.x - em(0.3F), max.y);
    const auto write = [&](std::string_view part, float left, ImU32 color) {
        if (!part.empty()) {
            ImGui::GetWindowDrawList()->AddText(nullptr, 0, {left, top}, color, part.data(), part.data() + part.size(),
                                                0, &clip);
        }
    };
    write(text, min.x + indent, kTextColor);
    write(detail, std::max(max.x - em(0.5F) - widthOf(detail), min.x + indent + widthOf(text) + em(1)), kFaintColor);
}

/// Whether the pointer has rested on the last item for half a second. Call it in each frame in which that item is
/// hovered. A tooltip that came at once would hide what the pointer is moving to.
bool isTooltipDue() {
    constexpr float kSeconds = 0.5F;
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImVec2 corner = ImGui::GetItemRectMin();
    const int item = static_cast<int>(corner.x + 4096 * corner.y);
    const int lastItem = std::exchange(*storage.GetIntRef(hashName("item") & ~0U), item);
    const int lastFrame = std::exchange(*storage.GetIntRef(hashName("frame") & ~0U), ImGui::GetFrameCount());
    float& rest = *storage.GetFloatRef(hashName("rest") & ~0U);
    rest = item == lastItem && lastFrame >= ImGui::GetFrameCount() - 1 ? rest + ImGui::GetIO().DeltaTime : 0;
    return rest > kSeconds;
}

} // namespace

ImU32 faded(ImU32 color, float share) {
    ImVec4 parts = ImGui::ColorConvertU32ToFloat4(color);
    parts.w *= share;
    return ImGui::ColorConvertFloat4ToU32(parts);
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3) {
        digits.insert(end - 3, ",");
    }
    return fmt::format("{} {}", digits, count == 1 ? one : many);
}

void label(std::string_view text, ImU32 color) {
    const char* begin = text.empty() ? "" : text.data();
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(begin, begin + text.size());
    ImGui::PopStyleColor();
}

void rightLabel(std::string_view text, ImU32 color) {
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - widthOf(text), 0.F));
    label(text, color);
}

void paragraph(std::string_view text, ImU32 color) {
    ImGui::PushTextWrapPos(0);
    label(text, color);
    ImGui::PopTextWrapPos();
}

void heading(std::string_view text) {
    ImGui::Spacing();
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    label(text, kAccentColor);
    const Vec2 start(ImGui::GetItemRectMax().x + em(0.5F), ImGui::GetItemRectMin().y + em(0.55F));
    if (start.x < right) {
        ImGui::GetWindowDrawList()->AddLine(toIm(start), {right, start.y}, ImGui::GetColorU32(ImGuiCol_Separator));
    }
}

void tooltip(std::string_view text) {
    if (!text.empty() && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsAnyItemActive() &&
        isTooltipDue()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(em(24));
        label(text);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

void dot(ImU32 color) {
    ImGui::GetWindowDrawList()->AddCircleFilled(toIm(fromIm(ImGui::GetCursorScreenPos()) + Vec2(em(0.3F), em(0.5F))),
                                                0.28F * em(1), color);
    ImGui::Dummy({em(0.6F), em(1)});
    ImGui::SameLine();
}

void drawBadge(ImDrawList& list, Vec2 corner, const std::string& text, ImU32 color) {
    const Vec2 margin(em(0.3F), em(0.1F));
    corner = glm::round(corner);
    list.AddRectFilled(toIm(corner), toIm(corner + fromIm(ImGui::CalcTextSize(text.c_str())) + 2.F * margin),
                       IM_COL32(19, 21, 27, 215), em(0.25F));
    list.AddText(toIm(corner + margin), color, text.c_str());
}

bool link(std::string_view text) {
    label(text, kLinkColor);
    if (ImGui::IsItemHovered()) {
        const ImVec2 end = ImGui::GetItemRectMax();
        ImGui::GetWindowDrawList()->AddLine({ImGui::GetItemRectMin().x, end.y}, end, kLinkColor);
    }
    return ImGui::IsItemClicked();
}

bool toggleButton(const char* text, bool isOn, float width) {
    if (isOn) {
        ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32(31, 26, 15, 255));
        for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive}) {
            ImGui::PushStyleColor(part, kAccentColor);
        }
    }
    const bool isClicked = ImGui::Button(text, {width, 0});
    ImGui::PopStyleColor(isOn ? 4 : 0);
    return isClicked;
}

bool selectableRow(std::string_view text, std::string_view detail, bool isSelected) {
    const bool isClicked = ImGui::Selectable("##row", isSelected);
    writeOverItem(text, detail, em(0.4F));
    return isClicked;
}

bool section(std::string_view text, std::string_view detail) {
    ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetColorU32(ImGuiCol_FrameBg));
    const bool isOpen = ImGui::CollapsingHeader("##section", ImGuiTreeNodeFlags_DefaultOpen);
    ImGui::PopStyleColor();
    writeOverItem(text, detail, em(1.9F));
    return isOpen;
}

bool beginFields(const char* id, float nameShare) {
    if (!ImGui::BeginTable(id, 2, ImGuiTableFlags_PadOuterX)) {
        return false;
    }
    ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch, nameShare);
    ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch, 1 - nameShare);
    return true;
}

void fieldName(std::string_view name, std::string_view tip, ImU32 color) {
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    label(name, color);
    tooltip(tip);
    ImGui::TableNextColumn();
}

std::string locationText(const Location& where, const std::string& folder) {
    const std::string file = where.file.starts_with(folder + '/') ? where.file.substr(folder.size() + 1) : where.file;
    return where.line > 0 ? fmt::format("{}:{}", file, where.line) : file;
}

void showDiagnostic(const Diagnostic& diagnostic, const std::string& folder) {
    dot(std::array{kLinkColor, kAccentColor, kBadColor}.at(static_cast<std::size_t>(diagnostic.severity)));
    ImGui::BeginGroup();
    paragraph(diagnostic.hint.empty() ? diagnostic.message : diagnostic.message + "; " + diagnostic.hint, kTextColor);
    if (!diagnostic.where.file.empty()) {
        paragraph(locationText(diagnostic.where, folder));
    }
    ImGui::EndGroup();
}

void visibleRows(std::size_t count, const std::function<void(std::size_t)>& row) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const IdScope id(static_cast<std::size_t>(index));
            row(static_cast<std::size_t>(index));
        }
    }
}

bool Search::draw(const char* hint, float width) {
    const IdScope id(hint);
    ImGui::SetNextItemWidth(width);
    std::string text = text_;
    ImGui::InputTextWithHint("##search", hint, &text, ImGuiInputTextFlags_AutoSelectAll);
    const bool hasChanged = text != text_;
    if (hasChanged) {
        set(std::move(text));
    }
    return hasChanged;
}

void Search::set(std::string text) {
    text_ = std::move(text);
    words_.clear();
    for (const std::string_view word : split(text_, " ")) {
        if (word != "-") {
            words_.push_back(foldCase(word));
        }
    }
}

bool Search::matches(std::string_view text) const {
    const std::string folded = words_.empty() ? std::string() : foldCase(text);
    return std::ranges::all_of(words_, [&folded](std::string_view word) {
        const bool isExcluded = word.starts_with('-');
        return (folded.find(word.substr(isExcluded ? 1 : 0)) == std::string::npos) == isExcluded;
    });
}

} // namespace weft::inspector
