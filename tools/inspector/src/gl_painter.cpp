#include "gl_painter.hpp"

#include <GL/gl.h>
#include <GL/glext.h>

#include <bit>

namespace weft::inspector {
namespace {

constexpr std::uint64_t kFramesKeptUnused = 240;

GLuint upload(const Bitmap& bitmap) {
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, bitmap.width, bitmap.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 bitmap.texels.data());
    return name;
}

/// ImTextureID is a pointer before Dear ImGui 1.91.4, and an integer since.
ImTextureID idOf(GLuint name) {
    return std::bit_cast<ImTextureID>(std::uintptr_t{name});
}

void prepareGl(ImVec2 size) {
    glViewport(0, 0, static_cast<GLsizei>(size.x), static_cast<GLsizei>(size.y));
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_SCISSOR_TEST);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    for (const GLenum matrix : std::array<GLenum, 3>{GL_TEXTURE, GL_MODELVIEW, GL_PROJECTION}) {
        glMatrixMode(matrix);
        glLoadIdentity();
    }
    glOrtho(0, size.x, size.y, 0, -1, 1);
    glMatrixMode(GL_MODELVIEW);
}

void drawCommand(const ImDrawList& list, const ImDrawCmd& command, float height) {
    const ImVec4& clip = command.ClipRect;
    if (clip.z <= clip.x || clip.w <= clip.y || command.ElemCount == 0) {
        return;
    }
    const ImDrawVert& first = list.VtxBuffer.Data[command.VtxOffset];
    glVertexPointer(2, GL_FLOAT, sizeof(first), &first.pos);
    glTexCoordPointer(2, GL_FLOAT, sizeof(first), &first.uv);
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof(first), &first.col);
    glScissor(static_cast<GLint>(clip.x), static_cast<GLint>(height - clip.w), static_cast<GLsizei>(clip.z - clip.x),
              static_cast<GLsizei>(clip.w - clip.y));
    glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(std::bit_cast<std::uintptr_t>(command.GetTexID())));
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(command.ElemCount),
                   sizeof(ImDrawIdx) == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                   list.IdxBuffer.Data + command.IdxOffset);
}

} // namespace

GlPainter::~GlPainter() {
    for (const auto& [key, texture] : textures_) {
        glDeleteTextures(1, &texture.name);
    }
}

ImTextureID GlPainter::textureOf(const std::shared_ptr<const Bitmap>& bitmap) {
    CachedTexture& texture = textures_[{bitmap.get(), 0}];
    texture = {texture.name != 0 ? texture.name : upload(*bitmap), frame_, bitmap};
    return idOf(texture.name);
}

ImTextureID GlPainter::textureOf(std::uint64_t hash, const std::function<Bitmap()>& make) {
    CachedTexture& texture = textures_[{nullptr, hash}];
    texture = {texture.name != 0 ? texture.name : upload(make()), frame_, nullptr};
    return idOf(texture.name);
}

void GlPainter::draw(const ImDrawData& data) {
    prepareGl(data.DisplaySize);
    for (int index = 0; index < data.CmdListsCount; ++index) {
        const ImDrawList& list = *data.CmdLists[index];
        for (const ImDrawCmd& command : list.CmdBuffer) {
            drawCommand(list, command, data.DisplaySize.y);
        }
    }
    glDisable(GL_SCISSOR_TEST);
    ++frame_;
    std::erase_if(textures_, [this](const auto& entry) {
        const bool isStale = entry.second.lastFrame + kFramesKeptUnused < frame_;
        if (isStale) {
            glDeleteTextures(1, &entry.second.name);
        }
        return isStale;
    });
}

} // namespace weft::inspector
