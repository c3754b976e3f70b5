// Draws the part of a layer that is in view, so that a frame costs the same for a map of any size.
#pragma once

#include "loaded_map.hpp"

#include <weft/graphics/canvas.hpp>

namespace weft::tiled {

/// Draws one layer in one frame.
class LayerPainter {
public:
    /// The most columns, and rows, of one layer that a frame shows.
    static constexpr int kMaxShown = 1040;

    /// `placed` is the layer's map to the space of the pen's anchor, before parallax.
    LayerPainter(Canvas& canvas, const Pen& pen, const Affine& placed, Vec2 parallax, Vec2 parallaxOrigin);

    /// These say whether all that is in view was drawn. `scratch` saves an allocation.
    [[nodiscard]] bool drawTiles(const LoadedMap& map, const TileGrid& tiles, double seconds,
                                 std::vector<Cell>& scratch);
    [[nodiscard]] bool drawImage(const Frame& frame, bool repeatsX, bool repeatsY);

private:
    /// `texelsToTile` maps a frame to the space whose origin is at `tileOrigin`.
    void draw(const Frame& frame, const Affine& texelsToTile, Pixel tileOrigin);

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

} // namespace weft::tiled
