#include "atlas.hpp"

#include <weft/graphics/canvas.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace weft {
namespace {

constexpr int kMaxEmTexels = 256;

/// Clamps to the range from 0 to 1. NaN gives 0.
float saturate(float value) {
    return value > 0 ? std::min(value, 1.F) : 0;
}

Texel vertexColor(const ColorA& tint) {
    const float scale = saturate(tint.a) * 255;
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative, and lround costs a call for each sprite.
    const auto part = [scale](float value) { return static_cast<std::uint8_t>(saturate(value) * scale + 0.5F); };
    return {part(tint.r), part(tint.g), part(tint.b), part(1)};
}

/// A nine-slice panel's four edges along one axis, as texel and position, clamped to a trimmed frame's bitmap.
std::array<std::pair<float, float>, 4> nineSliceEdges(const Frame& frame, const Box& box, float border, float scale,
                                                      int axis) {
    const float size = frame.size[axis];
    const float low = box.min[axis] + border * scale;
    const float high = box.max[axis] - border * scale;
    std::array<std::pair<float, float>, 4> edges{
        {{0, box.min[axis]}, {border, low}, {size - border, high}, {size, box.max[axis]}}};
    for (auto& [texel, position] : edges) {
        const float kept = std::clamp(texel, frame.kept().min[axis], frame.kept().max[axis]);
        if (std::exchange(texel, kept) == kept) {
            continue;
        }
        if (kept <= border) {
            position = box.min[axis] + kept * scale;
        } else if (kept >= size - border) {
            position = box.max[axis] - (size - kept) * scale;
        } else {
            position = glm::mix(low, high, (kept - border) / (size - 2 * border));
        }
    }
    return edges;
}

} // namespace

struct Canvas::State {
    /// One layer's quads. Its buffer only grows, so a frame writes vertices without first clearing them.
    struct Layer {
        struct Run {
            DrawBatch batch;
            std::size_t first = 0;
        };

        std::vector<DrawVertex> vertices;
        std::size_t used = 0;
        std::vector<Run> runs;
    };

    static bool canBatch(const DrawBatch* last, const detail::AtlasRegion& region, const Pen& pen) {
        return last != nullptr && last->texture == region.texture && last->blend == pen.blend &&
               last->filter == pen.filter;
    }

    [[gnu::noinline]] void prepareLayer(const detail::AtlasRegion& region, const Pen& pen) {
        layerNumber = pen.layer;
        layer = &layers[pen.layer];
        if (!canBatch(layer->runs.empty() ? nullptr : &layer->runs.back().batch, region, pen)) {
            layer->runs.push_back({{region.texture, pen.blend, pen.filter}, layer->used});
        }
        if (layer->used == layer->vertices.size()) {
            layer->vertices.resize(2 * layer->used + 64);
        }
    }

    /// Appends a quad to the pen's layer, and gives its four vertices to fill.
    DrawVertex* append(const detail::AtlasRegion& region, const Pen& pen) {
        constexpr std::size_t kCount = 4;
        const DrawBatch* last = layer != nullptr && layerNumber == pen.layer ? &layer->runs.back().batch : nullptr;
        if (!canBatch(last, region, pen) || layer->used + kCount > layer->vertices.size()) [[unlikely]] {
            prepareLayer(region, pen);
        }
        return layer->vertices.data() + std::exchange(layer->used, layer->used + kCount);
    }

    /// Whether a box, in view units, touches the view. One with NaN does not.
    [[nodiscard]] bool isInView(const Box& bounds) const { return bounds.intersects({Vec2(0), list.viewSize}); }

    void quad(const Frame& frame, const Affine& texelsToView, const Pen& pen) {
        const Box kept = frame.kept();
        if (!isInView(texelsToView.boundsOf(kept))) {
            return;
        }
        const detail::AtlasRegion& region = atlas.regionOf(frame.bitmap);
        const Texel color = vertexColor(pen.tint);
        const Vec2 size = kept.size();
        const Vec2 corner = texelsToView.apply(kept.min);
        const Vec2 across = texelsToView.xAxis * size.x;
        const Vec2 up = texelsToView.yAxis * size.y;
        DrawVertex* out = append(region, pen);
        out[0] = {corner, color, region.corner + Vec2(0, size.y)};
        out[1] = {corner + across, color, region.corner + size};
        out[2] = {corner + across + up, color, region.corner + Vec2(size.x, 0)};
        out[3] = {corner + up, color, region.corner};
    }

