
#include <weft/core/names.hpp>
#include <weft/input/input.hpp>
#include <weft/input/saved_bindings.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <ranges>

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

using Changes = std::vector<BindingChange>;

/// What is stored of each change, by event.
auto storedByEvent(const Changes& changes) {
    std::map<std::string, std::vector<std::tuple<std::optional<Chord>, std::optional<Chord>, unsigned>>> events;
    for (const BindingChange& change : changes) {
        events[change.event].emplace_back(change.from, change.to, change.nth);
    }
    return events;
}

/// A three-way merge: `theirs`, but with `ours` for each event that differs between `base` and `ours`.
Changes merged(const Changes& base, const Changes& ours, const Changes& theirs) {
    auto before = storedByEvent(base);
    if (before == storedByEvent(theirs)) {
        return ours;
    }
    auto after = storedByEvent(ours);
    const auto isOurs = [&](const BindingChange& change) { return before[change.event] != after[change.event]; };
    Changes result;
    std::ranges::remove_copy_if(theirs, std::back_inserter(result), isOurs);
    std::ranges::copy_if(ours, std::back_inserter(result), isOurs);
    return result;
}

} // namespace

/// The maps that a game uses. Keeps each one's asset, its player's saved changes and the mapper in agreement.
class detail::GameMaps {
public:
    /// One map of one player.
    struct Entry {
        Asset<ActionMap> asset;
        /// The name under which the player's changes to it are saved.
        std::string name;
        ActionMapOptions options;
        Rebinding rebinding;
        std::uint64_t revision = 0;
        /// How many handles keep it active, and its number in the mapper while any does.
        int users = 0;
        std::uint64_t id = 0;
        /// Each event's index in the map, by name.
        std::map<std::string, std::size_t, std::less<>> indices;

        [[nodiscard]] ActionMap withOptions(const ActionMapOptions& chosen) const {
            ActionMap map = rebinding.map();
            map.priority = chosen.priority.value_or(map.priority);
            map.consume = chosen.consume.value_or(map.consume);
            return map;
        }

        void indexEvents() {
            indices.clear();
            std::size_t index = 0;
            for (const ActionEvent& event : rebinding.map().events) {
                indices.emplace(event.name, index++);
            }
        }

        [[nodiscard]] const ActionEvent* find(std::string_view event) const {
            const std::vector<ActionEvent>& events = rebinding.map().events;
            const auto found = indices.find(event);
            // A game can call `Rebinding::load` itself, which tells nobody.
            const bool isThere =
                found != indices.end() && found->second < events.size() && events[found->second].name == event;
            return isThere ? &events[found->second] : nullptr;
        }
    };

    /// Reads the player's saved bindings.
    GameMaps(Context& context, Assets& assets)
        : mapper(context.config().get<double>("Game.StepRate")), context_(context), assets_(assets) {
        const std::string file(SavedBindings::kFile);
        try {
            if (const std::optional<std::string> bytes = context.store().read(file)) {
                saved_ = SavedBindings::load({*bytes, context.store().pathOf(file)}, context.diagnostics());
            }
        } catch (const Error& error) {
            context.diagnostics().warning(error.diagnostic().where, error.diagnostic().message,
                                          "the game's own bindings are used");
        }
        renameOwners(saved_, context.diagnostics());
        synced_ = saved_;
    }

    /// The entry for a map and player, which lasts as long as this does. Throws if the map does not load.
    [[nodiscard]] Entry& entry(const std::string& urn, int player, const Location& where) {
        if (player < 0 || player > kMaxPlayers) {
            throw Error(where, fmt::format("a player's number must be from 0 to {}, not {}", kMaxPlayers, player));
        }
        const Asset<ActionMap> asset = assets_.load<ActionMap>(urn, where);
        if (!asset) {
            throw Error(where, fmt::format("the action map {} did not load", urn));
        }
        if (std::exchange(assetRevision_, assets_.revision()) != assets_.revision()) {
            byFile_.clear();
            for (Entry& each : entries) {
                byFile_.try_emplace({each.options.player, each.asset.info().file()}, &each);
            }
        }
        Entry*& known = byFile_[{player, asset.info().file()}];
        if (known != nullptr) {
            return *known;
        }
        Entry& added = entries.emplace_back(Entry{.asset = asset,
                                                  .name = asset.info().name,
                                                  .options = {.player = player},
                                                  .rebinding = Rebinding(),
                                                  .revision = asset.revision()});
        known = &added;
        added.rebinding = Rebinding(
            [this, &added] {
                publish(added);
                save(added);
            },
            mapper.layout());
        added.rebinding.load(*asset, saved_.changes[{added.name, player}], context_.diagnostics());
        added.indexEvents();
        return added;
    }

    /// Gives the mapper each map whose file was reloaded.
    void applyReloads() {
        for (Entry& entry : entries) {
            if (entry.asset && std::exchange(entry.revision, entry.asset.revision()) != entry.asset.revision()) {
                entry.rebinding.load(*entry.asset, saved_.changes[{entry.name, entry.options.player}],
                                     context_.diagnostics());
                publish(entry);
            }
        }
    }

