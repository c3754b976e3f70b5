#include "sheets/multipack.hpp"

#include <weft/core/names.hpp>
#include <weft/graphics/picture_format.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

/// A sheet is often named like its image, so a URN that matches both means the sheet only if it says so.
bool namesSheet(const std::string& urn, const AssetWeb& web) {
    const std::optional<Urn> parsed = Urn::parse(urn);
    if (!parsed) {
        return false;
    }
    const std::vector<const AssetInfo*> matches = web.resolve(*parsed);
    const auto matchesWith = [&matches](const char* tag) {
        return std::ranges::any_of(matches, [tag](const AssetInfo* asset) {
            return std::ranges::find(asset->tags, tag) != asset->tags.end();
        });
    };
    return (matchesWith("sprite-sheet") || matchesWith("json")) && !matchesWith("image");
}

/// Gives a picture the frames and clips of a sheet and of the rest of its multipack. After an error it has no frames.
void cutSheet(Picture& picture, const Sheet& sheet, AssetLibrary& assets, Diagnostics& diagnostics) {
    std::optional<Sheet> joined = detail::joinMultipack(sheet, assets, picture, diagnostics);
    if (!joined) {
        return;
    }
    const Frame standIn = placeholderFrame();
    std::vector<const Bitmap*> bitmaps;
    for (const AssetReference& reference : joined->images()) {
        if (const auto cause = detail::warnIfMissing(reference, assets.web(), diagnostics)) {
            picture.missingParts.push_back(detail::replaceImage(*joined, bitmaps.size(), standIn.size, *cause));
            bitmaps.push_back(standIn.bitmap.get());
            continue;
        }
        Asset<Image>& image = bitmaps.empty() ? picture.image : picture.moreImages.emplace_back();
        image = assets.load<Image>(reference);
        bitmaps.push_back(image ? image->bitmap.get() : nullptr);
    }
    if (std::ranges::count(bitmaps, nullptr) == 0) {
        picture.frames = joined->cut(bitmaps, diagnostics);
    }
    picture.clips = std::move(joined->clips);
    picture.clipsLeftOut = std::move(joined->clipsLeftOut);
    for (const Frame& frame : picture.frames) {
        std::ranges::transform(frame.slices, std::inserter(picture.sliceNames, picture.sliceNames.end()), &Slice::name);
    }
}

void loadImageOrSheet(Picture& picture, AssetLibrary& assets, Diagnostics& diagnostics) {
    if (picture.urn.empty()) {
        picture.frames = {Frame::of(std::make_shared<const Bitmap>(Bitmap::filled(1, 1, {255, 255, 255, 255})))};
    } else if (!namesSheet(picture.urn, assets.web())) {
        if (picture.image = assets.load<Image>(picture.urn, picture.where); picture.image) {
            picture.frames = {Frame::of(picture.image->bitmap)};
        }
    } else if (picture.sheet = assets.load<Sheet>(picture.urn, picture.where); picture.sheet) {
        if (picture.sheet->image.urn.empty()) {
            diagnostics.error(picture.where,
                              fmt::format("{} is no sprite sheet: it has no \"frames\" and \"meta\"", picture.urn));
        } else {
            cutSheet(picture, *picture.sheet, assets, diagnostics);
        }
    }
    picture.revision = picture.presentRevision();
}

} // namespace

Frame placeholderFrame() {
    constexpr int kSide = 32;
    Bitmap chequer = Bitmap::filled(kSide, kSide, {255, 0, 255, 255});
    for (int row = 0; row < kSide; ++row) {
        for (int x = 0; x < kSide; ++x) {
            if ((x / 8 + row / 8) % 2 != 0) {
                chequer.at(x, row) = {32, 0, 32, 255};
            }
        }
    }
    return Frame::of(std::make_shared<const Bitmap>(std::move(chequer)));
}

Picture Picture::load(const std::string& urn, const Location& where, const Registry& registry, AssetLibrary& assets,
                      Diagnostics& diagnostics) {
    const PictureFormat* format = nullptr;
    for (const std::string& specifier : Urn::parse(urn).value_or(Urn()).specifiers) {
        format = format != nullptr ? format : registry.find<PictureFormat>(foldCase(specifier));
    }
    // A format's picture has no image or sheet to match this revision, so each reload makes it again.
    Picture picture{.urn = urn, .revision = 1, .where = where};
    format != nullptr ? format->load(picture, assets, diagnostics) : loadImageOrSheet(picture, assets, diagnostics);
    if (picture.frames.empty()) {
        picture.frames = {placeholderFrame()};
        picture.clips.clear();
        picture.isPlaceholder = true;
    }
    return picture;
}

Picture Picture::ofSheet(const Sheet& sheet, AssetLibrary& assets, Diagnostics& diagnostics) {
    Picture picture;
    cutSheet(picture, sheet, assets, diagnostics);
    return picture;
}

std::uint64_t Picture::presentRevision() const {
    std::uint64_t sum = image.revision() + sheet.revision();
    std::ranges::for_each(moreImages, [&sum](const Asset<Image>& each) { sum += each.revision(); });
    std::ranges::for_each(moreSheets, [&sum](const Asset<Sheet>& each) { sum += each.revision(); });
    return sum;
}

const Frame& Picture::frame(std::uint32_t number, const Location& place, Diagnostics& diagnostics) const {
    if (frames.empty()) {
        detail::failEmptyHandle("Picture");
    }
    const auto missing = std::ranges::find_if(missingParts, [number](const MissingPart& part) {
        return number >= part.firstFrame && number < part.endFrame;
    });
    if (missing != missingParts.end()) {
        const Diagnostic& why = missing->cause;
        diagnostics.error(
            place, fmt::format("{} has no frame {}: {}, at {}", urn, number, why.message, why.where.text()), why.hint);
    } else if (number >= frames.size() && !isPlaceholder) {
        diagnostics.error(place,
                          fmt::format("Frame is {}, but the frames of {} are 0 to {}", number, urn, frames.size() - 1));
    }
    return frames[number < frames.size() ? number : 0];
}

const Clip* Picture::clip(const std::string& name, const Location& place, Diagnostics& diagnostics) const {
    if (const auto found = clips.find(name); found != clips.end()) {
        return &found->second;
    }
    // The clip, or a frame of it, may be in a JSON file that is missing.
    const auto missing = std::ranges::find(missingParts, MissingPart::kNoEnd, &MissingPart::endFrame);
    const std::string andMissing = missing != missingParts.end() ? ", and " + missing->cause.message : "";
    if (const auto cause = clipsLeftOut.find(name); cause != clipsLeftOut.end()) {
        const Diagnostic& why = cause->second;
        diagnostics.error(
            place, fmt::format("{} has no clip {}: {}, at {}{}", urn, name, why.message, why.where.text(), andMissing),
            why.hint);
    } else if (!isPlaceholder) {
        std::vector<std::string> names;
        std::ranges::transform(clips, std::back_inserter(names), [](const auto& each) { return each.first; });
        diagnostics.error(
            place, fmt::format("{} has no clip {}{}", urn.empty() ? "an empty Image" : urn, name, andMissing),
            clips.empty() ? "Image must name a sheet, such as urn:sprite-sheet:hero" : suggest(name, names));
    }
    return nullptr;
}

void Picture::requireEveryFrame(const Location& place, Diagnostics& diagnostics) const {
    for (const MissingPart& part : missingParts) {
        static_cast<void>(frame(part.firstFrame, place, diagnostics));
    }
}

} // namespace weft
