#pragma once

#include <weft/tilemap/tile.hpp>

#include <array>
#include <memory>
#include <span>
#include <unordered_map>

namespace weft::tiled {

/// The smallest box that holds both. An empty one counts for nothing.
[[nodiscard]] CellBox joined(const CellBox& a, const CellBox& b);

/// A layer's cells, as `Tile::bits`, in square blocks. Empty blocks take no room, and copies share the others until
/// they are written.
class TileGrid {
public:
    static constexpr int kShift = 5;
    static constexpr int kSide = 1 << kShift;
    /// A block's cells, row by row.
    using Block = std::array<std::uint32_t, std::size_t{kSide} * kSide>;

    [[nodiscard]] static Cell blockOf(Cell cell) { return {cell.x >> kShift, cell.y >> kShift}; }
    [[nodiscard]] static std::size_t indexOf(Cell cell) {
        return static_cast<std::size_t>((cell.y & (kSide - 1)) << kShift | (cell.x & (kSide - 1)));
    }

    /// A block's cells; null if it has never held a tile.
    [[nodiscard]] const Block* find(Cell block) const;
    [[nodiscard]] std::uint32_t at(Cell cell) const;
    /// Writes a run of cells, from `first` to the right.
    void write(Cell first, std::span<const std::uint32_t> bits);

    /// The blocks that exist, by row and then by column.
    [[nodiscard]] std::vector<Cell> blocks() const;
    /// The box around every cell that has ever held a tile.
    [[nodiscard]] const CellBox& bounds() const { return bounds_; }

private:
    std::unordered_map<std::uint64_t, std::shared_ptr<Block>> blocks_;
    CellBox bounds_;
};

} // namespace weft::tiled
