#include "widgets.hpp"

namespace shepherd {

std::string clockText(float seconds) {
    const int whole = static_cast<int>(std::ceil(std::max(seconds, 0.F)));
    return std::to_string(whole / 60) + (whole % 60 < 10 ? ":0" : ":") + std::to_string(whole % 60);
}

void Widgets::panel(const weft::Box& box, weft::ColorA color, float radius) const {
    // The image is a disc. Its quarters are the corners, and its middle is stretched between them.
    const weft::Frame& disc = sprites.picture(kPanel).frames[0];
    canvas.panel(disc, box, disc.size / 2.F, 2 * radius / disc.size.x, pen(color));
}

void Widgets::icon(const std::string& name, Vec2 at, float size, weft::ColorA tint, weft::Angle turn) const {
    const weft::Picture& icons = sprites.picture(kIcons);
    const auto clip = icons.clips.find(name);
    const weft::Frame& frame = icons.frames[clip != icons.clips.end() ? clip->second.frames[0] : 0];
    canvas.sprite(weft::PlacedFrame::of(frame, {Vec2(size)}, {Vec3(at, 0), turn}), pen(tint));
}

void Widgets::stars(float lit, Vec2 center, float size) const {
    for (const float star : {0.F, 1.F, 2.F}) {
        const Vec2 at = center + Vec2((star - 1) * size * 0.95F, 0);
        const float grown = std::clamp(lit - star, 0.F, 1.F);
        icon("star", at, size, {0, 0, 0, 0.22F});
        if (grown > 0) {
            icon("star", at, size * grown * (1 + 3 * grown * (1 - grown)));
        }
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
