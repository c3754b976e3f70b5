// Draws the part of a layer that is in view, so that a frame costs the same for a map of any size.
#include "running_maps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace weft::tiled {
namespace {

/// The most columns, and rows, of one layer that a frame shows.
constexpr int kMaxShown = 1040;

/// Shrinks a box about its middle to kMaxShown cells a side, and says whether it was no larger.
bool clampToMaxShown(CellBox& cells) {
    const Cell excess = glm::max(cells.end - cells.min - kMaxShown, 0);
    cells = {cells.min + excess / 2, cells.end - (excess - excess / 2)};
    return excess == Cell(0);
}

/// Draws one layer in one frame.
class LayerPainter {
public:
    /// `placed` is the layer's map to the space of the pen's anchor, before parallax.
    LayerPainter(Canvas& canvas, const Pen& pen, const Affine& placed, Vec2 parallax, Vec2 parallaxOrigin)
        : canvas_(canvas), pen_(pen), min_(std::numeric_limits<double>::max()), max_(-min_) {
        const Affine& toView = canvas.toView(pen.anchor);
        const Vec2 shift = (toView.unapply(canvas.viewSize() / 2.F) - parallaxOrigin) * (1.F - parallax);
        const glm::dvec2 place = glm::dvec2(placed.origin) + glm::dvec2(shift);
        origin_ = glm::dvec2(toView.origin) + glm::dvec2(toView.xAxis) * place.x + glm::dvec2(toView.yAxis) * place.y;
        xAxis_ = toView.turn(placed.xAxis);
        yAxis_ = toView.turn(placed.yAxis);
        const Affine layerToView{origin_, xAxis_, yAxis_};
        const Box seen = layerToView.inverse().boundsOf({Vec2(0), canvas.viewSize()});
        if (std::isfinite(seen.size().x + seen.size().y)) {
            min_ = toYDown({seen.min.x, seen.max.y});
            max_ = toYDown({seen.max.x, seen.min.y});
        }
        pen_.anchor = Anchor::BottomLeft;
    }

    /// These say whether all that is in view was drawn. `scratch` saves an allocation.
    [[nodiscard]] bool drawTiles(const LoadedMap& map, const TileGrid& tiles, double seconds,
                                 std::vector<Cell>& scratch) {
        if (min_.x > max_.x) {
            return true;
        }
        const MapGeometry& geometry = map.file.geometry;
        CellBox cells = geometry.cellsNear(min_ - map.maxOverhang, max_ + map.maxOverhang);
        cells = {glm::max(cells.min, tiles.bounds().min), glm::min(cells.end, tiles.bounds().end)};
        if (cells.isEmpty()) {
            return true;
        }
        const bool isWhole = clampToMaxShown(cells);
        scratch.clear();
        geometry.listInDrawingOrder(cells, scratch);
        // Neighbours mostly share their block, and often their tile.
        Cell blockCell = TileGrid::blockOf(cells.min);
        const TileGrid::Block* block = tiles.find(blockCell);
        std::uint32_t lastBits = 0;
        const Frame* frame = nullptr;
        Affine texelsToTile;
        for (const Cell cell : scratch) {
            if (TileGrid::blockOf(cell) != blockCell) {
                block = tiles.find(blockCell = TileGrid::blockOf(cell));
            }
            const std::uint32_t bits = block != nullptr ? (*block)[TileGrid::indexOf(cell)] : 0;
            const TileKind* kind = map.kindOf(Tile::ofBits(bits).number);
            if (kind == nullptr) {
                continue;
            }
            if (std::exchange(lastBits, bits) != bits || frame == nullptr) {
                frame = &kind->frameAt(seconds);
                texelsToTile = map.placeInCell(Tile::ofBits(bits), *kind, frame->size);
            }
            draw(*frame, texelsToTile, geometry.tileOriginOf(cell));
        }
        return isWhole;
    }

