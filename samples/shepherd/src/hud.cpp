// What a player needs to know during a level.
#include "controls.hpp"
#include "minimap.hpp"

namespace shepherd {
namespace {

class Hud final : public weft::Service {
public:
    Hud(weft::Context& context, weft::World& world, weft::Crowd& crowd, weft::Sprites& sprites,
        weft::Graphics& graphics, weft::Tilemaps& tilemaps, Controls& controls)
        : context_(context), world_(world), graphics_(graphics), controls_(controls),
          painter_(graphics.addPainter([&, this](weft::Canvas& canvas) {
              const Widgets widgets{canvas, sprites, 20};
              if (const Actor level = Actor::named(world, "Level"); level && !context.isPaused()) {
                  paintScore(widgets, level);
                  paintMinimap(widgets, level, crowd, tilemaps);
                  if (level.get<std::string>("Outcome").empty()) {
                      paintAdvice(widgets, level);
                  }
              }
          })) {}

private:
    static void paintScore(const Widgets& widgets, const Actor& level) {
        const auto count = [&level](const char* name) { return level.get<std::uint32_t>(name); };
        const Vec2 half = widgets.canvas.viewSize() / 2.F;
        const float y = half.y - 40;

        const float share = std::min(1.F, static_cast<float>(count("Penned")) / static_cast<float>(count("Goal")));
        widgets.panel(weft::Box::around({0, y}, {400, 52}), kSmoke, 26);
        widgets.panel({{-140, y - 9}, {62, y + 9}}, faded(kCream, 0.2F));
        widgets.panel({{-140, y - 9}, {-122 + 184 * share, y + 9}}, faded(kGold, share > 0 ? 1 : 0));
        widgets.icon("sheep", {-174, y}, 54 + 9 * level.get("Cheer"));
        widgets.text(std::to_string(count("Penned")) + " / " + std::to_string(count("Goal")), {128, y}, 24);

        const float lives = static_cast<float>(std::min(count("Lives"), 8U));
        widgets.panel({{14 - half.x, y - 26}, {36 - half.x + 42 * lives, y + 26}}, kSmoke, 26);
        for (std::uint32_t life = 0; life < std::min(count("Lives"), 8U); ++life) {
            widgets.icon(life + count("Taken") < count("Lives") ? "heart" : "wolf",
                         {46 - half.x + 42 * static_cast<float>(life), y}, 42);
        }

        const float left = level.get("Seconds") - level.get("Clock");
        const float throb = left < 20 ? left - std::floor(left) : 0;
        widgets.panel({{half.x - 150, y - 26}, {half.x - 14, y + 26}}, kSmoke, 26);
        widgets.icon(level.get("Gloom") > 0 ? "moon" : "sun", {half.x - 122, y}, 46);
        widgets.text(clockText(left), {half.x - 62, y}, 26 + 5 * throb, left < 20 ? kRed : kCream);
        if (const float spare = level.get("Par") - level.get("Clock"); spare >= 0) {
            widgets.panel({{half.x - 256, y - 18}, {half.x - 158, y + 18}}, kSmoke, 18);
            widgets.icon("star", {half.x - 236, y}, 28);
            widgets.text(clockText(spare), {half.x - 193, y}, 19, kGold);
        }
    }

    void paintAdvice(const Widgets& widgets, const Actor& level) const {
        const float clock = level.get("Clock");
        const float top = widgets.canvas.viewSize().y / 2;
        if (const float opacity = std::clamp(7 - clock, 0.F, 1.F); opacity > 0) {
            widgets.caption(level.get<std::string>("Title"), {0, top - 112}, 32, opacity);
            widgets.caption(level.get<std::string>("Hint"), {0, top - 168}, 21, opacity);
        }
        if (const float opacity = std::clamp(25 - clock, 0.F, 1.F); opacity > 0) {
            widgets.caption(controls_.summary(), {0, 36 - top}, 19, opacity);
        }
        const Actor dog = Actor::named(world_, "Dog");
        for (const Actor& gate : Actor::every(world_, "Gate")) {
            const float far = dog ? glm::distance(dog.position(), gate.position()) : 0;
            if (gate.get<bool>("IsSolid") && far < 600) {
                label(widgets, "Bark to open", inView(widgets, gate), std::min(1.F, (600 - far) / 100));
            }
        }
        if (const Actor pen = Actor::named(world_, "Pen")) {
            const Vec2 at = inView(widgets, pen);
            if (!point(widgets, at, "flag", kGold, 40) && level.get<std::uint32_t>("Penned") == 0) {
                widgets.icon("flag", at + Vec2(0, 20 + 4 * std::sin(clock * 4)), 64);
                label(widgets, "The pen", at - Vec2(0, 36));
            }
        }
        for (const Actor& wolf : Actor::every(world_, "Wolf")) {
            warnOf(widgets, wolf);
        }
    }

    void warnOf(const Widgets& widgets, const Actor& wolf) const {
        const auto& mood = wolf.get<std::string>("Mood");
        if (mood == "hiding" || mood == "fleeing") {
            return;
        }
        const bool isUrgent = mood != "stalking";
        const float throb = isUrgent ? 5 * std::sin(static_cast<float>(context_.step() % 3600) * 0.3F) : 0;
        const Vec2 at = inView(widgets, wolf);
        if (!point(widgets, at, "wolf", isUrgent ? kRed : kCream, 44 + throb) && isUrgent) {
            widgets.icon("alarm", at + Vec2(0, 52), 34 + throb);
            if (mood == "carrying") {
                label(widgets, "Bark at it!", at + Vec2(0, 90));
            }
        }
    }

    /// Names a thing in the field, but fades before it would meet the score.
    static void label(const Widgets& widgets, std::string_view words, Vec2 at, float opacity = 1) {
        widgets.caption(words, at, 17,
                        opacity * std::clamp((widgets.canvas.viewSize().y / 2 - 80 - at.y) / 30, 0.F, 1.F));
    }

    [[nodiscard]] Vec2 inView(const Widgets& widgets, const Actor& actor) const {
        const Vec2 at(graphics_.drawnPlacement(actor.entity()).position);
        return widgets.canvas.toView(weft::Anchor::World).apply(at) - widgets.canvas.viewSize() / 2.F;
    }

    /// Marks the edge of the view toward what lies beyond it, and says whether it does.
    static bool point(const Widgets& widgets, Vec2 at, const std::string& icon, weft::ColorA color, float size) {
        const Vec2 half = widgets.canvas.viewSize() / 2.F;
        if (weft::Box{-half, half}.contains(at)) {
            return false;
        }
        Vec2 edge = glm::clamp(at, Vec2(56) - half, half - Vec2(56, 124));
        // The minimap has that corner.
        edge.y = edge.x < 250 - half.x ? std::max(edge.y, 200 - half.y) : edge.y;
        const Vec2 way = weft::unitOr(at - edge, Vec2(0, 1));
        widgets.icon("arrow", edge + way * 34.F, 30, color, weft::angleOf(way) - weft::Angle::degrees(90));
        widgets.panel(weft::Box::around(edge, Vec2(size + 6)), color, size);
        widgets.icon(icon, edge, size);
        return true;
    }

    weft::Context& context_;
    weft::World& world_;
    weft::Graphics& graphics_;
    Controls& controls_;
    weft::Registration painter_;
};

} // namespace

void addHud(weft::Registry& registry) {
    registry.addService<Hud, weft::World, weft::Crowd, weft::Sprites, weft::Graphics, weft::Tilemaps, Controls>("Hud");
    weft::addReference(registry, Widgets::kIcons);
    weft::addReference(registry, Widgets::kPanel);
}

} // namespace shepherd
