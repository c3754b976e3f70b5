#pragma once

#include <weft/graphics/graphics.hpp>

namespace weft::detail {

/// An Emitter's properties.
struct EmitterSettings {
    float rate = 0;
    std::uint32_t burst = 0;
    std::uint32_t maxParticles = 0;
    Vec3 area{0};
    float life = 0;
    float lifeSpread = 0;
    float speed = 0;
    float speedSpread = 0;
    float direction = 0;
    float arc = 0;
    Vec2 gravity{0};
    float drag = 0;
    float spin = 0;
    bool facesMotion = false;
    AssetId image;
    std::string clip;
    float startSize = 0;
    float endSize = 0;
    float sizeSpread = 0;
    ColorA startColor;
    ColorA endColor;
    float fadeIn = 0;
    float fadeOut = 0;

    /// The settings in the plan of an entity, or in a model.
    [[nodiscard]] static EmitterSettings of(const EntityPlan& plan);
};

/// Reads the settings of living entities, through keys that it looks up once.
class EmitterReader {
public:
    explicit EmitterReader(World& world);
    void read(Entity emitter, EmitterSettings& settings) const;

private:
    std::vector<std::function<void(Entity, EmitterSettings&)>> fields_;
};

/// For `weft check`: reports an Emitter's faulty picture, and a `MaxParticles` that its rate or burst exceeds.
void checkEmitter(const EntityPlan& plan, Checker& checker);

} // namespace weft::detail
