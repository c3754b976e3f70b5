// The tests that pixel_mask.hpp declares.
#include <weft/collision/pixel_mask.hpp>

#include <glm/ext/vector_double2.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

namespace weft {
namespace {

/// Areas of texels that differ by less than this share are a tie, since turning a sprite rounds its texels' area.
constexpr double kTieShare = 1e-4;

double wideCross(glm::dvec2 a, glm::dvec2 b) {
    return a.x * b.y - a.y * b.x;
}

double texelArea(const PlacedMask& placed) {
    return std::abs(wideCross(placed.texelsToWorld.xAxis, placed.texelsToWorld.yAxis));
}

/// From one mask's texels to another's. Products of floats are exact in doubles, so equal turns cancel exactly.
struct TexelMap {
    glm::dvec2 origin;
    glm::dvec2 xAxis;
    glm::dvec2 yAxis;

    TexelMap(const Affine& from, const Affine& to) {
        const double area = wideCross(to.xAxis, to.yAxis);
        const auto into = [&](glm::dvec2 vector) {
            return glm::dvec2(wideCross(vector, to.yAxis), wideCross(to.xAxis, vector)) / area;
        };
        origin = into(glm::dvec2(from.origin) - glm::dvec2(to.origin));
        xAxis = into(from.xAxis);
        yAxis = into(from.yAxis);
    }

    [[nodiscard]] glm::dvec2 apply(glm::dvec2 point) const { return origin + xAxis * point.x + yAxis * point.y; }
    /// Whether it only shifts and mirrors.
    [[nodiscard]] bool keepsRows() const {
        return std::abs(xAxis.x) == 1 && std::abs(yAxis.y) == 1 && xAxis.y == 0 && yAxis.x == 0;
    }
    /// The most that it lengthens anything.
    [[nodiscard]] double stretch() const {
        return (glm::length(glm::dvec2(xAxis.x + yAxis.y, xAxis.y - yAxis.x)) +
                glm::length(glm::dvec2(xAxis.x - yAxis.y, xAxis.y + yAxis.x))) /
               2;
    }
};

/// An opaque texel of `a` whose centre falls on one of `b`, found 64 texels at a time.
std::optional<glm::ivec2> firstByRows(const PixelMask& a, const PixelMask& b, const TexelMap& map) {
    const glm::ivec2 first(glm::floor(map.apply({0.5, 0.5})));
    const bool isMirrored = map.xAxis.x < 0;
    const int shift = isMirrored ? b.size().x - 1 - first.x : first.x;
    const int rise = map.yAxis.y < 0 ? -1 : 1;
    const glm::ivec2 ownMin(a.opaque()->min);
    const glm::ivec2 ownEnd(a.opaque()->max);
    const glm::ivec2 otherMin(b.opaque()->min);
    const glm::ivec2 otherEnd(b.opaque()->max);
    const int left = std::max(ownMin.x, (isMirrored ? b.size().x - otherEnd.x : otherMin.x) - shift);
    const int right = std::min(ownEnd.x, (isMirrored ? b.size().x - otherMin.x : otherEnd.x) - shift);
    const int bottom = std::max(ownMin.y, rise > 0 ? otherMin.y - first.y : first.y - otherEnd.y + 1);
    const int top = std::min(ownEnd.y, rise > 0 ? otherEnd.y - first.y : first.y - otherMin.y + 1);
    const auto bit = static_cast<unsigned>(shift & 63);
    for (int number = left / 64; left < right && number * 64 < right; ++number) {
        const std::uint64_t* own = a.band({number});
        const std::uint64_t* low = b.band({number + (shift >> 6), isMirrored});
        const std::uint64_t* high = low + b.size().y;
        for (int y = bottom, row = first.y + rise * bottom; y < top; ++y, row += rise) {
            // In two shifts, since one of 64 is undefined.
            if (const std::uint64_t both = own[y] & (low[row] >> bit | high[row] << 1U << (63 - bit)); both != 0) {
                return glm::ivec2(number * 64 + std::countr_zero(both), y);
            }
        }
    }
    return std::nullopt;
}

/// The same for any map. It skips each part of `a` whose circle lands where `b` is clear.
class TreeSearch {
public:
    TreeSearch(const PixelMask& a, const PixelMask& b, const TexelMap& map)
        : a_(a), b_(b), map_(map), nodes_(a.index().nodes.data()), clearance_(b.index().clearance.data()),
          floatMap_{Vec2(map.origin), Vec2(map.xAxis), Vec2(map.yAxis)}, size_(b.size()),
          stretch_(static_cast<float>(map.stretch())),
          // More than the rounding of the floats in `isNear` can come to.
          slack_(1e-6F * (glm::length(floatMap_.origin) + glm::length(Vec2(a.size())) * stretch_)) {}

