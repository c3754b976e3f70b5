// Who refers to which asset. `weft check` builds the graph as it follows references; `--unused` lists what nothing in
// it reaches, and a pack or an export carries what it reaches from the files that they carry.
#pragma once

#include <weft/assets/asset_web.hpp>

#include <map>

namespace weft {

/// One reference to one asset.
struct AssetUse {
    /// How surely the asset is meant, weakest first.
    enum class Kind {
        /// It is among the matches of a tag, or of a name that code computes.
        Matched,
        /// Nothing names it, but the game loads it at the start.
        AtStart,
        /// It is the one asset that the reference names.
        Named
    };

    Kind kind = Kind::Named;
    Location where;
    /// The URN or the pattern, if the reference is one.
    std::string urn;
};

/// Assets go by their `file()`. The user of an asset is another asset or, for settings and plugins, empty.
class ReferenceGraph {
public:
    /// What one user refers to.
    using Uses = std::map<std::string, AssetUse>;

    /// Of several references from one user to one file, the first of the surest kind is kept.
    void add(const std::string& user, const std::string& file, const AssetUse& use);
    /// Adds the matches of a URN that may have many.
    void addMatches(const std::string& user, const std::string& urn, const Location& where,
                    const std::vector<const AssetInfo*>& matches);
    /// Adds all that a computed URN could match. A `*` in `pattern` stands for each part that is computed.
    void addPattern(const std::string& user, const std::string& pattern, const Location& where, const AssetWeb& web);
    /// Adds the matches of whatever looks like a URN in a text of unknown format.
    void addUrnsIn(const std::string& user, std::string_view text, const Location& where, const AssetWeb& web);

    /// By user.
    [[nodiscard]] const std::map<std::string, Uses>& uses() const { return uses_; }

private:
    std::map<std::string, Uses> uses_;
};

} // namespace weft
