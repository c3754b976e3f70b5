#include "minimap.hpp"

#include "flock.hpp"

namespace shepherd {

void paintMinimap(const Widgets& widgets, const Actor& level, weft::Crowd& crowd, const weft::Tilemaps& tilemaps) {
    constexpr float kWidth = 184;
    weft::World& world = level.world();
    const weft::Box field = boxOf(level);
    const float scale = kWidth / field.size().x;
    const Vec2 corner = 24.F - widgets.canvas.viewSize() / 2.F;
    const auto place = [&](Vec2 point) { return corner + (point - field.min) * scale; };
    const auto mark = [&](Vec2 at, Vec2 size, weft::ColorA color) {
        widgets.canvas.box(weft::Box::around(place(at), size * scale), widgets.pen(color));
    };

    widgets.panel({place(field.min) - 10.F, place(field.max) + 10.F}, kSmoke, 12);
    mark(field.center(), field.size(), {0.4F, 0.6F, 0.3F, 0.5F});
    for (const Entity layer : tilemaps.layers()) {
        const std::string name = world.nameOf(layer);
        const weft::CellBox cells = name == "Walls" || name == "Water" ? tilemaps.cellsOf(layer) : weft::CellBox();
        for (weft::Cell cell = cells.min; cell.y < cells.end.y; ++cell.y) {
            for (cell.x = cells.min.x; cell.x < cells.end.x; ++cell.x) {
                if (tilemaps.tileAt(layer, cell) && field.contains(tilemaps.centerOf(layer, cell))) {
                    mark(tilemaps.centerOf(layer, cell), Vec2(64),
                         name == "Water" ? weft::ColorA{0.3F, 0.55F, 0.7F} : weft::ColorA{0.58F, 0.56F, 0.5F});
                }
            }
        }
    }
    for (const Actor& pen : Actor::every(world, "Pen")) {
        mark(pen.position(), boxOf(pen).size(), faded(kGold, 0.55F));
    }
    for (const Actor& gate : Actor::every(world, "Gate")) {
        mark(gate.position(), gate.get<Vec2>("ColliderSize") + 24.F, faded(kRed, gate.get<bool>("IsSolid") ? 1 : 0));
    }
    if (const weft::AgentGroup* flock = flockOf(world, crowd)) {
        for (std::size_t index = 0; index < flock->agents().size(); ++index) {
            mark(flock->agents().positions()[index], Vec2(2 / scale), {});
        }
    }
    for (const Actor& canine : Actor::every(world, "Canine")) {
        const float opacity = canine.get<weft::ColorA>("Tint").a;
        const Vec2 at = place(canine.position());
        widgets.panel(weft::Box::around(at, Vec2(12)), faded(kInk, opacity));
        widgets.panel(weft::Box::around(at, Vec2(9)),
                      faded(world.isA(canine.entity(), "Wolf") ? kRed : kGold, opacity));
    }
}

} // namespace shepherd
