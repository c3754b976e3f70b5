#include "renderer.hpp"

#include "sfml_versions.hpp"

#include <weft/window/letterbox.hpp>

#include <GL/gl.h>
#include <fmt/core.h>

namespace weft::window {
namespace {

/// OpenGL's source and destination factors for a blend mode, with premultiplied alpha.
std::pair<GLenum, GLenum> blendFactors(Blend blend) {
    switch (blend) {
    case Blend::Add:
        return {GL_ONE, GL_ONE};
    case Blend::Multiply:
        return {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA};
    case Blend::Screen:
        return {GL_ONE, GL_ONE_MINUS_SRC_COLOR};
    case Blend::Exclusion:
        return {GL_ONE_MINUS_DST_COLOR, GL_ONE_MINUS_SRC_COLOR};
    case Blend::None:
        return {GL_ONE, GL_ZERO};
    default:
        return {GL_ONE, GL_ONE_MINUS_SRC_ALPHA};
    }
}

void clearTo(Color color) {
    glClearColor(color.r, color.g, color.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

/// Paints the bars and the background, and makes OpenGL ready for quads in view units.
void beginFrame(const Letterbox& box, Color background) {
    const glm::ivec2 corner(glm::round(box.bars()));
    const glm::ivec2 size(glm::round(box.room() - 2.F * box.bars()));
    const int bottom = static_cast<int>(box.windowSize.y) - corner.y - size.y;
    if (box.bars().x + box.bars().y >= 0.5F) {
        clearTo({0, 0, 0});
        glScissor(corner.x, bottom, size.x, size.y);
        glEnable(GL_SCISSOR_TEST);
    }
    clearTo(background);
    glDisable(GL_SCISSOR_TEST);
    glViewport(corner.x, bottom, size.x, size.y);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glOrtho(0, box.viewSize.x, 0, box.viewSize.y, -1, 1);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_BLEND);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
}

/// Draws with OpenGL directly: SFML 3 has no quads, and triangles would need a copy of the vertices that is half as
/// large again.
void drawQuads(std::span<const DrawVertex> vertices) {
    if (!vertices.empty()) {
        glVertexPointer(2, GL_FLOAT, sizeof(DrawVertex), &vertices.front().position);
        glColorPointer(4, GL_UNSIGNED_BYTE, sizeof(DrawVertex), &vertices.front().color);
        glTexCoordPointer(2, GL_FLOAT, sizeof(DrawVertex), &vertices.front().texel);
        glDrawArrays(GL_QUADS, 0, static_cast<GLsizei>(vertices.size()));
    }
}

} // namespace

sf::Texture& Renderer::uploaded(const std::shared_ptr<const Texture>& texture) {
    const Bitmap& bitmap = texture->bitmap;
    const auto width = static_cast<unsigned>(bitmap.width);
    GpuTexture& copy = textures_[texture];
    int top = bitmap.height;
    int bottom = 0;
    for (; copy.changesSeen < texture->changes.size(); ++copy.changesSeen) {
        const auto [first, rows] = texture->changes[copy.changesSeen];
        top = std::min(top, first);
        bottom = std::max(bottom, first + rows);
    }
    if (copy.texture.getSize().x == 0 && !allocate(copy.texture, {width, static_cast<unsigned>(bitmap.height)})) {
        throw Error(fmt::format("the graphics card takes no texture of {} by {} texels", bitmap.width, bitmap.height),
                    fmt::format("a side can be {} at most here", sf::Texture::getMaximumSize()));
    }
    if (top < bottom) {
        updateRows(copy.texture, &bitmap.at(0, top).r, static_cast<unsigned>(top), static_cast<unsigned>(bottom - top));
    }
    return copy.texture;
}

void Renderer::draw(const DrawList& list, sf::RenderTarget& target, float reserved) {
    std::erase_if(textures_, [](const auto& entry) { return entry.first.expired(); });
    if (!target.setActive(true)) {
        return;
    }
    beginFrame({list.viewSize, Vec2(target.getSize().x, target.getSize().y), reserved}, list.background);
    for (const DrawBatch& batch : list.batches) {
        sf::Texture& texture = uploaded(batch.texture);
        texture.setSmooth(batch.filter == Filter::Smooth);
        bindInTexels(texture);
        std::apply(glBlendFunc, blendFactors(batch.blend));
        drawQuads(batch.vertices);
    }
}

} // namespace weft::window
