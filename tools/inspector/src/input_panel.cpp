#include "panel.hpp"
#include "widgets.hpp"

#include <weft/core/names.hpp>
#include <weft/text/name_lists.hpp>

#include <fmt/core.h>

namespace weft::inspector {
namespace {

std::string stackingText(const StackedActionMap& stacked) {
    constexpr auto kConsuming = std::to_array<std::string_view>({"", ", consumes its own", ", consumes all"});
    return fmt::format("{}priority {}{}", stacked.player != 0 ? fmt::format("player {}, ", stacked.player) : "",
                       stacked.map.priority, kConsuming.at(static_cast<std::size_t>(stacked.map.consume)));
}

std::string bindingsText(const ActionEvent& event, const KeyboardLayout& layout) {
    const auto labelOf = [&layout](const Binding& binding) { return layout.label(binding); };
    return event.bindings.empty() ? "not bound" : join(detail::collectNames(event.bindings, labelOf));
}

class InputPanel final : public Panel {
public:
    explicit InputPanel(const InspectedGame& game) : game_(game) {}

    void draw() override {
        drawDevices();
        const std::vector<StackedActionMap> stack = game_.input.stack();
        heading(stack.empty() ? "No map is active" : "Maps, the top one first");
        ImGui::BeginChild("maps");
        for (const StackedActionMap& stacked : stack) {
            const IdScope id(fmt::format("{} {}", stacked.name, stacked.player));
            if (section(stacked.name, stackingText(stacked))) {
                drawEvents(stacked);
            }
        }
        ImGui::EndChild();
    }

private:
    /// Notes the step of each action, so that a press that began and ended between two frames still shows.
    Registration subscribe() override {
        return game_.context.bus().observe([this](const AnyMessage& message) {
            if (const auto* action = message.as<ActionMessage>()) {
                firedIn_[{std::string(action->name), action->player}] = game_.context.step();
            }
        });
    }

    void drawDevices() const {
        const Input& input = game_.input;
        std::vector<std::string> held;
        for (std::size_t index = 0; index < kControlNames.size(); ++index) {
            const Control control = Control::at(index);
            // A key is listed once, by its place.
            if (const float value = input.axis(control); value != 0 && !control.isKey()) {
                const std::string name = input.layout().label(control);
                held.push_back(control.isButton() ? name : fmt::format("{} {:.2f}", name, value));
            }
        }
        label("Pointer", kFaintColor);
        ImGui::SameLine(em(4));
        label(game_.textOf(input.pointer()));
        label("Held", kFaintColor);
        tooltip("What raw handlers see, and so no control that a map consumes");
        ImGui::SameLine(em(4));
        label(held.empty() ? "nothing" : join(held), held.empty() ? kFaintColor : kAccentColor);
    }

    /// The value of an event that is pressed. Nothing if it is not, or if its map has not had its first step.
    [[nodiscard]] std::optional<Vec2> valueOf(const ActionEvent& event, int player) const {
        try {
            const Input& input = game_.input;
            return input.pressed(event.name, player) ? std::optional(input.value(event.name, player)) : std::nullopt;
        } catch (const Error&) {
            return std::nullopt;
        }
    }

    void drawEvent(const ActionEvent& event, int player) const {
        const std::optional<Vec2> value = valueOf(event, player);
        const auto fired = firedIn_.find({event.name, player});
        const bool isRecent =
            fired != firedIn_.end() &&
            static_cast<float>(game_.context.step() - fired->second) * game_.context.stepSeconds() < 0.15F;
        ImGui::TableNextColumn();
        dot(value || isRecent ? kAccentColor : ImGui::GetColorU32(ImGuiCol_Button));
        label(event.name);
        tooltip(event.name);
        ImGui::TableNextColumn();
        if (value) {
            label(event.returnsVector ? fmt::format("{:.2f}, {:.2f}", value->x, value->y)
                                      : fmt::format("{:.2f}", value->x),
                  kAccentColor);
        } else {
            label(bindingsText(event, game_.input.layout()), kFaintColor);
        }
        tooltip(bindingsText(event, game_.input.layout()));
    }

    void drawEvents(const StackedActionMap& stacked) const {
        if (!ImGui::BeginTable("events", 2, kTableFlags)) {
            return;
        }
        ImGui::TableSetupColumn("event", ImGuiTableColumnFlags_WidthFixed);
        ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch);
        for (const ActionEvent& event : stacked.map.events) {
            drawEvent(event, stacked.player);
        }
        ImGui::EndTable();
    }

    const InspectedGame& game_;
    std::map<std::pair<std::string, int>, std::uint64_t> firedIn_;
};

} // namespace

std::unique_ptr<Panel> makeInputPanel(InspectedGame& game) {
    return std::make_unique<InputPanel>(game);
}

} // namespace weft::inspector
