// Who refers to which asset. `weft check` builds the graph as it follows references. `--unused` lists the assets that
// nothing refers to, a pack or an export carries what the graph reaches, and the inspector shows who uses an asset.
#pragma once

#include <weft/assets/asset_web.hpp>

#include <map>
#include <span>

namespace weft {

/// One reference to one asset.
struct AssetUse {
    /// How certain it is that the reference means this asset, least certain first.
    enum class Kind {
        /// The asset is one of the matches of a tag, or of a name that code computes.
        Matched,
        /// No file names the asset, but the game loads it at the start.
        AtStart,
        /// The reference names this asset and no other.
        Named
    };

    Kind kind = Kind::Named;
    Location where;
    /// The URN or the pattern, if the reference is one.
    std::string urn;
};

/// An asset is identified by its `file()`. A "user" is the asset that holds a reference; for a reference in settings or
/// in a plugin it is empty.
class ReferenceGraph {
public:
    /// The references of one user, by the file that each refers to.
    using Uses = std::map<std::string, AssetUse>;

    /// Adds a reference. Of several from one user to one file, `uses` keeps the first of the most certain kind.
    void add(const std::string& user, const std::string& file, const AssetUse& use);
    /// Adds the matches of a URN that may have many.
    void addMatches(const std::string& user, const std::string& urn, const Location& where,
                    const std::vector<const AssetInfo*>& matches);
    /// Adds all that a computed URN could match. A `*` in `pattern` stands for each part that is computed.
    void addPattern(const std::string& user, const std::string& pattern, const Location& where, const AssetWeb& web);
    /// Adds the matches of whatever looks like a URN in a text of unknown format.
    void addUrnsIn(const std::string& user, std::string_view text, const Location& where, const AssetWeb& web);

    /// All references, by user.
    [[nodiscard]] const std::map<std::string, Uses>& uses() const { return uses_; }
    /// Each line that refers to the asset `file`, in the order in which they were added.
    [[nodiscard]] std::span<const Location> referencesTo(const std::string& file) const;

private:
    std::map<std::string, Uses> uses_;
    /// By the file that is referred to.
    std::map<std::string, std::vector<Location>> references_;
};

} // namespace weft
