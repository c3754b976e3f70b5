#include "aseprite_export.hpp"

#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace weft::detail {
namespace {

/// Split Grid makes a frame of each cell. The cells of one frame have one name, and their offsets as their trim.
std::vector<int> numberCells(std::vector<SheetElement>& elements) {
    std::vector<int> cells(elements.size());
    for (std::size_t at = 1; at < elements.size(); ++at) {
        const SheetElement& element = elements[at];
        if (!element.name.empty() && element.name == elements[at - 1].name && element.size == element.fullSize &&
            element.trim != elements[at - 1].trim) {
            cells[at - 1] = std::max(cells[at - 1], 1);
            cells[at] = cells[at - 1] + 1;
        }
    }
    for (std::size_t at = 0; at < elements.size(); ++at) {
        elements[at].trim = cells[at] > 0 ? glm::ivec2(0) : elements[at].trim;
    }
    return cells;
}

/// Assigns a list of items, which is ordered by sprite, to the sprites by dynamic programming. Gives each item's owners
/// in all assignments of least cost. `sameOwnerCost(item)` is added where an item has the owner of the one before.
std::vector<std::vector<std::size_t>> minimumCostOwners(std::size_t items, std::size_t sprites,
                                                        const std::function<int(std::size_t, std::size_t)>& cost,
                                                        const std::function<int(std::size_t)>& sameOwnerCost) {
    constexpr int kInfiniteCost = std::numeric_limits<int>::max();
    // For each item and owner, the least cost of the items before it, and of those after it.
    std::vector before(items, std::vector<int>(sprites));
    std::vector after = before;
    for (std::size_t item = 1; item < items; ++item) {
        const std::size_t back = items - 1 - item;
        int ofEarlier = kInfiniteCost;
        int ofLater = kInfiniteCost;
        for (std::size_t sprite = 0; sprite < sprites; ++sprite) {
            const int behind = before[item - 1][sprite] + cost(item - 1, sprite);
            before[item][sprite] = std::min(ofEarlier, behind + sameOwnerCost(item));
            ofEarlier = std::min(ofEarlier, behind);
            const std::size_t reversed = sprites - 1 - sprite;
            const int ahead = after[back + 1][reversed] + cost(back + 1, reversed);
            after[back][reversed] = std::min(ofLater, ahead + sameOwnerCost(back + 1));
            ofLater = std::min(ofLater, ahead);
        }
    }
    std::vector<std::vector<std::size_t>> owners(items);
    for (std::size_t item = 0; item < items; ++item) {
        int least = kInfiniteCost;
        for (std::size_t sprite = 0; sprite < sprites; ++sprite) {
            const int total = before[item][sprite] + cost(item, sprite) + after[item][sprite];
            if (total < least) {
                least = total;
                owners[item].clear();
            }
            if (total == least) {
                owners[item].push_back(sprite);
            }
        }
    }
    return owners;
}

/// The tags that have a name and frames.
std::vector<TagRange> readTagRanges(const JsonValue& meta, AsepriteExport& source) {
    std::vector<TagRange> tags;
    for (const JsonValue& tag : meta.itemsOf("frameTags")) {
        const std::string name = source.fields.text(tag, "name");
        try {
            const int from = source.fields.integer(tag, "from", 0, Sheet::kMaxFrames - 1);
            tags.push_back({name, from, source.fields.integer(tag, "to", from, Sheet::kMaxFrames - 1), "", &tag});
        } catch (const Error& error) {
            ClipList(source.sheet, source.fields.file, source.diagnostics).leaveOut(name, error.diagnostic());
        }
    }
    return tags;
}

} // namespace

std::vector<std::vector<std::size_t>>
AsepriteExport::ownersOf(const std::vector<std::string>& names,
                         const std::function<int(std::size_t, std::size_t)>& cost,
                         const std::function<int(std::size_t)>& sameOwnerCost) const {
    if (constexpr std::size_t kMaxPairs = 1'000'000; names.size() * sprites.size() > kMaxPairs) {
        throw Error(Location{fields.file},
                    fmt::format("the sprites times their tags or slices are more than the limit of {}", kMaxPairs),
                    "export fewer sprites to one sheet");
    }
    NameSet titles;
    std::ranges::transform(sprites, std::inserter(titles, titles.end()), &ExportedSprite::title);
    std::map<std::string_view, std::size_t> counts;
    std::vector<std::size_t> occurrences;
    std::vector<std::string_view> mentioned;
    for (const std::string& name : names) {
        occurrences.push_back(counts[name]++);
        mentioned.push_back(longestWordIn(name, titles));
    }
    const auto costWithName = [&](std::size_t item, std::size_t sprite) {
        const bool namesAnother = !mentioned[item].empty() && mentioned[item] != sprites[sprite].title;
        // A sprite seldom has one name twice, so each other item of this name needs a sprite of its own.
        const std::size_t count = counts[names[item]];
        const bool isOutOfOrder = count <= sprites.size() &&
                                  (sprite < occurrences[item] || sprite + count - occurrences[item] > sprites.size());
        return cost(item, sprite) + (namesAnother ? 8 : 0) + (isOutOfOrder ? 3 : 0);
    };
    return minimumCostOwners(names.size(), sprites.size(), costWithName, sameOwnerCost);
}

std::string AsepriteExport::qualifiedName(std::size_t sprite, const std::string& name) const {
    return sprites[sprite].title + '/' + name;
}

std::string AsepriteExport::qualifiedNamesHint(const std::vector<std::size_t>& owners, const std::string& name) const {
    constexpr std::size_t kListed = 3;
    std::vector<std::string> choices;
    for (const std::size_t sprite : std::span(owners).first(std::min(owners.size(), kListed))) {
        choices.push_back(qualifiedName(sprite, name));
    }
    return "write " + join(choices, " or ");
}

void readAsepriteMeta(const JsonValue& meta, const ExportFields& fields, Sheet& sheet, Diagnostics& diagnostics) {
    AsepriteExport source{fields, sheet, diagnostics, numberCells(sheet.elements)};
    std::vector<TagRange> tags = readTagRanges(meta, source);
    if (tags.empty() && meta.itemsOf("slices").empty()) {
        return;
    }
    NameSet layers;
    for (const JsonValue& layer : meta.itemsOf("layers")) {
        if (const JsonValue* name = layer.find("name")) {
            layers.insert(name->text);
        }
    }
    source.sprites = spritesOf(source, tags, layers);
    addTagClips(source, tags);
    const auto isAnimated = [](const JsonValue& slice) { return slice.itemsOf("keys").size() > 1; };
    if (tags.empty() && !source.sprites.front().frames.front().label.empty() &&
        std::ranges::any_of(meta.itemsOf("slices"), isAnimated)) {
        diagnostics.warning({fields.file, meta.find("slices")->line},
                            "the frames count from tags that the export does not list, so its slices are left out",
                            "export the tags too");
        return;
    }
    addSlices(source, meta.itemsOf("slices"));
}

} // namespace weft::detail
