#include "game_maps.hpp"

#include <weft/input/input.hpp>

#include <algorithm>

namespace weft {
namespace {

/// Posted after a step's other input messages, to mark their end.
struct InputDelivered {
    static constexpr std::string_view kName = "weft.InputDelivered";
};

std::string_view phaseName(ActionPhase phase) {
    if (phase == ActionPhase::Hold) {
        return "hold";
    }
    return phase == ActionPhase::Activate ? "activate" : "deactivate";
}

} // namespace

Input::Input(Context& context, Assets& assets)
    : context_(context), maps_(std::make_shared<detail::GameMaps>(context, assets)), mapper_(maps_->mapper) {
    const Config& config = context.config();
    for (const Setting& map : config.list("Input.Maps")) {
        registrations_.push_back(activate(map.text, {}, map.where));
    }
    const int players = config.get<std::uint16_t>("Input.Players");
    allowJoining(players);
    for (const Setting& map : config.list("Input.PlayerMaps")) {
        if (players == 0) {
            context.diagnostics().warning(map.where, "Input.PlayerMaps has no effect", "set Input.Players");
        }
        for (int player = 1; player <= players; ++player) {
            registrations_.push_back(activate(map.text, {.player = player}, map.where));
        }
    }
    subscribeToCauses();
    context.addSystem(Phase::Input, [this] { update(); });
}

/// These subscriptions come before the game's, so the mapper knows which control a handler that switches maps answers.
void Input::subscribeToCauses() {
    Bus& bus = context_.bus();
    const auto onKey = [this](const auto& raw) { mapper_.setCause(DeviceControl{raw.key, raw.pad}); };
    registrations_.push_back(bus.subscribe<KeyDown>(onKey));
    registrations_.push_back(bus.subscribe<KeyUp>(onKey));
    registrations_.push_back(bus.subscribe<ActionMessage>(
        [this](const ActionMessage& action) { mapper_.setCause(DeviceControl{action.control, action.device}); }));
    registrations_.push_back(bus.subscribe<InputDelivered>([this](const auto&) { mapper_.setCause(std::nullopt); }));
}

ActiveMap Input::activate(const std::string& urn, const ActionMapOptions& options, const Location& where) {
    detail::GameMaps::Entry& entry = maps_->entry(urn, options.player, where);
    maps_->activate(entry, options, where);
    return whileAlive(maps_, [&entry](detail::GameMaps& maps) { maps.deactivate(entry); });
}

std::vector<StackedActionMap> Input::stack() const {
    return maps_->stack();
}

Channel Input::category(std::string_view event) const {
    return maps_->event(event, 0).category;
}

std::string Input::prompt(std::string_view event, int player) const {
    const std::vector<Binding>& bindings = maps_->event(event, player).bindings;
    return bindings.empty() ? "" : layout().label(bindings.front());
}

std::string Input::promptOn(int device, std::string_view event, int player) const {
    for (const Binding& binding : maps_->event(event, player).bindings) {
        const bool isForPad = binding.controls.front().isOnPad();
        if (device == kKeyboardAndMouse ? !isForPad : isForPad && (binding.pad == 0 || binding.pad == device)) {
            return layout().label(binding);
        }
    }
    return "";
}

Rebinding& Input::rebinding(const std::string& urn, int player, const Location& where) {
    return maps_->entry(urn, player, where).rebinding;
}

void Input::push(DeviceEvent event) {
    event.validate();
    pending_.push_back(std::move(event));
}

void Input::play(const std::vector<TimedEvent>& script) {
    for (const TimedEvent& timed : script) {
        timed.event.validate();
    }
    script_.insert(script_.end(), script.begin(), script.end());
    std::ranges::stable_sort(script_, {}, &TimedEvent::step);
}

void Input::update() {
    maps_->applyReloads();
    for (; !script_.empty() && script_.front().step <= context_.step(); script_.pop_front()) {
        pending_.push_back(std::move(script_.front().event));
    }
    if (tap_) {
        // A recording holds one control for each event.
        for (DeviceEvent& event : pending_) {
            event.control = std::exchange(event.place, std::nullopt).value_or(event.control);
        }
        tap_(pending_);
    }
    const std::span<const InputMessage> messages = mapper_.step(pending_);
    pending_.clear();
    for (const InputMessage& message : messages) {
        if (const auto* action = std::get_if<ActionMessage>(&message)) {
            post(*action);
            continue;
        }
        std::visit([this](const auto& raw) { context_.bus().post(raw); }, message);
        if (const auto* joined = std::get_if<PlayerJoined>(&message)) {
            context_.trace("join", [joined](StateVisitor& record) {
                record.field("player", joined->player);
                record.field("device", joined->device);
            });
        }
    }
    if (!messages.empty()) {
        context_.bus().post(InputDelivered());
    }
}

void Input::post(const ActionMessage& action) {
    context_.bus().post(action.category, action);
    context_.trace("action", [&action](StateVisitor& record) {
        record.field("name", action.name);
        record.field("phase", phaseName(action.phase));
        record.field("value", action.value);
        if (action.player != 0) {
            record.field("player", action.player);
        }
    });
}

void registerInput(Registry& registry) {
    for (const char* name : {"Input.Maps", "Input.PlayerMaps"}) {
        registry.add(ConfigKey{
            .name = name, .type = ValueType::AssetID, .isList = true, .kind = "action-map", .isReadAtStart = true});
    }
    registry.add(ConfigKey{.name = "Input.Players",
                           .type = ValueType::UInt16,
                           .fallback = "0",
                           .max = kMaxPlayers,
                           .isReadAtStart = true});
    // The window reads this one. It is declared here so that a run with no window checks it too.
    registry.add(ConfigKey{.name = "Input.PadNoise",
                           .type = ValueType::Float32,
                           .fallback = "0.15",
                           .min = 0,
                           .max = 0.5,
                           .isReadAtStart = true});
    registry.add(AssetType::of("gamebryo-actionmap", ActionMap::load));
    registry.addService<Input, Assets>();
}

} // namespace weft
