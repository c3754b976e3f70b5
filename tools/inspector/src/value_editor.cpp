#include "value_editor.hpp"

#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

namespace weft::inspector {
namespace {

template <class T>
constexpr ImGuiDataType dataTypeOf() {
    if constexpr (std::is_floating_point_v<T>) {
        return sizeof(T) == sizeof(float) ? ImGuiDataType_Float : ImGuiDataType_Double;
    } else if constexpr (std::is_signed_v<T>) {
        return ImGuiDataType_S32;
    } else {
        return sizeof(T) == 2 ? ImGuiDataType_U16 : ImGuiDataType_U32;
    }
}

/// The change of a number for each pixel of a drag. It is smaller for a small number.
float dragSpeed(double size) {
    return static_cast<float>(std::clamp(std::abs(size) / 100, 0.01, 1.0));
}

template <class T>
bool numberWidget(T& number, std::optional<SliderRange> range) {
    constexpr bool kIsWhole = std::is_integral_v<T>;
    if (range) {
        // Dear ImGui takes no ends beyond half of a type's range.
        const auto min = static_cast<T>(std::is_signed_v<T> ? std::max(range->min, -1e9F) : 0);
        const auto max = static_cast<T>(std::min(range->max, sizeof(T) == 2 ? 65535.F : 1e9F));
        return ImGui::SliderScalar("##value", dataTypeOf<T>(), &number, &min, &max, kIsWhole ? nullptr : "%.4g");
    }
    const float speed = std::max(dragSpeed(static_cast<double>(number)), kIsWhole ? 0.2F : 0);
    return ImGui::DragScalar("##value", dataTypeOf<T>(), &number, speed, nullptr, nullptr, kIsWhole ? nullptr : "%.6g");
}

bool textWidget(std::string& text) {
    if (text.find('\n') == std::string::npos) {
        return ImGui::InputText("##value", &text, ImGuiInputTextFlags_AutoSelectAll);
    }
    return ImGui::InputTextMultiline("##value", &text, {ImGui::CalcItemWidth(), em(4)});
}

template <class T>
bool widgetFor(T& value, std::optional<SliderRange> range) {
    if constexpr (std::is_same_v<T, bool>) {
        return ImGui::Checkbox("##value", &value);
    } else if constexpr (std::is_arithmetic_v<T>) {
        return numberWidget(value, range);
    } else if constexpr (std::is_same_v<T, Vec2> || std::is_same_v<T, Vec3>) {
        return ImGui::DragScalarN("##value", ImGuiDataType_Float, &value.x, T::length(), dragSpeed(glm::length(value)),
                                  nullptr, nullptr, "%.6g");
    } else if constexpr (std::is_same_v<T, Color>) {
        return ImGui::ColorEdit3("##value", &value.r, ImGuiColorEditFlags_Float);
    } else if constexpr (std::is_same_v<T, ColorA>) {
        return ImGui::ColorEdit4("##value", &value.r,
                                 ImGuiColorEditFlags_Float | ImGuiColorEditFlags_AlphaBar |
                                     ImGuiColorEditFlags_AlphaPreviewHalf);
    } else if constexpr (std::is_same_v<T, std::string>) {
        return textWidget(value);
    } else if constexpr (std::is_same_v<T, AssetId>) {
        return textWidget(value.urn);
    } else {
        return false;
    }
}

/// Dear ImGui reads `nan` and `inf` as numbers, which no file could hold.
bool isStorable(const Value& value) {
    return typeOf(value) >= ValueType::String || parseValue(typeOf(value), formatValue(value));
}

} // namespace

std::optional<Value> ValueEditor::drawTyped(const Value& value, std::optional<SliderRange> range) {
    const ImGuiID id = ImGui::GetID("##value");
    const int frame = ImGui::GetFrameCount();
    std::optional<Value> drafted;
    std::erase_if(drafts_, [&](const Draft& draft) {
        const bool isOwn = draft.id == id && draft.frame == frame - 1 && typeOf(draft.value) == typeOf(value);
        drafted = isOwn ? draft.value : drafted;
        return isOwn || draft.frame < frame - 1;
    });
    Value working = drafted.value_or(value);
    const bool hasChanged = std::visit([range](auto& held) { return widgetFor(held, range); }, working);
    if (!hasChanged && !drafted) {
        return std::nullopt;
    }
    if (ImGui::IsItemActive() && ImGui::GetIO().WantTextInput) {
        drafts_.push_back({id, frame, std::move(working)});
        return std::nullopt;
    }
    const bool isCancelled = ImGui::IsKeyDown(ImGuiKey_Escape);
    return isCancelled || working == value || !isStorable(working) ? std::nullopt : std::optional(std::move(working));
}

std::optional<Value> ValueEditor::drawReference(Entity entity) {
    std::optional<Value> chosen;
    const Vec2 textAt = fromIm(ImGui::GetCursorScreenPos()) + fromIm(ImGui::GetStyle().FramePadding);
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::SetNextWindowSizeConstraints({em(21), 0}, {FLT_MAX, FLT_MAX});
    if (ImGui::BeginCombo("##value", "", ImGuiComboFlags_HeightLargest)) {
        if (ImGui::Selectable("None", !entity)) {
            chosen = Entity();
        }
        if (const std::optional<Entity> clicked = entities_.draw(entity, em(14))) {
            chosen = *clicked;
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndCombo();
    }
    ImGui::GetWindowDrawList()->AddText(toIm(textAt), entity ? kTextColor : kFaintColor, game_.textOf(entity).c_str());
    return chosen;
}

std::optional<Value> ValueEditor::drawAsset(const AssetId& asset) {
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - ImGui::GetStyle().ItemInnerSpacing.x);
    std::optional<Value> edited = drawTyped(asset, std::nullopt);
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    ImGui::BeginDisabled(asset.urn.empty());
    if (ImGui::ArrowButton("show", ImGuiDir_Right)) {
        game_.requestedPanel = "Assets";
        game_.requestedUrn = asset.urn;
    }
    ImGui::EndDisabled();
    tooltip("Show this asset");
    return edited;
}

template <class T>
std::optional<T> ValueEditor::drawEntry(const T& value) {
    if constexpr (std::is_same_v<T, AttachedNifAsset>) {
        const std::optional<std::string> text = drawEntry(value.text);
        return text ? std::optional(T{*text}) : std::nullopt;
    } else {
        const std::optional<Value> edited = draw(value);
        return edited ? std::optional(std::get<T>(*edited)) : std::nullopt;
    }
}

template <class T>
std::optional<Value> ValueEditor::drawEntries(const Assoc<T>& entries) {
    ImGui::AlignTextToFramePadding();
    if (!ImGui::TreeNode("entries", "%s", counted(entries.size(), "entry", "entries").c_str())) {
        return std::nullopt;
    }
    std::optional<Assoc<T>> changed;
    for (const auto& [key, value] : entries) {
        const IdScope id(key);
        if (ImGui::SmallButton("×")) {
            changed.emplace(entries).erase(key);
        }
        tooltip("Remove this entry");
        ImGui::SameLine();
        label(key, kFaintColor);
        if (std::optional<T> edited = drawEntry(value)) {
            changed.emplace(entries)[key] = std::move(*edited);
        }
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::InputTextWithHint("##key", "Add a key", &newKey_, ImGuiInputTextFlags_EnterReturnsTrue)) {
        changed.emplace(entries).try_emplace(std::exchange(newKey_, {}));
    }
    ImGui::TreePop();
    return changed;
}

std::optional<Value> ValueEditor::draw(const Value& value, std::optional<SliderRange> range) {
    ImGui::BeginDisabled(!game_.isEditable());
    std::optional<Value> edited = std::visit(
        [&]<class T>(const T& held) -> std::optional<Value> {
            if constexpr (kIsAssoc<T>) {
                return drawEntries(held);
            } else if constexpr (std::is_same_v<T, Entity>) {
                return drawReference(held);
            } else if constexpr (std::is_same_v<T, AssetId>) {
                return drawAsset(held);
            } else {
                ImGui::SetNextItemWidth(-FLT_MIN);
                return drawTyped(value, range);
            }
        },
        value);
    ImGui::EndDisabled();
    return edited;
}

} // namespace weft::inspector