    /// How many pixels long one unit of the space that `toView` maps is.
    [[nodiscard]] float pixelsIn(const Affine& toView) const { return glm::length(toView.xAxis) * pixelsPerUnit; }

    detail::Atlas atlas;
    Frame white = Frame::of(std::make_shared<const Bitmap>(Bitmap::filled(1, 1, {255, 255, 255, 255})));
    std::map<int, Layer> layers;
    Layer* layer = nullptr;
    int layerNumber = 0;
    /// Indexed by Anchor.
    std::array<Affine, 10> anchorToView;
    float pixelsPerUnit = 1;
    std::vector<Vec2> circlePoints;
    DrawList list;
};

Canvas::Canvas() : state_(std::make_unique<State>()) {}

Canvas::~Canvas() = default;

void Canvas::begin(Vec2 viewSize, const Affine& worldToView, Color background, float pixelsPerUnit) {
    State& state = *state_;
    state.list.viewSize = viewSize;
    state.list.background = background;
    state.list.batches.clear();
    state.pixelsPerUnit = pixelsPerUnit;
    state.anchorToView[0] = worldToView;
    for (std::size_t anchor = 0; anchor < 9; ++anchor) {
        const std::size_t row = anchor / 3;
        state.anchorToView.at(anchor + 1) = {viewSize * Vec2(anchor % 3, 2 - row) / 2.F};
    }
    state.layer = nullptr;
    std::erase_if(state.layers, [](const auto& entry) { return entry.second.used == 0; });
    for (auto& [number, layer] : state.layers) {
        layer.used = 0;
        layer.runs.clear();
    }
    state.atlas.collectGarbage();
}

const DrawList& Canvas::finish() {
    state_->list.batches.clear();
    for (const auto& [number, layer] : state_->layers) {
        for (std::size_t index = 0; index < layer.runs.size(); ++index) {
            const std::size_t first = layer.runs[index].first;
            const std::size_t end = index + 1 < layer.runs.size() ? layer.runs[index + 1].first : layer.used;
            state_->list.batches.emplace_back(layer.runs[index].batch).vertices =
                std::span(layer.vertices).subspan(first, end - first);
        }
    }
    return state_->list;
}

Vec2 Canvas::viewSize() const {
    return state_->list.viewSize;
}

const Affine& Canvas::toView(Anchor anchor) const {
    return state_->anchorToView.at(static_cast<std::size_t>(anchor));
}

[[gnu::flatten]] void Canvas::sprite(const PlacedFrame& sprite, const Pen& pen) {
    state_->quad(sprite.shown(), toView(pen.anchor).apply(sprite.texelsToWorld), pen);
}

void Canvas::panel(const Frame& frame, const Box& box, Vec2 border, float scale, const Pen& pen) {
    border = glm::clamp(border, Vec2(0), frame.size / 2.F);
    for (int axis = 0; axis < 2; ++axis) {
        scale = border[axis] > 0 ? std::min(scale, box.size()[axis] / 2 / border[axis]) : scale;
    }
    const auto across = nineSliceEdges(frame, box, border.x, scale, 0);
    const auto up = nineSliceEdges(frame, box, border.y, scale, 1);
    for (std::size_t cell = 0; cell < 9; ++cell) {
        const auto corner = [&](std::size_t right, std::size_t top) {
            const auto [u, x] = across.at(cell % 3 + right);
            const auto [v, y] = up.at(cell / 3 + top);
            return TriangleCorner{{x, y}, {u, v}};
        };
        triangles(frame, std::array{corner(0, 0), corner(1, 0), corner(0, 1), corner(0, 1), corner(1, 0), corner(1, 1)},
                  pen);
    }
}

void Canvas::triangles(const Frame& frame, std::span<const TriangleCorner> corners, const Pen& pen) {
    const Affine& map = toView(pen.anchor);
    const Box kept = frame.kept();
    for (; corners.size() >= 3; corners = corners.subspan(3)) {
        const std::array points{map.apply(corners[0].position), map.apply(corners[1].position),
                                map.apply(corners[2].position)};
        if (!state_->isInView({glm::min(points[0], glm::min(points[1], points[2])),
                               glm::max(points[0], glm::max(points[1], points[2]))})) {
            continue;
        }
        const detail::AtlasRegion& region = state_->atlas.regionOf(frame.bitmap);
        DrawVertex* out = state_->append(region, pen);
        for (std::size_t index = 0; index < 3; ++index) {
            const ColorA& tint = corners[index].tint;
            const Vec2 texel = glm::clamp(corners[index].texel, kept.min, kept.max);
            out[index] = {
                points.at(index),
                vertexColor({tint.r * pen.tint.r, tint.g * pen.tint.g, tint.b * pen.tint.b, tint.a * pen.tint.a}),
                region.corner + Vec2(texel.x - kept.min.x, kept.max.y - texel.y)};
        }
        out[3] = out[2];
    }
}

