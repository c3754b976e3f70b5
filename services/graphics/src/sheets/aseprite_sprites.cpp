#include "aseprite_sprites.hpp"

#include <weft/text/value_text.hpp>

#include <algorithm>
#include <limits>
#include <map>

namespace weft::detail {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kPunctuation = " _-#/().";

/// What a frame's name holds.
struct NameParts {
    std::string title;
    std::string layer;
    std::string label;
    std::optional<int> number;
};

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool isLetter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter & 0x80) != 0;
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

/// Reads Aseprite's own format, `{title} ({layer}) #{tag} {frame}.{extension}`, in which the middle three are optional.
NameParts readUsualName(std::string_view name, const NameParts& previous, const Words& stillTags, const Words& layers) {
    std::string_view rest = name.substr(0, name.rfind('.'));
    const std::string_view withNumber = rest;
    NameParts parts{.number = takeNumber(rest)};
    if (const std::size_t mark = rest.rfind(" #"); mark != std::string_view::npos) {
        parts.label = rest.substr(mark + 2);
        // A tag of one frame gets no number, and its name may end in one.
        const bool goesOn = previous.label == parts.label && previous.number < parts.number;
        if (!goesOn && stillTags.contains(withNumber.substr(mark + 2))) {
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

/// Reads a format of the user's own: the known tag and layer, the last number, and the rest as the title.
NameParts readOwnName(std::string_view name, const Words& tags, const Words& layers) {
    std::string rest(name);
    const auto take = [&rest](const Words& words) {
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

/// Reads the names of all of an export's frames, and sorts them into sprites.
class SpriteSorter {
public:
    SpriteSorter(std::span<const NamedFrame> frames, std::span<TagRange> tags, const Words& layers)
        : frames_(frames), tags_(tags), layers_(layers) {
        for (const TagRange& tag : tags) {
            tagNames_.insert(tag.name);
            lastTagged_ = std::max(lastTagged_, tag.to);
        }
    }

    std::vector<ExportedSprite> sort() {
        isUsual_ = readUsualNames();
        if (!isUsual_) {
            readOwnNames(tagNames_);
            if (std::ranges::all_of(parts_, [](const NameParts& each) { return each.label.empty(); })) {
                readOwnNames(tagNamesWithoutTitles());
            }
            if (!labelsFitTheirTags()) {
                readOwnNames({});
            }
        }
        labelTags();
        std::vector<ExportedSprite> sprites = grouped();
        if (countsByPlace(sprites)) {
            sprites = {{.layers = {""}}};
            for (std::uint32_t element = 0; element < frames_.size(); ++element) {
                sprites.front().frames.push_back({.element = element, .number = static_cast<int>(element)});
            }
        }
        return sprites;
    }

private:
    bool readUsualNames() {
        if (!std::ranges::all_of(frames_, isDocumentName, &NamedFrame::name)) {
            return false;
        }
        Words stillTags;
        for (const TagRange& tag : tags_) {
            if (tag.from == tag.to) {
                stillTags.insert(tag.name);
            }
        }
        for (const NamedFrame& frame : frames_) {
            parts_.push_back(
                readUsualName(frame.name, parts_.empty() ? NameParts() : parts_.back(), stillTags, layers_));
        }
        if (lastTagged_ <= 0 ||
            std::ranges::any_of(parts_, [](const NameParts& each) { return !each.label.empty(); })) {
            return true;
        }
        // Another format can end in the extension too. Its numbers then are no frame's, or go on past a new title.
        const auto isNextFrame = [](const NameParts& a, const NameParts& b) {
            return a.title == b.title && a.number && b.number && a.number != b.number;
        };
        const bool countsOn =
            std::ranges::adjacent_find(parts_, std::greater_equal(), &NameParts::number) == parts_.end();
        return std::ranges::adjacent_find(parts_, isNextFrame) != parts_.end() &&
               !(countsOn && parts_.front().number && parts_.front().title != parts_.back().title);
    }

    void readOwnNames(const Words& tags) {
        parts_.clear();
        for (const NamedFrame& frame : frames_) {
            parts_.push_back(readOwnName(frame.name, tags, layers_));
        }
    }

    /// The tags' names without the words that the name of a frame starts with too, as `{title}_{tag}` gives them.
    [[nodiscard]] Words tagNamesWithoutTitles() const {
        Words names;
        std::ranges::transform(frames_, std::inserter(names, names.end()), &NamedFrame::name);
        Words labels;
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

    /// They do not where a sprite is merely named as one of its tags is.
    [[nodiscard]] bool labelsFitTheirTags() const {
        Words labels;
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

    /// A tag's name has a format too, and so may hold more than its label.
    void labelTags() {
        Words labels;
        Words unclaimed;
        for (const NameParts& each : parts_) {
            (tagNames_.contains(each.label) ? labels : unclaimed).insert(each.label);
        }
        for (TagRange& tag : tags_) {
            tag.label = labels.contains(tag.name) ? tag.name : longestWordIn(tag.name, unclaimed);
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
        if (isUsual_) {
            return least == 1 && !hasLabels_ && most == lastTagged_ + 1 ? 1 : 0;
        }
        return !hasLabels_ && most == lastTagged_ ? 0 : least;
    }

    [[nodiscard]] std::vector<ExportedSprite> grouped() const {
        struct Open {
            std::size_t sprite = 0;
            int namesakes = 0;
            std::map<std::string, std::size_t> layers;
            /// By layer and label.
            std::map<std::pair<std::string, std::string>, std::set<int>> numbers;
        };
        std::vector<ExportedSprite> sprites;
        std::map<std::string, Open> byTitle;
        const int first = firstNumber();
        for (std::uint32_t element = 0; element < parts_.size(); ++element) {
            const auto& [title, namedLayer, label, named] = parts_[element];
            const int cell = frames_[element].cell;
            const std::string layer =
                cell == 0 ? namedLayer : namedLayer + (namedLayer.empty() ? "" : "/") + std::to_string(cell);
            Open& open = byTitle[title];
            const std::set<int>& taken = open.numbers[{layer, label}];
            const int number = named ? *named - first : static_cast<int>(taken.size());
            // Files of one name in two folders give two sprites of one title.
            if (open.namesakes == 0 || taken.contains(number)) {
                open = {sprites.size(), open.namesakes + 1};
                const bool isNumbered = title.empty() || open.namesakes > 1;
                sprites.push_back(
                    {isNumbered ? title + (title.empty() ? "" : " ") + std::to_string(open.namesakes) : title});
            }
            open.numbers[{layer, label}].insert(number);
            ExportedSprite& sprite = sprites[open.sprite];
            const auto [place, isNew] = open.layers.try_emplace(layer, sprite.layers.size());
            if (isNew) {
                sprite.layers.push_back(layer);
            }
            sprite.frames.push_back({element, place->second, label, number});
        }
        return sprites;
    }

    /// Whether the tags make sense only as places in the export. Other programs write them so, with any names.
    [[nodiscard]] bool countsByPlace(const std::vector<ExportedSprite>& sprites) const {
        if (hasLabels_ || lastTagged_ >= std::ssize(frames_)) {
            return false;
        }
        const bool fitsOneSprite = std::ranges::any_of(
            sprites, [this](const ExportedSprite& sprite) { return sprite.lastNumber() >= lastTagged_; });
        const bool endsWithExport = lastTagged_ + 1 == std::ssize(frames_);
        // A program that sorts the keys of a hash puts frame 10 before frame 2.
        if (sprites.size() == 1 && sprites.front().layers.size() == 1 &&
            sprites.front().lastNumber() + 1 == std::ssize(frames_)) {
            return false;
        }
        if (isUsual_) {
            return frames_.size() == 1 || (!fitsOneSprite && endsWithExport);
        }
        return !fitsOneSprite || endsWithExport || sprites.size() == frames_.size();
    }

    std::span<const NamedFrame> frames_;
    std::span<TagRange> tags_;
    const Words& layers_;
    Words tagNames_;
    int lastTagged_ = -1;
    std::vector<NameParts> parts_;
    bool isUsual_ = false;
    bool hasLabels_ = false;
};

} // namespace

int ExportedSprite::lastNumber() const {
    return std::ranges::max_element(frames, {}, &Frame::number)->number;
}

std::string_view longestWordIn(std::string_view text, const Words& words) {
    // Each pair of edges costs a search, and no real name has more.
    constexpr std::size_t kMaxEdges = 32;
    std::vector<std::size_t> edges;
    for (std::size_t at = 0; at <= text.size() && edges.size() < kMaxEdges && !words.empty(); ++at) {
        const bool isWithin =
            at > 0 && at < text.size() &&
            ((isLetter(text[at - 1]) && isLetter(text[at])) || (isDigit(text[at - 1]) && isDigit(text[at])));
        if (!isWithin) {
            edges.push_back(at);
        }
    }
    std::string_view longest;
    for (auto first = edges.begin(); first != edges.end(); ++first) {
        for (auto last = first + 1; last != edges.end(); ++last) {
            const std::string_view word = text.substr(*first, *last - *first);
            longest = word.size() > longest.size() && words.contains(word) ? word : longest;
        }
    }
    return longest;
}

std::vector<ExportedSprite> spritesOf(std::span<const NamedFrame> frames, std::span<TagRange> tags,
                                      const Words& layers) {
    return SpriteSorter(frames, tags, layers).sort();
}

std::vector<std::vector<std::size_t>> likeliestOwners(std::size_t items, std::size_t sprites,
                                                      const std::function<int(std::size_t, std::size_t)>& cost,
                                                      const std::function<int(std::size_t)>& costOfStaying) {
    constexpr int kNever = std::numeric_limits<int>::max();
    // For each item and owner, the least cost of the items before it, and of those after it.
    std::vector before(items, std::vector<int>(sprites));
    std::vector after = before;
    for (std::size_t item = 1; item < items; ++item) {
        const std::size_t back = items - 1 - item;
        int ofEarlier = kNever;
        int ofLater = kNever;
        for (std::size_t sprite = 0; sprite < sprites; ++sprite) {
            const int behind = before[item - 1][sprite] + cost(item - 1, sprite);
            before[item][sprite] = std::min(ofEarlier, behind + costOfStaying(item));
            ofEarlier = std::min(ofEarlier, behind);
            const std::size_t mirror = sprites - 1 - sprite;
            const int ahead = after[back + 1][mirror] + cost(back + 1, mirror);
            after[back][mirror] = std::min(ofLater, ahead + costOfStaying(back + 1));
            ofLater = std::min(ofLater, ahead);
        }
    }
    std::vector<std::vector<std::size_t>> owners(items);
    for (std::size_t item = 0; item < items; ++item) {
        int least = kNever;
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

} // namespace weft::detail
