#include "panel.hpp"
#include "value_editor.hpp"

#include <weft/steering/desire_settings.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::inspector {
namespace {

/// The settings whose slider has a fixed range. Other ranges follow from the setting's first value.
constexpr auto kFixedRanges = std::to_array<std::pair<std::string_view, SliderRange>>({
    {"SensorAngle", {0, 360}},
    {"Priority", {-5, 5}},
    {"TimeHorizon", {0.05F, 10}},
});

/// The optional limits of a desire, each with the value that it gets when its box is ticked.
constexpr auto kLimitSettings = std::to_array<std::pair<std::string_view, float>>(
    {{"MaxForce", 500}, {"DesiredSpeed", 100}, {"SensorRange", 50}, {"SensorAngle", 270}});

template <class Table>
auto lookUp(const Table& table, std::string_view name) {
    const auto* found = std::ranges::find(table, name, &Table::value_type::first);
    return found != table.end() ? std::optional(found->second) : std::nullopt;
}

/// A desire's settings, as the attributes of its element in a `.steering` file.
std::string attributesText(const Desire& desire) {
    std::string text = fmt::format("Type=\"{}\"", desireNames().at(static_cast<std::size_t>(desire.type)));
    const std::vector<NamedValue> defaults = settingsOf({.type = desire.type});
    const std::vector<NamedValue> settings = settingsOf(desire);
    for (std::size_t index = 0; index < settings.size(); ++index) {
        if (settings[index].value != defaults[index].value) {
            text += fmt::format(" {}=\"{}\"", settings[index].name, formatValue(settings[index].value));
        }
    }
    return text;
}

class CrowdPanel final : public Panel {
public:
    explicit CrowdPanel(InspectedGame& game) : game_(game), editor_(game) {}

    void draw() override {
        const std::vector<AgentGroup*> groups = game_.crowd.groups();
        if (groups.empty()) {
            paragraph("The game has no agent group.");
            return;
        }
        const AgentGroup* picked = game_.groupOf(game_.picked);
        const AgentGroup& group = picked != nullptr ? *picked : *groups.front();
        drawGroups(groups, group);
        ImGui::BeginChild("settings");
        drawGroup(group, game_.agentOf(game_.picked));
        ImGui::EndChild();
    }

private:
    void drawGroup(const AgentGroup& group, std::optional<AgentId> agent) {
        const IdScope id(game_.world.birthOrder(group.entity()));
        if (agent) {
            drawAgent(*agent, group.get(*agent));
        }
        const std::vector<Desire>& desires = group.steering().desires;
        heading(desires.empty() ? "No desires" : "Desires");
        for (std::size_t index = 0; index < desires.size(); ++index) {
            drawDesire(group, index);
        }
        drawAttributes(group, agent);
    }

    void drawGroups(const std::vector<AgentGroup*>& groups, const AgentGroup& shown) {
        const float rows = std::min(static_cast<float>(groups.size()), 4.5F);
        const ImGuiStyle& style = ImGui::GetStyle();
        ImGui::BeginChild(
            "groups",
            {0, rows * ImGui::GetTextLineHeightWithSpacing() + 2 * style.WindowPadding.y - style.ItemSpacing.y}, true);
        visibleRows(groups.size(), [&](std::size_t index) {
            const AgentGroup& group = *groups[index];
            if (selectableRow(group.label(), counted(group.agents().size(), "agent", "agents"), &group == &shown)) {
                game_.picked = {group.entity()};
            }
        });
        ImGui::EndChild();
    }

    void drawAgent(AgentId id, const AgentState& state) const {
        heading(fmt::format("Agent {}", id));
        for (const auto& [name, value] : {NamedValue{"Position", state.position},
                                          {"Velocity", state.velocity},
                                          {"Speed, and its limit", Vec2(glm::length(state.velocity), state.maxSpeed)},
                                          {"Mass and radius", Vec2(state.mass, state.radius)}}) {
            label(name, kFaintColor);
            ImGui::SameLine();
            rightLabel(game_.textOf(value));
        }
    }

    /// A slider reaches four times the first value that it showed, and further once a value beyond that is set.
    std::optional<SliderRange> rangeFor(std::string_view name, const Value& value) {
        const std::optional<Value> number = convertValue(value, ValueType::Float32);
        if (const auto fixed = lookUp(kFixedRanges, name); fixed || !number) {
            return fixed;
        }
        const float now = std::get<float>(*number);
        const auto [known, isNew] = ranges_.try_emplace(ImGui::GetID("range"));
        SliderRange& range = known->second;
        // A slider rounds, and so may pass its own end by a little.
        if (isNew || now < range.min * 1.01F || now > range.max * 1.01F) {
            range.max = now == 0 ? 10 : 4 * std::min(std::abs(now), kMaxMagnitude);
            range.min = now < 0 ? -range.max : 0;
        }
        return range;
    }

