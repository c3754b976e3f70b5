// One picture of a sprite, and the one map from its texels to the world. Drawing, bounds and pixel collision all use
// that map, so a hit is always what the player sees.
#pragma once

#include <weft/core/checked_pointer.hpp>
#include <weft/graphics/geometry.hpp>
#include <weft/graphics/image.hpp>

#include <array>

namespace weft {

/// A named rectangle on a frame, such as a hit box. Its coordinates are in texels from the frame's lower left corner.
struct Slice {
    std::string name;
    Box bounds;
    /// For a nine-slice, the centre, which stretches.
    std::optional<Box> middle;
    std::optional<Vec2> pivot;
    /// Its user data.
    std::string data;
};

/// A slice where its sprite is, in the world's units.
struct PlacedSlice {
    /// The slice in the frame's texels.
    std::shared_ptr<const Slice> slice;
    /// From the frame's lower left, counterclockwise unless it is mirrored.
    std::array<Vec2, 4> corners{};
    /// The smallest box around the corners.
    Box bounds;
    /// Its pivot, or else its centre.
    Vec2 pivot{0};
};

/// A whole image, or one element of a sheet.
struct Frame {
    /// Its own texels, upright. Those of a trimmed element are only the part that was kept.
    detail::CheckedShared<const Bitmap, "Frame"> bitmap;
    /// Its size in texels before any trimming.
    Vec2 size{0};
    /// The bitmap's lower left corner within the untrimmed frame, in texels.
    Vec2 offset{0};
    /// The point that its sheet places it by, from (0, 0) at the lower left to (1, 1).
    Vec2 pivot{0.5F};
    /// The frame's slices, in the sheet's order.
    std::vector<std::shared_ptr<const Slice>> slices;

    /// The frame that shows all of a bitmap.
    [[nodiscard]] static Frame of(std::shared_ptr<const Bitmap> bitmap) {
        Frame frame{std::move(bitmap)};
        frame.size = frame.kept().size();
        return frame;
    }
    /// The part of the untrimmed frame that the bitmap covers, in texels.
    [[nodiscard]] Box kept() const { return {offset, offset + Vec2(bitmap->width, bitmap->height)}; }
};

/// How a sprite lies on its entity.
struct SpriteShape {
    /// In the entity's units. A part that is 0 keeps the frame's proportions; with both 0, a texel is one unit.
    Vec2 size{0};
    /// The point at the entity's position, from (0, 0) at the lower left to (1, 1). The centre means the frame's pivot.
    Vec2 origin{0.5F};
    /// Mirrors about the origin.
    bool flipX = false;
    bool flipY = false;

    /// This shape as it applies to one frame: with the frame's pivot, unless it has an origin of its own.
    [[nodiscard]] SpriteShape on(const Frame& frame) const {
        return {size, origin == Vec2(0.5F) ? frame.pivot : origin, flipX, flipY};
    }
    /// The map from the texels of a frame of this size to the entity's own space.
    [[nodiscard]] Affine texelsToLocal(Vec2 texels) const {
        Vec2 step = size / texels;
        step.x = step.x != 0 ? step.x : std::abs(step.y);
        step.y = step.y != 0 ? step.y : std::abs(step.x);
        step = (step.x != 0 ? step : Vec2(1)) * Vec2(flipX ? -1 : 1, flipY ? -1 : 1);
        return {-origin * texels * step, {step.x, 0}, {0, step.y}};
    }
};

/// A frame at a place. Texel (0, 0) is at the lower left, and covers the square from (0, 0) to (1, 1).
struct PlacedFrame {
    const Frame* frame = nullptr;
    Affine texelsToWorld;

    /// Places a frame, which must outlive the result.
    [[nodiscard]] static PlacedFrame of(const Frame& frame, const SpriteShape& shape, const Placement& placement) {
        return {&frame, Affine::of(placement).apply(shape.on(frame).texelsToLocal(frame.size))};
    }

    /// What `frame` points to. Throws if that is null.
    [[nodiscard]] const Frame& shown() const {
        if (frame == nullptr) [[unlikely]] {
            detail::failEmptyHandle("PlacedFrame");
        }
        return *frame;
    }
    /// The world's point for a position in texels. Whole numbers are corners.
    [[nodiscard]] Vec2 toWorld(Vec2 texel) const { return texelsToWorld.apply(texel); }
    /// The world's point at the centre of a texel.
    [[nodiscard]] Vec2 centerOf(int x, int y) const { return toWorld(Vec2(x, y) + 0.5F); }
    /// The position in texels of a point of the world. Rounded down, it is the texel that holds the point.
    [[nodiscard]] Vec2 toTexel(Vec2 point) const { return texelsToWorld.unapply(point); }
    /// Where one of the frame's slices lies.
    [[nodiscard]] PlacedSlice place(const std::shared_ptr<const Slice>& slice) const {
        const auto [low, high] = slice->bounds;
        return {slice,
                {toWorld(low), toWorld({high.x, low.y}), toWorld(high), toWorld({low.x, high.y})},
                texelsToWorld.boundsOf(slice->bounds),
                toWorld(slice->pivot.value_or(slice->bounds.center()))};
    }
    /// The smallest box around the whole frame.
    [[nodiscard]] Box bounds() const { return texelsToWorld.boundsOf({Vec2(0), shown().size}); }
};

} // namespace weft
