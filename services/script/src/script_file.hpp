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

/// The runtime's Catalog of every script in a web. Of a script that did not load, it has what can be salvaged.
[[nodiscard]] py::object catalogOf(const AssetWeb& web, const ScriptLoader& load);

/// A Catalog that is read straight from the files. It reports no fault, and leaves those to a run or a check.
[[nodiscard]] py::object quietCatalogOf(const AssetWeb& web);

/// Converts a list of `(text, line)` pairs that the runtime found in `file`.
[[nodiscard]] std::vector<AssetReference> referencesFrom(const py::object& pairs, const std::string& file);

/// Reports a list of the runtime's `Fault` objects.
void reportFaults(const py::object& faults, Diagnostics& diagnostics);

} // namespace weft::script