void Canvas::line(Vec2 from, Vec2 to, float width, const Pen& pen) {
    const Vec2 side = perpendicular(unitOr(to - from, Vec2(0))) * width;
    sprite({&state_->white, {from - side / 2.F, to - from, side}}, pen);
}

void Canvas::polygon(std::span<const Vec2> points, const Pen& pen) {
    const auto corner = [points](std::size_t index) { return TriangleCorner{points[index], Vec2(0.5F)}; };
    for (std::size_t index = 2; index < points.size(); ++index) {
        triangles(state_->white, std::array{corner(0), corner(index - 1), corner(index)}, pen);
    }
}

void Canvas::outline(std::span<const Vec2> points, float width, const Pen& pen) {
    const std::size_t count = points.size();
    const auto mitre = [&](std::size_t index) {
        const Vec2 before = unitOr(points[index] - points[(index + count - 1) % count], Vec2(0));
        const Vec2 after = unitOr(points[(index + 1) % count] - points[index], Vec2(0));
        // The limit keeps a sharp corner from growing a spike.
        return perpendicular(before + after) * (width / 2 / std::max(1 + glm::dot(before, after), 0.25F));
    };
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t next = (index + 1) % count;
        const Vec2 here = mitre(index);
        const Vec2 there = mitre(next);
        polygon(std::array{points[index] - here, points[next] - there, points[next] + there, points[index] + here},
                pen);
    }
}

void Canvas::box(const Box& box, const Pen& pen, float outlineWidth) {
    const std::array corners{box.min, Vec2(box.max.x, box.min.y), box.max, Vec2(box.min.x, box.max.y)};
    outlineWidth > 0 ? outline(corners, outlineWidth, pen) : polygon(corners, pen);
}

void Canvas::circle(Vec2 center, float radius, const Pen& pen, float outlineWidth) {
    if (!state_->isInView(
            toView(pen.anchor).boundsOf(Box::around(center, Vec2(2 * std::abs(radius) + outlineWidth))))) {
        return;
    }
    // Enough sides to stay within a fifth of a pixel of the true circle.
    const float pixels = std::abs(radius) * state_->pixelsIn(toView(pen.anchor));
    const int sides = static_cast<int>(std::min(std::max(8.F, 5 * std::sqrt(pixels)), 256.F));
    state_->circlePoints.clear();
    for (int side = 0; side < sides; ++side) {
        state_->circlePoints.push_back(center + directionOf(Angle::degrees(360.0 * side / sides)) * radius);
    }
    outlineWidth > 0 ? outline(state_->circlePoints, outlineWidth, pen) : polygon(state_->circlePoints, pen);
}

void Canvas::text(const Font& font, std::string_view text, const Placement& at, const TextStyle& style,
                  const Pen& pen) {
    const Affine textToView = toView(pen.anchor).apply(Affine::of(at));
    const float pixels = style.size * state_->pixelsIn(textToView);
    if (!(pixels > 0)) {
        return;
    }
    // Large sizes come in steps, so that a zoom does not fill the atlas.
    const float wanted = std::clamp(pixels, 4.F, static_cast<float>(kMaxEmTexels));
    const int emTexels = static_cast<int>(wanted <= 64 ? std::round(wanted) : std::ceil(wanted / 16) * 16);
    const bool snapsToPixels = textToView.xAxis.y == 0 && pixels == wanted && pixels <= 64;
    const float unitsPerTexel = style.size / (snapsToPixels ? pixels : static_cast<float>(emTexels));
    for (const TextLayout::Glyph& glyph : font.layout(text, style).glyphs) {
        Vec2 start = textToView.apply(glyph.position);
        if (snapsToPixels) {
            start = glm::round(start * state_->pixelsPerUnit) / state_->pixelsPerUnit;
        }
        if (state_->isInView(Box::around(start, Vec2(8 * pixels / state_->pixelsPerUnit)))) {
            state_->quad(state_->atlas.glyph(font, glyph.index, emTexels),
                         {start, textToView.xAxis * unitsPerTexel, textToView.yAxis * unitsPerTexel}, pen);
        }
    }
}

void Canvas::text(std::string_view text, Vec2 position, const TextStyle& style, const Pen& pen) {
    this->text(Font::builtIn(), text, {Vec3(position, 0)}, style, pen);
}

} // namespace weft
