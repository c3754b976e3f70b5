#pragma once

#include <weft/graphics/image.hpp>

#include <imgui.h>

#include <functional>
#include <map>

namespace weft::inspector {

/// Sends Dear ImGui's lists to OpenGL. Its own OpenGL 2 back end takes no list of over 65,536 vertices, as overlays
/// are. The window's context must be current in every call.
class GlPainter {
public:
    GlPainter() = default;
    GlPainter(const GlPainter&) = delete;
    GlPainter& operator=(const GlPainter&) = delete;
    ~GlPainter();

    /// A bitmap's texture, which is kept for as long as it is asked for in most frames.
    [[nodiscard]] ImTextureID textureOf(const std::shared_ptr<const Bitmap>& bitmap);
    /// The same, for a bitmap that is known by a hash and made only if it is new.
    [[nodiscard]] ImTextureID textureOf(std::uint64_t hash, const std::function<Bitmap()>& make);
    /// Draws a frame. It leaves OpenGL's state changed, but for the scissor test.
    void draw(const ImDrawData& data);

private:
    struct Copy {
        unsigned name = 0;
        std::uint64_t lastFrame = 0;
        /// Kept, so that its address is not used for another.
        std::shared_ptr<const Bitmap> bitmap;
    };

    std::map<std::pair<const Bitmap*, std::uint64_t>, Copy> copies_;
    std::uint64_t frame_ = 0;
};

} // namespace weft::inspector
