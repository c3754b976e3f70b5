#pragma once

#include <weft/graphics/canvas.hpp>

namespace chase {

constexpr weft::ColorA kPale{0.87F, 0.98F, 1};
constexpr weft::ColorA kDim{0.5F, 0.71F, 0.78F};
constexpr weft::ColorA kAqua{0.35F, 0.95F, 0.9F};
constexpr weft::ColorA kAmber{1, 0.79F, 0.28F};
constexpr weft::ColorA kPink{1, 0.52F, 0.8F};

/// A colour at a share of its opacity.
[[nodiscard]] constexpr weft::ColorA faded(weft::ColorA color, float share) {
    return {color.r, color.g, color.b, color.a * share};
}

/// A pane of dark glass on the HUD, and what is drawn on it. Positions count from its lower left corner.
class Panel {
public:
    /// Draws the glass. `corner` counts from the anchor.
    Panel(weft::Canvas& canvas, weft::Anchor anchor, weft::Vec2 corner, weft::Vec2 size);

    void text(std::string_view words, weft::Vec2 at, float size, weft::ColorA color = kPale,
              weft::Align align = weft::Align::Left) const;
    /// Draws a key cap for each word of a prompt, rightward from `at`, and returns the x at which they end.
    [[nodiscard]] float keys(const std::string& prompt, weft::Vec2 at, weft::ColorA color = kAqua) const;
    /// Fills a box with rounded corners.
    void plate(const weft::Box& box, float radius, weft::ColorA color) const;
    /// Fills a circle or, given a width, draws its edge.
    void circle(weft::Vec2 center, float radius, weft::ColorA color, float outlineWidth = 0) const;
    void picture(const weft::Frame& frame, weft::Vec2 center, float width, weft::ColorA tint = {}) const;

private:
    [[nodiscard]] weft::Pen pen(weft::ColorA color) const;
    [[nodiscard]] std::vector<weft::Vec2> rounded(const weft::Box& box, float radius) const;

    weft::Canvas& canvas_;
    weft::Anchor anchor_;
    weft::Vec2 corner_;
};

} // namespace chase