    [[nodiscard]] bool drawImage(const Frame& frame, bool repeatsX, bool repeatsY) {
        if (min_.x > max_.x) {
            return true;
        }
        const CellBox seen = MapGeometry{.cellSize = frame.size}.cellsNear(min_, max_);
        CellBox copies{{repeatsX ? seen.min.x : 0, repeatsY ? seen.min.y : 0},
                       {repeatsX ? seen.end.x : 1, repeatsY ? seen.end.y : 1}};
        const bool isWhole = clampToMaxShown(copies);
        for (int y = copies.min.y; y < copies.end.y; ++y) {
            for (int x = copies.min.x; x < copies.end.x; ++x) {
                draw(frame, {}, Pixel(x, y + 1) * Pixel(frame.size));
            }
        }
        return isWhole;
    }

private:
    /// `texelsToTile` maps a frame to the space whose origin is at `tileOrigin`.
    void draw(const Frame& frame, const Affine& texelsToTile, Pixel tileOrigin) {
        // Corners go on a fine grid, so that neighbours share theirs exactly, and no seam opens at any zoom.
        const auto cornerAt = [&](Vec2 texel) {
            // A double this large has eight bits left for its fraction, so adding it rounds faster than floor can.
            constexpr double kRounder = 0x1.8p44;
            const glm::dvec2 point = glm::dvec2(texelsToTile.apply(texel)) + glm::dvec2(tileOrigin.x, -tileOrigin.y);
            return Vec2(origin_ + xAxis_ * point.x + yAxis_ * point.y + kRounder - kRounder);
        };
        const Vec2 corner = cornerAt(Vec2(0));
        canvas_.sprite({&frame,
                        {corner, (cornerAt({frame.size.x, 0}) - corner) / frame.size.x,
                         (cornerAt({0, frame.size.y}) - corner) / frame.size.y}},
                       pen_);
    }

    Canvas& canvas_;
    Pen pen_;
    /// The transform from the layer, with y up, to the view. In doubles, so that tiles far from the origin still meet.
    glm::dvec2 origin_{0};
    glm::dvec2 xAxis_{0};
    glm::dvec2 yAxis_{0};
    /// The corners of the box around what is in view, in the layer's pixels.
    Pixel min_{0};
    Pixel max_{0};
};

} // namespace
} // namespace weft::tiled

namespace weft::detail {

bool RunningMaps::paintLayer(Canvas& canvas, Entity entity, const Pen& pen) {
    tiled::LayerPainter painter(canvas, pen, Affine::of(graphics_.drawnPlacement(entity)), parallax_.get(entity),
                                parallaxOrigin_.get(entity));
    if (const auto running = running_.find(entity); running != running_.end()) {
        return painter.drawTiles(running->second.map(), running->second.tiles(), time_.getOr(entity, 0), scratch_);
    }
    const auto source = sources_.find(map_.get(entity).urn);
    const tiled::LoadedMap* map = source != sources_.end() ? source->second.map.get() : nullptr;
    const std::uint32_t id = layerId_.get(entity);
    if (map == nullptr || !map->images.contains(id)) {
        return true;
    }
    const tiled::Layer& layer = *std::ranges::find(map->file.layers, id, &tiled::Layer::id);
    return painter.drawImage(map->images.at(id), layer.repeatsX, layer.repeatsY);
}

void RunningMaps::paint(Canvas& canvas) {
    for (const Entity map : knownMaps_) {
        if (const auto pen = background_.getOr(map, {0, 0, 0, 0}).a > 0 ? graphics_.penOf(map) : std::nullopt) {
            canvas.box(
                {Vec2(0), canvas.viewSize()},
                {.tint = background_.get(map), .layer = pen->layer, .anchor = Anchor::BottomLeft, .blend = pen->blend});
        }
    }
    for (const Entity layer : knownLayers_) {
        const std::optional<Pen> pen = layerId_.has(layer) ? graphics_.penOf(layer) : std::nullopt;
        if (pen && !paintLayer(canvas, layer, *pen)) {
            context_.diagnostics().warning(
                world_.origin(layer, "Map"),
                fmt::format("only the middle {0} by {0} tiles of {1} are drawn, of those in view", tiled::kMaxShown,
                            world_.nameOf(layer)),
                "zoom in, or use larger tiles");
        }
    }
}

} // namespace weft::detail