    std::optional<Value> drawSetting(const NamedValue& setting) {
        const IdScope id(setting.name);
        const bool isOff = setting.value == Value(kUnlimited);
        fieldName(setting.name, {}, isOff ? kFaintColor : kTextColor);
        std::optional<Value> edited;
        if (const std::optional<float> first = lookUp(kLimitSettings, setting.name)) {
            if (const IdScope box("limit"); editor_.draw(!isOff)) {
                edited = isOff ? *first : kUnlimited;
            }
            ImGui::SameLine();
        }
        if (isOff) {
            label("none", kFaintColor);
            return edited;
        }
        std::optional<Value> slid = editor_.draw(setting.value, rangeFor(setting.name, setting.value));
        return slid ? slid : edited;
    }

    void drawDesire(const AgentGroup& group, std::size_t index) {
        const Desire& desire = group.steering().desires[index];
        const std::string& type = desireNames().at(static_cast<std::size_t>(desire.type));
        const IdScope id(fmt::format("{} {}", index, type));
        const bool isOpen = section(type, desire.where.line > 0 ? fmt::format("line {}", desire.where.line) : "");
        tooltip("Right-click to copy its settings for " +
                (desire.where.file.empty() ? "a .steering file" : locationText(desire.where, game_.context.folder())));
        if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
            ImGui::SetClipboardText(attributesText(desire).c_str());
        }
        if (!isOpen || !beginFields("desire")) {
            return;
        }
        for (const NamedValue& setting : settingsOf(desire)) {
            if (std::optional<Value> edited = drawSetting(setting)) {
                game_.edit("Crowd.SetDesire", {{"group", group.entity()},
                                               {"desire", static_cast<std::uint32_t>(index)},
                                               {"setting", setting.name},
                                               {"value", std::move(*edited)}});
            }
        }
        ImGui::EndTable();
    }

    void drawAttribute(const AgentGroup& group, const AttributeView& attribute, std::optional<AgentId> agent) {
        const IdScope id(attribute.module + '.' + attribute.name);
        std::vector<NamedValue> edit{
            {"group", group.entity()}, {"module", attribute.module}, {"attribute", attribute.name}};
        fieldName(attribute.name, fmt::format("{}, a {}", attribute.name, typeName(typeOf(attribute.value))));
        if (agent && attribute.isPerAgent) {
            const IdScope box("own");
            if (editor_.draw(attribute.isOverridden)) {
                std::vector<NamedValue> own = edit;
                own.insert(own.end(), {{"agent", *agent}, {"value", attribute.value}});
                game_.edit(attribute.isOverridden ? "Crowd.ClearOverride" : "Crowd.SetAttribute", std::move(own));
            }
            tooltip("Whether the picked agent has a value of its own");
            ImGui::SameLine();
        }
        if (std::optional<Value> edited = editor_.draw(attribute.value, rangeFor({}, attribute.value))) {
            edit.push_back({"value", std::move(*edited)});
            if (attribute.isOverridden) {
                edit.push_back({"agent", agent.value_or(0)});
            }
            game_.edit("Crowd.SetAttribute", std::move(edit));
        }
    }

    void drawAttributes(const AgentGroup& group, std::optional<AgentId> agent) {
        const std::vector<AttributeView> attributes = group.attributes(agent);
        for (auto next = attributes.begin(); next != attributes.end();) {
            const std::string& module = next->module;
            const auto end =
                std::find_if(next, attributes.end(), [&](const auto& each) { return each.module != module; });
            heading("Module " + module);
            if (const IdScope id(module); beginFields("module")) {
                std::for_each(next, end, [&](const AttributeView& each) { drawAttribute(group, each, agent); });
                ImGui::EndTable();
            }
            next = end;
        }
    }

    InspectedGame& game_;
    ValueEditor editor_;
    std::map<ImGuiID, SliderRange> ranges_;
};

} // namespace

std::unique_ptr<Panel> makeCrowdPanel(InspectedGame& game) {
    return std::make_unique<CrowdPanel>(game);
}

} // namespace weft::inspector
