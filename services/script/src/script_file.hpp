#pragma once

#include "interpreter.hpp"

#include <weft/assets/asset_library.hpp>

namespace weft::script {

/// A `.py` asset that compiles. Loading runs none of it.
struct ScriptFile {
    static constexpr std::string_view kAssetKind = "script";

    std::string text;
    std::vector<std::string> classes;
    std::vector<std::string> imports;
    std::vector<AssetReference> urns;

    [[nodiscard]] static std::optional<ScriptFile> load(const Source& source, Diagnostics& diagnostics);
    void describe(StateVisitor& visitor) const;
    [[nodiscard]] std::vector<AssetReference> references() const { return urns; }
};

/// Gives a script that has loaded, or null.
using ScriptLoader = std::function<const ScriptFile*(const AssetInfo&)>;

/// The runtime's Catalog of every script in a web. One that has not loaded is read for what can be made of it.
[[nodiscard]] py::object catalogOf(const AssetWeb& web, const ScriptLoader& load);

/// The same, for a caller that leaves it to a run or a check to report the faults.
[[nodiscard]] py::object quietCatalogOf(const AssetWeb& web);

/// Reports the runtime's Faults.
void reportFaults(const py::object& faults, Diagnostics& diagnostics);

} // namespace weft::script
