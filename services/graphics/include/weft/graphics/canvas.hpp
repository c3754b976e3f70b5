// Collects what a frame shows. Lower layers are drawn first, and within a layer things are drawn in the order given.
// What lies outside the view is culled. Small images and glyphs share textures, so mixing them breaks no batch.
#pragma once

#include <weft/graphics/draw_list.hpp>
#include <weft/graphics/font.hpp>
#include <weft/graphics/frame.hpp>

namespace weft {

/// What positions count from: the world, or a point of the view, in view units with y up.
enum class Anchor { World, TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight };

/// How something is drawn.
struct Pen {
    /// Multiplies the texels; for a shape it is the colour.
    ColorA tint;
    int layer = 0;
    Anchor anchor = Anchor::World;
    Blend blend = Blend::Alpha;
    Filter filter = Filter::Smooth;
};

/// A corner of a textured triangle.
struct TriangleCorner {
    Vec2 position{0};
    /// In the frame's texels, from its lower left. It is clamped to the frame's bitmap.
    Vec2 texel{0};
    /// Multiplies the pen's tint.
    ColorA tint;
};

/// Makes a DrawList. Once its buffers have grown, sprites and shapes allocate nothing.
class Canvas {
public:
    Canvas();
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas();

    /// Starts a frame. Glyphs are rasterized for `pixelsPerUnit` pixels to a view unit.
    void begin(Vec2 viewSize, const Affine& worldToView, Color background, float pixelsPerUnit = 1);
    /// Ends the frame. The list is valid until the next `begin`.
    [[nodiscard]] const DrawList& finish();

    /// Draws one frame of a picture.
    void sprite(const PlacedFrame& sprite, const Pen& pen = {});
    /// Fills a box with a nine-slice frame. Its corners, of `border` texels, are drawn at `scale` units a texel, or
    /// smaller if the box cannot hold them, and the rest is stretched between them.
    void panel(const Frame& frame, const Box& box, Vec2 border, float scale = 1, const Pen& pen = {});
    /// Draws each three corners as a triangle, textured with a frame.
    void triangles(const Frame& frame, std::span<const TriangleCorner> corners, const Pen& pen = {});
    /// Draws a straight line.
    void line(Vec2 from, Vec2 to, float width, const Pen& pen = {});
    /// Fills a convex polygon.
    void polygon(std::span<const Vec2> points, const Pen& pen = {});
    /// Draws the edges of a polygon, with mitred corners.
    void outline(std::span<const Vec2> points, float width, const Pen& pen = {});
    /// Fills a box or, given a width, draws its edges.
    void box(const Box& box, const Pen& pen = {}, float outlineWidth = 0);
    /// Fills a circle or, given a width, draws its edge.
    void circle(Vec2 center, float radius, const Pen& pen = {}, float outlineWidth = 0);
    /// Draws text at a place.
    void text(const Font& font, std::string_view text, const Placement& at, const TextStyle& style = {},
              const Pen& pen = {});
    /// Draws text in the built-in font.
    void text(std::string_view text, Vec2 position, const TextStyle& style = {}, const Pen& pen = {});

    /// The view's size, in its own units.
    [[nodiscard]] Vec2 viewSize() const;
    /// The map from an anchor's space to view units.
    [[nodiscard]] const Affine& toView(Anchor anchor) const;

private:
    /// Keeps the private atlas.hpp out of a header that all drawing code includes.
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace weft
