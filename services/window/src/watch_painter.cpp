#include "watch_painter.hpp"

#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace weft::window {
namespace {

/// Rows of keys. A key is its name less `PLACE_`, then `:` and its width in keys if that is not 1; `_` is a gap.
constexpr std::array<std::string_view, 6> kKeyRows{
    "ESCAPE _ F1 F2 F3 F4 _:.5 F5 F6 F7 F8 _:.5 F9 F10 F11 F12 _:.5 PRINTSCREEN SCROLLLOCK PAUSE _:.5 F13 F14 F15",
    "GRAVE 1 2 3 4 5 6 7 8 9 0 MINUS EQUALS BACKSPACE:2 _:.5 INSERT HOME PAGEUP _:.5 NUMLOCK DIVIDE MULTIPLY SUBTRACT",
    "TAB:1.5 Q W E R T Y U I O P LBRACKET RBRACKET BACKSLASH:1.5 _:.5 DELETE END PAGEDOWN _:.5 NUMPAD7 NUMPAD8 NUMPAD9 "
    "ADD",
    "CAPSLOCK:1.75 A S D F G H J K L SEMICOLON APOSTROPHE RETURN:2.25 _:4 NUMPAD4 NUMPAD5 NUMPAD6",
    "LSHIFT:1.25 ISO Z X C V B N M COMMA PERIOD SLASH RSHIFT:2.75 _:1.5 UP _:1.5 NUMPAD1 NUMPAD2 NUMPAD3 NUMPADENTER",
    "LCONTROL:1.25 LSUPER:1.25 LALT:1.25 SPACE:6.25 RALT:1.25 RSUPER:1.25 MENU:1.25 RCONTROL:1.25 _:.5 LEFT DOWN RIGHT "
    "_:.5 NUMPAD0:2 DECIMAL"};

constexpr auto kCapLabels = std::to_array<std::pair<std::string_view, std::string_view>>({{"PRINTSCREEN", "Prt"},
                                                                                          {"SCROLLLOCK", "Scr"},
                                                                                          {"PAUSE", "Brk"},
                                                                                          {"INSERT", "Ins"},
                                                                                          {"DELETE", "Del"},
                                                                                          {"PAGEUP", "PgUp"},
                                                                                          {"PAGEDOWN", "PgDn"},
                                                                                          {"NUMLOCK", "Num"},
                                                                                          {"CAPSLOCK", "Caps"}});

std::string capLabel(const KeyboardLayout& layout, Control place) {
    const std::string_view name = layout.keyAt(place).value_or(place).name();
    for (const auto& [known, label] : kCapLabels) {
        if (known == name.substr(name.find('_') + 1)) {
            return std::string(label);
        }
    }
    // Drop a prefix such as `Left` or `Keypad`, which the key's position in the picture shows.
    const std::string label = layout.label(place);
    return label.substr(label.rfind(' ') + 1);
}

} // namespace

