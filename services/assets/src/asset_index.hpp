#pragma once

#include "position_table.hpp"

#include <weft/assets/asset_info.hpp>
#include <weft/assets/urn.hpp>
#include <weft/core/hash.hpp>
#include <weft/core/workers.hpp>

#include <unordered_map>

namespace weft::detail {

using Matches = std::vector<const AssetInfo*>;

/// The id that the specifier at this place and the next one name together, as `llid:GUID`.
[[nodiscard]] std::optional<Guid> idAt(const Urn& urn, std::size_t at);

/// The assets in order, and the tables that find them.
class AssetIndex {
public:
    AssetIndex() = default;
    AssetIndex(std::vector<AssetInfo> assets, Workers& workers);

    [[nodiscard]] const std::vector<AssetInfo>& assets() const { return assets_; }
    /// The matches of a URN, in the index's order. A URN with no specifier matches every asset.
    [[nodiscard]] Matches match(const Urn& urn, bool withOldNames = false) const;
    /// The assets that have this name, in any letter case.
    [[nodiscard]] Matches withName(std::string_view name) const;

    /// The fast path for a URN such as `urn:image:hero`: written plainly, ending in a name, and with one match among
    /// the assets that were given one of `tags`, if there are any. Null for all else. It allocates nothing.
    [[nodiscard]] const AssetInfo* soleMatch(std::string_view urn, const std::vector<std::string>& tags) const;

private:
    struct Term;
    struct WordHash {
        using is_transparent = void; // NOLINT(readability-identifier-naming): the standard's name
        std::size_t operator()(std::string_view word) const { return hashBytes(word); }
    };
    using Lists = std::unordered_map<std::string, std::vector<Position>, WordHash, std::equal_to<>>;

    void indexNames();
    void indexTraits();
    /// The range of positions of the assets with this name, which is in lower case.
    [[nodiscard]] std::pair<Position, Position> named(std::string_view word) const;
    [[nodiscard]] Term termFor(const std::string& specifier, bool withOldNames) const;
    [[nodiscard]] Term termFor(const Guid& id) const;
    /// Whether a term is an asset's name or id, and not merely its tag.
    [[nodiscard]] bool names(const Term& term, Position at) const;
    [[nodiscard]] bool fits(const Term& term, Position at) const;

    std::vector<AssetInfo> assets_;
    /// The first asset of each name. The others follow it.
    PositionTable byName_;
    std::vector<bool> repeatsName_;
    PositionTable byId_;
    /// The positions of assets by tag, and by the name of an asset that they override.
    Lists byWord_;
    Lists byOldName_;
};

} // namespace weft::detail
