#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <vector>

namespace weft::detail {

/// An index into a list of assets, or of lines.
using Position = std::uint32_t;
inline constexpr Position kNoPosition = std::numeric_limits<Position>::max();

/// Finds positions by a hash of what stands there. It holds no keys, so a look-up costs one cache miss and an entry
/// about twenty bytes; the caller compares what it finds.
class PositionTable {
public:
    explicit PositionTable(std::size_t capacity = 0) : cells_(std::bit_ceil(capacity + capacity / 2 + 2)) {}

    void insert(std::uint64_t hash, Position position) {
        std::size_t at = wrap(hash);
        while (cells_[at].position != kNoPosition) {
            at = wrap(at + 1);
        }
        cells_[at] = {checkOf(hash), position};
    }

    /// Calls `visit` with each position that has this hash, and perhaps others, in the order of their insertion.
    template <class Visit>
    void forEach(std::uint64_t hash, const Visit& visit) const {
        for (std::size_t at = wrap(hash); cells_[at].position != kNoPosition; at = wrap(at + 1)) {
            if (cells_[at].check == checkOf(hash)) {
                visit(cells_[at].position);
            }
        }
    }

private:
    struct Cell {
        std::uint32_t check = 0;
        Position position = kNoPosition;
    };

    static std::uint32_t checkOf(std::uint64_t hash) { return static_cast<std::uint32_t>(hash >> 32U); }
    [[nodiscard]] std::size_t wrap(std::uint64_t at) const { return at & (cells_.size() - 1); }

    std::vector<Cell> cells_;
};

} // namespace weft::detail
