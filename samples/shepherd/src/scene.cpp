// Draws what in the field is no entity: the sheep, the shadows and the light.
#include "flock.hpp"

#include <weft/graphics/graphics.hpp>

namespace shepherd {
namespace {

constexpr const char* kSheepSheet = "urn:sprite-sheet:sheep";
constexpr const char* kGlowImage = "urn:image:glow";
constexpr const char* kGloomImage = "urn:image:gloom";

class Scene final : public weft::Service {
public:
    Scene(weft::Context& context, weft::World& world, weft::Crowd& crowd, weft::Sprites& sprites,
          weft::Graphics& graphics)
        : context_(context), world_(world), crowd_(crowd), sprites_(sprites), graphics_(graphics),
          painter_(graphics.addPainter([this](weft::Canvas& canvas) { paint(canvas); })) {}

private:
    static constexpr int kShadowLayer = -3;
    static constexpr int kLightLayer = 10;

    void paint(weft::Canvas& canvas) {
        if (weft::AgentGroup* flock = flockOf(world_, crowd_)) {
            paintSheep(canvas, *flock);
        }
        for (const Actor& canine : Actor::every(world_, "Canine")) {
            weft::Placement at = graphics_.drawnPlacement(canine.entity());
            at.position += Vec3(6, -8, 0) * (1 + 5 * canine.get("Height"));
            paintShadow(canvas, at, {74, 130}, canine.get<weft::ColorA>("Tint").a);
        }
        if (const Actor level = Actor::named(world_, "Level")) {
            paintLight(canvas, level);
        }
    }

    void paintShadow(weft::Canvas& canvas, const weft::Placement& at, Vec2 size, float opacity = 1) {
        canvas.sprite(weft::PlacedFrame::of(sprites_.picture(kGlowImage).frames[0], {size}, at),
                      {.tint = {0.08F, 0.2F, 0.12F, 0.6F * opacity}, .layer = kShadowLayer});
    }

    void paintSheep(weft::Canvas& canvas, weft::AgentGroup& flock) {
        const weft::Agents& agents = flock.agents();
        const Sheep sheep(flock);
        const weft::Picture& picture = sprites_.picture(kSheepSheet);
        const float lag = context_.isPaused() ? 0 : (1 - graphics_.fraction()) * context_.stepSeconds();
        for (const std::uint32_t index : agents.byId()) {
            const float quirk = quirkOf(agents.ids()[index], 1);
            const float fleece = quirkOf(agents.ids()[index], 3);
            const bool isWalking = glm::length(agents.velocities()[index]) > Sheep::kWalk;
            const weft::Clip* clip = picture.clip(isWalking ? "walk" : "graze", {}, context_.diagnostics());
            const double clipTime = sheep.clipTime[index] + 2 * quirk;
            // A few are lambs, and fewer are black.
            const weft::Placement at{agents.positions()[index] - agents.velocities()[index] * lag,
                                     weft::angleOf(sheep.facing[index]) - weft::Angle::degrees(90),
                                     quirk < 0.1F ? 0.74F : 0.9F + 0.16F * quirk};
            const weft::ColorA tint = fleece > 0.975F ? weft::ColorA{0.42F, 0.37F, 0.38F}
                                                      : weft::ColorA{1, 1 - 0.04F * fleece, 1 - 0.1F * fleece};
            const weft::Frame& frame = picture.frames[clip != nullptr ? clip->frameAt(clipTime) : 0];
            canvas.sprite(weft::PlacedFrame::of(frame, {Vec2(52)}, at), {.tint = tint});
            paintShadow(canvas, {at.position + Vec3(4, -6, 0), at.rotation, at.scale}, {54, 66});
        }
    }

    void paintLight(weft::Canvas& canvas, const Actor& level) {
        const auto& dawn = level.get<weft::ColorA>("Dawn");
        const auto& dusk = level.get<weft::ColorA>("Dusk");
        const float late = glm::smoothstep(0.2F, 1.F, level.get("Clock") / level.get("Seconds"));
        canvas.box({Vec2(0), canvas.viewSize()},
                   {{glm::mix(dawn.r, dusk.r, late), glm::mix(dawn.g, dusk.g, late), glm::mix(dawn.b, dusk.b, late)},
                    kLightLayer,
                    weft::Anchor::BottomLeft,
                    weft::Blend::Multiply});
        const Actor dog = Actor::named(world_, "Dog");
        if (const float gloom = level.get("Gloom"); gloom > 0 && dog) {
            paintGloom(canvas, graphics_.drawnPlacement(dog.entity()).position, gloom);
        }
        for (const Actor& lantern : Actor::every(world_, "Lantern")) {
            const float flicker = 1 + 0.03F * std::sin(level.get("Clock") * 9 + lantern.position().y);
            for (const auto& [size, strength] : {std::pair(560.F, 0.3F), std::pair(110.F, 0.7F)}) {
                canvas.sprite(weft::PlacedFrame::of(sprites_.picture(kGlowImage).frames[0], {Vec2(size * flicker)},
                                                    {Vec3(lantern.position(), 0)}),
                              {{1, 0.66F, 0.25F, strength}, kLightLayer + 1, weft::Anchor::World, weft::Blend::Add});
            }
        }
    }

    /// Darkens all but a pool of light.
    void paintGloom(weft::Canvas& canvas, Vec3 center, float gloom) {
        constexpr float kPool = 1100;
        constexpr float kFar = 4000;
        const weft::Pen pen{{0.03F, 0.04F, 0.16F, gloom}, kLightLayer};
        canvas.sprite(weft::PlacedFrame::of(sprites_.picture(kGloomImage).frames[0], {Vec2(2 * kPool)}, {center}), pen);
        canvas.box(weft::Box::around(center, Vec2(2 * kPool + kFar)), pen, kFar);
    }

    weft::Context& context_;
    weft::World& world_;
    weft::Crowd& crowd_;
    weft::Sprites& sprites_;
    weft::Graphics& graphics_;
    weft::Registration painter_;
};

} // namespace

void addScene(weft::Registry& registry) {
    registry.addService<Scene, weft::World, weft::Crowd, weft::Sprites, weft::Graphics>("Scene");
    for (const char* used : {kSheepSheet, kGlowImage, kGloomImage}) {
        weft::addReference(registry, used);
    }
}

} // namespace shepherd
