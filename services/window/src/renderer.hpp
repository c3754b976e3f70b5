#pragma once

#include <weft/graphics/draw_list.hpp>

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Texture.hpp>

#include <map>

namespace weft::window {

/// Sends draw lists to the GPU, one call a batch, and keeps a copy there of each texture that is still alive.
class Renderer {
public:
    /// Draws a list, letterboxed, on the target, and leaves `reserved` pixels free at its right. It calls OpenGL
    /// itself, so the target needs `resetGLStates` before SFML draws on it.
    void draw(const DrawList& list, sf::RenderTarget& target, float reserved = 0);

private:
    struct GpuTexture {
        sf::Texture texture;
        std::size_t changesSeen = 0;
    };

    sf::Texture& uploaded(const std::shared_ptr<const Texture>& texture);

    std::map<std::weak_ptr<const Texture>, GpuTexture, std::owner_less<>> textures_;
};

} // namespace weft::window
