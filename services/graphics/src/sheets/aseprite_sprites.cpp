#include "aseprite_export.hpp"

#include <weft/text/value_text.hpp>

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

namespace weft::detail {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kPunctuation = " _-#/().";

/// The fields of Aseprite's filename format that were found in a frame's name. The label is the tag's field.
struct NameParts {
    std::string title;
    std::string layer;
    std::string label;
    std::optional<int> number;
};

bool isDigit(char character) {
    return character >= '0' && character <= '9';
}

bool isLetter(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') || (character & 0x80) != 0;
}

bool isDocumentName(std::string_view name) {
    return name.ends_with(".aseprite") || name.ends_with(".ase");
}

/// Removes the number that follows the last space, if the text ends in one.
std::optional<int> takeNumber(std::string_view& text) {
    const std::size_t space = text.find_last_not_of(kDigits);
    if (space == std::string_view::npos || text[space] != ' ') {
        return std::nullopt;
    }
    const std::optional<int> number = parse<std::uint16_t>(text.substr(space + 1));
    text = number ? text.substr(0, space) : text;
    return number;
}

/// Parses Aseprite's default format, `{title} ({layer}) #{tag} {frame}.{extension}`. The middle three are optional.
NameParts parseDefaultName(std::string_view name, const NameParts& previous, const NameSet& singleFrameTags,
                           const NameSet& layers) {
    std::string_view rest = name.substr(0, name.rfind('.'));
    const std::string_view withNumber = rest;
    NameParts parts{.number = takeNumber(rest)};
    if (const std::size_t mark = rest.rfind(" #"); mark != std::string_view::npos) {
        parts.label = rest.substr(mark + 2);
        // A tag of one frame gets no number, and its name may end in one.
        const bool continuesTag = previous.label == parts.label && previous.number < parts.number;
        if (!continuesTag && singleFrameTags.contains(withNumber.substr(mark + 2))) {
            parts = {.label = std::string(withNumber.substr(mark + 2))};
        }
        rest = rest.substr(0, mark);
    }
    for (std::size_t open = rest.find(" ("); rest.ends_with(')') && open < rest.size();
         open = rest.find(" (", open + 1)) {
        const std::string_view layer = rest.substr(open + 2, rest.size() - open - 3);
        if (layers.empty() || layers.contains(layer)) {
            parts.layer = layer;
            rest = rest.substr(0, open);
            break;
        }
    }
    parts.title = rest;
    return parts;
}

/// Parses a custom filename format: a known tag and layer, the last number, and the rest as the title.
NameParts parseCustomName(std::string_view name, const NameSet& tags, const NameSet& layers) {
    std::string rest(name);
    const auto take = [&rest](const NameSet& words) {
        const std::string_view word = longestWordIn(rest, words);
        std::string taken(word.find_first_not_of(kDigits) != std::string_view::npos ? word : "");
        if (!taken.empty()) {
            rest.replace(static_cast<std::size_t>(word.data() - rest.data()), word.size(), " ");
        }
        return taken;
    };
    NameParts parts{.label = take(tags)};
    parts.layer = take(layers);
    if (const std::size_t dot = rest.rfind('.');
        dot < rest.size() && std::ranges::all_of(rest.substr(dot + 1), isLetter)) {
        rest.resize(dot);
    }
    if (const std::size_t last = rest.find_last_of(kDigits); last != std::string::npos) {
        const std::size_t first = rest.find_last_not_of(kDigits, last) + 1;
        parts.number = parse<std::uint16_t>(rest.substr(first, last + 1 - first));
        rest.erase(first, last + 1 - first);
    }
    rest.erase(rest.find_last_not_of(kPunctuation) + 1);
    parts.title = rest.erase(0, rest.find_first_not_of(kPunctuation));
    return parts;
}

/// Parses the names of all of an export's frames, and groups the frames by sprite.
class FrameGrouper {
public:
    FrameGrouper(const AsepriteExport& source, std::span<TagRange> tags, const NameSet& layers)
        : frames_(source.sheet.elements), cells_(source.cells), tags_(tags), layers_(layers) {
        for (const TagRange& tag : tags) {
            tagNames_.insert(tag.name);
            lastTaggedFrame_ = std::max(lastTaggedFrame_, tag.to);
        }
    }

