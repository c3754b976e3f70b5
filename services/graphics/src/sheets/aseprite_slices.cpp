// Gives frames Aseprite's slices, and the pivot that one of them holds.
#include "aseprite_export.hpp"

#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

/// A slice through time. Each key lasts from its frame to the next key's, and is null where the slice is not there.
struct SliceTrack {
    std::string name;
    std::map<int, std::shared_ptr<const Slice>> keys;
    bool hasPivot = false;

    [[nodiscard]] std::shared_ptr<const Slice> at(int number) const {
        const auto next = keys.upper_bound(number);
        return next != keys.begin() ? std::prev(next)->second : nullptr;
    }
};

SliceTrack readSliceTrack(const JsonValue& object, const std::string& name, int height, const ExportFields& fields) {
    SliceTrack track{name};
    const std::string data = object.find("data") != nullptr ? fields.text(object, "data") : "";
    for (const JsonValue& key : object.itemsOf("keys")) {
        Slice slice{.name = name, .bounds = fields.box(key, "bounds", {0, height}), .data = data};
        // These two count from the slice's top left corner.
        const Vec2 corner(slice.bounds.min.x, slice.bounds.max.y);
        if (key.find("center") != nullptr) {
            slice.middle = fields.box(key, "center", corner);
        }
        if (key.find("pivot") != nullptr) {
            slice.pivot = corner + Vec2(fields.point(key, "pivot")) * Vec2(1, -1);
            track.hasPivot = true;
        }
        const bool isThere = slice.bounds.size().x > 0 && slice.bounds.size().y > 0;
        track.keys[fields.whole(key, "frame", 0, Sheet::kMaxFrames - 1)] =
            isThere ? std::make_shared<const Slice>(std::move(slice)) : nullptr;
    }
    return track;
}

/// The slice that places a sprite: the one that is named for it, or else the only one with a pivot. May be null.
const SliceTrack* placingTrack(const std::vector<SliceTrack>& tracks) {
    const auto named = std::ranges::find_if(tracks, [](const SliceTrack& track) {
        return sameName(track.name, "pivot") || sameName(track.name, "origin");
    });
    if (named != tracks.end()) {
        return &*named;
    }
    return std::ranges::count_if(tracks, &SliceTrack::hasPivot) == 1
               ? &*std::ranges::find_if(tracks, &SliceTrack::hasPivot)
               : nullptr;
}

class SliceReader {
public:
    explicit SliceReader(AsepriteExport& source)
        : source_(source), own_(source.sprites.size()), doubtful_(source.sprites.size()) {}

    void read(std::span<const JsonValue> slices) {
        std::vector<std::string> names;
        for (const JsonValue& slice : slices) {
            names.push_back(source_.fields.text(slice, "name"));
        }
        const auto owners =
            source_.ownersOf(names, [](std::size_t, std::size_t) { return 0; }, [](std::size_t) { return 0; });
        for (std::size_t place = 0; place < slices.size(); ++place) {
            readSlice(slices[place], names[place], owners[place]);
        }
        for (std::size_t sprite = 0; sprite < own_.size(); ++sprite) {
            giveToFrames(sprite);
        }
    }

private:
    void readSlice(const JsonValue& slice, const std::string& name, const std::vector<std::size_t>& owners) {
        const Location where{source_.fields.file, slice.line};
        if (owners.size() > 1) {
            source_.diagnostics.warning(
                where, fmt::format("the export does not tell which sprite has the slice {}", name),
                source_.titledChoices(owners, name) + ", or put the sprite's title in its name");
        }
        for (const std::size_t sprite : owners) {
            const auto& frames = source_.sprites[sprite].frames;
            count_ += frames.size() + slice.itemsOf("keys").size();
            if (constexpr std::size_t kMaxSlices = 1'000'000; count_ > kMaxSlices) {
                throw Error(where,
                            fmt::format("the frames together have more than the limit of {} slices", kMaxSlices));
            }
            try {
                const int height = source_.sheet.elements[frames.front().element].fullSize.y;
                (owners.size() > 1 ? doubtful_ : own_)[sprite].push_back(readSliceTrack(
                    slice, owners.size() > 1 ? source_.titled(sprite, name) : name, height, source_.fields));
            } catch (const Error& error) {
                source_.diagnostics.warning(error.diagnostic().where, error.diagnostic().message,
                                            fmt::format("the slice {} is left out", name));
            }
        }
    }

    void giveToFrames(std::size_t sprite) {
        const SliceTrack* placing = placingTrack(own_[sprite]);
        for (const ExportedSprite::Frame& frame : source_.sprites[sprite].frames) {
            // A slice lies on the whole canvas, of which a grid's cell is only a part.
            if (source_.frames[frame.element].cell > 0) {
                continue;
            }
            SheetElement& element = source_.sheet.elements[frame.element];
            for (const auto* tracks : {&own_[sprite], &doubtful_[sprite]}) {
                std::ranges::transform(*tracks, std::back_inserter(element.slices),
                                       [&frame](const SliceTrack& track) { return track.at(frame.number); });
            }
            std::erase(element.slices, nullptr);
            if (const auto slice = placing != nullptr ? placing->at(frame.number) : nullptr) {
                element.pivot = slice->pivot.value_or(slice->bounds.center()) / Vec2(element.fullSize);
            }
        }
    }

    AsepriteExport& source_;
    /// For each sprite, its slices, and those that may be another's.
    std::vector<std::vector<SliceTrack>> own_;
    std::vector<std::vector<SliceTrack>> doubtful_;
    std::size_t count_ = 0;
};

} // namespace

void addSlices(AsepriteExport& source, std::span<const JsonValue> slices) {
    SliceReader(source).read(slices);
}

} // namespace weft::detail
