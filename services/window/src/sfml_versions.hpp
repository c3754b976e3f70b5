// The calls that differ between SFML 2 and 3. The rest of the window uses only what they share.
#pragma once

#include <SFML/Config.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/Window/Event.hpp>
#include <SFML/Window/VideoMode.hpp>
#include <SFML/Window/Window.hpp>

#include <cstdint>

namespace weft::window {

#if SFML_VERSION_MAJOR >= 3

inline sf::Vector2u desktopSize() {
    return sf::VideoMode::getDesktopMode().size;
}

inline void openWindow(sf::Window& window, sf::Vector2u size, const sf::String& title, bool isFullscreen) {
    window.create(isFullscreen ? sf::VideoMode::getDesktopMode() : sf::VideoMode(size), title, sf::Style::Default,
                  isFullscreen ? sf::State::Fullscreen : sf::State::Windowed);
}

inline sf::WindowHandle handleOf(const sf::Window& window) {
    return window.getNativeHandle();
}

/// Lets SFML handle its events, and says whether the player asked to close the window.
inline bool pollForClosing(sf::Window& window) {
    bool isClosing = false;
    while (const auto event = window.pollEvent()) {
        isClosing = isClosing || event->is<sf::Event::Closed>();
    }
    return isClosing;
}

/// Gives an sf::Texture or an sf::RenderTexture its size, and says whether the graphics card took it.
template <class Texture>
bool allocate(Texture& texture, sf::Vector2u size) {
    return texture.resize(size);
}

inline void updateRows(sf::Texture& texture, const std::uint8_t* texels, unsigned top, unsigned rows) {
    texture.update(texels, {texture.getSize().x, rows}, {0, top});
}

/// Binds a texture for OpenGL, with texture coordinates in texels.
inline void bindInTexels(const sf::Texture& texture) {
    sf::Texture::bind(&texture, sf::CoordinateType::Pixels);
}

#else

inline sf::Vector2u desktopSize() {
    const sf::VideoMode mode = sf::VideoMode::getDesktopMode();
    return {mode.width, mode.height};
}

inline void openWindow(sf::Window& window, sf::Vector2u size, const sf::String& title, bool isFullscreen) {
    window.create(isFullscreen ? sf::VideoMode::getDesktopMode() : sf::VideoMode(size.x, size.y), title,
                  isFullscreen ? sf::Style::Fullscreen : sf::Style::Default);
}

inline sf::WindowHandle handleOf(const sf::Window& window) {
    return window.getSystemHandle();
}

inline bool pollForClosing(sf::Window& window) {
    bool isClosing = false;
    for (sf::Event event{}; window.pollEvent(event);) {
        isClosing = isClosing || event.type == sf::Event::Closed;
    }
    return isClosing;
}

template <class Texture>
bool allocate(Texture& texture, sf::Vector2u size) {
    return texture.create(size.x, size.y);
}

inline void updateRows(sf::Texture& texture, const std::uint8_t* texels, unsigned top, unsigned rows) {
    texture.update(texels, texture.getSize().x, rows, 0, top);
}

inline void bindInTexels(const sf::Texture& texture) {
    sf::Texture::bind(&texture, sf::Texture::Pixels);
}

#endif

} // namespace weft::window
