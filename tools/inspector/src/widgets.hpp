// The colours and small widgets that the panels share. Each shows a game's text literally: never as a format string,
// and with any `##` in it.
#pragma once

#include <weft/core/diagnostics.hpp>
#include <weft/core/math.hpp>

#include <imgui.h>

#include <cmath>
#include <functional>
#include <string_view>

namespace weft::inspector {

inline constexpr float kFontPixels = 16;
inline constexpr ImU32 kTextColor = IM_COL32(230, 235, 243, 255);
inline constexpr ImU32 kFaintColor = IM_COL32(143, 156, 176, 255);
inline constexpr ImU32 kAccentColor = IM_COL32(255, 194, 71, 255);
inline constexpr ImU32 kGoodColor = IM_COL32(104, 211, 132, 255);
inline constexpr ImU32 kBadColor = IM_COL32(255, 112, 108, 255);
inline constexpr ImU32 kLinkColor = IM_COL32(122, 186, 255, 255);
/// Drawn under a line that lies over the game, so that the line shows on any background.
inline constexpr ImU32 kOutlineColor = IM_COL32(0, 0, 0, 130);
inline constexpr ImGuiTableFlags kTableFlags = ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX;

[[nodiscard]] inline ImVec2 toIm(Vec2 vector) {
    return {vector.x, vector.y};
}
[[nodiscard]] inline Vec2 fromIm(ImVec2 vector) {
    return {vector.x, vector.y};
}
/// Converts lines of text to pixels, so that lengths follow `[Inspector] Scale`.
[[nodiscard]] inline float em(float count) {
    return std::round(count * ImGui::GetFontSize());
}
/// A colour with its opacity multiplied.
[[nodiscard]] ImU32 faded(ImU32 color, float share);
/// A count with its noun: `12,345 agents`.
[[nodiscard]] std::string counted(std::size_t count, std::string_view one, std::string_view many);

void label(std::string_view text, ImU32 color = kTextColor);
/// A label that is aligned to the right edge of the remaining room.
void rightLabel(std::string_view text, ImU32 color = kTextColor);
void paragraph(std::string_view text, ImU32 color = kFaintColor);
/// A title with a rule after it.
void heading(std::string_view text);
/// Shows text while the last item is hovered.
void tooltip(std::string_view text);
/// A filled dot. The next item goes on the same line.
void dot(ImU32 color);
/// Text on a dark rectangle, legible on any background. `corner` is its top left, in pixels.
void drawBadge(ImDrawList& list, Vec2 corner, const std::string& text, ImU32 color);
/// These three say whether they were clicked. Push a unique ImGui id for each `selectableRow`.
bool link(std::string_view text);
bool toggleButton(const char* text, bool isOn, float width = 0);
bool selectableRow(std::string_view text, std::string_view detail, bool isSelected);
/// A collapsing header, open at first, with a detail at its right. Says whether it is open.
bool section(std::string_view text, std::string_view detail = {});
/// Starts a table of names and values, which `ImGui::EndTable` ends if it gives true.
bool beginFields(const char* id, float nameShare = 0.36F);
/// Starts a row of a `beginFields` table with a name, and moves to the row's value.
void fieldName(std::string_view name, std::string_view tip = {}, ImU32 color = kTextColor);

/// `file:line`, with the path relative to `folder` if the file is inside it.
[[nodiscard]] std::string locationText(const Location& where, const std::string& folder);
void showDiagnostic(const Diagnostic& diagnostic, const std::string& folder);

/// Calls `row(index)`, with the index pushed as an id, for each visible one of `count` rows of equal height.
void visibleRows(std::size_t count, const std::function<void(std::size_t)>& row);

/// Pushes an ImGui id for its lifetime.
class IdScope {
public:
    explicit IdScope(std::string_view text) { ImGui::PushID(text.data(), text.data() + text.size()); }
    explicit IdScope(std::size_t number) { ImGui::PushID(static_cast<int>(number)); }
    IdScope(const IdScope&) = delete;
    IdScope& operator=(const IdScope&) = delete;
    ~IdScope() { ImGui::PopID(); }
};

/// A search box. A text matches if it holds each word, in any letter case, and none of those that start with `-`.
class Search {
public:
    /// Draws the box, and says whether its text changed.
    bool draw(const char* hint, float width = -FLT_MIN);
    void set(std::string text);
    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] bool isEmpty() const { return words_.empty(); }
    [[nodiscard]] bool matches(std::string_view text) const;

private:
    std::string text_;
    std::vector<std::string> words_;
};

} // namespace weft::inspector
