#include "block_file.hpp"

#include <weft/core/files.hpp>
#include <weft/core/registration.hpp>
#include <weft/replay/recording.hpp>

#include <fmt/core.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace weft::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "recordings hold numbers as they lie in memory");

/// As in PNG, the line ends in the magic number reveal a transfer that treated the file as text.
constexpr std::string_view kMagic = "\x89WeftRec\r\n\x1a\n";
/// Uncompressed blocks are deflated once they take this many bytes, or a sixteenth of the deflated part if that is
/// more.
constexpr std::size_t kMaxPendingBytes = std::size_t{256} << 10U;

struct BlockHeader {
    std::uint32_t storedSize = 0;
    /// 0 for an uncompressed block.
    std::uint32_t inflatedSize = 0;
    std::uint32_t contentSum = 0;
    /// The checksum of the three fields above, so that a damaged size is not taken for a file that was cut off.
    std::uint32_t headerSum = 0;
};

template <class T>
std::string_view bytesIn(const T& value) {
    return {reinterpret_cast<const char*>(&value), sizeof(T)};
}

template <class T>
T valueAt(std::string_view bytes) {
    T value{};
    std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof(T));
    return value;
}

std::uint32_t checksum(std::string_view bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::uint32_t headerSumOf(const BlockHeader& header) {
    return checksum(bytesIn(header).substr(0, offsetof(BlockHeader, headerSum)));
}

std::string withHeader(std::string_view content, std::size_t inflatedSize) {
    BlockHeader header{static_cast<std::uint32_t>(content.size()), static_cast<std::uint32_t>(inflatedSize),
                       checksum(content)};
    header.headerSum = headerSumOf(header);
    return std::string(bytesIn(header)).append(content);
}

std::string withLength(const std::string& substream) {
    std::string bytes;
    putVarint(bytes, substream.size());
    return bytes + substream;
}

std::string uncompressedBlock(const Substreams& substreams) {
    std::string content;
    for (const std::string& substream : substreams) {
        content += withLength(substream);
    }
    return withHeader(content, 0);
}

std::string deflatedBlock(const Substreams& substreams) {
    z_stream stream{};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS, MAX_MEM_LEVEL, Z_FILTERED) != Z_OK) {
        throw std::bad_alloc();
    }
    const Registration end([&stream] { deflateEnd(&stream); });
    std::string content;
    std::string piece(std::size_t{1} << 16U, '\0');
    for (const std::string& substream : substreams) {
        const std::string input = withLength(substream);
        stream.next_in = reinterpret_cast<const Bytef*>(input.data());
        stream.avail_in = static_cast<uInt>(input.size());
        // Ending a deflate block after each substream gives that substream its own Huffman codes.
        for (stream.avail_out = 0; stream.avail_out == 0;) {
            stream.next_out = reinterpret_cast<Bytef*>(piece.data());
            stream.avail_out = static_cast<uInt>(piece.size());
            deflate(&stream, &substream == &substreams.back() ? Z_FINISH : Z_BLOCK);
            content.append(piece, 0, piece.size() - stream.avail_out);
        }
    }
    return withHeader(content, stream.total_in);
}

std::string fileHeader() {
    return std::string(kMagic).append(bytesIn(Recording::kVersion));
}

/// Checks the magic number and the version of a file, and gives the bytes after them.
std::string_view blocksOf(std::string_view file) {
    if (!file.starts_with(kMagic.substr(0, kMagic.find('\r')))) {
        throw Error(file.empty() ? "this file is empty" : "this is no recording", "weft run --record FILE makes one");
    }
    if (file.size() < kMagic.size() + sizeof(Recording::kVersion)) {
        return {};
    }
    if (!file.starts_with(kMagic)) {
        throw Error("the recording is damaged: its line ends were converted", "copy it as a binary file");
    }
    file.remove_prefix(kMagic.size());
    if (const auto version = valueAt<std::uint32_t>(file); version == 0 || version > Recording::kVersion) {
        throw Error(fmt::format("the recording has version {}, and this Weft reads up to version {}", version,
                                Recording::kVersion),
                    "replay it with the Weft that made it");
    }
    return file.substr(sizeof(Recording::kVersion));
}

} // namespace

void putVarint(std::string& bytes, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) {
        bytes += static_cast<char>(number | 0x80U);
    }
    bytes += static_cast<char>(number);
}

std::uint64_t takeVarint(std::string_view& bytes) {
    std::uint64_t number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        const auto byte = static_cast<unsigned char>(takeBytes(bytes, 1).front());
        number |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) {
            return number;
        }
    }
    throw Error("a number is too long");
}

std::string_view takeBytes(std::string_view& bytes, std::uint64_t count) {
    if (count > bytes.size()) {
        throw Error("a record runs past the end of its block");
    }
    return std::exchange(bytes, bytes.substr(count)).substr(0, count);
}