    std::vector<ExportedSprite> group() {
        hasDefaultFormat_ = parseDefaultNames();
        if (!hasDefaultFormat_) {
            parseCustomNames(tagNames_);
            if (std::ranges::all_of(parts_, [](const NameParts& each) { return each.label.empty(); })) {
                parseCustomNames(tagNamesWithoutTitles());
            }
            if (!labelsFitTheirTags()) {
                parseCustomNames({});
            }
        }
        labelTags();
        std::vector<ExportedSprite> sprites = grouped();
        if (tagsUseExportIndices(sprites)) {
            sprites = {{.layers = {""}}};
            for (std::uint32_t element = 0; element < frames_.size(); ++element) {
                sprites.front().frames.push_back({.element = element, .number = static_cast<int>(element)});
            }
        }
        return sprites;
    }

private:
    bool parseDefaultNames() {
        if (!std::ranges::all_of(frames_, isDocumentName, &SheetElement::name)) {
            return false;
        }
        NameSet singleFrameTags;
        for (const TagRange& tag : tags_) {
            if (tag.from == tag.to) {
                singleFrameTags.insert(tag.name);
            }
        }
        for (const SheetElement& frame : frames_) {
            parts_.push_back(
                parseDefaultName(frame.name, parts_.empty() ? NameParts() : parts_.back(), singleFrameTags, layers_));
        }
        if (lastTaggedFrame_ <= 0 ||
            std::ranges::any_of(parts_, [](const NameParts& each) { return !each.label.empty(); })) {
            return true;
        }
        // A custom format can end in the extension too. Then its numbers are not frame numbers, or run across titles.
        const auto isNextFrame = [](const NameParts& a, const NameParts& b) {
            return a.title == b.title && a.number && b.number && a.number != b.number;
        };
        const bool numbersAscend =
            std::ranges::adjacent_find(parts_, std::greater_equal(), &NameParts::number) == parts_.end();
        return std::ranges::adjacent_find(parts_, isNextFrame) != parts_.end() &&
               !(numbersAscend && parts_.front().number && parts_.front().title != parts_.back().title);
    }

    void parseCustomNames(const NameSet& tags) {
        parts_.clear();
        for (const SheetElement& frame : frames_) {
            parts_.push_back(parseCustomName(frame.name, tags, layers_));
        }
    }

    /// The tags' names without a prefix that a frame's name has too, as with the tag format `{title}_{tag}`.
    [[nodiscard]] NameSet tagNamesWithoutTitles() const {
        NameSet names;
        std::ranges::transform(frames_, std::inserter(names, names.end()), &SheetElement::name);
        NameSet labels;
        for (const std::string& tag : tagNames_) {
            std::size_t start = 0;
            for (std::size_t end = tag.find_first_of(kPunctuation); end < tag.size();
                 end = tag.find_first_of(kPunctuation, start)) {
                const std::string_view title = std::string_view(tag).substr(0, end);
                if (const auto next = names.lower_bound(title); next == names.end() || !next->starts_with(title)) {
                    break;
                }
                start = end + 1;
            }
            labels.insert(tag.substr(start));
        }
        return labels;
    }

    /// Whether no label has more frames than its tag. One has if a sprite's title was mistaken for a tag of that name.
    [[nodiscard]] bool labelsFitTheirTags() const {
        NameSet labels;
        std::ranges::transform(parts_, std::inserter(labels, labels.end()), &NameParts::label);
        std::map<std::string, int> longest;
        for (const TagRange& tag : tags_) {
            int& span = longest[std::string(longestWordIn(tag.name, labels))];
            span = std::max(span, tag.to - tag.from);
        }
        std::map<std::pair<std::string, std::string>, int> firsts;
        return std::ranges::all_of(parts_, [&](const NameParts& each) {
            const int number = each.number.value_or(0);
            const int first = firsts.try_emplace({each.title, each.label}, number).first->second;
            return each.label.empty() || number - first <= longest[each.label];
        });
    }

    /// Sets each tag's label. Tags' names have a format too, so a name may hold more than its label.
    void labelTags() {
        NameSet labels;
        NameSet unmatchedLabels;
        for (const NameParts& each : parts_) {
            (tagNames_.contains(each.label) ? labels : unmatchedLabels).insert(each.label);
        }
        for (TagRange& tag : tags_) {
            tag.label = labels.contains(tag.name) ? tag.name : longestWordIn(tag.name, unmatchedLabels);
        }
        std::ranges::transform(tags_, std::inserter(labels, labels.end()), &TagRange::label);
        for (NameParts& each : parts_) {
            if (!tags_.empty() && !each.label.empty() && !labels.contains(each.label)) {
                each.title += " #" + std::exchange(each.label, {});
            }
            hasLabels_ = hasLabels_ || !each.label.empty();
        }
    }

    /// The number of a sprite's first frame. A format can count from any, and an empty first frame may be left out.
    [[nodiscard]] int firstNumber() const {
        int least = std::numeric_limits<int>::max();
        int most = -1;
        for (const NameParts& each : parts_) {
            least = std::min(least, each.number.value_or(least));
            most = std::max(most, each.number.value_or(most));
        }
        if (hasDefaultFormat_) {
            return least == 1 && !hasLabels_ && most == lastTaggedFrame_ + 1 ? 1 : 0;
        }
        return !hasLabels_ && most == lastTaggedFrame_ ? 0 : least;
    }

