// How a grid is stored. Games use NavigationGrid.
#pragma once

#include <weft/graphics/geometry.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <numbers>
#include <vector>

namespace weft {

/// A column and a row of a grid, from its lower left.
using GridCell = glm::ivec2;

namespace detail {

/// The eight steps: the straight ones first.
inline constexpr std::array<GridCell, 8> kSteps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};

/// The length of one of kSteps, in cells.
[[nodiscard]] constexpr float lengthOfStep(std::size_t step) {
    return step < 4 ? 1 : std::numbers::sqrt2_v<float>;
}

/// A bit for each cell, line by line, which is set if the cell is closed. There is room to read past both ends.
class ClosedBits {
public:
    /// How many of the bits that `from` gives are valid.
    static constexpr int kWindow = 56;

    /// Every cell starts closed.
    explicit ClosedBits(int lines = 0, int length = 0)
        : bytesPerLine_(static_cast<std::size_t>(length) / 8 + 1),
          bytes_(bytesPerLine_ * static_cast<std::size_t>(lines) + 24, 0xFF) {}

    /// The bits from `place` on, the first lowest. `place` may be as low as -64.
    [[nodiscard]] std::uint64_t from(int line, int place) const {
        static_assert(std::endian::native == std::endian::little);
        std::uint64_t word = 0;
        std::memcpy(&word, &bytes_[byteOf(line, place)], sizeof(word));
        return word >> (static_cast<unsigned>(place) % 8);
    }
    /// Whether any from `first` to `last` is set.
    [[nodiscard]] bool any(int line, int first, int last) const {
        for (; first <= last; first += kWindow) {
            if (std::countr_zero(from(line, first)) <= std::min(last - first, kWindow - 1)) {
                return true;
            }
        }
        return false;
    }
    void set(int line, int place, bool isClosed) {
        const unsigned bit = 1U << (static_cast<unsigned>(place) % 8);
        std::uint8_t& byte = bytes_[byteOf(line, place)];
        byte = static_cast<std::uint8_t>(isClosed ? byte | bit : byte & ~bit);
    }

private:
    [[nodiscard]] std::size_t byteOf(int line, int place) const {
        return bytesPerLine_ * static_cast<std::size_t>(line) + static_cast<unsigned>(place + 64) / 8;
    }

    std::size_t bytesPerLine_;
    std::vector<std::uint8_t> bytes_;
};

/// A grid as the searches read it. Its outermost cells are closed, so no search needs to test for the edge.
struct GridCells {
    [[nodiscard]] std::uint32_t indexOf(GridCell cell) const {
        return static_cast<std::uint32_t>(cell.y * size.x + cell.x);
    }
    [[nodiscard]] GridCell cellOf(std::uint32_t index) const {
        return {static_cast<int>(index) % size.x, static_cast<int>(index) / size.x};
    }
    [[nodiscard]] bool isOpen(GridCell cell) const { return (rows.from(cell.y, cell.x) & 1U) == 0; }
    /// What a step costs, in cells: its length times the mean cost of its two cells.
    [[nodiscard]] float costOfStep(std::uint32_t from, std::size_t step) const {
        const float length = lengthOfStep(step);
        return costs.empty() ? length : length * 0.5F * (costs[from] + costs[from + offsets[step]]);
    }

    GridCell size{0};
    ClosedBits rows;
    ClosedBits columns;
    /// For each cell, a bit for each of kSteps that may be taken from it.
    std::vector<std::uint8_t> steps;
    /// What each of kSteps adds to an index, modulo 2^32.
    std::array<std::uint32_t, 8> offsets{};
    /// The cost of each cell; empty if all are 1.
    std::vector<float> costs;
    Vec2 costRange{1};
};

} // namespace detail
} // namespace weft
