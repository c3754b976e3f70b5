// Aseprite numbers tags and slices by the frames of their own sprite, however many sprites, layers and tags the export
// lays end to end, and whichever frames it leaves out. Only the frames' names tell which is which.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <span>
#include <string>
#include <vector>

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
};

/// A frame of an export, by its name.
struct NamedFrame {
    std::string name;
    /// With Split Grid, the number of the frame's cell, from 1; otherwise 0.
    int cell = 0;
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

/// Sorts an export's frames into sprites, and sets the tags' labels. Where names tell nothing, there is one sprite.
[[nodiscard]] std::vector<ExportedSprite> spritesOf(std::span<const NamedFrame> frames, std::span<TagRange> tags,
                                                    const NameSet& layers);

/// Assigns a list of items, which is ordered by sprite, to the sprites by dynamic programming. Gives each item's owners
/// in all assignments of least cost. `sameOwnerCost(item)` is added where an item has the owner of the one before.
[[nodiscard]] std::vector<std::vector<std::size_t>>
minimumCostOwners(std::size_t items, std::size_t sprites, const std::function<int(std::size_t, std::size_t)>& cost,
                  const std::function<int(std::size_t)>& sameOwnerCost);

} // namespace weft::detail