BlockWriter::BlockWriter(const std::string& path, const Substreams& first)
    : path_(isStream(path) ? path : realPath(absolutePath(path))), isStream_(isStream(path)), pending_(first) {
    checkLimits(first);
    if (!isStream_) {
        compact();
        return;
    }
    file_ = std::make_unique<StagedFile>(path);
    file_->write(fileHeader() + deflatedBlock(first));
}

void BlockWriter::checkLimits(const Substreams& substreams) {
    std::size_t bytes = 0;
    for (const std::string& substream : substreams) {
        bytes += substream.size() + 1;
    }
    inflatedBytes_ += bytes;
    // The margins leave room for the blocks that this one may be deflated with.
    if (bytes > kMaxBlockBytes / 2) {
        throw Error({path_}, fmt::format("one step has more than {} MB to record", kMaxBlockBytes >> 21U));
    }
    if (compactedBytes_ + pendingBytes_ + bytes + kMaxPendingBytes > Recording::kMaxBytes ||
        inflatedBytes_ + kMaxBlockBytes > kMaxInflatedBytes) {
        throw Error({path_}, "the recording has reached the limit of its size");
    }
}

void BlockWriter::append(const Substreams& substreams) {
    checkLimits(substreams);
    const std::string block = uncompressedBlock(substreams);
    file_->write(block);
    pendingBytes_ += block.size();
    if (isStream_) {
        return;
    }
    for (std::size_t substream = 0; substream < kSubstreamCount; ++substream) {
        pending_.at(substream) += substreams.at(substream);
    }
    if (pendingBytes_ > std::max(kMaxPendingBytes, compactedBytes_ / 16)) {
        compact();
    }
}

/// Deflates the uncompressed blocks. Only the last compaction waits for the disk, since that would stall the game.
void BlockWriter::compact(bool waitsForDisk) {
    const std::string added = (compactedBytes_ == 0 ? fileHeader() : "") + deflatedBlock(std::exchange(pending_, {}));
    pendingBytes_ = 0;
    auto next = std::make_unique<StagedFile>(path_);
    static constexpr std::size_t kPieceBytes = std::size_t{1} << 16U;
    std::string piece;
    for (std::size_t left = compactedBytes_; left > 0; left -= piece.size()) {
        piece.resize(std::min(left, kPieceBytes));
        if (compacted_.read(piece).size() != piece.size()) {
            throw Error({path_}, "cannot read back what was recorded");
        }
        next->write(piece);
    }
    next->write(added);
    if (waitsForDisk) {
        next->waitForDisk();
    }
    next->putInPlace();
    file_ = std::move(next);
    compacted_ = platform::File(path_, platform::File::Mode::Read);
    compactedBytes_ += added.size();
}

void BlockWriter::finish() {
    if (!isStream_) {
        compact(true);
    }
}

BlockReader::BlockReader(std::string_view file) {
    const std::string_view blocks = blocksOf(file);
    std::string_view rest = blocks;
    std::size_t inflatedBytes = 0;
    // After a loss of power, a file may end in zeros where its last writes should be.
    while (rest.size() >= sizeof(BlockHeader) && rest.find_first_not_of('\0') != std::string_view::npos) {
        const auto header = valueAt<BlockHeader>(rest);
        const std::string_view content = rest.substr(sizeof(header), header.storedSize);
        const bool isWhole = content.size() == header.storedSize;
        if (header.headerSum != headerSumOf(header) || (isWhole && header.contentSum != checksum(content))) {
            throw Error(fmt::format("the recording is damaged: the block at byte {} fails its checksum",
                                    file.size() - rest.size()));
        }
        inflatedBytes += header.inflatedSize;
        if (std::max(header.storedSize, header.inflatedSize) > kMaxBlockBytes || inflatedBytes > kMaxInflatedBytes) {
            throw Error(fmt::format("the recording passes the limit of {} MB a block, or {} MB in all, once inflated",
                                    kMaxBlockBytes >> 20U, kMaxInflatedBytes >> 20U));
        }
        if (!isWhole) {
            break;
        }
        rest.remove_prefix(sizeof(header) + content.size());
    }
    rest_ = blocks.substr(0, blocks.size() - rest.size());
}

bool BlockReader::next(SubstreamViews& substreams) {
    if (rest_.empty()) {
        return false;
    }
    const auto header = valueAt<BlockHeader>(takeBytes(rest_, sizeof(BlockHeader)));
    std::string_view content = takeBytes(rest_, header.storedSize);
    if (header.inflatedSize != 0) {
        inflated_.resize(header.inflatedSize);
        uLongf size = header.inflatedSize;
        if (uncompress(reinterpret_cast<Bytef*>(inflated_.data()), &size,
                       reinterpret_cast<const Bytef*>(content.data()), header.storedSize) != Z_OK ||
            size != header.inflatedSize) {
            throw Error("a block cannot be inflated");
        }
        content = inflated_;
    }
    for (std::string_view& substream : substreams) {
        const std::uint64_t size = takeVarint(content);
        substream = takeBytes(content, size);
    }
    return true;
}

} // namespace weft::detail
