#pragma once

#include <weft/graphics/image.hpp>

#include <imgui.h>

#include <functional>
#include <map>

namespace weft::inspector {

/// Draws Dear ImGui's draw lists with OpenGL. ImGui's own OpenGL 2 back end takes no list of over 65,536 vertices, and
/// overlays can have more. The window's context must be current in every call.
class GlPainter {
public:
    GlPainter() = default;
    GlPainter(const GlPainter&) = delete;
    GlPainter& operator=(const GlPainter&) = delete;
    ~GlPainter();

    /// A bitmap's texture. It is deleted after 240 frames in which nothing asks for it.
    [[nodiscard]] ImTextureID textureOf(const std::shared_ptr<const Bitmap>& bitmap);
    /// The texture of a bitmap that `hash` identifies. `make` is called only if there is none yet.
    [[nodiscard]] ImTextureID textureOf(std::uint64_t hash, const std::function<Bitmap()>& make);
    /// Draws a frame. It leaves OpenGL's state changed, but for the scissor test.
    void draw(const ImDrawData& data);

private:
    struct CachedTexture {
        unsigned name = 0;
        std::uint64_t lastFrame = 0;
        /// Keeps the bitmap alive, so that no other bitmap gets the address that is its key.
        std::shared_ptr<const Bitmap> bitmap;
    };

    std::map<std::pair<const Bitmap*, std::uint64_t>, CachedTexture> textures_;
    std::uint64_t frame_ = 0;
};

} // namespace weft::inspector
