// Gives frames Aseprite's slices, and the pivot that one of them holds.
#include "aseprite_export.hpp"

#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

/// A slice's keyframes. Each key lasts from its frame to the next key's, and is null where the slice is not there.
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
        // The centre and the pivot count from the slice's top left corner.
        const Vec2 corner(slice.bounds.min.x, slice.bounds.max.y);
        if (key.find("center") != nullptr) {
            slice.middle = fields.box(key, "center", corner);
        }
        if (key.find("pivot") != nullptr) {
            slice.pivot = corner + Vec2(fields.point(key, "pivot")) * Vec2(1, -1);
            track.hasPivot = true;
        }
        const bool hasArea = slice.bounds.size().x > 0 && slice.bounds.size().y > 0;
        track.keys[fields.integer(key, "frame", 0, Sheet::kMaxFrames - 1)] =
            hasArea ? std::make_shared<const Slice>(std::move(slice)) : nullptr;
    }
    return track;
}

/// The slice that gives a sprite its pivot: one named `pivot` or `origin`, or else the only one with a pivot; or null.
const SliceTrack* findPivotTrack(const std::vector<SliceTrack>& tracks) {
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
        : source_(source), tracks_(source.sprites.size()), ambiguousTracks_(source.sprites.size()) {}

    void read(std::span<const JsonValue> slices) {
        std::vector<std::string> names;
        for (const JsonValue& slice : slices) {
            names.push_back(source_.fields.text(slice, "name"));
        }
        const auto owners =
            source_.ownersOf(names, [](std::size_t, std::size_t) { return 0; }, [](std::size_t) { return 0; });
        for (std::size_t index = 0; index < slices.size(); ++index) {
            readSlice(slices[index], names[index], owners[index]);
        }
        for (std::size_t sprite = 0; sprite < tracks_.size(); ++sprite) {
            assignToFrames(sprite);
        }
    }

private:
    void readSlice(const JsonValue& slice, const std::string& name, const std::vector<std::size_t>& owners) {
        const Location where{source_.fields.file, slice.line};
        if (owners.size() > 1) {
            source_.diagnostics.warning(
                where, fmt::format("the export does not tell which sprite has the slice {}", name),
                source_.qualifiedNamesHint(owners, name) + ", or put the sprite's title in its name");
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
                (owners.size() > 1 ? ambiguousTracks_ : tracks_)[sprite].push_back(readSliceTrack(
                    slice, owners.size() > 1 ? source_.qualifiedName(sprite, name) : name, height, source_.fields));
            } catch (const Error& error) {
                source_.diagnostics.warning(error.diagnostic().where, error.diagnostic().message,
                                            fmt::format("the slice {} is left out", name));
            }
        }
    }

    void assignToFrames(std::size_t sprite) {
        const SliceTrack* pivotTrack = findPivotTrack(tracks_[sprite]);
        for (const ExportedSprite::Frame& frame : source_.sprites[sprite].frames) {
            // A slice lies on the whole canvas, of which a grid's cell is only a part.
            if (source_.frames[frame.element].cell > 0) {
                continue;
            }
            SheetElement& element = source_.sheet.elements[frame.element];
            for (const auto* tracks : {&tracks_[sprite], &ambiguousTracks_[sprite]}) {
                std::ranges::transform(*tracks, std::back_inserter(element.slices),
                                       [&frame](const SliceTrack& track) { return track.at(frame.number); });
            }
            std::erase(element.slices, nullptr);
            if (const auto slice = pivotTrack != nullptr ? pivotTrack->at(frame.number) : nullptr) {
                element.pivot = slice->pivot.value_or(slice->bounds.center()) / Vec2(element.fullSize);
            }
        }
    }

    AsepriteExport& source_;
    /// For each sprite, its slices, and those that may be another's.
    std::vector<std::vector<SliceTrack>> tracks_;
    std::vector<std::vector<SliceTrack>> ambiguousTracks_;
    std::size_t count_ = 0;
};

} // namespace

void addSlices(AsepriteExport& source, std::span<const JsonValue> slices) {
    SliceReader(source).read(slices);
}

} // namespace weft::detail
