// Gives frames Aseprite's slices, and the pivot that one of them holds.
#include "aseprite_export.hpp"

#include <weft/core/names.hpp>
#include <weft/text/name_lists.hpp>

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

/// Gives a sprite's frames its own slices, and those that may be another's.
void assignToFrames(AsepriteExport& source, std::size_t sprite, const std::vector<SliceTrack>& own,
                    const std::vector<SliceTrack>& ambiguous) {
    const SliceTrack* pivotTrack = findPivotTrack(own);
    for (const ExportedSprite::Frame& frame : source.sprites[sprite].frames) {
        // A slice lies on the whole canvas, of which a grid's cell is only a part.
        if (source.cells[frame.element] > 0) {
            continue;
        }
        SheetElement& element = source.sheet.elements[frame.element];
        for (const auto* tracks : {&own, &ambiguous}) {
            std::ranges::transform(*tracks, std::back_inserter(element.slices),
                                   [&frame](const SliceTrack& track) { return track.at(frame.number); });
        }
        std::erase(element.slices, nullptr);
        if (const auto slice = pivotTrack != nullptr ? pivotTrack->at(frame.number) : nullptr) {
            element.pivot = slice->pivot.value_or(slice->bounds.center()) / Vec2(element.fullSize);
        }
    }
}

} // namespace

void addSlices(AsepriteExport& source, std::span<const JsonValue> slices) {
    const std::vector<std::string> names =
        collectNames(slices, [&](const JsonValue& slice) { return source.fields.text(slice, "name"); });
    const auto ownersBySlice =
        source.ownersOf(names, [](std::size_t, std::size_t) { return 0; }, [](std::size_t) { return 0; });
    std::vector<std::vector<SliceTrack>> tracks(source.sprites.size());
    std::vector<std::vector<SliceTrack>> ambiguous(source.sprites.size());
    std::size_t count = 0;
    for (std::size_t index = 0; index < slices.size(); ++index) {
        const auto& [slice, name, owners] = std::tie(slices[index], names[index], ownersBySlice[index]);
        const Location where{source.fields.file, slice.line};
        if (owners.size() > 1) {
            source.diagnostics.warning(
                where, fmt::format("the export does not tell which sprite has the slice {}", name),
                source.qualifiedNamesHint(owners, name) + ", or put the sprite's title in its name");
        }
        for (const std::size_t sprite : owners) {
            const auto& frames = source.sprites[sprite].frames;
            count += frames.size() + slice.itemsOf("keys").size();
            if (constexpr std::size_t kMaxSlices = 1'000'000; count > kMaxSlices) {
                throw Error(where,
                            fmt::format("the frames together have more than the limit of {} slices", kMaxSlices));
            }
            try {
                const int height = source.sheet.elements[frames.front().element].fullSize.y;
                (owners.size() > 1 ? ambiguous : tracks)[sprite].push_back(readSliceTrack(
                    slice, owners.size() > 1 ? source.qualifiedName(sprite, name) : name, height, source.fields));
            } catch (const Error& error) {
                source.diagnostics.warning(error.diagnostic().where, error.diagnostic().message,
                                           fmt::format("the slice {} is left out", name));
            }
        }
    }
    for (std::size_t sprite = 0; sprite < tracks.size(); ++sprite) {
        assignToFrames(source, sprite, tracks[sprite], ambiguous[sprite]);
    }
}

} // namespace weft::detail
