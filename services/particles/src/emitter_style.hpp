#pragma once

#include <weft/graphics/graphics.hpp>

namespace weft::detail {

/// An Emitter's properties.
struct EmitterStyle {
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

    /// That of an entity which is yet to be made, or of a model.
    [[nodiscard]] static EmitterStyle of(const EntityPlan& plan);
};

/// Reads the styles of living entities, through keys that it looks up once.
class StyleReader {
public:
    explicit StyleReader(World& world);
    void read(Entity emitter, EmitterStyle& style) const;

private:
    std::vector<std::function<void(Entity, EmitterStyle&)>> fields_;
};

/// For `weft check`.
void checkEmitter(const EntityPlan& plan, Checker& checker);

} // namespace weft::detail
