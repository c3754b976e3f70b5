#include "game_maps.hpp"

#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace weft::detail {
namespace {

ActionMap withOptions(const GameMaps::Entry& entry, const ActionMapOptions& options) {
    ActionMap map = entry.rebinding.map();
    map.priority = options.priority.value_or(map.priority);
    map.consume = options.consume.value_or(map.consume);
    return map;
}

void indexEvents(GameMaps::Entry& entry) {
    entry.indices.clear();
    std::size_t index = 0;
    for (const ActionEvent& event : entry.rebinding.map().events) {
        entry.indices.emplace(event.name, index++);
    }
}

const ActionEvent* eventOf(const GameMaps::Entry& entry, std::string_view name) {
    const std::vector<ActionEvent>& events = entry.rebinding.map().events;
    const auto found = entry.indices.find(name);
    // A game can call `Rebinding::load` itself, which tells nobody.
    const bool isThere =
        found != entry.indices.end() && found->second < events.size() && events[found->second].name == name;
    return isThere ? &events[found->second] : nullptr;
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

GameMaps::GameMaps(Context& context, Assets& assets)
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

void GameMaps::renameOwners(SavedBindings& bindings, Diagnostics& diagnostics) const {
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

GameMaps::Entry& GameMaps::entry(const std::string& urn, int player, const Location& where) {
    if (player < 0 || player > kMaxPlayers) {
        throw Error(where, fmt::format("a player's number must be from 0 to {}, not {}", kMaxPlayers, player));
    }
    const Asset<ActionMap> asset = assets_.load<ActionMap>(urn, where);
    if (!asset) {
        throw Error(where, fmt::format("the action map {} did not load", urn));
    }
    if (std::exchange(assetRevision_, assets_.revision()) != assets_.revision()) {
        byFile_.clear();
        for (Entry& each : entries_) {
            byFile_.try_emplace({each.options.player, each.asset.info().file()}, &each);
        }
    }
    Entry*& known = byFile_[{player, asset.info().file()}];
    if (known != nullptr) {
        return *known;
    }
    Entry& added = entries_.emplace_back(Entry{.asset = asset,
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
    indexEvents(added);
    return added;
}

void GameMaps::activate(Entry& entry, const ActionMapOptions& options, const Location& where) {
    if (entry.users == 0) {
        entry.id = mapper.activate(withOptions(entry, options), options.player);
        entry.options = options;
    } else if (withOptions(entry, options) != withOptions(entry, entry.options)) {
        throw Error(where,
                    fmt::format("the action map {} is active already, with another priority or consuming", entry.name),
                    "a map is active once for each player");
    }
    ++entry.users;
}

void GameMaps::deactivate(Entry& entry) {
    if (--entry.users == 0) {
        mapper.deactivate(entry.id);
    }
}

void GameMaps::applyReloads() {
    for (Entry& entry : entries_) {
        if (entry.asset && std::exchange(entry.revision, entry.asset.revision()) != entry.asset.revision()) {
            entry.rebinding.load(*entry.asset, saved_.changes[{entry.name, entry.options.player}],
                                 context_.diagnostics());
            publish(entry);
        }
    }
}

void GameMaps::publish(Entry& entry) {
    indexEvents(entry);
    if (entry.users > 0) {
        mapper.replace(entry.id, withOptions(entry, entry.options));
    }
    context_.bus().post(BindingsChanged());
}

void GameMaps::save(const Entry& entry) {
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

std::vector<StackedActionMap> GameMaps::stack() const {
    std::map<std::pair<int, std::uint64_t>, StackedActionMap, std::greater<>> ordered;
    for (const Entry& entry : entries_) {
        if (entry.users > 0) {
            StackedActionMap stacked{entry.name, entry.options.player, withOptions(entry, entry.options)};
            const std::pair index(stacked.map.priority, entry.id);
            ordered.emplace(index, std::move(stacked));
        }
    }
    const auto maps = std::views::values(ordered);
    return {maps.begin(), maps.end()};
}

const ActionEvent& GameMaps::event(std::string_view name, int player) const {
    const ActionEvent* found = nullptr;
    for (const Entry& entry : entries_) {
        const ActionEvent* event = entry.users > 0 ? eventOf(entry, name) : nullptr;
        if (event != nullptr && entry.options.player == player) {
            return *event;
        }
        found = found == nullptr && (player == 0 || entry.options.player == 0) ? event : found;
    }
    if (found != nullptr) {
        return *found;
    }
    std::vector<std::string> known;
    for (const Entry& entry : entries_) {
        if (entry.users > 0 && (player == 0 || entry.options.player == 0 || entry.options.player == player)) {
            std::ranges::transform(entry.rebinding.map().events, std::back_inserter(known), &ActionEvent::name);
        }
    }
    throw Error(fmt::format("no active action map has an event {}", name), suggest(name, known));
}

} // namespace weft::detail
