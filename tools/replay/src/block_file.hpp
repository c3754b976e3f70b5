// A recording's file is a magic number, a version and then blocks. Each block has checksums, and holds a piece of each
// lane. Small plain blocks are appended as the run goes. Now and then they are deflated into one, in a new file that is
// renamed over the old, so the file is whole at every instant but for its last append.
#pragma once

#include <weft/core/staging.hpp>

#include <array>
#include <cstdint>
#include <fstream>
#include <memory>
#include <string>
#include <string_view>

namespace weft::detail {

/// Bytes of one sort lie together, so that each sort is compressed by its own statistics.
enum class Lane : std::uint8_t { Structure, Hashes, Pointer, Axes, NewNumbers };
inline constexpr std::size_t kLaneCount = 5;
using Lanes = std::array<std::string, kLaneCount>;
using LaneViews = std::array<std::string_view, kLaneCount>;

/// The most that one block, and all of them, may hold once inflated.
inline constexpr std::size_t kMaxBlockBytes = std::size_t{64} << 20U;
inline constexpr std::size_t kMaxInflatedBytes = std::size_t{1} << 30U;

/// Appends a number, seven bits a byte.
void putVarint(std::string& bytes, std::uint64_t number);
/// Takes one from the front. Throws if there is none.
[[nodiscard]] std::uint64_t takeVarint(std::string_view& bytes);
/// Takes bytes from the front. Throws if there are too few.
[[nodiscard]] std::string_view takeBytes(std::string_view& bytes, std::uint64_t count);

/// Writes blocks. Each function throws if it cannot.
class BlockWriter {
public:
    /// Makes the file, with `first` as its first block.
    BlockWriter(const std::string& path, const Lanes& first);

    void append(const Lanes& lanes);
    /// Deflates what is left, and waits for the disk.
    void finish();

private:
    void count(const Lanes& lanes);
    void copySealedTo(StagedFile& target);
    void compact(bool waitsForDisk = false);

    std::string path_;
    /// A pipe or a device cannot be replaced, so its blocks stay as they were appended.
    bool isStream_;
    std::unique_ptr<StagedFile> file_;
    /// The same file, and where its last deflated block ends. That part is not kept in memory, which so stays flat.
    std::ifstream sealed_;
    std::size_t sealedBytes_ = 0;
    /// What the blocks after that hold, and the room that they take.
    Lanes open_;
    std::size_t openBytes_ = 0;
    std::size_t inflatedBytes_ = 0;
};

/// Reads blocks. Each function throws, with no place, for what is damaged.
class BlockReader {
public:
    /// Checks the version, the limits and every checksum. `file` must outlive it.
    explicit BlockReader(std::string_view file);

    /// Gives the next block's lanes, which last until the next call, and says whether there was one.
    bool next(LaneViews& lanes);

private:
    std::string_view rest_;
    std::string inflated_;
};

} // namespace weft::detail
