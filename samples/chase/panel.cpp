#include "panel.hpp"

#include <weft/core/names.hpp>

#include <algorithm>

namespace chase {
namespace {

constexpr int kPanelLayer = 100;
constexpr weft::ColorA kGlass{0.01F, 0.05F, 0.11F, 0.82F};
constexpr float kKeySide = 24;

} // namespace

Panel::Panel(weft::Canvas& canvas, weft::Anchor anchor, weft::Vec2 corner, weft::Vec2 size)
    : canvas_(canvas), anchor_(anchor), corner_(corner) {
    const std::vector<weft::Vec2> edge = rounded({weft::Vec2(0), size}, 12);
    canvas_.polygon(edge, pen(kGlass));
    canvas_.outline(edge, 2, pen(faded(kAqua, 0.2F)));
}

weft::Pen Panel::pen(weft::ColorA color) const {
    return {color, kPanelLayer, anchor_};
}

std::vector<weft::Vec2> Panel::rounded(const weft::Box& box, float radius) const {
    const weft::Vec2 low = box.min + radius;
    const weft::Vec2 high = box.max - radius;
    std::vector<weft::Vec2> points;
    int quarter = 0;
    for (const weft::Vec2 center : {high, weft::Vec2(low.x, high.y), low, weft::Vec2(high.x, low.y)}) {
        for (int degrees = 0; degrees <= 90; degrees += 15) {
            points.push_back(corner_ + center + weft::directionOf(weft::Angle::degrees(quarter + degrees)) * radius);
        }
        quarter += 90;
    }
    return points;
}

void Panel::text(std::string_view words, weft::Vec2 at, float size, weft::ColorA color, weft::Align align) const {
    canvas_.text(words, corner_ + at, {size, align}, pen(color));
}

float Panel::keys(const std::string& prompt, weft::Vec2 at, weft::ColorA color) const {
    constexpr float kFontSize = 15;
    for (const std::string_view name : weft::split(prompt, " ")) {
        const float nameWidth = weft::Font::builtIn().layout(name, {kFontSize}).bounds.size().x;
        const weft::Vec2 size(std::max(kKeySide, nameWidth + 10), kKeySide);
        const weft::Vec2 center = at + weft::Vec2(size.x / 2, 0);
        plate(weft::Box::around(center, size), 5, faded(color, 0.22F));
        text(name, center, kFontSize, color, weft::Align::Center);
        at.x += size.x + 3;
    }
    return at.x;
}

void Panel::plate(const weft::Box& box, float radius, weft::ColorA color) const {
    canvas_.polygon(rounded(box, radius), pen(color));
}

void Panel::circle(weft::Vec2 center, float radius, weft::ColorA color, float outlineWidth) const {
    canvas_.circle(corner_ + center, radius, pen(color), outlineWidth);
}

void Panel::picture(const weft::Frame& frame, weft::Vec2 center, float width, weft::ColorA tint) const {
    canvas_.sprite(weft::PlacedFrame::of(frame, {{width, 0}}, {weft::Vec3(corner_ + center, 0)}), pen(tint));
}

} // namespace chase
