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

using Words = std::set<std::string, std::less<>>;

/// The longest of `words` that stands in `text` as whole words; empty if none does.
[[nodiscard]] std::string_view longestWordIn(std::string_view text, const Words& words);

/// A tag's name and frames.
struct TagRange {
    std::string name;
    int from = 0;
    int to = 0;
    /// What the names of frames call it; empty if none of them does.
    std::string label;
};

/// A frame of an export, by its name.
struct NamedFrame {
    std::string name;
    /// Where the sprite was split by its grid, the cell, from 1; else 0.
    int cell = 0;
};

/// One sprite's part of an export.
struct ExportedSprite {
    struct Frame {
        /// Its place in the export.
        std::uint32_t element = 0;
        /// A place in `layers`.
        std::size_t layer = 0;
        /// The label of the tag that its name holds.
        std::string label;
        /// From 0. With a label it may count from the start of that tag.
        int number = 0;
    };

    std::string title;
    /// At least one. A grid's cell counts as a layer.
    std::vector<std::string> layers;
    std::vector<Frame> frames;

    /// The highest number of a frame.
    [[nodiscard]] int lastNumber() const;
};

/// Sorts an export's frames into sprites, and sets the tags' labels. Where names tell nothing, there is one sprite.
[[nodiscard]] std::vector<ExportedSprite> spritesOf(std::span<const NamedFrame> frames, std::span<TagRange> tags,
                                                    const Words& layers);

/// For each item of a list that goes sprite by sprite, the sprites that have it in a sharing of the least cost.
/// `cost(item, sprite)` speaks against an owner, and `costOfStaying(item)` against that of the item before.
[[nodiscard]] std::vector<std::vector<std::size_t>>
likeliestOwners(std::size_t items, std::size_t sprites, const std::function<int(std::size_t, std::size_t)>& cost,
                const std::function<int(std::size_t)>& costOfStaying);

} // namespace weft::detail