    [[nodiscard]] std::vector<ExportedSprite> grouped() const {
        struct SpriteBuilder {
            std::size_t sprite = 0;
            int titleCount = 0;
            std::map<std::string, std::size_t> layers;
            /// The frame numbers seen so far, by layer and label.
            std::map<std::pair<std::string, std::string>, std::set<int>> numbers;
        };
        std::vector<ExportedSprite> sprites;
        std::map<std::string, SpriteBuilder> byTitle;
        const int first = firstNumber();
        for (std::uint32_t element = 0; element < parts_.size(); ++element) {
            const auto& [title, namedLayer, label, named] = parts_[element];
            const int cell = cells_[element];
            const std::string layer =
                cell == 0 ? namedLayer : namedLayer + (namedLayer.empty() ? "" : "/") + std::to_string(cell);
            SpriteBuilder& builder = byTitle[title];
            const std::set<int>& taken = builder.numbers[{layer, label}];
            const int number = named ? *named - first : static_cast<int>(taken.size());
            // Files of one name in two folders give two sprites of one title.
            if (builder.titleCount == 0 || taken.contains(number)) {
                builder = {sprites.size(), builder.titleCount + 1};
                const bool isNumbered = title.empty() || builder.titleCount > 1;
                sprites.push_back(
                    {isNumbered ? title + (title.empty() ? "" : " ") + std::to_string(builder.titleCount) : title});
            }
            builder.numbers[{layer, label}].insert(number);
            ExportedSprite& sprite = sprites[builder.sprite];
            const auto [index, isNew] = builder.layers.try_emplace(layer, sprite.layers.size());
            if (isNew) {
                sprite.layers.push_back(layer);
            }
            sprite.frames.push_back({element, index->second, label, number});
        }
        return sprites;
    }

    /// Whether the tags make sense only as indices into the export's frames, as other programs write them.
    [[nodiscard]] bool tagsUseExportIndices(const std::vector<ExportedSprite>& sprites) const {
        if (hasLabels_ || lastTaggedFrame_ >= std::ssize(frames_)) {
            return false;
        }
        const bool fitsOneSprite = std::ranges::any_of(
            sprites, [this](const ExportedSprite& sprite) { return sprite.lastNumber() >= lastTaggedFrame_; });
        const bool endsWithExport = lastTaggedFrame_ + 1 == std::ssize(frames_);
        // A program that sorts the keys of a hash puts frame 10 before frame 2.
        if (sprites.size() == 1 && sprites.front().layers.size() == 1 &&
            sprites.front().lastNumber() + 1 == std::ssize(frames_)) {
            return false;
        }
        if (hasDefaultFormat_) {
            return frames_.size() == 1 || (!fitsOneSprite && endsWithExport);
        }
        return !fitsOneSprite || endsWithExport || sprites.size() == frames_.size();
    }

    std::span<const SheetElement> frames_;
    std::span<const int> cells_;
    std::span<TagRange> tags_;
    const NameSet& layers_;
    NameSet tagNames_;
    int lastTaggedFrame_ = -1;
    std::vector<NameParts> parts_;
    bool hasDefaultFormat_ = false;
    bool hasLabels_ = false;
};

} // namespace

int ExportedSprite::lastNumber() const {
    return std::ranges::max_element(frames, {}, &Frame::number)->number;
}

std::string_view longestWordIn(std::string_view text, const NameSet& words) {
    // Each pair of word boundaries costs a search, and no real name has more.
    constexpr std::size_t kMaxBoundaries = 32;
    std::vector<std::size_t> boundaries;
    for (std::size_t at = 0; at <= text.size() && boundaries.size() < kMaxBoundaries && !words.empty(); ++at) {
        const bool isWithin =
            at > 0 && at < text.size() &&
            ((isLetter(text[at - 1]) && isLetter(text[at])) || (isDigit(text[at - 1]) && isDigit(text[at])));
        if (!isWithin) {
            boundaries.push_back(at);
        }
    }
    std::string_view longest;
    for (auto first = boundaries.begin(); first != boundaries.end(); ++first) {
        for (auto last = first + 1; last != boundaries.end(); ++last) {
            const std::string_view word = text.substr(*first, *last - *first);
            longest = word.size() > longest.size() && words.contains(word) ? word : longest;
        }
    }
    return longest;
}

std::vector<ExportedSprite> spritesOf(const AsepriteExport& source, std::span<TagRange> tags, const NameSet& layers) {
    return FrameGrouper(source, tags, layers).group();
}

} // namespace weft::detail
