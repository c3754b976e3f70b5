// Collision texel by texel. Two sprites touch when the centre of an opaque texel of the one with the finer texels, or
// of either on a tie, falls on an opaque texel of the other. A shape touches a sprite when it overlaps an opaque texel.
#pragma once

#include <weft/collision/shape.hpp>
#include <weft/graphics/frame.hpp>

#include <mutex>

namespace weft {

namespace detail {

/// A part of a mask, with the box around its opaque texels. A node with no children has at most 4 by 4 texels.
struct MaskNode {
    glm::ivec2 min{0};
    glm::ivec2 end{0};
    /// A circle around the centres of those texels.
    Vec2 center{0};
    float radius = 0;
    std::uint32_t firstChild = 0;
    std::uint32_t childCount = 0;
};

/// What speeds up tests of turned and scaled masks.
struct MaskIndex {
    /// The root is first.
    std::vector<MaskNode> nodes;
    /// For each texel, by rows: no point of it is nearer than this to an opaque one.
    std::vector<std::uint8_t> clearance;
};

/// Columns 64 * `number` and on, counted from the right if mirrored. Bands -1 and one past the last are empty.
struct MaskBand {
    int number = 0;
    bool isMirrored = false;
};

} // namespace detail

/// Which texels of a bitmap have an opacity above 0. Texel (0, 0) is at the lower left.
class PixelMask {
public:
    explicit PixelMask(const Bitmap& bitmap);

    /// Its width and height.
    [[nodiscard]] glm::ivec2 size() const { return size_; }
    /// Whether a texel is opaque. None outside the mask is.
    [[nodiscard]] bool test(int x, int y) const {
        return x >= 0 && y >= 0 && x < size_.x && y < size_.y && (band({x / 64})[y] >> (x % 64) & 1U) != 0;
    }
    /// The box around the opaque texels; nothing if there are none.
    [[nodiscard]] const std::optional<Box>& opaque() const { return opaque_; }
    /// For each row, the bits of 64 columns.
    [[nodiscard]] const std::uint64_t* band(detail::MaskBand which) const {
        return (which.isMirrored ? mirrored_ : bands_).data() + static_cast<std::ptrdiff_t>(which.number + 1) * size_.y;
    }
    /// A hash of its bits.
    [[nodiscard]] std::uint64_t digest() const { return digest_; }
    /// The search tree. It is built once, at the first call, from any thread.
    [[nodiscard]] const detail::MaskIndex& index() const;

private:
    glm::ivec2 size_;
    std::vector<std::uint64_t> bands_;
    std::vector<std::uint64_t> mirrored_;
    std::optional<Box> opaque_;
    std::uint64_t digest_ = 0;
    mutable std::once_flag indexed_;
    mutable detail::MaskIndex index_;
};

/// A mask at a place.
struct PlacedMask {
    const PixelMask* mask = nullptr;
    Affine texelsToWorld;

    /// Places the mask of a frame's bitmap where that frame is drawn.
    [[nodiscard]] static PlacedMask of(const PixelMask& mask, const PlacedFrame& sprite) {
        return {&mask, sprite.texelsToWorld.apply(Affine{sprite.shown().offset})};
    }
};

/// A point of the world at which two masks touch; the same in either order.
[[nodiscard]] std::optional<Vec2> pixelContact(const PlacedMask& a, const PlacedMask& b);

/// A point of the world at which a shape touches a mask.
[[nodiscard]] std::optional<Vec2> pixelContact(const Shape& shape, const PlacedMask& mask);

/// When a moving shape first meets an opaque texel that it does not overlap at the start.
[[nodiscard]] std::optional<Impact> sweep(const Shape& shape, Vec2 move, const PlacedMask& mask);

} // namespace weft
