#include "widgets.hpp"

namespace shepherd {

std::string clockText(float seconds) {
    const int whole = static_cast<int>(std::ceil(std::max(seconds, 0.F)));
    return std::to_string(whole / 60) + (whole % 60 < 10 ? ":0" : ":") + std::to_string(whole % 60);
}

void Widgets::panel(const weft::Box& box, weft::ColorA color, float radius) const {
    // The image is a disc. Its quarters are the corners, and its middle is stretched between them.
    const weft::Frame& disc = sprites.picture(kPanel).frames[0];
    radius = std::min({radius, box.size().x / 2, box.size().y / 2});
    const std::array places{box.min, box.min + radius, box.max - radius, box.max};
    const std::array texels{Vec2(0), disc.size / 2.F, disc.size / 2.F, disc.size};
    std::vector<weft::TriangleCorner> corners;
    for (std::size_t cell = 0; cell < 9; ++cell) {
        for (const std::size_t corner : {0U, 1U, 2U, 2U, 1U, 3U}) {
            const std::size_t x = cell % 3 + corner % 2;
            const std::size_t y = cell / 3 + corner / 2;
            corners.push_back({{places.at(x).x, places.at(y).y}, {texels.at(x).x, texels.at(y).y}});
        }
    }
    canvas.triangles(disc, corners, pen(color));
}

void Widgets::icon(const std::string& name, Vec2 at, float size, weft::ColorA tint, weft::Angle turn) const {
    const weft::Picture& icons = sprites.picture(kIcons);
    const auto clip = icons.clips.find(name);
    const weft::Frame& frame = icons.frames[clip != icons.clips.end() ? clip->second.frames[0] : 0];
    canvas.sprite(weft::PlacedFrame::of(frame, {Vec2(size)}, {Vec3(at, 0), turn}), pen(tint));
}

void Widgets::stars(int lit, Vec2 center, float size) const {
    for (int star = 0; star < 3; ++star) {
        icon("star", center + Vec2(static_cast<float>(star - 1) * size * 0.95F, 0), size,
             star < lit ? weft::ColorA() : weft::ColorA{0, 0, 0, 0.22F});
    }
}

void Widgets::text(std::string_view text, Vec2 at, float size, weft::ColorA color, weft::Align align) const {
    canvas.text(text, at, {.size = size, .align = align}, pen(color));
}

void Widgets::caption(std::string_view words, Vec2 at, float size, float opacity) const {
    const float width = weft::Font::builtIn().layout(words, {.size = size}).bounds.size().x;
    panel(weft::Box::around(at, {width + 1.6F * size, 1.9F * size}), faded(kSmoke, opacity), size);
    text(words, at, size, faded(kCream, opacity));
}

} // namespace shepherd
