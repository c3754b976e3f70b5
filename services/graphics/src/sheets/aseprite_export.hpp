// Aseprite numbers tags and slices by the frames of their own sprite, however many sprites, layers and tags the export
// lays end to end, and whichever frames it leaves out. Only the frames' names tell which is which.
#pragma once

#include "export_reader.hpp"

#include <functional>
#include <set>

namespace weft::detail {

using NameSet = std::set<std::string, std::less<>>;

/// The longest of `words` that stands in `text` as whole words; empty if none does.
[[nodiscard]] std::string_view longestWordIn(std::string_view text, const NameSet& words);

/// A tag's name and frames.
struct TagRange {
    std::string name;
    int from = 0;
    int to = 0;
    /// The text that stands for this tag in the names of frames; empty if no frame's name has it.
    std::string label;
    /// The object that it was read from.
    const JsonValue* object = nullptr;
};

/// One sprite's part of an export.
struct ExportedSprite {
    struct Frame {
        /// Its index in the export.
        std::uint32_t element = 0;
        /// An index into `layers`.
        std::size_t layer = 0;
        /// The label of the tag that its name holds.
        std::string label;
        /// Its frame number in the sprite, from 0. With a label it may count from the start of that tag.
        int number = 0;
    };

    std::string title;
    /// The layers' names, at least one. A grid's cell counts as a layer.
    std::vector<std::string> layers;
    std::vector<Frame> frames;

    /// The highest number of a frame.
    [[nodiscard]] int lastNumber() const;
};

/// An export whose frames have been sorted into sprites, and what its tags and slices are read with.
struct AsepriteExport {
    const ExportFields& fields;
    Sheet& sheet;
    Diagnostics& diagnostics;
    /// For each element, with Split Grid, the number of its cell, from 1; otherwise 0.
    std::vector<int> cells;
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

/// Sorts an export's frames into sprites, and sets the tags' labels. Where names tell nothing, there is one sprite.
[[nodiscard]] std::vector<ExportedSprite> spritesOf(const AsepriteExport& source, std::span<TagRange> tags,
                                                    const NameSet& layers);

/// Makes a clip of each tag, and numbers every frame as its sprite does.
void addTagClips(AsepriteExport& source, std::span<const TagRange> tags);

/// Gives each frame its slices and its pivot.
void addSlices(AsepriteExport& source, std::span<const JsonValue> slices);

} // namespace weft::detail
