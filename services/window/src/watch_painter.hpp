#pragma once

#include <weft/graphics/canvas.hpp>

namespace weft::window {

/// The colours and the few shapes of the input watch, in view units from the lower left.
class WatchPainter {
public:
    static constexpr ColorA kPanel{0.125F, 0.14F, 0.18F};
    static constexpr ColorA kIdle{0.19F, 0.21F, 0.26F};
    static constexpr ColorA kBound{0.2F, 0.36F, 0.52F};
    static constexpr ColorA kLit{1, 0.76F, 0.28F};
    static constexpr ColorA kInk{0.12F, 0.1F, 0.06F};
    static constexpr ColorA kText{0.92F, 0.94F, 0.97F};
    static constexpr ColorA kFaint{0.56F, 0.61F, 0.69F};

    explicit WatchPainter(Canvas& canvas) : canvas_(canvas) {}

    /// Fills a box with round corners.
    void plate(const Box& box, ColorA color, float radius = 5) const;
    /// Fills a panel and gives it a heading.
    void panel(const Box& box, std::string_view heading) const;
    /// Writes one line. If it is wider than `width`, it is made smaller and, past a point, cut short.
    void text(std::string_view text, Vec2 at, float size, ColorA color, float width, Align align = Align::Left) const;

private:
    Canvas& canvas_;
};

} // namespace weft::window
