#include "running_layer.hpp"

#include <weft/core/names.hpp>
#include <weft/text/value_text.hpp>

#include <fmt/core.h>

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

/// Convex pieces. Boxes that together make a box are joined.
class MergedShapes {
public:
    /// Boxes are cheapest to add from left to right.
    void add(const Shape& shape) {
        const auto& points = shape.points;
        const bool isBox = shape.count == 4 && points[0].y == points[1].y && points[1].x == points[2].x &&
                           points[2].y == points[3].y && points[3].x == points[0].x && points[0].x < points[2].x;
        if (!isBox) {
            others_.push_back(shape);
        } else if (const Box box{points[0], points[2]}; boxes_.empty() || !extendBox(boxes_.back(), box, 0)) {
            boxes_.push_back(box);
        }
    }

    /// The pieces, taken to the world.
    [[nodiscard]] std::vector<Shape> finish(const Affine& toWorld) {
        joinAlong(boxes_, 0);
        joinAlong(boxes_, 1);
        std::vector<Shape> shapes = std::move(others_);
        std::ranges::transform(boxes_, std::back_inserter(shapes), [](const Box& box) { return Shape::box(box); });
        for (Shape& shape : shapes) {
            std::ranges::transform(shape.corners(), shape.points.begin(),
                                   [&](Vec2 point) { return toWorld.apply(point); });
            shape.radius *= glm::length(toWorld.xAxis);
        }
        return shapes;
    }

private:
    std::vector<Box> boxes_;
    std::vector<Shape> others_;
};

bool hasShape(const TileKind* kind) {
    return kind != nullptr && (kind->info.isSolid || kind->cost);
}

} // namespace

bool SolidSettings::operator==(const SolidSettings& other) const {
    const auto partsOf = [](const SolidSettings& settings) {
        return std::tie(settings.toWorld.origin, settings.toWorld.xAxis, settings.options.name, settings.options.group,
                        settings.options.collidesWith, settings.options.isSolid);
    };
    return partsOf(*this) == partsOf(other);
}

SolidSettings SolidProperties::of(Entity entity) const {
    return {Affine::of(world.placement(entity)),
            {.name = world.nameOf(entity),
             .group = group.get(entity),
             .collidesWith = collidesWith.get(entity),
             .isSolid = isSolid.get(entity),
             .owner = entity}};
}

std::string cellKey(Cell cell) {
    return fmt::format("{},{}", cell.x, cell.y);
}

std::optional<Cell> parseCellKey(std::string_view key) {
    const std::vector<std::string_view> parts = split(key, ",");
    const auto x = parts.size() == 2 ? parse<std::int32_t>(parts[0]) : std::nullopt;
    const auto y = parts.size() == 2 ? parse<std::int32_t>(parts[1]) : std::nullopt;
    return x && y ? std::optional(Cell(*x, *y)) : std::nullopt;
}

RunningLayer::RunningLayer(std::shared_ptr<const LoadedMap> map, std::size_t index)
    : map_(std::move(map)), index_(index), tiles_(authored().tiles),
      hasShapes_(std::ranges::any_of(map_->kinds, hasShape)) {
    Outline cell;
    for (const Pixel corner : map_->file.geometry.outlineOf(Cell(0))) {
        cell.points.push_back(toYUp(corner - map_->file.geometry.tileOriginOf(Cell(0))));
    }
    cell_ = cell.pieces();
}

CellBox RunningLayer::cells() const {
    return map_->file.isInfinite ? tiles_.bounds() : CellBox{Cell(0), map_->file.geometry.size};
}

void RunningLayer::set(Cell cell, Tile tile) {
    const CellBox room = map_->file.isInfinite ? CellBox{Cell(-kMaxCell), Cell(kMaxCell)} : cells();
    if (!room.contains(cell)) {
        throw Error(fmt::format("{} has no cell {}", authored().name, cellKey(cell)),
                    fmt::format("its cells run from {} to {}", cellKey(room.min), cellKey(room.end - 1)));
    }
    if (tile && map_->kindOf(tile.number) == nullptr) {
        throw Error(fmt::format("none of the map's tilesets has tile {}", tile.number));
    }
    if (const auto fault = tile ? map_->kindOf(tile.number)->fault : nullptr) {
        throw Error(fault->where, fmt::format("tile {} cannot be used: {}", tile.number, fault->message), fault->hint);
    }
    for (const Tile each : {tile, Tile::ofBits(tiles_.at(cell))}) {
        if (hasShape(map_->kindOf(each.number))) {
            stale_.emplace(TileGrid::blockOf(cell).y, TileGrid::blockOf(cell).x);
        }
    }
    tiles_.write(cell, std::array{tile ? tile.bits() : 0});
}

const std::vector<Shape>& RunningLayer::piecesOf(std::uint32_t bits, const TileKind& kind) {
    const auto [known, isNew] = pieces_.try_emplace(bits);
    if (isNew) {
        const Affine toTile = map_->placeInCell(Tile::ofBits(bits), kind, kind.size);
        for (const Outline& outline : kind.outlines) {
            std::ranges::copy(outline.mapped(toTile).pieces(), std::back_inserter(known->second));
        }
    }
    return known->second;
}

std::vector<Registration> RunningLayer::addBlock(Collision& collision, const SolidSettings& settings, Cell block) {
    MergedShapes solids;
    // By cost and class.
    std::map<std::pair<float, std::string_view>, MergedShapes> grounds;
    const TileGrid::Block* cells = tiles_.find(block);
    for (int index = 0; cells != nullptr && index < std::ssize(*cells); ++index) {
        const std::uint32_t bits = (*cells)[static_cast<std::size_t>(index)];
        const TileKind* kind = map_->kindOf(Tile::ofBits(bits).number);
        if (!hasShape(kind)) {
            continue;
        }
        const Vec2 tileOrigin = toYUp(map_->file.geometry.tileOriginOf(
            block * TileGrid::kSide + Cell(index % TileGrid::kSide, index / TileGrid::kSide)));
        for (const Shape& piece : piecesOf(bits, *kind)) {
            solids.add(piece.moved(tileOrigin));
        }
        for (const Shape& piece : kind->cost ? cell_ : std::span<const Shape>()) {
            grounds[{kind->cost.value_or(1), kind->info.className}].add(piece.moved(tileOrigin));
        }
    }
    std::vector<Registration> added;
    if (const std::vector<Shape> shapes = solids.finish(settings.toWorld); !shapes.empty()) {
        added.push_back(collision.addStatic(shapes, settings.options));
    }
    for (auto& [sort, ground] : grounds) {
        added.push_back(collision.addGround(
            ground.finish(settings.toWorld),
            {.cost = sort.first, .layer = static_cast<int>(index_), .group = std::string(sort.second)}));
    }
    return added;
}

void RunningLayer::updateSolids(Collision& collision, const SolidSettings& settings) {
    if (settings_ != settings && hasShapes_) {
        settings_ = settings;
        for (const Cell block : tiles_.blocks()) {
            stale_.emplace(block.y, block.x);
        }
    }
    for (const auto& key : std::exchange(stale_, {})) {
        added_[key] = addBlock(collision, settings, {key.second, key.first});
    }
}

} // namespace weft::tiled
