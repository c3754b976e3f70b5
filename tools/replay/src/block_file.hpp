// A recording's file is a magic number, a version and then blocks. Each block has checksums, and holds a piece of each
// substream. Small uncompressed blocks are appended as the run goes. Now and then they are deflated into one, in a new
// file that is renamed over the old, so the file is valid at every instant but for its last append.
#pragma once

#include <weft/core/staging.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace weft::detail {

/// Bytes of one kind lie together in a substream, so that each kind is compressed by its own statistics.
enum class Substream : std::uint8_t { Structure, Hashes, Pointer, Axes, NewNumbers };
inline constexpr std::size_t kSubstreamCount = 5;
using Substreams = std::array<std::string, kSubstreamCount>;
using SubstreamViews = std::array<std::string_view, kSubstreamCount>;

/// The most that one block, and all of them, may hold once inflated.
inline constexpr std::size_t kMaxBlockBytes = std::size_t{64} << 20U;
inline constexpr std::size_t kMaxInflatedBytes = std::size_t{1} << 30U;

/// Appends a number, seven bits a byte.
void putVarint(std::string& bytes, std::uint64_t number);
/// Removes a number that `putVarint` wrote from the front of `bytes`. Throws if there is none.
[[nodiscard]] std::uint64_t takeVarint(std::string_view& bytes);
/// Takes bytes from the front. Throws if there are too few.
[[nodiscard]] std::string_view takeBytes(std::string_view& bytes, std::uint64_t count);

/// Writes blocks. Each function throws if it cannot.
class BlockWriter {
public:
    /// Makes the file, with `first` as its first block.
    BlockWriter(const std::string& path, const Substreams& first);

    void append(const Substreams& substreams);
    /// Deflates the uncompressed blocks, and waits until the file is on the disk.
    void finish();

private:
    void checkLimits(const Substreams& substreams);
    void compact(bool waitsForDisk = false);

    std::string path_;
    /// A pipe or a device cannot be replaced, so its blocks stay as they were appended.
    bool isStream_;
    std::unique_ptr<StagedFile> file_;
    /// The file again, for reading, and the size of its deflated part. Each compaction copies that part from the file,
    /// so memory use does not grow with the recording.
    platform::File compacted_;
    std::size_t compactedBytes_ = 0;
    /// The content of the uncompressed blocks after the deflated part, and their size in the file.
    Substreams pending_;
    std::size_t pendingBytes_ = 0;
    std::size_t inflatedBytes_ = 0;
};

/// Reads blocks. Each function throws an Error with no location if the file is damaged.
class BlockReader {
public:
    /// Checks the version, the limits and every checksum. `file` must outlive it.
    explicit BlockReader(std::string_view file);

    /// Sets `substreams` to those of the next block, valid until the next call. Gives false at the end.
    bool next(SubstreamViews& substreams);

private:
    std::string_view rest_;
    std::string inflated_;
};

} // namespace weft::detail
