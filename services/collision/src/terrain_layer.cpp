#include <weft/collision/terrain.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace weft {
namespace {

bool isSamePiece(const TerrainPiece& a, const TerrainPiece& b) {
    return a.id == b.id && a.isSolid == b.isSolid && a.cost == b.cost && a.layer == b.layer &&
           a.shape.radius == b.shape.radius && std::ranges::equal(a.shape.corners(), b.shape.corners());
}

} // namespace

TerrainLayer::TerrainLayer(std::vector<TerrainPiece> pieces) : pieces_(std::move(pieces)) {
    std::vector<Box> bounds;
    bounds.reserve(pieces_.size());
    for (const TerrainPiece& piece : pieces_) {
        const Box& box = bounds.emplace_back(piece.shape.bounds());
        extent_ = extent_.value_or(box).joined(box);
        if (!piece.isSolid) {
            costRange_ = {std::min(costRange_.x, piece.cost), std::max(costRange_.y, piece.cost)};
        }
    }
    if (pieces_.empty()) {
        return;
    }
    chooseBuckets(bounds);
    const auto forEachBucket = [this](const Box& box, const auto& visit) {
        const glm::ivec2 first = bucketOf(box.min);
        const glm::ivec2 last = bucketOf(box.max);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                visit(starts_[indexOf(x, y)], first);
            }
        }
    };
    starts_.resize(indexOf(0, size_.y) + 1);
    for (const Box& box : bounds) {
        forEachBucket(box, [](std::size_t& count, glm::ivec2 /*first*/) { ++count; });
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(starts_.back());
    for (std::size_t piece = bounds.size(); piece-- > 0;) {
        forEachBucket(bounds[piece],
                      [&](std::size_t& end, glm::ivec2 first) { entries_[--end] = {bounds[piece], first, piece}; });
    }
}

void TerrainLayer::chooseBuckets(std::span<const Box> bounds) {
    const auto count = static_cast<float>(bounds.size());
    const float buckets = std::min(64 * count, 2 * count + 16384);
    const Vec2 span = glm::clamp(extent_->size(), 1e-6F, 1e18F);
    bucketsPerUnit_ = std::min(std::sqrt(buckets / span.x / span.y), buckets / std::max(span.x, span.y));
    // Many large pieces would each be in most buckets.
    for (;; bucketsPerUnit_ /= 2) {
        size_ = glm::ivec2(span * bucketsPerUnit_) + 1;
        double entries = 0;
        for (const Box& box : bounds) {
            const Vec2 covered(bucketOf(box.max) - bucketOf(box.min) + 1);
            entries += covered.x * covered.y;
        }
        if (entries <= 4 * (count + buckets)) {
            return;
        }
    }
}

std::vector<Box> TerrainLayer::changesTo(std::span<const TerrainPiece> others) const {
    std::vector<Box> changes;
    std::span<const TerrainPiece> own = pieces_;
    while (!own.empty() || !others.empty()) {
        if (!own.empty() && !others.empty() && isSamePiece(own.front(), others.front())) {
            own = own.subspan(1);
            others = others.subspan(1);
            continue;
        }
        auto& earlier = others.empty() || (!own.empty() && own.front().id <= others.front().id) ? own : others;
        changes.push_back(earlier.front().shape.bounds());
        earlier = earlier.subspan(1);
    }
    return changes;
}

} // namespace weft
