// Turns Aseprite's tags into clips.
#include "aseprite_export.hpp"

#include <weft/core/names.hpp>
#include <weft/text/name_lists.hpp>
#include <weft/text/value_text.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

/// How a tag's frames play.
struct Playback {
    bool isReversed = false;
    bool isPingPong = false;
    /// How many times the frames play; 0 for no end.
    int passes = 0;

    /// Aseprite writes "repeat", as text, only for a tag that ends.
    static Playback of(const JsonValue& tag, const ExportFields& fields) {
        const std::string direction =
            tag.find("direction") != nullptr ? foldCase(trim(fields.text(tag, "direction"))) : "forward";
        Playback playback{direction.ends_with("reverse"), direction == "pingpong" || direction == "pingpong_reverse"};
        if (!playback.isPingPong && direction != "forward" && direction != "reverse") {
            throw Error(Location{fields.file, tag.line},
                        wrongValueMessage("direction", "forward, reverse, pingpong or pingpong_reverse", direction));
        }
        if (const JsonValue* repeat = tag.find("repeat")) {
            const auto passes = parse<std::uint16_t>(repeat->text);
            if (!passes) {
                throw Error(Location{fields.file, repeat->line},
                            wrongValueMessage("repeat", expectedText<std::uint16_t>(), repeat->text));
            }
            playback.passes = *passes;
        }
        return playback;
    }

    [[nodiscard]] Clip clipOf(std::vector<std::uint32_t> pass, int line) const {
        if (isReversed) {
            std::ranges::reverse(pass);
        }
        const Clip::Mode repeatingMode = isPingPong ? Clip::Mode::PingPong : Clip::Mode::Loop;
        Clip clip{.frames = pass, .mode = passes > 0 ? Clip::Mode::Once : repeatingMode, .line = line};
        const bool grows = !isPingPong || pass.size() > 1;
        for (int done = 1; grows && done < passes && clip.frames.size() <= Sheet::kMaxFrames; ++done) {
            if (isPingPong) {
                std::ranges::reverse(pass);
            }
            clip.frames.insert(clip.frames.end(), pass.begin() + (isPingPong ? 1 : 0), pass.end());
        }
        return clip;
    }
};

/// One sprite's frames, to look up by the sprite's own numbers.
struct Timeline {
    NameSet labels;
    /// For each frame number, the element of any one layer.
    std::map<int, std::uint32_t> numbers;
    /// Elements by frame number, layer and label. Where tags were split and overlap, a frame is there once for each.
    std::map<std::tuple<int, std::size_t, std::string>, std::uint32_t> elements;
};

class TagReader {
public:
    TagReader(AsepriteExport& source, std::span<const TagRange> tags)
        : source_(source), tags_(tags), timelines_(source.sprites.size()),
          clips_(source.sheet, source.fields.file, source.diagnostics) {}

    void read() {
        findOwners();
        std::vector<std::map<std::string, const TagRange*>> byLabel(source_.sprites.size());
        for (std::size_t tag = 0; tag < owners_.size(); ++tag) {
            const TagRange& range = tags_[tag];
            for (const std::size_t sprite : owners_[tag]) {
                byLabel[sprite].emplace(range.label, &range);
                spritesByTagName_[range.name].insert(sprite);
            }
        }
        for (std::size_t sprite = 0; sprite < source_.sprites.size(); ++sprite) {
            byLabel[sprite].erase("");
            fillTimeline(sprite, byLabel[sprite]);
        }
        for (std::size_t tag = 0; tag < owners_.size(); ++tag) {
            readTag(tag);
        }
    }

private:
    void findOwners() {
        std::vector<int> lastNumbers;
        for (std::size_t sprite = 0; sprite < source_.sprites.size(); ++sprite) {
            const auto& frames = source_.sprites[sprite].frames;
            NameSet& labels = timelines_[sprite].labels;
            std::ranges::transform(frames, std::inserter(labels, labels.end()), &ExportedSprite::Frame::label);
            labels.erase("");
            lastNumbers.push_back(source_.sprites[sprite].lastNumber());
        }
        const auto cost = [&](std::size_t tag, std::size_t sprite) {
            const NameSet& labels = timelines_[sprite].labels;
            const bool isElsewhere = !tags_[tag].label.empty() && !labels.contains(tags_[tag].label);
            return (isElsewhere ? 2 : 0) + (labels.empty() && tags_[tag].to > lastNumbers[sprite] ? 2 : 0);
        };
        // A sprite's tags are in the order of their first frames, the longer first.
        const auto sameOwnerCost = [this](std::size_t tag) {
            const auto order =
                std::pair(tags_[tag].from, -tags_[tag].to) <=> std::pair(tags_[tag - 1].from, -tags_[tag - 1].to);
            return (std::is_lt(order) ? 4 : 0) + (std::is_eq(order) ? 1 : 0) +
                   (tags_[tag].name == tags_[tag - 1].name ? 3 : 0);
        };
        owners_ = source_.ownersOf(collectNames(tags_, &TagRange::name), cost, sameOwnerCost);
    }

    /// Labelled frames count from their tag's start, unless all of their numbers lie within their tags as they are.
    void fillTimeline(std::size_t sprite, const std::map<std::string, const TagRange*>& byLabel) {
        auto& frames = source_.sprites[sprite].frames;
        const bool countsFromTags = std::ranges::any_of(frames, [&byLabel](const ExportedSprite::Frame& frame) {
            const auto tag = byLabel.find(frame.label);
            return tag != byLabel.end() && (frame.number < tag->second->from || frame.number > tag->second->to);
        });
        for (ExportedSprite::Frame& frame : frames) {
            if (const auto tag = byLabel.find(frame.label); countsFromTags && tag != byLabel.end()) {
                frame.number += tag->second->from;
            }
            timelines_[sprite].numbers.emplace(frame.number, frame.element);
            timelines_[sprite].elements.emplace(std::tuple(frame.number, frame.layer, frame.label), frame.element);
        }
    }

