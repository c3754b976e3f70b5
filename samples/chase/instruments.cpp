#include "instruments.hpp"

#include "panel.hpp"

#include <weft/core/names.hpp>

#include <array>

namespace chase {
namespace {

constexpr int kZoneLayer = 90;
/// The sonar's units for one of the world's.
constexpr float kSonarScale = 0.08F;

struct Edge {
    unsigned bit;
    const char* name;
    /// Its ends, from (0, 0) at the zone's lower left to (1, 1).
    weft::Vec2 from;
    weft::Vec2 to;
};

constexpr std::array kEdges{Edge{weft::BoxStatus::kCrossesTop, "top", {0, 1}, {1, 1}},
                            Edge{weft::BoxStatus::kCrossesBottom, "bottom", {0, 0}, {1, 0}},
                            Edge{weft::BoxStatus::kCrossesLeft, "left", {0, 0}, {0, 1}},
                            Edge{weft::BoxStatus::kCrossesRight, "right", {1, 0}, {1, 1}}};

std::string meaningOf(unsigned status) {
    if (status == weft::BoxStatus::kInside || status == weft::BoxStatus::kOutside) {
        return status == weft::BoxStatus::kInside ? "Wholly inside" : "Outside";
    }
    std::vector<std::string> crossed;
    for (const Edge& edge : kEdges) {
        if ((status & edge.bit) != 0) {
            crossed.emplace_back(edge.name);
        }
    }
    return "Crosses " + weft::join(crossed, " + ");
}

} // namespace

Instruments::Instruments(weft::Context& /*context*/, weft::World& world, weft::Graphics& graphics,
                         weft::Cameras& cameras)
    : world_(world), graphics_(graphics), cameras_(cameras), painter_(graphics.addPainter([this](weft::Canvas& canvas) {
          paintZone(canvas);
          paintSonar(canvas);
      })) {}

void Instruments::paintZone(weft::Canvas& canvas) const {
    const unsigned status = cameras_.zoneStatus(world_.find("Hero"));
    const weft::Box zone = cameras_.zone();
    for (const Edge& edge : kEdges) {
        const weft::Vec2 from = glm::mix(zone.min, zone.max, edge.from);
        const weft::Vec2 to = glm::mix(zone.min, zone.max, edge.to);
        const weft::Vec2 bracket = weft::limited((to - from) / 2.F, 18);
        const bool isCrossed = (status & edge.bit) != 0;
        weft::Pen pen{isCrossed ? faded(kAmber, 0.6F) : faded(kAqua, 0.1F), kZoneLayer, weft::Anchor::BottomLeft};
        canvas.line(from, to, 2, pen);
        pen.tint = isCrossed ? kAmber : faded(kAqua, 0.6F);
        canvas.line(from, from + bracket, 2, pen);
        canvas.line(to, to - bracket, 2, pen);
    }

    const Panel panel(canvas, weft::Anchor::TopRight, {-296, -92}, {280, 76});
    const weft::ColorA color = status == weft::BoxStatus::kInside ? kAqua : kAmber;
    panel.plate({{10, 10}, {70, 66}}, 8, faded(color, 0.16F));
    panel.text(std::to_string(status), {40, 38}, 34, color, weft::Align::Center);
    panel.text("HERO’S ZONE STATUS", {82, 52}, 13, color);
    panel.text(meaningOf(status), {82, 27}, 17);
}

void Instruments::paintSonar(weft::Canvas& canvas) const {
    constexpr weft::Vec2 kSize(204, 132);
    const Panel panel(canvas, weft::Anchor::BottomRight, {-16 - kSize.x, 16}, kSize);
    for (const float radius : {20.F, 40.F, 60.F}) {
        panel.circle(kSize / 2.F, radius, faded(kAqua, 0.1F), 1.5F);
    }
    const auto blips = [&](std::string_view model, float radius, weft::ColorA color, float outlineWidth = 0) {
        world_.query().where(world_.ofModel(model)).each([&](weft::Entity entity) {
            // What has no pen is hidden, such as a pearl that is aboard.
            if (graphics_.penOf(entity)) {
                const weft::Vec2 at = kSize / 2.F + weft::Vec2(graphics_.drawnPlacement(entity).position) * kSonarScale;
                panel.circle(glm::clamp(at, weft::Vec2(8), kSize - 8.F), radius, color, outlineWidth);
            }
        });
    };
    blips("Boulder", 5, faded(kDim, 0.25F));
    blips("Portal", 8, kAqua, 2);
    blips("Vortex", 5, kAqua);
    blips("Pearl", 3, kPale);
    blips("Minion", 2, faded(kPink, 0.7F));
    blips("Brain", 5, kPink);
    blips("Hero", 4, kAmber);
}

} // namespace chase
