#pragma once

#include <weft/core/guid.hpp>
#include <weft/core/state_visitor.hpp>
#include <weft/text/encoding.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace weft {

/// What metadata says of one asset.
struct ListedAsset {
    /// From the root, with no leading slash; empty if no `relpath` was given.
    std::string path;
    /// The asset's name, and then its aliases.
    std::vector<std::string> names;
    /// The asset's tags, in lower case.
    std::vector<std::string> tags;
    /// The asset's id, and then further ids that also find it.
    std::vector<Guid> ids;
    /// Its `relpath` or, with none, its first statement.
    Location where;
};

/// Gamebryo's own description of an asset web, from any number of `.nt` files.
struct WebMetadata {
    static constexpr std::string_view kAssetKind = "asset-web-metadata";

    /// The assets, by the subject of their statements.
    std::map<std::string, ListedAsset> assets;
    /// How many statements were read.
    std::size_t triples = 0;

    /// Reads one file.
    [[nodiscard]] static std::optional<WebMetadata> load(const Source& source, Diagnostics& diagnostics);
    /// Adds the statements of a file. Faulty ones are reported.
    void add(const Source& source, Diagnostics& diagnostics);
    /// The assets as a file that `add` reads back.
    [[nodiscard]] std::string text() const;
    /// Shows the counts and each asset.
    void describe(StateVisitor& visitor) const;
};

} // namespace weft
