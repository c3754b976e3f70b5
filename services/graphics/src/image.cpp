#include "images/image_formats.hpp"

#include <fmt/core.h>
#include <libexif/exif-data.h>

#include <algorithm>

namespace weft {
namespace {

/// The EXIF orientation, from 1 for upright to 8. Viewers take any other value, or damaged data, for 1.
unsigned orientationOf(std::string exif) {
    // libexif wants the data as a JPEG file holds it. PNG and WebP leave this mark out.
    if (!exif.starts_with("Exif")) {
        exif.insert(0, "Exif\0\0", 6);
    }
    const std::unique_ptr<ExifData, void (*)(ExifData*)> data(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(exif.data()),
                                static_cast<unsigned>(exif.size())),
        exif_data_unref);
    const ExifEntry* entry = data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) {
        return 1;
    }
    const unsigned orientation = exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

/// The image as a viewer shows it: turned and mirrored as its EXIF orientation says.
Bitmap applyExifOrientation(detail::DecodedImage image) {
    const unsigned orientation = image.exif.empty() ? 1 : orientationOf(std::move(image.exif));
    if (orientation == 1) {
        return std::move(image.bitmap);
    }
    const Bitmap& stored = image.bitmap;
    const bool rowsAreColumns = orientation >= 5;
    const bool startsAtRight = orientation % 4 >= 2;
    const bool startsAtBottom = (orientation - 1) % 4 >= 2;
    Bitmap shown =
        Bitmap::filled(rowsAreColumns ? stored.height : stored.width, rowsAreColumns ? stored.width : stored.height);
    // A strip of rows at a time, so that a quarter turn uses all of each line of the cache.
    constexpr int kStripRows = 16;
    for (int top = 0; top < stored.height; top += kStripRows) {
        for (int x = 0; x < stored.width; ++x) {
            for (int row = top; row < std::min(top + kStripRows, stored.height); ++row) {
                const int across = rowsAreColumns ? row : x;
                const int down = rowsAreColumns ? x : row;
                shown.at(startsAtRight ? shown.width - 1 - across : across,
                         startsAtBottom ? shown.height - 1 - down : down) = stored.at(x, row);
            }
        }
    }
    return shown;
}

Bitmap decodeImage(std::string_view file) {
    if (file.starts_with("\x89PNG")) {
        return applyExifOrientation(detail::decodePng(file));
    }
    if (file.starts_with("\xFF\xD8")) {
        return applyExifOrientation(detail::decodeJpeg(file));
    }
    if (file.starts_with("RIFF") && file.find("WEBP", 8) == 8) {
        return applyExifOrientation(detail::decodeWebp(file));
    }
    if (file.starts_with("GIF8")) {
        return detail::decodeGif(file);
    }
    if (file.starts_with("BM")) {
        return detail::decodeBmp(file);
    }
    if (detail::looksLikeTga(file)) {
        return detail::decodeTga(file);
    }
    throw Error("this is no PNG, JPEG, WebP, BMP, TGA or GIF image, or its header is damaged",
                file.starts_with("version https://git-lfs") ? "run git lfs pull" : "save it as PNG");
}

} // namespace

Bitmap detail::allocateBitmap(std::int64_t width, std::int64_t height) {
    if (width > Image::kMaxSide || height > Image::kMaxSide) {
        throw Error(
            fmt::format("the image is {} by {} texels, and a side can be {} at most", width, height, Image::kMaxSide));
    }
    if (width < 1 || height < 1) {
        throw damagedImage("it has no texels");
    }
    return Bitmap::filled(static_cast<int>(width), static_cast<int>(height));
}

Error detail::damagedImage(std::string_view cause) {
    return Error(fmt::format("the image is damaged or cut short ({})", cause), "copy or save it again");
}

std::optional<Image> Image::load(const Source& source, Diagnostics& diagnostics) {
    try {
        return Image{std::make_shared<const Bitmap>(decodeImage(source.bytes))};
    } catch (const Error& error) {
        diagnostics.error({source.file}, error.diagnostic().message, error.diagnostic().hint);
        return std::nullopt;
    }
}

void Image::describe(StateVisitor& visitor) const {
    visitor.object("counts", [&] {
        visitor.field("width", bitmap->width);
        visitor.field("height", bitmap->height);
    });
}

} // namespace weft
