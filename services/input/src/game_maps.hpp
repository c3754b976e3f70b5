#pragma once

#include <weft/input/input.hpp>
#include <weft/input/saved_bindings.hpp>

#include <list>

namespace weft::detail {

/// The maps that a game uses. Keeps each one's asset, its player's saved changes and the mapper in agreement.
class GameMaps {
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
    };

    /// Reads the player's saved bindings.
    GameMaps(Context& context, Assets& assets);

    /// The entry for a map and player, which lasts as long as this does. Throws if the map does not load.
    [[nodiscard]] Entry& entry(const std::string& urn, int player, const Location& where);
    void activate(Entry& entry, const ActionMapOptions& options, const Location& where);
    void deactivate(Entry& entry);
    /// Gives the mapper each map whose file was reloaded.
    void applyReloads();
    /// The active maps, the top one first.
    [[nodiscard]] std::vector<StackedActionMap> stack() const;
    /// An event of an active map: the player's own if there is one. Throws if there is none.
    [[nodiscard]] const ActionEvent& event(std::string_view name, int player) const;

    ActionMapper mapper;

private:
    void publish(Entry& entry);
    /// Puts the changes under the names that their maps have now.
    void renameOwners(SavedBindings& bindings, Diagnostics& diagnostics) const;
    void save(const Entry& entry);

    Context& context_;
    Assets& assets_;
    SavedBindings saved_;
    /// `saved_` as it was when the file was last read or written. Another copy of the game may have changed the file.
    SavedBindings synced_;
    std::list<Entry> entries_;
    /// The entries by player and file, as of `assetRevision_`.
    std::map<std::pair<int, std::string>, Entry*> byFile_;
    std::uint64_t assetRevision_ = 0;
};

} // namespace weft::detail
