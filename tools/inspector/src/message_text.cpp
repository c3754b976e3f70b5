#include "message_text.hpp"

#include <weft/core/utf8.hpp>
#include <weft/host/edit.hpp>

#include <fmt/core.h>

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

} // namespace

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

} // namespace weft::inspector
