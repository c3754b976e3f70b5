// Where Tiled puts an object's shape and a tile's image. The results have y up.
#pragma once

#include "tiled_files.hpp"

#include <weft/collision/shape.hpp>

namespace weft::tiled {

/// A chain of points.
struct Outline {
    std::vector<Vec2> points;
    bool isClosed = true;
    /// Whether the points only stand for a true circle.
    bool isCircle = false;

    [[nodiscard]] Box bounds() const;
    [[nodiscard]] Outline mapped(const Affine& map) const;
    /// Its convex pieces. An open one is a line one unit wide. Throws if a closed one crosses itself or has no area.
    [[nodiscard]] std::vector<Shape> pieces() const;
};

/// The place that an object's coordinates give, turned as the object is.
[[nodiscard]] Placement anchorOf(const Object& object, const MapGeometry& geometry);
/// An object's shape, in the space of its anchor. A point has one point.
[[nodiscard]] Outline outlineOf(const Object& object, const MapGeometry& geometry);
/// One of a tile's collision shapes, in the texels of a tile of this height, from its lower left.
[[nodiscard]] Outline collisionOutlineOf(const Object& shape, const Tileset& tileset, int tileHeight);

/// How a tile's image lies in a box.
struct TilePose {
    /// The image's centre, from the box's lower left corner.
    Vec2 center{0};
    /// The image's size, before it is turned.
    Vec2 size{0};
    Angle rotation;
    /// -1 along an axis that is mirrored.
    Vec2 mirror{1};

    /// The pose of a tile of so many texels, drawn in a box of this size.
    [[nodiscard]] static TilePose of(Tile tile, const Tileset& tileset, Vec2 texels, Vec2 box, Orientation orientation);
    /// The map from the texels of an image to the space of the box.
    [[nodiscard]] Affine mapFor(Vec2 texels) const;
};

} // namespace weft::tiled
