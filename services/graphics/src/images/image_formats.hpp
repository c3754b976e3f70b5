// The decoder of each format of image. Each gives texels as they are stored, with no colour profile or gamma applied
// and by integer arithmetic alone, so that they are the same on every machine. Each throws an Error for a file that is
// damaged, cut short or too large.
#pragma once

#include <weft/graphics/image.hpp>

#include <csetjmp>

namespace weft::detail {

/// An image's texels, and the EXIF data that may say which way up they are.
struct DecodedImage {
    Bitmap bitmap;
    std::string exif;
};

[[nodiscard]] DecodedImage decodePng(std::string_view file);
[[nodiscard]] DecodedImage decodeJpeg(std::string_view file);
/// An animation gives its first frame.
[[nodiscard]] DecodedImage decodeWebp(std::string_view file);
/// An animation gives its first frame.
[[nodiscard]] Bitmap decodeGif(std::string_view file);
[[nodiscard]] Bitmap decodeBmp(std::string_view file);
[[nodiscard]] Bitmap decodeTga(std::string_view file);

/// Decodes a BMP or TGA file through stb_image, into a bitmap that has the file's size already.
void decodeWithStb(std::string_view file, Bitmap& bitmap);

/// Whether a file starts with a possible TGA header. The format has no signature.
[[nodiscard]] bool looksLikeTga(std::string_view file);

/// A clear bitmap of the size that a header states. Throws, before it allocates, if that is past the limit or empty.
[[nodiscard]] Bitmap allocateBitmap(std::int64_t width, std::int64_t height);

/// The fault of a file that its decoder cannot read to the end.
[[nodiscard]] Error damagedImage(std::string_view cause);

/// Runs calls into a C library that fails by a long jump to `jumpBuffer`, and says whether they finished. The jump runs
/// no destructor, so `calls` must own nothing.
template <class Calls>
[[nodiscard]] bool callWithSetjmp(std::jmp_buf& jumpBuffer, const Calls& calls) {
    if (setjmp(jumpBuffer) != 0) {
        return false;
    }
    calls();
    return true;
}

} // namespace weft::detail
