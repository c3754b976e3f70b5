// Writes image files for tests: by hand from each format's specification, or through its library's encoder.
#pragma once

#include <weft/graphics/image.hpp>

#include <gif_lib.h>
#include <webp/encode.h>
#include <zlib.h>

#include <array>
#include <cstdio>
#include <cstdlib>

// It needs <cstdio>.
#include <jpeglib.h>

namespace weft::testing {

inline std::string bytesOf(std::initializer_list<int> values) {
    return {values.begin(), values.end()};
}

inline std::string littleEndian(std::size_t number, unsigned size = 4) {
    std::string bytes;
    for (unsigned byte = 0; byte < size; ++byte) {
        bytes += static_cast<char>(number >> (8 * byte));
    }
    return bytes;
}

inline std::string bigEndian(std::size_t number, unsigned size = 4) {
    const std::string bytes = littleEndian(number, size);
    return {bytes.rbegin(), bytes.rend()};
}

/// A TIFF structure whose one entry is an orientation.
inline std::string exifOf(unsigned orientation, bool isBigEndian) {
    const auto number = isBigEndian ? bigEndian : littleEndian;
    return (isBigEndian ? "MM" : "II") + number(42, 2) + number(8, 4) + number(1, 2) + number(0x112, 2) + number(3, 2) +
           number(1, 4) + number(orientation, 2) + number(0, 6);
}

inline std::string pngChunk(const std::string& type, const std::string& content) {
    const std::string named = type + content;
    return bigEndian(content.size()) + named +
           bigEndian(crc32(0, reinterpret_cast<const Bytef*>(named.data()), static_cast<uInt>(named.size())));
}

/// `form` is the depth, the colour type and whether it is interlaced. Each of the rows starts with its filter.
inline std::string pngOf(unsigned width, unsigned height, std::array<int, 3> form, const std::string& rows,
                         const std::string& chunks = "") {
    uLongf size = compressBound(rows.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(rows.data()), rows.size());
    return "\x89PNG\r\n\x1A\n" +
           pngChunk("IHDR", bigEndian(width) + bigEndian(height) + bytesOf({form[0], form[1], 0, 0, form[2]})) +
           chunks + pngChunk("IDAT", packed.substr(0, size)) + pngChunk("IEND", "");
}

/// With `JCS_CMYK`, the four parts of a texel are stored as they are.
inline std::string jpegOf(Bitmap bitmap, bool isProgressive = false, J_COLOR_SPACE space = JCS_EXT_RGBA) {
    jpeg_compress_struct jpeg{};
    jpeg_error_mgr errors{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    unsigned char* bytes = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = static_cast<JDIMENSION>(bitmap.width);
    jpeg.image_height = static_cast<JDIMENSION>(bitmap.height);
    jpeg.input_components = 4;
    jpeg.in_color_space = space;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    if (isProgressive) {
        jpeg_simple_progression(&jpeg);
    }
    jpeg_start_compress(&jpeg, TRUE);
    for (int row = 0; row < bitmap.height; ++row) {
        JSAMPROW texels = &bitmap.at(0, row).r;
        jpeg_write_scanlines(&jpeg, &texels, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    std::string file(reinterpret_cast<char*>(bytes), size);
    std::free(bytes);
    return file;
}

inline std::string webpOf(const Bitmap& bitmap, bool isLossy = false) {
    std::uint8_t* bytes = nullptr;
    const std::uint8_t* texels = &bitmap.texels.front().r;
    const std::size_t size =
        isLossy ? WebPEncodeRGBA(texels, bitmap.width, bitmap.height, bitmap.width * 4, 100, &bytes)
                : WebPEncodeLosslessRGBA(texels, bitmap.width, bitmap.height, bitmap.width * 4, &bytes);
    std::string file(reinterpret_cast<char*>(bytes), size);
    WebPFree(bytes);
    return file;
}

inline std::string webpChunk(const std::string& type, const std::string& content) {
    return type + littleEndian(content.size()) + content + std::string(content.size() % 2, '\0');
}

/// An extended WebP file. The flag for an animation is 2, and that for EXIF data is 8.
inline std::string extendedWebp(unsigned flags, unsigned width, unsigned height, const std::string& chunks) {
    return webpChunk(
        "RIFF", "WEBP" +
                    webpChunk("VP8X", littleEndian(flags) + littleEndian(width - 1, 3) + littleEndian(height - 1, 3)) +
                    chunks);
}

/// Two frames of one column, which is the second of two. The colours are red, green, blue and clear.
inline std::string gifOf(std::vector<GifPixelType> column, bool isInterlaced) {
    std::string file;
    GifFileType* gif = EGifOpen(
        &file,
        [](GifFileType* into, const GifByteType* bytes, int count) {
            static_cast<std::string*>(into->UserData)->append(bytes, bytes + count);
            return count;
        },
        nullptr);
    std::array<GifColorType, 4> colors{{{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {9, 9, 9}}};
    const ColorMapObject map{4, 2, false, colors.data()};
    const int height = static_cast<int>(column.size());
    EGifSetGifVersion(gif, true);
    EGifPutScreenDesc(gif, 2, height, 2, 1, &map);
    for (int frame = 0; frame < 2; ++frame) {
        EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, 4, bytesOf({1, 0, 0, 3}).data());
        EGifPutImageDesc(gif, 1, 0, 1, height, isInterlaced, nullptr);
        EGifPutLine(gif, column.data(), height);
        column.assign(column.size(), 0);
    }
    EGifCloseFile(gif, nullptr);
    return file;
}

/// `extra` is the palette or the masks. With `headerSize` above 40, it starts within the header.
inline std::string bmpOf(unsigned width, int height, unsigned depth, unsigned coding, const std::string& extra,
                         const std::string& texels, unsigned headerSize = 40) {
    const std::size_t start = 54 + extra.size();
    return "BM" + littleEndian(start + texels.size(), 8) + littleEndian(start) + littleEndian(headerSize) +
           littleEndian(width) + littleEndian(static_cast<unsigned>(height)) + littleEndian(1, 2) +
           littleEndian(depth, 2) + littleEndian(coding) + littleEndian(texels.size()) + std::string(16, '\0') + extra +
           texels;
}

/// Its colour map has 24 bits, and starts at the index 5.
inline std::string tgaOf(int type, unsigned width, unsigned height, int depth, int descriptor,
                         const std::string& texels, const std::string& map = "") {
    return bytesOf({2, map.empty() ? 0 : 1, type, 5, 0}) + littleEndian(map.size() / 3, 2) + bytesOf({24, 0, 0, 0, 0}) +
           littleEndian(width, 2) + littleEndian(height, 2) + bytesOf({depth, descriptor}) + "id" + map + texels;
}

} // namespace weft::testing
