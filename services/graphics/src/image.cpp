#include "big_endian.hpp"
#include "png_size.hpp"

#include <weft/graphics/image.hpp>

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <cstring>
#include <tuple>

namespace weft {
namespace {

/// stb_image takes room for all that a chunk declares, up to 2 GB, before it reads any of it.
bool declaresMoreThanItHolds(std::string_view file) {
    constexpr std::size_t kFrameBytes = 12;
    for (std::size_t at = 8;
         file.starts_with("\x89PNG") && at + 8 <= file.size() && file.substr(at + 4, 4) != "IEND";) {
        const std::size_t length = detail::bigEndianAt(file, at, 4);
        if (length > file.size() - at) {
            return true;
        }
        at += length + kFrameBytes;
    }
    return false;
}

} // namespace

std::string Bitmap::png() const {
    std::string bytes;
    const auto append = [](void* text, void* data, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    };
    if (texels.empty() || stbi_write_png_to_func(append, &bytes, width, height, 4, texels.data(), width * 4) == 0) {
        throw Error(fmt::format("a picture of {} by {} texels cannot be written as PNG", width, height));
    }
    return bytes;
}

std::optional<Image> Image::load(const Source& source, Diagnostics& diagnostics) {
    if (declaresMoreThanItHolds(source.bytes)) {
        diagnostics.error({source.file}, "the image is damaged or cut short", "a part of it runs past its end");
        return std::nullopt;
    }
    const auto* bytes = reinterpret_cast<const stbi_uc*>(source.bytes.data());
    const int size = static_cast<int>(source.bytes.size());
    int width = 0;
    int height = 0;
    if (const auto png = detail::pngSize(source.bytes)) {
        std::tie(width, height) = *png;
    } else if (stbi_info_from_memory(bytes, size, &width, &height, nullptr) == 0) {
        diagnostics.error({source.file}, "this is no PNG, JPEG, BMP, TGA or GIF image, or its header is damaged",
                          source.bytes.starts_with("version https://git-lfs") ? "run git lfs pull" : "");
        return std::nullopt;
    }
    // A BMP file that is stored from the top down gives a negative height.
    if (const std::int64_t rows = std::abs(std::int64_t{height});
        std::abs(std::int64_t{width}) > kMaxSide || rows > kMaxSide) {
        diagnostics.error({source.file}, fmt::format("the image is {} by {} texels, and a side can be {} at most",
                                                     width, rows, kMaxSide));
        return std::nullopt;
    }
    if (detail::isPngOverfull(source.bytes)) {
        diagnostics.error(
            {source.file},
            fmt::format("the image is damaged: it unpacks to more than its {} by {} texels", width, height));
        return std::nullopt;
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
        stbi_load_from_memory(bytes, size, &width, &height, nullptr, 4), stbi_image_free);
    if (const char* reason = decoded ? nullptr : stbi_failure_reason();
        reason != nullptr && std::string_view(reason) == "outofmem") {
        throw std::bad_alloc();
    }
    if (!decoded || width <= 0 || height <= 0) {
        diagnostics.error({source.file}, "the image is damaged or cut short");
        return std::nullopt;
    }
    Bitmap bitmap = Bitmap::filled(width, height);
    std::memcpy(static_cast<void*>(bitmap.texels.data()), decoded.get(), bitmap.texels.size() * sizeof(Texel));
    return Image{std::make_shared<const Bitmap>(std::move(bitmap))};
}

void Image::describe(StateVisitor& visitor) const {
    visitor.object("counts", [&] {
        visitor.field("width", bitmap->width);
        visitor.field("height", bitmap->height);
    });
}

} // namespace weft
