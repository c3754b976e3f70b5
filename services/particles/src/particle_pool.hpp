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
};

/// The particles of one emitter. Each stores only its start values; the rest is a function of its age. So a step costs
/// little, and a frame between two steps is exact.
class ParticlePool {
public:
    /// The most particles in all pools together.
    static constexpr std::size_t kMaxTotal = 4'000'000;

    /// `total` counts the particles of all pools. A pool adds to it, and its owner recounts it in each step.
    ParticlePool(Random random, std::size_t& total) : random_(random), total_(&total) {}

    /// Advances the pool's clock, and removes the particles whose life is over.
    void advance(float seconds);
    /// Adds particles that are born now.
    void burst(const Placement& at, std::uint32_t count);
    /// Emits the particles that `rate` gives for the last step, spread along the emitter's path in that step.
    void emitAlong(const Placement& from, const Placement& to, float seconds);
    /// Draws the particles as they were `lag` seconds ago, the oldest first.
    void paint(Canvas& canvas, Pen pen, const Picture& picture, const Frame& defaultFrame, float lag) const;

    [[nodiscard]] std::size_t count() const { return particles_.size(); }
    void clear() { particles_.clear(); }

    EmitterSettings settings;

private:
    struct Particle {
        double birthTime = 0;
        Vec2 start{0};
        Vec2 velocity{0};
        float life = 0;
        float scale = 1;
        /// Random, from 0 to 1. `variant` picks the frame and the initial rotation, and `spinFactor` the rate of spin.
        float variant = 0;
        float spinFactor = 0;
    };

    [[nodiscard]] std::size_t freeCapacity() const;
    void add(const Placement& at, double birthTime);
    [[nodiscard]] float randomFactor(float fraction);
    [[nodiscard]] Affine transformOf(const Particle& particle, float age) const;
    [[nodiscard]] ColorA colorAt(float progress) const;

    Random random_;
    std::size_t* total_;
    double now_ = 0;
    /// The fraction of a particle that the rate carries over to the next step.
    double emitRemainder_ = 0;
    std::vector<Particle> particles_;
};

} // namespace weft::detail
