#include "layer_solids.hpp"

#include <algorithm>

namespace weft::tiled {
namespace {

/// Makes `box` hold `next` too, if that continues it along an axis, and says whether it did.
bool extendBox(Box& box, const Box& next, int axis) {
    const int other = 1 - axis;
    const bool continues =
        box.min[other] == next.min[other] && box.max[other] == next.max[other] && box.intersects(next);
    box = continues ? box.joined(next) : box;
    return continues;
}

void joinAlong(std::vector<Box>& boxes, int axis) {
    const int other = 1 - axis;
    std::ranges::sort(boxes, {}, [=](const Box& box) {
        return std::array{box.min[other], box.max[other], box.min[axis], box.max[axis]};
    });
    std::size_t kept = 0;
    for (const Box box : boxes) {
        if (kept == 0 || !extendBox(boxes[kept - 1], box, axis)) {
            boxes[kept++] = box;
        }
    }
    boxes.resize(kept);
}

} // namespace

void MergedShapes::add(const Shape& shape) {
    const auto& points = shape.points;
    const bool isBox = shape.count == 4 && points[0].y == points[1].y && points[1].x == points[2].x &&
                       points[2].y == points[3].y && points[3].x == points[0].x && points[0].x < points[2].x;
    if (!isBox) {
        others_.push_back(shape);
    } else if (const Box box{points[0], points[2]}; boxes_.empty() || !extendBox(boxes_.back(), box, 0)) {
        boxes_.push_back(box);
    }
}

std::vector<Shape> MergedShapes::finish(const Affine& toWorld) {
    joinAlong(boxes_, 0);
    joinAlong(boxes_, 1);
    std::vector<Shape> shapes = std::move(others_);
    std::ranges::transform(boxes_, std::back_inserter(shapes), [](const Box& box) { return Shape::box(box); });
    for (Shape& shape : shapes) {
        std::ranges::transform(shape.corners(), shape.points.begin(), [&](Vec2 point) { return toWorld.apply(point); });
        shape.radius *= glm::length(toWorld.xAxis);
    }
    return shapes;
}

BlockShapeBuilder::BlockShapeBuilder(const LoadedMap& map)
    : map_(map), hasWork_(std::ranges::any_of(map.kinds, [](const TileKind* kind) {
          return kind != nullptr && (kind->info.isSolid || kind->cost);
      })) {
    Outline cell;
    for (const Pixel corner : map.file.geometry.outlineOf(Cell(0))) {
        cell.points.push_back(toYUp(corner - map.tileOriginOf(Cell(0))));
    }
    cell_ = cell.pieces();
}

const std::vector<Shape>& BlockShapeBuilder::piecesOf(std::uint32_t bits, const TileKind& kind) {
    const auto [known, isNew] = pieces_.try_emplace(bits);
    if (isNew) {
        const Affine toTile = map_.placeInCell(Tile::ofBits(bits), kind, kind.size);
        for (const Outline& outline : kind.outlines) {
            std::ranges::copy(outline.mapped(toTile).pieces(), std::back_inserter(known->second));
        }
    }
    return known->second;
}

BlockShapes BlockShapeBuilder::shapesOf(const TileGrid& tiles, Cell block) {
    BlockShapes shapes;
    const TileGrid::Block* cells = tiles.find(block);
    for (int index = 0; cells != nullptr && index < std::ssize(*cells); ++index) {
        const std::uint32_t bits = (*cells)[static_cast<std::size_t>(index)];
        const TileKind* kind = map_.kindOf(Tile::ofBits(bits).number);
        if (kind == nullptr || (!kind->info.isSolid && !kind->cost)) {
            continue;
        }
        const Vec2 tileOrigin =
            toYUp(map_.tileOriginOf(block * TileGrid::kSide + Cell(index % TileGrid::kSide, index / TileGrid::kSide)));
        for (const Shape& piece : piecesOf(bits, *kind)) {
            shapes.solids.add(piece.moved(tileOrigin));
        }
        for (const Shape& piece : kind->cost ? cell_ : std::span<const Shape>()) {
            shapes.grounds[{kind->cost.value_or(1), kind->info.className}].add(piece.moved(tileOrigin));
        }
    }
    return shapes;
}

} // namespace weft::tiled
