#include "tile_grid.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace weft::tiled {
namespace {

std::uint64_t keyOf(Cell block) {
    return std::uint64_t{static_cast<std::uint32_t>(block.y)} << 32U | static_cast<std::uint32_t>(block.x);
}

} // namespace

CellBox joined(const CellBox& a, const CellBox& b) {
    if (a.isEmpty() || b.isEmpty()) {
        return a.isEmpty() ? b : a;
    }
    return {glm::min(a.min, b.min), glm::max(a.end, b.end)};
}

const TileGrid::Block* TileGrid::find(Cell block) const {
    const auto found = blocks_.find(keyOf(block));
    return found != blocks_.end() ? found->second.get() : nullptr;
}

std::uint32_t TileGrid::at(Cell cell) const {
    const Block* block = find(blockOf(cell));
    return block != nullptr ? (*block)[indexOf(cell)] : 0;
}

void TileGrid::write(Cell first, std::span<const std::uint32_t> bits) {
    const auto isTile = [](std::uint32_t each) { return each != 0; };
    while (!bits.empty()) {
        const auto run = bits.first(std::min(bits.size(), kSide - indexOf(first) % kSide));
        const auto before = static_cast<int>(std::ranges::find_if(run, isTile) - run.begin());
        const auto length = static_cast<int>(run.size());
        if (before < length) {
            const auto after = static_cast<int>(std::find_if(run.rbegin(), run.rend(), isTile) - run.rbegin());
            bounds_ = joined(bounds_, {first + Cell(before, 0), first + Cell(length - after, 1)});
        }
        if (before < length || find(blockOf(first)) != nullptr) {
            std::shared_ptr<Block>& block = blocks_[keyOf(blockOf(first))];
            if (block.use_count() != 1) {
                block = block ? std::make_shared<Block>(*block) : std::make_shared<Block>();
            }
            std::ranges::copy(run, block->data() + indexOf(first));
        }
        bits = bits.subspan(run.size());
        first.x += length;
    }
}

std::vector<Cell> TileGrid::blocks() const {
    std::vector<Cell> all;
    all.reserve(blocks_.size());
    for (const auto& [key, block] : blocks_) {
        all.emplace_back(static_cast<std::int32_t>(key), static_cast<std::int32_t>(key >> 32U));
    }
    std::ranges::sort(all, {}, [](Cell block) { return std::pair(block.y, block.x); });
    return all;
}

} // namespace weft::tiled
