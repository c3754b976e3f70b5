#pragma once

#include "watch_painter.hpp"

#include <weft/input/input.hpp>

#include <bitset>

namespace weft::window {

/// Draws a keyboard, a mouse and a pad, with the controls that are bound in one colour and those held in another.
class DevicePicture {
public:
    using Controls = std::bitset<kControlNames.size()>;

    /// `flashing` holds the controls that were pressed too briefly to be seen otherwise.
    DevicePicture(const WatchPainter& painter, const Input& input, const Controls& bound, const Controls& flashing)
        : painter_(painter), input_(input), bound_(bound), flashing_(flashing) {}

    /// Each draws from its top left corner.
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
