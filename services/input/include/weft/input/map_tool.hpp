// The work behind `weft input`. A map is named by its name, a URN or a file's path. Faults are thrown or reported.
#pragma once

#include <weft/assets/asset_library.hpp>
#include <weft/config/config.hpp>
#include <weft/input/binding_table.hpp>

namespace weft::detail {

/// Reads and edits the action maps of a game that is not running.
class MapTool {
public:
    /// All three must outlive the tool.
    MapTool(AssetLibrary& assets, const Config& config, Diagnostics& diagnostics)
        : assets_(assets), config_(config), diagnostics_(diagnostics) {}

    /// The maps with these names or, given none, all of the game's. One that does not load is reported and left out.
    [[nodiscard]] std::vector<ListedMap> load(const std::vector<std::string>& maps);
    /// Binds controls, as Binding::parse reads them, and says what it did. A missing map is made in the first root.
    /// A conflict is a warning.
    std::string bind(const std::string& map, const std::string& event, const std::string& controls);
    /// Unbinds controls or, if that is empty, all of an event's, and says what it did.
    std::string unbind(const std::string& map, const std::string& event, const std::string& controls);

private:
    [[nodiscard]] std::string fileOf(const std::string& map, bool mayBeNew) const;
    [[nodiscard]] std::string newFileFor(const std::string& map, const std::string& urn) const;

    AssetLibrary& assets_;
    const Config& config_;
    Diagnostics& diagnostics_;
};

} // namespace weft::detail
