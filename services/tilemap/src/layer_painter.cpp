#include "layer_painter.hpp"

#include <limits>

namespace weft::tiled {
namespace {

/// Shrinks a box about its middle to kMaxShown cells a side, and says whether it was no larger.
bool clampToMaxShown(CellBox& cells) {
    const Cell excess = glm::max(cells.end - cells.min - LayerPainter::kMaxShown, 0);
    cells = {cells.min + excess / 2, cells.end - (excess - excess / 2)};
    return excess == Cell(0);
}

} // namespace

LayerPainter::LayerPainter(Canvas& canvas, const Pen& pen, const Affine& placed, Vec2 parallax, Vec2 parallaxOrigin)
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

void LayerPainter::draw(const Frame& frame, const Affine& texelsToTile, Pixel tileOrigin) {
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

bool LayerPainter::drawTiles(const LoadedMap& map, const TileGrid& tiles, double seconds, std::vector<Cell>& scratch) {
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
        draw(*frame, texelsToTile, map.tileOriginOf(cell));
    }
    return isWhole;
}

bool LayerPainter::drawImage(const Frame& frame, bool repeatsX, bool repeatsY) {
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

} // namespace weft::tiled
