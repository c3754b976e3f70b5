#pragma once

#include "aseprite_sprites.hpp"
#include "export_reader.hpp"

namespace weft::detail {

/// An export whose frames have been sorted into sprites, and what its tags and slices are read with.
struct AsepriteExport {
    const ExportFields& fields;
    Sheet& sheet;
    Diagnostics& diagnostics;
    std::vector<NamedFrame> frames;
    std::vector<ExportedSprite> sprites;

    /// For each tag or slice in `names`, the sprites that it may belong to, by `minimumCostOwners` and its name.
    [[nodiscard]] std::vector<std::vector<std::size_t>>
    ownersOf(const std::vector<std::string>& names, const std::function<int(std::size_t, std::size_t)>& cost,
             const std::function<int(std::size_t)>& sameOwnerCost) const;
    /// A name with its sprite's title before it, as in `knight/idle`.
    [[nodiscard]] std::string qualifiedName(std::size_t sprite, const std::string& name) const;
    /// The hint that lists a name under the titles of these sprites.
    [[nodiscard]] std::string qualifiedNamesHint(const std::vector<std::size_t>& owners, const std::string& name) const;
};

/// The tags that have a name and frames, and the object that each was read from.
struct AsepriteTags {
    std::vector<TagRange> ranges;
    std::vector<const JsonValue*> objects;
};

/// Makes a clip of each tag, and numbers every frame as its sprite does.
void addTagClips(AsepriteExport& source, const AsepriteTags& tags);

/// Gives each frame its slices and its pivot.
void addSlices(AsepriteExport& source, std::span<const JsonValue> slices);

} // namespace weft::detail