    /// An event of an active map: the player's own if there is one. Throws if there is none.
    [[nodiscard]] const ActionEvent& event(std::string_view name, int player) const {
        const ActionEvent* found = nullptr;
        for (const Entry& entry : entries) {
            const ActionEvent* event = entry.users > 0 ? entry.find(name) : nullptr;
            if (event != nullptr && entry.options.player == player) {
                return *event;
            }
            found = found == nullptr && (player == 0 || entry.options.player == 0) ? event : found;
        }
        if (found != nullptr) {
            return *found;
        }
        std::vector<std::string> known;
        for (const Entry& entry : entries) {
            if (entry.users > 0 && (player == 0 || entry.options.player == 0 || entry.options.player == player)) {
                std::ranges::transform(entry.rebinding.map().events, std::back_inserter(known), &ActionEvent::name);
            }
        }
        throw Error(fmt::format("no active action map has an event {}", name), suggest(name, known));
    }

    ActionMapper mapper;
    std::list<Entry> entries;

private:
    void publish(Entry& entry) {
        entry.indexEvents();
        if (entry.users > 0) {
            mapper.replace(entry.id, entry.withOptions(entry.options));
        }
        context_.bus().post(BindingsChanged());
    }

    /// Puts the changes under the names that their maps have now.
    void renameOwners(SavedBindings& bindings, Diagnostics& diagnostics) const {
        // A map's name ignores letter case, and an old name leads to the map that had it.
        const std::vector<std::string> tags = assets_.tagsOfKind(ActionMap::kAssetKind);
        Diagnostics ignored;
        for (auto& [owner, changes] : std::exchange(bindings.changes, {})) {
            const auto matches = assets_.web().resolveSome(Urn{{owner.first}}.text(), {}, ignored, tags);
            if (matches.empty()) {
                diagnostics.warning(
                    changes.front().where,
                    fmt::format("the saved bindings of {} are stale: there is no such action map", owner.first),
                    "they are not used");
            }
            auto& kept = bindings.changes[{matches.empty() ? owner.first : matches.front()->name, owner.second}];
            kept.insert(kept.end(), changes.begin(), changes.end());
        }
    }

    void save(const Entry& entry) {
        saved_.changes[{entry.name, entry.options.player}] = entry.rebinding.changes();
        PlayerStore& store = context_.store();
        const std::string file(SavedBindings::kFile);
        try {
            const Registration lock = store.lock();
            SavedBindings next = saved_;
            if (const std::optional<std::string> old = store.readToReplace(file, context_.diagnostics())) {
                Diagnostics reportedAtTheStart;
                SavedBindings theirs = SavedBindings::load({*old, file}, reportedAtTheStart);
                if (theirs.isWhole) {
                    renameOwners(theirs, reportedAtTheStart);
                    for (const auto& [owner, ours] : saved_.changes) {
                        theirs.changes[owner] = merged(synced_.changes[owner], ours, theirs.changes[owner]);
                    }
                    next = std::move(theirs);
                } else {
                    // What could not be read may be a newer release's, and must not be lost.
                    store.keepDamaged(file, context_.diagnostics());
                }
            }
            store.write(file, next.text());
            synced_ = saved_;
        } catch (const Error& error) {
            context_.diagnostics().warning(error.diagnostic().where, error.diagnostic().message,
                                           "the new bindings last only until the game ends");
        }
    }

    Context& context_;
    Assets& assets_;
    SavedBindings saved_;
    /// `saved_` as it was when the file was last read or written. Another copy of the game may have changed the file.
    SavedBindings synced_;
    /// The entries by player and file, as of `assetRevision_`.
    std::map<std::pair<int, std::string>, Entry*> byFile_;
    std::uint64_t assetRevision_ = 0;
};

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
    if (entry.users == 0) {
        entry.id = mapper_.activate(entry.withOptions(options), options.player);
        entry.options = options;
    } else if (entry.withOptions(options) != entry.withOptions(entry.options)) {
        throw Error(where,
                    fmt::format("the action map {} is active already, with another priority or consuming", entry.name),
                    "a map is active once for each player");
    }
    ++entry.users;
    return whileAlive(maps_, [&entry](detail::GameMaps& maps) {
        if (--entry.users == 0) {
            maps.mapper.deactivate(entry.id);
        }
    });
}

std::vector<StackedActionMap> Input::stack() const {
    std::map<std::pair<int, std::uint64_t>, StackedActionMap, std::greater<>> ordered;
    for (const detail::GameMaps::Entry& entry : maps_->entries) {
        if (entry.users > 0) {
            StackedActionMap stacked{entry.name, entry.options.player, entry.withOptions(entry.options)};
            const std::pair index(stacked.map.priority, entry.id);
            ordered.emplace(index, std::move(stacked));
        }
    }
    const auto maps = std::views::values(ordered);
    return {maps.begin(), maps.end()};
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
