// A frame as plain quads. A window sends them to the GPU, and `rasterize` draws the same picture with none.
#pragma once

#include <weft/core/value.hpp>
#include <weft/graphics/image.hpp>

#include <span>

namespace weft {

/// The blend mode: how a colour is combined with the one below it.
enum class Blend { Alpha, Add, Multiply, None, Screen, Exclusion };

/// The texture filter: bilinear, or the nearest texel, for pixel art.
enum class Filter { Smooth, Nearest };

/// A corner of a quad.
struct DrawVertex {
    /// In view units, from the lower left.
    Vec2 position{0};
    /// Premultiplied by its alpha.
    Texel color;
    /// In texels, from the top left of the texture.
    Vec2 texel{0};
};

/// Texels with premultiplied alpha, so that transparent ones add no colour to their neighbours.
struct Texture {
    Bitmap bitmap;
    /// The first row and the height of each change so far. A window uploads those that it has not seen.
    std::vector<std::pair<int, int>> changes;
};

/// Quads that take one draw call: four vertices each, in winding order. A triangle repeats its last vertex.
struct DrawBatch {
    std::shared_ptr<const Texture> texture;
    Blend blend = Blend::Alpha;
    Filter filter = Filter::Smooth;
    std::span<const DrawVertex> vertices;
};

/// All that one frame shows, back to front.
struct DrawList {
    Vec2 viewSize{0};
    Color background;
    std::vector<DrawBatch> batches;
};

/// Draws a list in software, with `pixelsPerUnit` pixels to a view unit.
[[nodiscard]] Bitmap rasterize(const DrawList& list, float pixelsPerUnit = 1);

} // namespace weft
