#include "inspected_game.hpp"
#include "panel.hpp"
#include "widgets.hpp"

#include <weft/core/utf8.hpp>
#include <weft/host/edit.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <deque>

namespace weft::inspector {
namespace {

class MessageFormatter {
public:
    explicit MessageFormatter(const InspectedGame& game) : game_(game) {}

    template <class... Ts>
    [[nodiscard]] std::optional<std::string> formatAny(const AnyMessage& message) const {
        std::optional<std::string> text;
        static_cast<void>(((message.as<Ts>() != nullptr && (text = of(*message.as<Ts>()), true)) || ...));
        return text;
    }

private:
    static std::string onPad(int pad) { return pad != 0 ? fmt::format(" on pad {}", pad) : ""; }
    static std::string of(const KeyDown& down) { return std::string(down.key.name()) + onPad(down.pad); }
    static std::string of(const KeyUp& up) { return std::string(up.key.name()) + onPad(up.pad); }
    static std::string of(const WheelTurned& turn) { return fmt::format("{:+g}", turn.notches); }
    static std::string of(const TextTyped& typed) { return typed.text; }
    static std::string of(const FocusChanged& change) { return change.hasFocus ? "gained" : "lost"; }
    static std::string of(const PadChanged& change) {
        return (change.isPlugged ? "plugged" : "unplugged") + onPad(change.pad);
    }
    static std::string of(const PlayerJoined& joined) {
        return fmt::format("player {}{}", joined.player, onPad(joined.device));
    }
    static std::string of(const ControlCaptured& press) {
        return Binding::of(press.chord).text() + onPad(press.device);
    }
    static std::string of(const AssetReloaded& asset) { return fmt::format("the {} {}", asset.kind, asset.name); }
    static std::string of(const EditRefused& edit) { return edit.name + ": " + edit.reason; }
    static std::string of(const EntityDestroyed& gone) { return gone.name; }
    static std::string of(const Contact& contact) {
        return fmt::format("{} {} {}", contact.a.name, contact.phase == ContactPhase::Begin ? "meets" : "leaves",
                           contact.b.name);
    }

    [[nodiscard]] std::string of(const PointerMoved& moved) const { return game_.textOf(moved.position); }
    [[nodiscard]] std::string of(const EntitySpawned& spawned) const { return game_.textOf(spawned.entity); }
    [[nodiscard]] std::string of(const ClipEnded& ended) const {
        return game_.textOf(ended.entity) + ": " + ended.clip;
    }
    [[nodiscard]] std::string of(const PropertyChanged& change) const {
        return fmt::format("{}.{}: {} to {}", game_.textOf(change.entity), change.property, game_.textOf(change.before),
                           game_.textOf(change.after));
    }
    [[nodiscard]] std::string of(const ActionMessage& action) const {
        const char* ended = action.phase == ActionPhase::Hold ? "hold" : "deactivate";
        return fmt::format("{} {} ({}){}", action.name, action.phase == ActionPhase::Activate ? "activate" : ended,
                           game_.textOf(action.value),
                           action.player != 0 ? fmt::format(" for player {}", action.player) : "");
    }
    [[nodiscard]] std::string of(const EntityEvent& event) const {
        std::string text = fmt::format("{} to {}", event.name, game_.textOf(event.entity));
        if (event.sender) {
            text += " from " + game_.textOf(event.sender);
        }
        for (const NamedValue& each : event.values) {
            text += fmt::format(" {}={}", each.name, game_.textOf(each.value));
        }
        return text;
    }

    const InspectedGame& game_;
};

std::string channelText(Channel channel, const World& world) {
    const Entity entity{static_cast<std::uint32_t>(channel.id), static_cast<std::uint32_t>(channel.id >> 32U)};
    return channel == Channel() ? "" : "on " + (world.isAlive(entity) ? world.nameOf(entity) : channel.text());
}

/// A message's content, in one line. For a message that is not built in, that is its `describe` and its channel.
std::string messageText(const AnyMessage& message, const InspectedGame& game) {
    constexpr std::size_t kMaxLength = 300;
    std::optional<std::string> text =
        MessageFormatter(game)
            .formatAny<KeyDown, KeyUp, PointerMoved, WheelTurned, TextTyped, FocusChanged, PadChanged, PlayerJoined,
                       ControlCaptured, ActionMessage, AssetReloaded, EditRefused, EntitySpawned, EntityDestroyed,
                       PropertyChanged, EntityEvent, ClipEnded, Contact, Touch>(message);
    if (!text) {
        const std::string fields = toJson([&message](StateVisitor& visitor) { message.describe(visitor); });
        text = (fields == "{}" ? "" : fields + ' ') + channelText(message.channel(), game.world);
    }
    return excerpt(*text, kMaxLength);
}

class BusPanel final : public Panel {
public:
    explicit BusPanel(const InspectedGame& game) : game_(game) {
        // This message only marks the end of a step's input, so it is hidden at first.
        types_["weft.InputDelivered"].isLogged = false;
    }

    Registration subscribe() override {
        return game_.context.bus().observe([this](const AnyMessage& message) { record(message); });
    }

