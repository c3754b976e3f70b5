#include "png_size.hpp"

#include "big_endian.hpp"

#include <weft/core/registration.hpp>

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

namespace weft::detail {
namespace {

constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1A\n";
/// A chunk's length and type stand before its content, and its checksum after.
constexpr std::size_t kChunkHead = 8;
constexpr std::size_t kChunkFrame = 12;
constexpr std::size_t kPngHeaderBytes = 13;

/// Removes the next chunk of this type, and all before it, and gives its content.
std::optional<std::string_view> takeChunk(std::string_view& chunks, std::string_view type) {
    while (chunks.size() >= kChunkHead) {
        const std::string_view content = chunks.substr(kChunkHead, bigEndianAt(chunks, 0, 4));
        const bool isWanted = chunks.substr(4, 4) == type;
        chunks.remove_prefix(std::min(content.size() + kChunkFrame, chunks.size()));
        if (isWanted) {
            return content;
        }
    }
    return std::nullopt;
}

/// The content of the first chunk of a type; empty if there is none, or this is no PNG.
std::string_view firstChunk(std::string_view file, std::string_view type) {
    std::string_view chunks = file.starts_with(kPngSignature) ? file.substr(kPngSignature.size()) : "";
    return takeChunk(chunks, type).value_or("");
}

} // namespace

std::optional<std::pair<int, int>> pngSize(std::string_view file) {
    const std::string_view header = firstChunk(file, "IHDR");
    const auto side = [header](std::size_t at) {
        return static_cast<int>(std::min<std::size_t>(bigEndianAt(header, at, 4), std::numeric_limits<int>::max()));
    };
    return header.size() == kPngHeaderBytes ? std::optional(std::pair(side(0), side(4))) : std::nullopt;
}

bool isPngOverfull(std::string_view file) {
    // Deflate packs about 1,032 bytes into one at best, so most files need not be looked at.
    constexpr std::uint64_t kBestRatio = 1032;
    constexpr std::uint64_t kSlackBytes = std::uint64_t{32} << 20U;
    const auto size = pngSize(file);
    if (!size) {
        return false;
    }
    const std::uint64_t texelBytes = firstChunk(file, "IHDR")[8] == 16 ? 8 : 4;
    const std::uint64_t most =
        kSlackBytes + static_cast<std::uint64_t>(size->first) * static_cast<std::uint64_t>(size->second) * texelBytes;
    z_stream stream{};
    // Apple's kind of PNG has no zlib header.
    if (file.size() * kBestRatio <= most ||
        inflateInit2(&stream, firstChunk(file, "CgBI").empty() ? MAX_WBITS : -MAX_WBITS) != Z_OK) {
        return false;
    }
    const Registration finish([&stream] { inflateEnd(&stream); });
    std::array<Bytef, 65536> room{};
    std::string_view chunks = file.substr(kPngSignature.size());
    while (const std::optional<std::string_view> data = takeChunk(chunks, "IDAT")) {
        stream.next_in = reinterpret_cast<const Bytef*>(data->data());
        stream.avail_in = static_cast<uInt>(data->size());
        while (stream.avail_in > 0) {
            stream.next_out = room.data();
            stream.avail_out = static_cast<uInt>(room.size());
            if (inflate(&stream, Z_NO_FLUSH) != Z_OK || stream.total_out > most) {
                return stream.total_out > most;
            }
        }
    }
    return false;
}

} // namespace weft::detail
