#include "watch_painter.hpp"

#include <weft/core/utf8.hpp>

#include <algorithm>
#include <cmath>

namespace weft::window {

void WatchPainter::plate(const Box& box, ColorA color, float radius) const {
    static constexpr std::size_t kCornerPoints = 9;
    radius = std::min({radius, box.size().x / 2, box.size().y / 2});
    const Box inner{box.min + radius, box.max - radius};
    const std::array<Vec2, 4> centers{inner.max, {inner.min.x, inner.max.y}, inner.min, {inner.max.x, inner.min.y}};
    std::array<Vec2, 4 * kCornerPoints> points{};
    for (std::size_t corner = 0; corner < centers.size(); ++corner) {
        for (std::size_t point = 0; point < kCornerPoints; ++point) {
            const double turn = static_cast<double>(corner) + static_cast<double>(point) / (kCornerPoints - 1);
            points[corner * kCornerPoints + point] = centers[corner] + directionOf(Angle::degrees(90 * turn)) * radius;
        }
    }
    canvas_.polygon(points, {.tint = color, .anchor = Anchor::BottomLeft});
}

void WatchPainter::panel(const Box& box, std::string_view heading) const {
    plate(box, kPanel, 10);
    text(heading, {box.min.x + 16, box.max.y - 20}, 14, kFaint, box.size().x - 32);
}

void WatchPainter::text(std::string_view text, Vec2 at, float size, ColorA color, float width, Align align) const {
    static constexpr float kSmallest = 0.7F;
    static constexpr std::size_t kLongest = 120;
    const auto widthOf = [size](std::string_view line) {
        return Font::builtIn().layout(line, {.size = size}).bounds.size().x;
    };
    std::string line = excerpt(text, kLongest);
    for (std::size_t length = std::min(line.size(), kLongest); length > 1 && widthOf(line) * kSmallest > width;) {
        line = excerpt(text, --length);
    }
    canvas_.text(line, at, {.size = std::floor(size * width / std::max(widthOf(line), width)), .align = align},
                 {.tint = color, .anchor = Anchor::BottomLeft});
}

} // namespace weft::window