void WatchPainter::roundedBox(const Box& box, ColorA color, float radius) const {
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
    roundedBox(box, kPanel, 10);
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

ColorA DevicePicture::restColor(Control control) const {
    return bound_[control.index()] ? WatchPainter::kBound : WatchPainter::kIdle;
}

void DevicePicture::button(Control control, std::string_view label, const Box& box, float radius) const {
    const bool isActive = input_.isDown(control) || flashing_[control.index()];
    const ColorA rest = bound_[control.index()] ? WatchPainter::kText : WatchPainter::kFaint;
    painter_.roundedBox(box, isActive ? WatchPainter::kActive : restColor(control), radius);
    painter_.text(label, box.center(), 13, isActive ? WatchPainter::kTextOnActive : rest, box.size().x - 4,
                  Align::Center);
}

void DevicePicture::keyboard(Vec2 corner) const {
    static constexpr float kPitch = 35;
    for (const std::string_view row : kKeyRows) {
        Vec2 at = corner;
        for (const std::string_view key : split(row, " ")) {
            const std::vector<std::string_view> parts = split(key, ":");
            const float width = kPitch * (parts.size() > 1 ? parse<float>(parts[1]).value() : 1);
            if (parts[0] != "_") {
                const Control control = Control::find(fmt::format("PLACE_{}", parts[0])).value();
                button(control, capLabel(input_.layout(), control),
                       {at - Vec2(0, kPitch - 3), at + Vec2(width - 3, 0)});
            }
            at.x += width;
        }
        corner.y -= row == kKeyRows.front() ? kPitch + 8 : kPitch;
    }
}

void DevicePicture::mouse(Vec2 corner) const {
    const auto place = [corner](float x, float down, float width, float height) {
        return Box{corner + Vec2(x, -down - height), corner + Vec2(x + width, -down)};
    };
    painter_.roundedBox(place(56, 0, 140, 138), {0.095F, 0.105F, 0.135F}, 34);
    button(Control("MOUSE_BUTTON_LEFT"), "Left", place(64, 10, 45, 76), 18);
    button(Control("MOUSE_BUTTON_RIGHT"), "Right", place(143, 10, 45, 76), 18);
    button(Control("MOUSE_WHEEL_UP"), "↑", place(113, 10, 26, 22), 8);
    button(Control("MOUSE_BUTTON_MIDDLE"), "M", place(113, 35, 26, 26), 8);
    button(Control("MOUSE_WHEEL_DOWN"), "↓", place(113, 64, 26, 22), 8);
    button(Control("MOUSE_BUTTON_X2"), "5", place(28, 44, 22, 30), 8);
    button(Control("MOUSE_BUTTON_X1"), "4", place(28, 78, 22, 30), 8);
    button(Control("MOUSE_MOTION_X"), fmt::format("x {:.0f}", input_.pointer().x), place(74, 98, 50, 24), 12);
    button(Control("MOUSE_MOTION_Y"), fmt::format("y {:.0f}", input_.pointer().y), place(128, 98, 50, 24), 12);
}

void DevicePicture::stick(Control x, Control y, Control click, Vec2 center) const {
    const Vec2 tilt(input_.axis(x), input_.axis(y));
    painter_.roundedBox(Box::around(center, Vec2(74)), restColor(bound_[x.index()] ? x : y), 37);
    const Vec2 knob = center + limited(tilt, 1) * 20.F;
    painter_.roundedBox(Box::around(knob, Vec2(38)), tilt != Vec2(0) ? WatchPainter::kActive : WatchPainter::kPanel,
                        19);
    button(click, click.label().substr(4), Box::around(knob, Vec2(30)), 15);
    painter_.text(fmt::format("{:.2f}  {:.2f}", tilt.x, tilt.y), center - Vec2(0, 50), 12, WatchPainter::kFaint, 90,
                  Align::Center);
}

void DevicePicture::trigger(Control control, std::string_view label, const Box& box) const {
    const float pull = input_.axis(control);
    painter_.roundedBox(box, restColor(control), 8);
    if (pull > 0) {
        painter_.roundedBox({box.min, {box.min.x + box.size().x * pull, box.max.y}}, WatchPainter::kActive, 8);
    }
    painter_.text(fmt::format("{} {:.2f}", label, pull), box.center(), 13,
                  pull > 0.6F ? WatchPainter::kTextOnActive : WatchPainter::kFaint, box.size().x, Align::Center);
}

void DevicePicture::pad(Vec2 corner) const {
    const auto around = [corner](float x, float down, float width, float height) {
        return Box::around(corner + Vec2(x, -down), {width, height});
    };
    trigger(Control("GP_AXIS_LEFT_TRIGGER"), "L2", around(48, 12, 84, 24));
    button(Control("GP_BUTTON_L1"), "L1", around(124, 12, 56, 24), 8);
    button(Control("GP_BUTTON_SELECT"), "Select", around(200, 12, 54, 22), 11);
    button(Control("GP_BUTTON_GUIDE"), "Guide", around(260, 12, 54, 22), 11);
    button(Control("GP_BUTTON_START"), "Start", around(320, 12, 54, 22), 11);
    button(Control("GP_BUTTON_R1"), "R1", around(396, 12, 56, 24), 8);
    trigger(Control("GP_AXIS_RIGHT_TRIGGER"), "R2", around(472, 12, 84, 24));
    button(Control("GP_BUTTON_LUP"), "↑", around(74, 56, 30, 30));
    button(Control("GP_BUTTON_LDOWN"), "↓", around(74, 120, 30, 30));
    button(Control("GP_BUTTON_LLEFT"), "←", around(42, 88, 30, 30));
    button(Control("GP_BUTTON_LRIGHT"), "→", around(106, 88, 30, 30));
    button(Control("GP_BUTTON_RUP"), "Y", around(446, 56, 32, 32), 16);
    button(Control("GP_BUTTON_RDOWN"), "A", around(446, 120, 32, 32), 16);
    button(Control("GP_BUTTON_RLEFT"), "X", around(414, 88, 32, 32), 16);
    button(Control("GP_BUTTON_RRIGHT"), "B", around(478, 88, 32, 32), 16);
    stick(Control("GP_AXIS_LEFT_X"), Control("GP_AXIS_LEFT_Y"), Control("GP_BUTTON_LSTICK"), corner + Vec2(200, -78));
    stick(Control("GP_AXIS_RIGHT_X"), Control("GP_AXIS_RIGHT_Y"), Control("GP_BUTTON_RSTICK"), corner + Vec2(320, -78));
}

} // namespace weft::window
