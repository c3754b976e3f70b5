// Reads and writes PNG files, through libpng.
#include "image_formats.hpp"

#include <weft/core/registration.hpp>

#include <fmt/core.h>
#include <png.h>

#include <limits>

namespace weft {
namespace {

class PngReader {
public:
    explicit PngReader(std::string_view file) : rest_(file) {}

    detail::DecodedImage read() {
        png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {});
        info_ = png_create_info_struct(png_);
        const Registration close([this] { png_destroy_read_struct(&png_, &info_, nullptr); });
        if (info_ == nullptr) {
            throw std::bad_alloc();
        }
        run([this] { readHeader(); });
        detail::DecodedImage image{
            detail::allocateBitmap(png_get_image_width(png_, info_), png_get_image_height(png_, info_))};
        run([&] { readRows(image.bitmap); });
        png_uint_32 size = 0;
        if (png_bytep exif = nullptr; png_get_eXIf_1(png_, info_, &size, &exif) != 0) {
            image.exif.assign(reinterpret_cast<const char*>(exif), size);
        }
        return image;
    }

private:
    static constexpr std::size_t kNoBudget = std::numeric_limits<std::size_t>::max();
    /// The compressed bytes that one row may take: four times the longest row's inflated size.
    static constexpr std::size_t kRowBudget = std::size_t{4} * 8 * Image::kMaxSide;

    [[noreturn]] static void fail(png_structp png, png_const_charp cause) {
        PngReader& self = *static_cast<PngReader*>(png_get_error_ptr(png));
        self.cause_ = cause;
        std::longjmp(self.jumpBuffer_, 1);
    }

    static void readBytes(png_structp png, png_bytep into, std::size_t count) {
        PngReader& self = *static_cast<PngReader*>(png_get_io_ptr(png));
        self.isOverBudget_ = count > self.byteBudget_;
        if (count > self.rest_.size() || self.isOverBudget_) {
            png_error(png, "it ends early");
        }
        self.rest_.remove_prefix(self.rest_.copy(reinterpret_cast<char*>(into), count));
        self.byteBudget_ -= count;
    }

    template <class Calls>
    void run(const Calls& calls) {
        if (detail::callWithSetjmp(jumpBuffer_, calls)) {
            return;
        }
        if (isOverBudget_) {
            throw Error(fmt::format("the image is damaged: it unpacks to more than its {} by {} texels",
                                    png_get_image_width(png_, info_), png_get_image_height(png_, info_)));
        }
        throw detail::damagedImage(cause_ == "CgBI: unhandled critical chunk" ? "Xcode has packed it for iOS" : cause_);
    }

    void readHeader() {
        png_set_read_fn(png_, this, readBytes);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        png_set_chunk_malloc_max(png_, rest_.size());
        // Of the optional chunks only tRNS and eXIf are read, so no text or profile is inflated.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT, reinterpret_cast<png_const_bytep>("eXIf"), 1);
        png_read_info(png_, info_);
    }

    void readRows(Bitmap& bitmap) {
        png_set_expand(png_);
        png_set_strip_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 255, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        for (int row = 0; row < passes * bitmap.height; ++row) {
            // With the last row, libpng inflates whatever data follows, and has no limit of its own for that.
            byteBudget_ = kRowBudget;
            png_read_row(png_, &bitmap.at(0, row % bitmap.height).r, nullptr);
        }
        byteBudget_ = kNoBudget;
        png_read_end(png_, info_);
    }

    std::string_view rest_;
    std::size_t byteBudget_ = kNoBudget;
    bool isOverBudget_ = false;
    png_structp png_ = nullptr;
    png_infop info_ = nullptr;
    std::jmp_buf jumpBuffer_{};
    std::string cause_;
};

} // namespace

detail::DecodedImage detail::decodePng(std::string_view file) {
    return PngReader(file).read();
}

std::string Bitmap::png() const {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(width),
                    .height = static_cast<png_uint_32>(height),
                    .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (texels.empty() || png_image_write_to_memory(&image, bytes.data(), &size, 0, texels.data(), 0, nullptr) == 0) {
        throw Error(fmt::format("a picture of {} by {} texels cannot be written as PNG", width, height));
    }
    return bytes.substr(0, size);
}

} // namespace weft
