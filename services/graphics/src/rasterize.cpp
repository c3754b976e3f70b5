// Follows OpenGL's rules, so that a screenshot matches the window: pixels are sampled at their centres, an edge that
// two triangles share is drawn once, and texels are clamped at the texture's edge.
#include <weft/graphics/draw_list.hpp>

#include <glm/common.hpp>
#include <glm/ext/vector_double2.hpp>
#include <glm/ext/vector_float4.hpp>
#include <glm/ext/vector_int2.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace weft {
namespace {

glm::vec4 colorOf(Texel texel) {
    return glm::vec4(texel.r, texel.g, texel.b, texel.a) / 255.F;
}

Texel opaqueTexel(glm::vec4 color) {
    const glm::vec4 parts = glm::clamp(color, 0.F, 1.F) * 255.F + 0.5F;
    return {static_cast<std::uint8_t>(parts.x), static_cast<std::uint8_t>(parts.y), static_cast<std::uint8_t>(parts.z),
            255};
}

glm::vec4 sample(const Bitmap& texture, Vec2 at, Filter filter) {
    const auto texel = [&texture](Vec2 place) {
        return colorOf(texture.at(std::clamp(static_cast<int>(place.x), 0, texture.width - 1),
                                  std::clamp(static_cast<int>(place.y), 0, texture.height - 1)));
    };
    if (filter == Filter::Nearest) {
        return texel(at);
    }
    const Vec2 first = glm::floor(at - 0.5F);
    const Vec2 share = at - 0.5F - first;
    return glm::mix(glm::mix(texel(first), texel(first + Vec2(1, 0)), share.x),
                    glm::mix(texel(first + Vec2(0, 1)), texel(first + 1.F), share.x), share.y);
}

glm::vec4 blended(glm::vec4 source, glm::vec4 destination, Blend blend) {
    switch (blend) {
    case Blend::Add:
        return source + destination;
    case Blend::Multiply:
        return destination * (source + 1.F - source.w);
    case Blend::Screen:
        return source + destination * (1.F - source);
    case Blend::Exclusion:
        return source * (1.F - destination) + destination * (1.F - source);
    case Blend::None:
        return source;
    default:
        return source + destination * (1 - source.w);
    }
}

double edgeFunction(glm::dvec2 from, glm::dvec2 to, glm::dvec2 point) {
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

void drawTriangle(Bitmap& target, const DrawBatch& batch, std::array<DrawVertex, 3> corners, Vec2 scale) {
    // On a grid of 1/256 pixel, as GPUs have, the edge tests are exact.
    const auto pointOf = [scale](const DrawVertex& vertex) {
        return glm::round(glm::dvec2(vertex.position * scale) * 256.0) / 256.0;
    };
    if (edgeFunction(pointOf(corners[0]), pointOf(corners[1]), pointOf(corners[2])) < 0) {
        std::swap(corners[1], corners[2]);
    }
    const std::array points{pointOf(corners[0]), pointOf(corners[1]), pointOf(corners[2])};
    const double area = edgeFunction(points[0], points[1], points[2]);
    if (!std::isfinite(area) || area <= 0) {
        return;
    }
    const glm::dvec2 size(target.width, target.height);
    const glm::ivec2 first(glm::clamp(glm::min(points[0], glm::min(points[1], points[2])), glm::dvec2(0), size));
    const glm::ivec2 end(glm::clamp(glm::max(points[0], glm::max(points[1], points[2])) + 1.0, glm::dvec2(0), size));
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            glm::vec4 color(0);
            glm::dvec2 texel(0);
            bool isInside = true;
            for (std::size_t corner = 0; corner < 3 && isInside; ++corner) {
                const glm::dvec2 from = points.at((corner + 1) % 3);
                const glm::dvec2 to = points.at((corner + 2) % 3);
                const double side = edgeFunction(from, to, {x + 0.5, y + 0.5});
                isInside = side > 0 || (side == 0 && (to.y < from.y || (to.y == from.y && to.x > from.x)));
                color += colorOf(corners.at(corner).color) * static_cast<float>(side / area);
                texel += glm::dvec2(corners.at(corner).texel) * (side / area);
            }
            if (isInside) {
                Texel& pixel = target.at(x, target.height - 1 - y);
                pixel = opaqueTexel(blended(sample(batch.texture->bitmap, Vec2(texel), batch.filter) * color,
                                            colorOf(pixel), batch.blend));
            }
        }
    }
}

} // namespace

Bitmap rasterize(const DrawList& list, float pixelsPerUnit) {
    const Vec2 size = glm::clamp(glm::round(list.viewSize * pixelsPerUnit), 1.F, static_cast<float>(Image::kMaxSide));
    Bitmap target = Bitmap::filled(static_cast<int>(size.x), static_cast<int>(size.y),
                                   opaqueTexel({list.background.r, list.background.g, list.background.b, 1}));
    for (const DrawBatch& batch : list.batches) {
        for (auto left = batch.vertices; left.size() >= 4; left = left.subspan(4)) {
            drawTriangle(target, batch, {left[0], left[1], left[2]}, size / list.viewSize);
            drawTriangle(target, batch, {left[0], left[2], left[3]}, size / list.viewSize);
        }
    }
    return target;
}

} // namespace weft
