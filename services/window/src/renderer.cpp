#include "renderer.hpp"

#include <weft/window/letterbox.hpp>

#include <SFML/Graphics/RectangleShape.hpp>
#include <fmt/core.h>

namespace weft::window {
namespace {

// The batches are passed as they are, with no copy.
static_assert(sizeof(DrawVertex) == sizeof(sf::Vertex) && offsetof(DrawVertex, color) == offsetof(sf::Vertex, color) &&
              offsetof(DrawVertex, texel) == offsetof(sf::Vertex, texCoords));

/// For colours that are multiplied by their opacity.
sf::BlendMode blendMode(Blend blend) {
    switch (blend) {
    case Blend::Add:
        return {sf::BlendMode::One, sf::BlendMode::One};
    case Blend::Multiply:
        return {sf::BlendMode::DstColor, sf::BlendMode::OneMinusSrcAlpha};
    case Blend::None:
        return sf::BlendNone;
    default:
        return {sf::BlendMode::One, sf::BlendMode::OneMinusSrcAlpha};
    }
}

sf::Color backgroundOf(const DrawList& list) {
    const auto part = [](float value) {
        return static_cast<sf::Uint8>(std::lround(std::clamp(value, 0.F, 1.F) * 255));
    };
    return {part(list.background.r), part(list.background.g), part(list.background.b)};
}

} // namespace

sf::Texture& Renderer::copyOf(const std::shared_ptr<const Texture>& texture) {
    const Bitmap& bitmap = texture->bitmap;
    const auto width = static_cast<unsigned>(bitmap.width);
    Copy& copy = copies_[texture];
    int top = bitmap.height;
    int bottom = 0;
    for (; copy.changesSeen < texture->changes.size(); ++copy.changesSeen) {
        const auto [first, rows] = texture->changes[copy.changesSeen];
        top = std::min(top, first);
        bottom = std::max(bottom, first + rows);
    }
    if (copy.texture.getSize().x == 0 && !copy.texture.create(width, static_cast<unsigned>(bitmap.height))) {
        throw Error(fmt::format("the graphics card takes no texture of {} by {} texels", bitmap.width, bitmap.height),
                    fmt::format("a side can be {} at most here", sf::Texture::getMaximumSize()));
    }
    if (top < bottom) {
        copy.texture.update(&bitmap.at(0, top).r, width, static_cast<unsigned>(bottom - top), 0,
                            static_cast<unsigned>(top));
    }
    return copy.texture;
}

void Renderer::draw(const DrawList& list, sf::RenderTarget& target, float reserved) {
    std::erase_if(copies_, [](const auto& entry) { return entry.first.expired(); });
    const Letterbox box{list.viewSize, Vec2(target.getSize().x, target.getSize().y), reserved};
    const Vec2 bars = box.bars() / box.windowSize;
    // A negative height turns y up.
    sf::View view({0, list.viewSize.y, list.viewSize.x, -list.viewSize.y});
    view.setViewport({bars.x, bars.y, box.room().x / box.windowSize.x - 2 * bars.x, 1 - 2 * bars.y});
    target.setView(view);
    if (box.bars().x + box.bars().y < 0.5F) {
        target.clear(backgroundOf(list));
    } else {
        sf::RectangleShape background({list.viewSize.x, list.viewSize.y});
        background.setFillColor(backgroundOf(list));
        target.clear();
        target.draw(background, sf::BlendNone);
    }
    for (const DrawBatch& batch : list.batches) {
        sf::Texture& texture = copyOf(batch.texture);
        texture.setSmooth(batch.filter == Filter::Smooth);
        target.draw(reinterpret_cast<const sf::Vertex*>(batch.vertices.data()), batch.vertices.size(), sf::Quads,
                    {blendMode(batch.blend), sf::Transform::Identity, &texture, nullptr});
    }
}

} // namespace weft::window
