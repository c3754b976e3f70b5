// Loads a picture: an image, or a sheet with the rest of its multipack. TexturePacker's multipacks have their frames in
// several images, and perhaps in several JSON files.
#include "sheets/export_reader.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/graphics/picture_format.hpp>
#include <weft/text/name_lists.hpp>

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

/// Adds the frames, images, animations and related packs of `pack`. Throws past the limit on frames.
void appendPack(Sheet& joined, const Sheet& pack, const Location& where) {
    if (joined.elements.size() + pack.elements.size() > Sheet::kMaxFrames) {
        throw Error(where, fmt::format("the multipack has more than the limit of {} frames", Sheet::kMaxFrames));
    }
    for (const SheetElement& element : pack.elements) {
        joined.elements.emplace_back(element).image += 1 + joined.moreImages.size();
    }
    for (const AssetReference& image : pack.images()) {
        joined.moreImages.emplace_back(image).mayBeMissing = true;
    }
    std::ranges::copy(pack.animations, std::back_inserter(joined.animations));
    std::ranges::copy(pack.relatedPacks, std::back_inserter(joined.relatedPacks));
}

/// If a reference that may be missing matches no asset, reports a warning and gives it.
std::optional<Diagnostic> warnIfMissing(const AssetReference& part, const AssetWeb& web, Diagnostics& diagnostics) {
    Diagnostics ignored;
    if (!part.mayBeMissing || !web.resolveSome(part.urn, {}, ignored).empty()) {
        return std::nullopt;
    }
    Diagnostic cause{Severity::Warning, part.where,
                     fmt::format("the multipack's file {} is missing", fileNameOf(part.file)),
                     "copy it among the assets, or export the sheet again"};
    diagnostics.report(cause);
    return cause;
}

/// One sheet with the images, frames and clips of a sheet and of all the packs that it leads to, its own first.
/// Adds those packs to the picture's `moreSheets` or `missingParts`. Gives nothing after an error.
std::optional<Sheet> joinMultipack(const Sheet& sheet, AssetLibrary& assets, Picture& picture,
                                   Diagnostics& diagnostics) {
    Sheet joined = sheet;
    if (sheet.relatedPacks.empty()) {
        return joined;
    }
    try {
        std::set<std::string> files{sheet.image.where.file};
        std::set<std::string> followed;
        for (std::size_t next = 0; next < joined.relatedPacks.size(); ++next) {
            const AssetReference reference = joined.relatedPacks[next];
            if (!followed.insert(reference.file).second) {
                continue;
            }
            if (const auto cause = warnIfMissing(reference, assets.web(), diagnostics)) {
                picture.missingParts.push_back({*cause, static_cast<std::uint32_t>(joined.elements.size())});
                continue;
            }
            const Asset<Sheet>& pack = picture.moreSheets.emplace_back(assets.load<Sheet>(reference));
            if (!pack) {
                return std::nullopt;
            }
            if (pack->image.urn.empty()) {
                throw Error(reference.where, fmt::format("{} is no sprite sheet", fileNameOf(reference.file)));
            }
            if (files.insert(pack->image.where.file).second) {
                appendPack(joined, *pack, reference.where);
            }
        }
        detail::addNamedClips(joined, diagnostics);
        return joined;
    } catch (const Error& error) {
        diagnostics.report(error.diagnostic());
        return std::nullopt;
    }
}

/// Makes each element of a missing image show all of a stand-in of `size` texels, and leaves out their clips.
MissingPart replaceImage(Sheet& sheet, std::size_t image, glm::ivec2 size, const Diagnostic& cause) {
    const auto elements = std::ranges::equal_range(sheet.elements, image, {}, &SheetElement::image);
    std::ranges::fill(elements, SheetElement{.size = size, .fullSize = size, .image = image});
    std::erase_if(sheet.clips, [&](const auto& entry) {
        const auto isInImage = [&](std::uint32_t frame) { return sheet.elements[frame].image == image; };
        return std::ranges::any_of(entry.second.frames, isInImage) &&
               sheet.clipsLeftOut.emplace(entry.first, cause).second;
    });
    return {cause, static_cast<std::uint32_t>(elements.begin() - sheet.elements.begin()),
            static_cast<std::uint32_t>(elements.end() - sheet.elements.begin())};
}

/// Gives a picture the frames and clips of a sheet and of the rest of its multipack. After an error it has no frames.
void cutSheet(Picture& picture, const Sheet& sheet, AssetLibrary& assets, Diagnostics& diagnostics) {
    std::optional<Sheet> joined = joinMultipack(sheet, assets, picture, diagnostics);
    if (!joined) {
        return;
    }
    const Frame standIn = placeholderFrame();
    std::vector<const Bitmap*> bitmaps;
    for (const AssetReference& reference : joined->images()) {
        if (const auto cause = warnIfMissing(reference, assets.web(), diagnostics)) {
            picture.missingParts.push_back(replaceImage(*joined, bitmaps.size(), standIn.size, *cause));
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

void detail::checkSheet(const Sheet& sheet, Checker& checker) {
    if (sheet.image.urn.empty()) {
        return;
    }
    // Each file of a multipack is checked in its turn, so only this one's images are cut.
    Picture unused;
    static_cast<void>(joinMultipack(sheet, checker.assets, unused, checker.diagnostics));
    Sheet own = sheet;
    own.relatedPacks.clear();
    static_cast<void>(Picture::ofSheet(own, checker.assets, checker.diagnostics));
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
        const auto names = detail::collectNames(clips, [](const auto& each) { return each.first; });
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
