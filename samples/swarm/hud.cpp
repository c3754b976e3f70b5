#include "hud.hpp"

#include <weft/text/value_text.hpp>

namespace swarm {
namespace {

constexpr int kHudLayer = 5;
constexpr float kMargin = 28;
constexpr weft::ColorA kBright{0.95F, 0.96F, 1};
constexpr weft::ColorA kSoft{0.62F, 0.68F, 0.82F};
constexpr weft::ColorA kFaint{0.2F, 0.24F, 0.36F};
constexpr weft::ColorA kAccent{1, 0.82F, 0.3F};
constexpr weft::ColorA kBand{0.03F, 0.04F, 0.085F, 0.94F};

float widthOf(std::string_view text, float size) {
    return weft::Font::builtIn().layout(text, {.size = size}).bounds.size().x;
}

} // namespace

Hud::Hud(weft::Context& /*context*/, weft::World& world, weft::Graphics& graphics, weft::Input& input, Tour& tour)
    : world_(world), input_(input), tour_(tour), painter_(graphics.addPainter([this](weft::Canvas& canvas) {
          paintRocks(canvas);
          paintTitle(canvas);
          paintKeys(canvas);
      })) {}

void Hud::paintRocks(weft::Canvas& canvas) const {
    for (const weft::Entity rock : world_.members("Rocks")) {
        if (std::get<bool>(world_.get(rock, "IsSolid"))) {
            const weft::Vec2 center = world_.placement(rock).position;
            const float radius = std::get<weft::Vec2>(world_.get(rock, "ColliderSize")).x / 2;
            canvas.circle(center, radius, {.tint = {0.07F, 0.085F, 0.15F}, .layer = 1});
            canvas.circle(center, radius - 1, {.tint = kFaint, .layer = 1}, 2);
        }
    }
}

void Hud::paintTitle(weft::Canvas& canvas) const {
    const std::vector<weft::Entity> scenes = tour_.scenes();
    if (tour_.stop() >= scenes.size()) {
        return;
    }
    const auto pen = [](weft::ColorA tint) { return weft::Pen{tint, kHudLayer, weft::Anchor::TopLeft}; };
    const float width = canvas.viewSize().x;
    const std::string title = world_.nameOf(scenes[tour_.stop()]);
    canvas.box({{0, -56}, {width, 0}}, pen(kBand));
    canvas.text(title, {kMargin, -27}, {.size = 26}, pen(kBright));
    canvas.text(std::get<std::string>(world_.get(scenes[tour_.stop()], "Caption")),
                {kMargin + widthOf(title, 26) + 22, -30}, {.size = 17}, pen(kSoft));
    const float share = width / static_cast<float>(scenes.size());
    for (std::size_t index = 0; index < scenes.size(); ++index) {
        const float left = share * static_cast<float>(index);
        canvas.box({{left + 1, -56}, {left + share - 1, -53}}, pen(index == tour_.stop() ? kAccent : kFaint));
    }
}

void Hud::paintKeys(weft::Canvas& canvas) const {
    constexpr float kSize = 15;
    const auto pen = [](weft::ColorA tint) { return weft::Pen{tint, kHudLayer, weft::Anchor::BottomLeft}; };
    canvas.box({{0, 0}, {canvas.viewSize().x, 44}}, pen(kBand));
    float left = kMargin;
    const auto key = [&](std::string_view event, std::string_view meaning = {}) {
        const std::string label = input_.prompt(event);
        const float width = std::max(widthOf(label, kSize) + 14, 26.F);
        canvas.box({{left, 9}, {left + width, 35}}, pen(kFaint));
        canvas.text(label, {left + width / 2, 22}, {kSize, weft::Align::Center}, pen(kBright));
        canvas.text(meaning, {left + width + 9, 22}, {.size = kSize}, pen(kSoft));
        left += width + (meaning.empty() ? 4 : widthOf(meaning, kSize) + 38);
    };
    key("SWARM_BACK");
    key("SWARM_NEXT", "Desire");
    key("SWARM_TILT_UP");
    key("SWARM_TILT_DOWN", "Tilt a surface");
    key("SWARM_DEBUG", "Sensors and targets");
    key("SWARM_SCATTER", "Scatter");
    if (const weft::Entity swarm = world_.find("Swarm")) {
        canvas.text(weft::formatValue(world_.get(swarm, "Count")) + " agents", {canvas.viewSize().x - kMargin, 22},
                    {kSize, weft::Align::Right}, pen(kSoft));
    }
}

} // namespace swarm