    [[nodiscard, gnu::flatten]] std::optional<glm::ivec2> first() const {
        // A side has 8192 texels at most, so the tree is 12 deep, and at most eight nodes of each level wait.
        std::array<const detail::MaskNode*, 128> waiting; // NOLINT(*-member-init)
        waiting[0] = nodes_;
        std::size_t count = 1;
        const auto open = [&](const detail::MaskNode& node) {
            for (const detail::MaskNode& child : std::span(nodes_ + node.firstChild, node.childCount)) {
                waiting[count] = &child;
                count += isNear(child) ? 1U : 0U;
            }
        };
        while (count > 0) {
            const detail::MaskNode& node = *waiting[--count];
            if (node.childCount == 0) {
                if (const auto texel = firstInLeaf(node)) {
                    return texel;
                }
                continue;
            }
            // The next node's tests need not wait for this one's, and the leaves still come in the same order.
            if (count > 0 && waiting[count - 1]->childCount > 0) {
                open(*waiting[--count]);
            }
            open(node);
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] bool isNear(const detail::MaskNode& node) const {
        const Vec2 center = floatMap_.apply(node.center);
        const Vec2 inside = glm::clamp(center, Vec2(0), size_);
        const glm::ivec2 texel = glm::min(glm::ivec2(inside), b_.size() - 1);
        const auto clear = static_cast<float>(clearance_[texel.y * b_.size().x + texel.x]);
        const float reach = node.radius * stretch_ + slack_;
        return glm::dot(center - inside, center - inside) + clear * clear <= reach * reach;
    }

    [[nodiscard]] std::optional<glm::ivec2> firstInLeaf(const detail::MaskNode& leaf) const {
        for (int y = leaf.min.y; y < leaf.end.y; ++y) {
            for (int x = leaf.min.x; x < leaf.end.x; ++x) {
                const glm::dvec2 there = map_.apply({x + 0.5, y + 0.5});
                if (there.x >= 0 && there.y >= 0 && there.x < size_.x && there.y < size_.y &&
                    b_.test(static_cast<int>(there.x), static_cast<int>(there.y)) && a_.test(x, y)) {
                    return glm::ivec2(x, y);
                }
            }
        }
        return std::nullopt;
    }

    const PixelMask& a_;
    const PixelMask& b_;
    const TexelMap& map_;
    const detail::MaskNode* nodes_;
    const std::uint8_t* clearance_;
    Affine floatMap_;
    Vec2 size_;
    float stretch_;
    float slack_;
};

const std::optional<Box>& opaquePartOf(const PlacedMask& placed) {
    if (placed.mask == nullptr) [[unlikely]] {
        detail::failEmptyHandle("PlacedMask");
    }
    return placed.mask->opaque();
}

/// Whether a placed mask has anything that can be touched. The comparisons also refuse NaN.
bool canTouch(const PlacedMask& placed) {
    return opaquePartOf(placed) && texelArea(placed) > 0 &&
           std::isfinite(texelArea(placed) + placed.texelsToWorld.origin.x + placed.texelsToWorld.origin.y);
}

/// Calls `visit` with each opaque texel, as a shape, in each part of the mask whose box `isNear` accepts.
template <class IsNear, class Visit>
void forTexelsNear(const PlacedMask& placed, const detail::MaskNode& node, const IsNear& isNear, const Visit& visit) {
    if (!isNear(Shape::box({Vec2(node.min), Vec2(node.end)}, placed.texelsToWorld))) {
        return;
    }
    for (std::uint32_t child = 0; child < node.childCount; ++child) {
        forTexelsNear(placed, placed.mask->index().nodes[node.firstChild + child], isNear, visit);
    }
    for (int y = node.min.y; node.childCount == 0 && y < node.end.y; ++y) {
        for (int x = node.min.x; x < node.end.x; ++x) {
            if (placed.mask->test(x, y)) {
                visit(Shape::box({Vec2(x, y), Vec2(x + 1, y + 1)}, placed.texelsToWorld));
            }
        }
    }
}

} // namespace

std::optional<Vec2> pixelContact(const PlacedMask& a, const PlacedMask& b) {
    if (!opaquePartOf(a) || !opaquePartOf(b) ||
        !a.texelsToWorld.boundsOf(*a.mask->opaque()).intersects(b.texelsToWorld.boundsOf(*b.mask->opaque())) ||
        !canTouch(a) || !canTouch(b)) {
        return std::nullopt;
    }
    const auto keyOf = [](const PlacedMask& placed) {
        const Affine& map = placed.texelsToWorld;
        return std::tuple(map.origin.x, map.origin.y, map.xAxis.x, map.xAxis.y, map.yAxis.x, map.yAxis.y,
                          placed.mask->digest());
    };
    const bool isTie = std::abs(texelArea(a) - texelArea(b)) <= kTieShare * std::max(texelArea(a), texelArea(b));
    const bool isAFirst = isTie ? keyOf(a) < keyOf(b) : texelArea(a) < texelArea(b);
    const PlacedMask* fine = isAFirst ? &a : &b;
    const PlacedMask* other = isAFirst ? &b : &a;
    for (int round = isTie ? 2 : 1; round > 0; --round, std::swap(fine, other)) {
        const TexelMap map(fine->texelsToWorld, other->texelsToWorld);
        const bool keepsRows = map.keepsRows() && std::abs(map.origin.x) + std::abs(map.origin.y) < 1e9;
        if (const auto texel = keepsRows ? firstByRows(*fine->mask, *other->mask, map)
                                         : TreeSearch(*fine->mask, *other->mask, map).first()) {
            return fine->texelsToWorld.apply(Vec2(*texel) + 0.5F);
        }
        // Texels then pair off one to one, and the way back finds the same pairs, unless centres lie on edges.
        if (const glm::dvec2 center = map.apply({0.5, 0.5});
            keepsRows && center.x != std::floor(center.x) && center.y != std::floor(center.y)) {
            break;
        }
    }
    return std::nullopt;
}

std::optional<Vec2> pixelContact(const Shape& shape, const PlacedMask& mask) {
    // A point on the edge between two opaque texels is inside neither, but is inside the sprite.
    if (shape.count == 1 && shape.radius == 0 && canTouch(mask)) {
        const Vec2 texel = glm::floor(mask.texelsToWorld.unapply(shape.points[0]));
        const bool isOpaque = mask.mask->opaque()->contains(texel) &&
                              mask.mask->test(static_cast<int>(texel.x), static_cast<int>(texel.y));
        return isOpaque ? std::optional(shape.points[0]) : std::nullopt;
    }
    std::optional<Vec2> point;
    const auto isNear = [&](const Shape& part) { return !point && overlap(shape, part); };
    if (canTouch(mask)) {
        forTexelsNear(mask, mask.mask->index().nodes.front(), isNear, [&](const Shape& texel) {
            if (isNear(texel)) {
                point = touchingPoint(shape, texel);
            }
        });
    }
    return point;
}

std::optional<Impact> sweep(const Shape& shape, Vec2 move, const PlacedMask& mask) {
    if (!canTouch(mask)) {
        return std::nullopt;
    }
    // A little more than the texel, so that a ray along the edge between two texels meets them.
    const auto epsilon = static_cast<float>(1e-4 * std::sqrt(texelArea(mask)));
    std::optional<Impact> first;
    const auto earlier = [&](const Shape& part) {
        const std::optional<Impact> impact = sweep(shape, move, part, -epsilon);
        return impact && (!first || impact->fraction < first->fraction) ? impact : std::nullopt;
    };
    forTexelsNear(
        mask, mask.mask->index().nodes.front(),
        [&](const Shape& part) { return overlap(shape, part, epsilon) || earlier(part); },
        [&](const Shape& texel) {
            if (const std::optional<Impact> impact = earlier(texel)) {
                first = impact;
            }
        });
    return first;
}

} // namespace weft
