// Reads JPEG files, through libjpeg-turbo.
#include "image_formats.hpp"

#include <weft/core/registration.hpp>

#include <array>
#include <cstdio>

// clang-format off: jpeglib.h needs <cstdio>, and jerror.h needs jpeglib.h.
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

namespace weft::detail {
namespace {

class JpegReader {
public:
    DecodedImage read(std::string_view file) {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = this;
        errors_.error_exit = fail;
        errors_.emit_message = failIfTexelsAreLost;
        const Registration close([this] { jpeg_destroy_decompress(&jpeg_); });
        run([&] {
            jpeg_create_decompress(&jpeg_);
            jpeg_.progress = &progress_;
            jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(file.data()),
                         static_cast<unsigned long>(file.size()));
            jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, 0xFFFF);
            jpeg_read_header(&jpeg_, TRUE);
        });
        DecodedImage image{allocateBitmap(jpeg_.image_width, jpeg_.image_height), exif()};
        const bool isCmyk = jpeg_.out_color_space == JCS_CMYK;
        jpeg_.out_color_space = isCmyk ? JCS_CMYK : JCS_EXT_RGBA;
        // The only method whose result is the same on every processor.
        jpeg_.dct_method = JDCT_ISLOW;
        run([&] {
            jpeg_start_decompress(&jpeg_);
            for (int row = 0; row < image.bitmap.height; ++row) {
                JSAMPROW texels = &image.bitmap.at(0, row).r;
                jpeg_read_scanlines(&jpeg_, &texels, 1);
            }
            jpeg_finish_decompress(&jpeg_);
        });
        if (isCmyk) {
            convertCmykToRgb(image.bitmap);
        }
        return image;
    }

private:
    /// Encoders write about ten progressive scans. Each costs a pass over the image, and can be a few bytes long.
    static constexpr int kMaxScans = 100;

    [[noreturn]] static void fail(j_common_ptr jpeg) {
        std::longjmp(static_cast<JpegReader*>(jpeg->client_data)->jumpBuffer_, 1);
    }

    /// The library only warns of missing or damaged data, and makes up grey texels in its place.
    static void failIfTexelsAreLost(j_common_ptr jpeg, int level) {
        const int code = jpeg->err->msg_code;
        if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR && code != JWRN_ADOBE_XFORM &&
            code != JWRN_NOT_SEQUENTIAL) {
            fail(jpeg);
        }
    }

    static void limitScans(j_common_ptr jpeg) {
        if (static_cast<JpegReader*>(jpeg->client_data)->jpeg_.input_scan_number > kMaxScans) {
            fail(jpeg);
        }
    }

    /// JPEG files store CMYK inverted, as Photoshop does: 255 is no ink.
    static void convertCmykToRgb(Bitmap& bitmap) {
        for (Texel& texel : bitmap.texels) {
            const auto toRgb = [black = texel.a](int part) {
                return static_cast<std::uint8_t>((part * black + 127) / 255);
            };
            texel = {toRgb(texel.r), toRgb(texel.g), toRgb(texel.b), 255};
        }
    }

    template <class Calls>
    void run(const Calls& calls) {
        if (callWithSetjmp(jumpBuffer_, calls)) {
            return;
        }
        if (jpeg_.input_scan_number > kMaxScans) {
            throw Error("the image has more than the limit of " + std::to_string(kMaxScans) + " progressive scans");
        }
        if (errors_.msg_code == JERR_OUT_OF_MEMORY) {
            throw std::bad_alloc();
        }
        std::array<char, JMSG_LENGTH_MAX> cause{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), cause.data());
        throw damagedImage(cause.data());
    }

    [[nodiscard]] std::string exif() const {
        for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
            // XMP uses the same marker.
            if (const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
                data.starts_with("Exif")) {
                return std::string(data);
            }
        }
        return {};
    }

    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{.progress_monitor = limitScans};
    std::jmp_buf jumpBuffer_{};
};

} // namespace

DecodedImage decodeJpeg(std::string_view file) {
    return JpegReader().read(file);
}

} // namespace weft::detail
