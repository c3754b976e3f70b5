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
    const auto matchesWith = [&](const char* tag) {
        Urn narrowed = *parsed;
        narrowed.specifiers.emplace_back(tag);
        return !web.resolve(narrowed).empty();
    };
    return (matchesWith("sprite-sheet") || matchesWith("json")) && !matchesWith("image");
}

void loadSheet(Picture& picture, const Location& where, AssetLibrary& assets, Diagnostics& diagnostics) {
    const Asset<Sheet>& sheet = picture.sheet = assets.load<Sheet>(picture.urn, where);
    if (sheet && sheet->image.urn.empty()) {
        diagnostics.error(where, fmt::format("{} is no sprite sheet: it has no \"frames\" and \"meta\"", picture.urn));
    } else if (sheet) {
        picture.image = assets.load<Image>(sheet->image);
        picture.frames = picture.image ? sheet->cut(*picture.image->bitmap, diagnostics) : std::vector<Frame>();
        picture.clips = sheet->clips;
    }
}

void showPlaceholderIfEmpty(Picture& picture) {
    if (picture.frames.empty()) {
        picture.frames = {placeholderFrame()};
        picture.clips.clear();
        picture.isPlaceholder = true;
    }
}

Picture loadImageOrSheet(const std::string& urn, const Location& where, AssetLibrary& assets,
                         Diagnostics& diagnostics) {
    Picture picture{.urn = urn, .where = where};
    if (urn.empty()) {
        picture.frames = {Frame::of(std::make_shared<const Bitmap>(Bitmap::filled(1, 1, {255, 255, 255, 255})))};
    } else if (namesSheet(urn, assets.web())) {
        loadSheet(picture, where, assets, diagnostics);
    } else if (picture.image = assets.load<Image>(urn, where); picture.image) {
        picture.frames = {Frame::of(picture.image->bitmap)};
    }
    showPlaceholderIfEmpty(picture);
    picture.revision = picture.image.revision() + picture.sheet.revision();
    return picture;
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
    for (const std::string& specifier : Urn::parse(urn).value_or(Urn()).specifiers) {
        if (const auto* format = registry.find<PictureFormat>(foldCase(specifier))) {
            // It has no image or sheet to match this revision, so each reload makes it again.
            Picture picture{.urn = urn, .revision = 1, .where = where};
            format->load(picture, assets, diagnostics);
            showPlaceholderIfEmpty(picture);
            return picture;
        }
    }
    return loadImageOrSheet(urn, where, assets, diagnostics);
}

const Frame& Picture::frame(std::uint32_t number, const Location& place, Diagnostics& diagnostics) const {
    if (frames.empty()) {
        detail::failEmptyHandle("Picture");
    }
    if (number >= frames.size() && !isPlaceholder) {
        diagnostics.error(place,
                          fmt::format("Frame is {}, but the frames of {} are 0 to {}", number, urn, frames.size() - 1));
    }
    return frames[number < frames.size() ? number : 0];
}

const Clip* Picture::clip(const std::string& name, const Location& place, Diagnostics& diagnostics) const {
    if (const auto found = clips.find(name); found != clips.end()) {
        return &found->second;
    }
    if (!isPlaceholder) {
        std::vector<std::string> names;
        std::ranges::transform(clips, std::back_inserter(names), [](const auto& each) { return each.first; });
        diagnostics.error(place, fmt::format("{} has no clip {}", urn.empty() ? "an empty Image" : urn, name),
                          clips.empty() ? "Image must name a sheet, such as urn:sprite-sheet:hero"
                                        : suggest(name, names));
    }
    return nullptr;
}

} // namespace weft
