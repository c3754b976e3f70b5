#include <weft/collision/pixel_mask.hpp>
#include <weft/core/hash.hpp>

#include <algorithm>

namespace weft {
namespace {

constexpr int kLeafSide = 4;

/// The node for the opaque texels of an area, with no children yet; nothing if it has none.
std::optional<detail::MaskNode> nodeOver(const PixelMask& mask, glm::ivec2 min, glm::ivec2 end) {
    detail::MaskNode node{end, min};
    for (int y = min.y; y < end.y; ++y) {
        for (int x = min.x; x < end.x; ++x) {
            if (mask.test(x, y)) {
                node.min = glm::min(node.min, {x, y});
                node.end = glm::max(node.end, {x + 1, y + 1});
            }
        }
    }
    node.center = Vec2(node.min + node.end) / 2.F;
    node.radius = glm::length(Vec2(node.end - node.min - 1)) / 2;
    return node.min.x < node.end.x ? std::optional(node) : std::nullopt;
}

std::vector<detail::MaskNode> treeOf(const PixelMask& mask) {
    std::vector<detail::MaskNode> nodes;
    if (const auto root = nodeOver(mask, glm::ivec2(0), mask.size())) {
        nodes.push_back(*root);
    }
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        const glm::ivec2 min = nodes[at].min;
        const glm::ivec2 end = nodes[at].end;
        const glm::ivec2 middle(end.x - min.x > kLeafSide ? (min.x + end.x) / 2 : end.x,
                                end.y - min.y > kLeafSide ? (min.y + end.y) / 2 : end.y);
        nodes[at].firstChild = static_cast<std::uint32_t>(nodes.size());
        for (int part = 0; part < 4 && middle != end; ++part) {
            const bool isRight = part % 2 != 0;
            const bool isUp = part >= 2;
            if (const auto child = nodeOver(mask, {isRight ? middle.x : min.x, isUp ? middle.y : min.y},
                                            {isRight ? end.x : middle.x, isUp ? end.y : middle.y})) {
                nodes.push_back(*child);
                ++nodes[at].childCount;
            }
        }
    }
    return nodes;
}

/// The gap between two texels is the distance from one to the other's ring of neighbours. That is measured in steps of
/// 3 along the axes and 4 across, which come to at most sqrt(10) times the true distance.
std::vector<std::uint8_t> clearanceOf(const PixelMask& mask) {
    constexpr int kFar = 255 * 4;
    const glm::ivec2 size = mask.size();
    const auto width = static_cast<std::size_t>(size.x) + 2;
    const auto cell = [width](int x, int y) {
        return static_cast<std::size_t>(y + 1) * width + static_cast<std::size_t>(x + 1);
    };
    std::vector<std::uint16_t> steps(width * static_cast<std::size_t>(size.y + 2), kFar);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            for (int row = y - 1; mask.test(x, y) && row <= y + 1; ++row) {
                std::fill_n(&steps[cell(x - 1, row)], 3, 0);
            }
        }
    }
    for (const int way : {1, -1}) {
        for (int count = 0; count < size.x * size.y; ++count) {
            const int place = way > 0 ? count : size.x * size.y - 1 - count;
            const int x = place % size.x;
            const int y = place / size.x;
            std::uint16_t& here = steps[cell(x, y)];
            here = static_cast<std::uint16_t>(
                std::min({int{here}, steps[cell(x - way, y)] + 3, steps[cell(x, y - way)] + 3,
                          steps[cell(x - 1, y - way)] + 4, steps[cell(x + 1, y - way)] + 4}));
        }
    }
    std::vector<std::uint8_t> clearance;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            clearance.push_back(static_cast<std::uint8_t>(std::min(255, steps[cell(x, y)] * 1000 / 3163)));
        }
    }
    return clearance;
}

} // namespace

PixelMask::PixelMask(const Bitmap& bitmap) : size_(bitmap.width, bitmap.height) {
    const auto rows = static_cast<std::size_t>(size_.y);
    bands_.resize(static_cast<std::size_t>((size_.x + 63) / 64 + 2) * rows);
    mirrored_ = bands_;
    const auto setBit = [rows](std::vector<std::uint64_t>& bands, int x, int y) {
        bands[static_cast<std::size_t>(x / 64 + 1) * rows + static_cast<std::size_t>(y)] |= std::uint64_t{1}
                                                                                            << (x % 64);
    };
    for (int y = 0; y < size_.y; ++y) {
        for (int x = 0; x < size_.x; ++x) {
            if (bitmap.at(x, size_.y - 1 - y).a > 0) {
                setBit(bands_, x, y);
                setBit(mirrored_, size_.x - 1 - x, y);
            }
        }
    }
    if (const auto all = nodeOver(*this, glm::ivec2(0), size_)) {
        opaque_ = Box{Vec2(all->min), Vec2(all->end)};
    }
    digest_ = hashBytes({reinterpret_cast<const char*>(bands_.data()), bands_.size() * sizeof(std::uint64_t)}, rows);
}

const detail::MaskIndex& PixelMask::index() const {
    std::call_once(indexed_, [this] { index_ = {treeOf(*this), clearanceOf(*this)}; });
    return index_;
}

} // namespace weft