    void draw() override {
        if (filter_.draw("Filter: word -word", -em(12.2F))) {
            std::ranges::for_each(lines_, [this](Line& line) { applyFilter(line); });
        }
        ImGui::SameLine();
        drawTypes();
        ImGui::SameLine();
        isFrozen_ = toggleButton("Freeze", isFrozen_, em(3.7F)) != isFrozen_;
        ImGui::SameLine();
        if (ImGui::Button("Clear", {-FLT_MIN, 0})) {
            lines_.clear();
            isShownStale_ = true;
        }
        if (std::exchange(isShownStale_, false)) {
            shown_.clear();
            for (const Line& line : lines_) {
                if (line.isMatch) {
                    shown_.push_back(&line);
                }
            }
        }
        ImGui::BeginChild("log", {0, 0}, true);
        if (shown_.empty()) {
            paragraph(lines_.empty() ? "No message has come while the inspector was open." : "No message matches.");
        }
        visibleRows(shown_.size(), [this](std::size_t index) { drawLine(*shown_[index]); });
        if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) {
            ImGui::SetScrollHereY(1);
        }
        ImGui::EndChild();
    }

private:
    static constexpr std::size_t kMaxLines = 5000;
    static constexpr std::size_t kMaxOfTypeInStep = 100;

    struct Line {
        std::uint64_t step = 0;
        /// A key of `types_`.
        std::string_view type;
        std::string text;
        /// How many equal messages in a row, or how many past the limit for one step, the line stands for.
        std::size_t count = 1;
        bool isMatch = true;
    };
    struct Type {
        bool isLogged = true;
        std::size_t total = 0;
        std::uint64_t lastStep = 0;
        std::size_t inLastStep = 0;
        /// The value of `added_` for the line that counts the messages past kMaxOfTypeInStep.
        std::uint64_t overflowLine = 0;
    };

    void applyFilter(Line& line) {
        line.isMatch = filter_.isEmpty() || filter_.matches(fmt::format("{} {}", line.type, line.text));
        isShownStale_ = true;
    }

    void record(const AnyMessage& message) {
        if (isFrozen_) {
            return;
        }
        auto known = types_.find(message.name());
        known = known != types_.end() ? known : types_.emplace(message.name(), Type()).first;
        Type& type = known->second;
        const std::uint64_t step = game_.context.step();
        ++type.total;
        type.inLastStep = std::exchange(type.lastStep, step) == step ? type.inLastStep + 1 : 1;
        if (!type.isLogged) {
            return;
        }
        if (type.inLastStep <= kMaxOfTypeInStep) {
            add({step, known->first, messageText(message, game_)});
        } else if (type.inLastStep == kMaxOfTypeInStep + 1) {
            add({step, known->first, "more in this step"});
            type.overflowLine = added_;
        } else if (added_ - type.overflowLine < lines_.size()) {
            ++lines_[lines_.size() - 1 - (added_ - type.overflowLine)].count;
        }
    }

    void add(Line line) {
        if (!lines_.empty() && lines_.back().type == line.type && lines_.back().text == line.text) {
            lines_.back().step = line.step;
            ++lines_.back().count;
            return;
        }
        applyFilter(lines_.emplace_back(std::move(line)));
        ++added_;
        if (lines_.size() > kMaxLines) {
            lines_.pop_front();
        }
    }

    void drawTypes() {
        if (ImGui::Button("Types…", {em(4), 0})) {
            ImGui::OpenPopup("types");
        }
        if (!ImGui::BeginPopup("types")) {
            return;
        }
        for (auto& [name, type] : types_) {
            const IdScope id(name);
            ImGui::Checkbox("##logged", &type.isLogged);
            ImGui::SameLine();
            label(name);
            ImGui::SameLine();
            label(std::to_string(type.total), kFaintColor);
        }
        ImGui::EndPopup();
    }

    static void drawLine(const Line& line) {
        constexpr std::string_view kBuiltIn = "weft.";
        const auto hue = static_cast<float>(hashName(line.type) % 360) / 360;
        ImGui::BeginGroup();
        label(std::to_string(line.step), kFaintColor);
        ImGui::SameLine();
        label(line.type.substr(line.type.starts_with(kBuiltIn) ? kBuiltIn.size() : 0), ImColor::HSV(hue, 0.45F, 1));
        if (line.count > 1) {
            ImGui::SameLine();
            label(fmt::format("×{}", line.count), kAccentColor);
        }
        ImGui::SameLine();
        label(line.text);
        ImGui::EndGroup();
        tooltip(fmt::format("{}\n{}", line.type, line.text));
    }

    const InspectedGame& game_;
    Search filter_;
    std::map<std::string, Type, std::less<>> types_;
    std::deque<Line> lines_;
    std::uint64_t added_ = 0;
    std::vector<const Line*> shown_;
    bool isShownStale_ = false;
    bool isFrozen_ = false;
};

} // namespace

std::unique_ptr<Panel> makeBusPanel(InspectedGame& game) {
    return std::make_unique<BusPanel>(game);
}

} // namespace weft::inspector
