#include "outlines.hpp"

#include <algorithm>

namespace weft::tiled {
namespace {

/// The sides that stand for a quarter of an ellipse.
constexpr int kArcSides = 6;

/// A box whose corners are quarters of an ellipse with these radii.
std::vector<Pixel> roundedBox(Pixel size, Pixel radii) {
    std::vector<Pixel> points;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Pixel center(quarter == 0 || quarter == 3 ? size.x - radii.x : radii.x,
                           quarter < 2 ? size.y - radii.y : radii.y);
        for (int side = 0; side <= kArcSides; ++side) {
            const Angle angle = Angle::degrees(90.0 * (quarter * kArcSides + side) / kArcSides);
            points.push_back(center + radii * Pixel(exact::cos(angle), exact::sin(angle)));
        }
    }
    points.erase(std::ranges::unique(points).begin(), points.end());
    if (points.size() > 1 && points.back() == points.front()) {
        points.pop_back();
    }
    return points;
}

std::vector<Pixel> editorPointsOf(const Object& object) {
    const Pixel size = object.size.value_or(Pixel(0));
    switch (object.shapeKind.value_or(ShapeKind::Rectangle)) {
    case ShapeKind::Polygon:
    case ShapeKind::Polyline:
        return object.points;
    case ShapeKind::Point:
        return {Pixel(0)};
    case ShapeKind::Ellipse:
        return roundedBox(size, size / 2.0);
    case ShapeKind::Capsule:
        return roundedBox(size, Pixel(std::min(size.x, size.y) / 2));
    default:
        return size == Pixel(0) ? std::vector{size} : std::vector<Pixel>{{0, 0}, {size.x, 0}, size, {0, size.y}};
    }
}

} // namespace

Box Outline::bounds() const {
    Box box = points.empty() ? Box() : Box{points.front(), points.front()};
    for (const Vec2 point : points) {
        box = box.joined({point, point});
    }
    return box;
}

Outline Outline::mapped(const Affine& map) const {
    Outline result{{}, isClosed, isCircle && std::abs(glm::length(map.xAxis) - glm::length(map.yAxis)) < 1e-5F};
    std::ranges::transform(points, std::back_inserter(result.points), [&map](Vec2 point) { return map.apply(point); });
    return result;
}

std::vector<Shape> Outline::pieces() const {
    if (points.size() < 2) {
        return {};
    }
    if (isCircle) {
        const Vec2 across = points[points.size() / 2] - points.front();
        return {Shape::circle(points.front() + across / 2.F, glm::length(across) / 2)};
    }
    if (isClosed) {
        const Box box = bounds();
        const auto isCorner = [&box](Vec2 point) {
            return (point.x == box.min.x || point.x == box.max.x) && (point.y == box.min.y || point.y == box.max.y);
        };
        std::vector<Shape> shapes = Shape::polygon(points);
        const bool isBox = shapes.size() == 1 && shapes.front().count == 4 && std::ranges::all_of(points, isCorner);
        return isBox ? std::vector{Shape::box(box)} : shapes;
    }
    std::vector<Shape> lines;
    for (std::size_t index = 1; index < points.size(); ++index) {
        if (const Vec2 along = points[index] - points[index - 1]; along != Vec2(0)) {
            lines.push_back(
                Shape::box({{0, -0.5F}, {1, 0.5F}}, {points[index - 1], along, perpendicular(glm::normalize(along))}));
        }
    }
    return lines;
}

Placement anchorOf(const Object& object, const MapGeometry& geometry) {
    return {Vec3(toYUp(geometry.project(object.position)), 0), Angle::degrees(0 - object.rotation.value_or(0))};
}

Outline outlineOf(const Object& object, const MapGeometry& geometry) {
    const Pixel size = object.size.value_or(Pixel(0));
    Outline outline{.isClosed = object.shapeKind != ShapeKind::Polyline,
                    .isCircle = object.shapeKind == ShapeKind::Ellipse && size.x == size.y && size.x > 0 &&
                                !geometry.distorts()};
    for (const Pixel point : editorPointsOf(object)) {
        // Text stays upright on an isometric or oblique map.
        outline.points.push_back(
            toYUp(object.shapeKind == ShapeKind::Text ? point : geometry.project(point) - geometry.project(Pixel(0))));
    }
    return outline;
}

Outline collisionOutlineOf(const Object& shape, const Tileset& tileset, int tileHeight) {
    // Tiled's collision editor is a map of one cell. An isometric one lies at the foot of the tile.
    const MapGeometry editor{tileset.isometricCell ? Orientation::Isometric : Orientation::Orthogonal, Cell(1),
                             tileset.isometricCell.value_or(Cell(tileHeight))};
    return outlineOf(shape, editor)
        .mapped(Affine{Vec2(0, editor.cellSize.y)}.apply(Affine::of(anchorOf(shape, editor))));
}

TilePose TilePose::of(Tile tile, const Tileset& tileset, Vec2 texels, Vec2 box, Orientation orientation) {
    Vec2 scale = box / texels;
    scale = tileset.keepsProportions ? Vec2(std::min(scale.x, scale.y)) : scale;
    TilePose pose{box / 2.F + toYUp(tileset.offset) * scale,
                  tileset.keepsProportions ? texels * scale : box,
                  {},
                  {tile.flipX ? -1 : 1, tile.flipY ? -1 : 1}};
    if (orientation == Orientation::Hexagonal) {
        pose.rotation = Angle::degrees((tile.flipDiagonal ? -60 : 0) + (tile.turn120 ? -120 : 0));
    } else if (tile.flipDiagonal) {
        pose.rotation = Angle::degrees(-90);
        pose.mirror = {pose.mirror.y, -pose.mirror.x};
        // Its sides have changed places, and its lower left corner stays.
        pose.center += Vec2(1, -1) * ((box.y - box.x) / 2);
    }
    return pose;
}

Affine TilePose::mapFor(Vec2 texels) const {
    const Vec2 axis = rotated({1, 0}, rotation);
    const Vec2 step = size / texels * mirror;
    return {center - (axis * size.x * mirror.x + perpendicular(axis) * size.y * mirror.y) / 2.F, axis * step.x,
            perpendicular(axis) * step.y};
}

} // namespace weft::tiled
