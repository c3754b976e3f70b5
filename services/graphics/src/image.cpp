#include "images/image_formats.hpp"

#include <fmt/core.h>

namespace weft {
namespace {

Bitmap decodeImage(std::string_view file) {
    if (file.starts_with("\x89PNG")) {
        return detail::applyExifOrientation(detail::decodePng(file));
    }
    if (file.starts_with("\xFF\xD8")) {
        return detail::applyExifOrientation(detail::decodeJpeg(file));
    }
    if (file.starts_with("RIFF") && file.find("WEBP", 8) == 8) {
        return detail::applyExifOrientation(detail::decodeWebp(file));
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
