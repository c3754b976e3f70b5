#pragma once

#include "farm.hpp"

#include <weft/graphics/graphics.hpp>

namespace shepherd {

constexpr weft::ColorA kInk{0.25F, 0.15F, 0.11F};
constexpr weft::ColorA kCream{1, 0.97F, 0.88F};
constexpr weft::ColorA kGold{1, 0.8F, 0.28F};
constexpr weft::ColorA kRed{0.93F, 0.33F, 0.25F};
constexpr weft::ColorA kSmoke{0.14F, 0.1F, 0.08F, 0.78F};

/// A colour with a share of its opacity.
[[nodiscard]] constexpr weft::ColorA faded(weft::ColorA color, float share) {
    return {color.r, color.g, color.b, color.a * share};
}

/// Such as `2:05`.
[[nodiscard]] std::string clockText(float seconds);

/// Draws the parts of the interface, in view units from the middle of the view.
struct Widgets {
    static constexpr const char* kIcons = "urn:sprite-sheet:icons";
    static constexpr const char* kPanel = "urn:image:panel";

    /// A box with round corners.
    void panel(const weft::Box& box, weft::ColorA color, float radius = 16) const;
    /// A clip of the sheet of icons.
    void icon(const std::string& name, Vec2 at, float size, weft::ColorA tint = {}, weft::Angle turn = {}) const;
    /// Three stars, of which some are lit. A fraction is one that is springing up.
    void stars(float lit, Vec2 center, float size) const;
    void text(std::string_view text, Vec2 at, float size, weft::ColorA color = kCream,
              weft::Align align = weft::Align::Center) const;
    /// Text on a dark panel that fits it.
    void caption(std::string_view words, Vec2 at, float size, float opacity = 1) const;
    [[nodiscard]] weft::Pen pen(weft::ColorA tint) const { return {tint, layer, weft::Anchor::Center}; }

    weft::Canvas& canvas;
    weft::Sprites& sprites;
    int layer;
};

} // namespace shepherd