    void readTag(std::size_t tag) {
        const std::string& name = tags_[tag].name;
        const Location where{source_.fields.file, tags_[tag].object->line};
        const std::set<std::size_t>& spritesWithName = spritesByTagName_[name];
        if (spritesWithName.size() > 1 && !source_.sheet.clipsLeftOut.contains(name)) {
            const bool isAmbiguous = owners_[tag].size() > 1;
            clips_.leaveOut(
                name,
                {.where = where,
                 .message =
                     fmt::format(isAmbiguous ? fmt::runtime("the export does not tell which sprite has the tag {}")
                                             : fmt::runtime("several sprites have a tag {}"),
                                 name),
                 .hint = source_.qualifiedNamesHint({spritesWithName.begin(), spritesWithName.end()}, name) +
                         (isAmbiguous ? ", or export with the tag format {title}_{tag}" : "")},
                isAmbiguous);
        }
        for (const std::size_t sprite : owners_[tag]) {
            addClips(tag, sprite, where);
        }
    }

    /// The names of a tag's clip in one layer. The first layer's clip also has the tag's plain name.
    [[nodiscard]] std::vector<std::string> namesOf(const std::string& name, std::size_t sprite, std::size_t layer) {
        const std::vector<std::string>& layers = source_.sprites[sprite].layers;
        std::vector<std::string> names;
        if (layer == 0) {
            names.push_back(name);
        }
        if (layers.size() > 1) {
            names.push_back(layers[layer] + '/' + name);
        }
        std::vector<std::string> all = spritesByTagName_[name].size() == 1 ? names : std::vector<std::string>();
        for (std::size_t index = 0; source_.sprites.size() > 1 && index < names.size(); ++index) {
            all.push_back(source_.qualifiedName(sprite, names[index]));
        }
        return all;
    }

    void addClips(std::size_t tag, std::size_t sprite, const Location& where) {
        const TagRange& range = tags_[tag];
        const Timeline& timeline = timelines_[sprite];
        const auto leaveOut = [&](const Diagnostic& cause, bool warns) {
            std::ranges::for_each(namesOf(range.name, sprite, 0),
                                  [&](const auto& name) { clips_.leaveOut(name, cause, warns); });
        };
        const auto first = timeline.numbers.lower_bound(range.from);
        const auto last = timeline.numbers.upper_bound(range.to);
        // Where the names say which tags were exported, the others were left out on purpose.
        const bool wasExported = timeline.labels.empty() || timeline.labels.contains(range.label);
        if (first == last || (!wasExported && std::distance(first, last) <= range.to - range.from)) {
            leaveOut({.where = where,
                      .message = fmt::format("the tag {} has frames {} to {}, which are not in the export", range.name,
                                             range.from, range.to),
                      .hint = "export all frames"},
                     wasExported && owners_[tag].size() == 1);
            return;
        }
        if (const int end = timeline.numbers.rbegin()->first; timeline.labels.empty() && range.to > end) {
            source_.diagnostics.warning(where,
                                        fmt::format("the tag {} has frames {} to {}, and the export ends with frame {}",
                                                    range.name, range.from, range.to, end),
                                        "its clip ends there too");
        }
        Playback playback;
        try {
            playback = Playback::of(*tags_[tag].object, source_.fields);
        } catch (const Error& error) {
            leaveOut(error.diagnostic(), true);
            return;
        }
        for (std::size_t layer = 0; layer < source_.sprites[sprite].layers.size(); ++layer) {
            std::vector<std::uint32_t> pass;
            std::transform(first, last, std::back_inserter(pass),
                           [&](const auto& number) { return elementAt(sprite, number.first, layer, range.label); });
            for (const std::string& name : namesOf(range.name, sprite, layer)) {
                clips_.add(name, playback.clipOf(pass, where.line));
            }
        }
    }

    /// A layer that is empty in a frame gets a blank element there, so that the layers stay in step.
    std::uint32_t elementAt(std::size_t sprite, int number, std::size_t layer, const std::string& label) {
        const Timeline& timeline = timelines_[sprite];
        auto found = timeline.elements.find({number, layer, label});
        found = found != timeline.elements.end() ? found : timeline.elements.lower_bound({number, layer, ""});
        if (found != timeline.elements.end() && std::get<0>(found->first) == number &&
            std::get<1>(found->first) == layer) {
            return found->second;
        }
        std::vector<SheetElement>& elements = source_.sheet.elements;
        const std::uint32_t other = timeline.numbers.at(number);
        const auto [blank, isNew] = blanks_.try_emplace(other, elements.size());
        if (isNew) {
            elements.push_back({.fullSize = elements[other].fullSize, .seconds = elements[other].seconds});
            source_.cells.push_back(source_.cells[other]);
            source_.sprites[sprite].frames.push_back({blank->second, layer, label, number});
        }
        return blank->second;
    }

    AsepriteExport& source_;
    std::span<const TagRange> tags_;
    /// The sprites that may have each tag, by the tag's index and by its name.
    std::vector<std::vector<std::size_t>> owners_;
    std::map<std::string, std::set<std::size_t>> spritesByTagName_;
    std::vector<Timeline> timelines_;
    /// By element, the blank element of the same size and duration.
    std::map<std::uint32_t, std::uint32_t> blanks_;
    ClipList clips_;
};

} // namespace

void addTagClips(AsepriteExport& source, std::span<const TagRange> tags) {
    TagReader(source, tags).read();
}

} // namespace weft::detail
