// What `weft input watch` draws with.
#pragma once

#include <weft/graphics/canvas.hpp>
#include <weft/input/input.hpp>

#include <bitset>

namespace weft::window {

/// The colours and the few shapes of the input watch, in view units from the lower left.
class WatchPainter {
public:
    static constexpr ColorA kPanel{0.125F, 0.14F, 0.18F};
    static constexpr ColorA kIdle{0.19F, 0.21F, 0.26F};
    static constexpr ColorA kBound{0.2F, 0.36F, 0.52F};
    static constexpr ColorA kActive{1, 0.76F, 0.28F};
    static constexpr ColorA kTextOnActive{0.12F, 0.1F, 0.06F};
    static constexpr ColorA kText{0.92F, 0.94F, 0.97F};
    static constexpr ColorA kFaint{0.56F, 0.61F, 0.69F};

    explicit WatchPainter(Canvas& canvas) : canvas_(canvas) {}

    /// Fills a box with round corners.
    void roundedBox(const Box& box, ColorA color, float radius = 5) const;
    /// Fills a panel and gives it a heading.
    void panel(const Box& box, std::string_view heading) const;
    /// Draws one line of text. If it is wider than `width`, it shrinks to 70% of its size at most, and is then cut
    /// short.
    void text(std::string_view text, Vec2 at, float size, ColorA color, float width, Align align = Align::Left) const;

private:
    Canvas& canvas_;
};

/// Draws a keyboard, a mouse and a pad, with the controls that are bound in one colour and those held in another.
class DevicePicture {
public:
    using Controls = std::bitset<kControlNames.size()>;

    /// `flashing` holds the controls that were pressed too briefly to be seen otherwise.
    DevicePicture(const WatchPainter& painter, const Input& input, const Controls& bound, const Controls& flashing)
        : painter_(painter), input_(input), bound_(bound), flashing_(flashing) {}

    /// These three each draw one device, with its top left at `corner`.
    void keyboard(Vec2 corner) const;
    void mouse(Vec2 corner) const;
    void pad(Vec2 corner) const;

private:
    void button(Control control, std::string_view label, const Box& box, float radius = 5) const;
    void stick(Control x, Control y, Control click, Vec2 center) const;
    void trigger(Control control, std::string_view label, const Box& box) const;
    [[nodiscard]] ColorA restColor(Control control) const;

    const WatchPainter& painter_;
    const Input& input_;
    const Controls& bound_;
    const Controls& flashing_;
};

} // namespace weft::window
