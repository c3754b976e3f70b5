// `weft.camera` and `weft.draw`. What a script draws is kept until the next step, so no script runs in the Draw phase
// and a window cannot change a run.
#include "bindings.hpp"
#include "scripts.hpp"

#include <weft/core/names.hpp>
#include <weft/graphics/graphics.hpp>

#include <fmt/core.h>

namespace weft::script {
namespace {

constexpr int kDrawnLayer = 1000;
constexpr auto kAnchorWords = std::to_array<std::string_view>(
    {"world", "top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom", "bottom_right"});
constexpr auto kAlignWords = std::to_array<std::string_view>({"left", "center", "right"});

template <class Choice>
Choice parseChoice(std::string_view subject, const std::string& word, std::span<const std::string_view> words) {
    if (const std::optional<std::size_t> choice = findChoice(word, words)) {
        return static_cast<Choice>(*choice);
    }
    throw py::value_error(
        fmt::format("{} is one of {}, not \"{}\"", subject, join({words.begin(), words.end()}), word));
}

Pen penFor(const ColorA& color, int layer, const std::string& anchor) {
    return {color, layer, parseChoice<Anchor>("anchor", anchor, kAnchorWords)};
}

void drawLine(Vec2 start, Vec2 end, ColorA color, float width, int layer, const std::string& anchor) {
    Scripts::running().drawings.emplace_back(
        [=, pen = penFor(color, layer, anchor)](Canvas& canvas) { canvas.line(start, end, width, pen); });
}

void drawCircle(Vec2 center, float radius, ColorA color, float width, int layer, const std::string& anchor) {
    Scripts::running().drawings.emplace_back(
        [=, pen = penFor(color, layer, anchor)](Canvas& canvas) { canvas.circle(center, radius, pen, width); });
}

void drawBox(Vec2 center, Vec2 size, ColorA color, float width, int layer, const std::string& anchor) {
    Scripts::running().drawings.emplace_back(
        [=, pen = penFor(color, layer, anchor)](Canvas& canvas) { canvas.box(Box::around(center, size), pen, width); });
}

void drawPolygon(const std::vector<Vec2>& points, ColorA color, float width, int layer, const std::string& anchor) {
    Scripts::running().drawings.emplace_back([=, pen = penFor(color, layer, anchor)](Canvas& canvas) {
        width > 0 ? canvas.outline(points, width, pen) : canvas.polygon(points, pen);
    });
}

void drawText(py::handle text, Vec2 position, ColorA color, float size, const std::string& align, int layer,
              const std::string& anchor) {
    const TextStyle style{size, parseChoice<Align>("align", align, kAlignWords)};
    Scripts::running().drawings.emplace_back([=, text = fromText(py::str(text)), pen = penFor(color, layer, anchor)](
                                                 Canvas& canvas) { canvas.text(text, position, style, pen); });
}

} // namespace

void bindGraphics(py::module_& weft) {
    py::module_ camera = weft.def_submodule("camera");
    camera.def("current", [] { return runningService<Cameras>().current(); });
    camera.def("view_size", [] { return runningService<Cameras>().viewSize(); });
    camera.def("to_world", onService(&Cameras::toWorld), "point"_a);
    camera.def("to_view", onService(&Cameras::toView), "point"_a);
    camera.def("clamp_to_zone", onService(&Cameras::clampToZone), "entity"_a, "fraction"_a = py::none());

    py::module_ draw = weft.def_submodule("draw");
    const auto color = "color"_a = py::make_tuple(1, 1, 1);
    const auto filled = "width"_a = 0.0;
    const auto layer = "layer"_a = kDrawnLayer;
    const auto anchor = "anchor"_a = "world";
    draw.def("line", drawLine, "start"_a, "end"_a, py::kw_only(), color, "width"_a = 1.0, layer, anchor);
    draw.def("circle", drawCircle, "center"_a, "radius"_a, py::kw_only(), color, filled, layer, anchor);
    draw.def("box", drawBox, "center"_a, "size"_a, py::kw_only(), color, filled, layer, anchor);
    draw.def("polygon", drawPolygon, "points"_a, py::kw_only(), color, filled, layer, anchor);
    draw.def("text", drawText, "text"_a, "position"_a, py::kw_only(), color, "size"_a = 24.0, "align"_a = "left", layer,
             anchor);
}

} // namespace weft::script
