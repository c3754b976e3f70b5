// Sparks, dust and rain, from entities of the model Emitter. Particles are presentation: they are outside the state
// hash, and have random streams of their own. They advance with the steps, so a screenshot is the same each time.
#pragma once

#include <weft/graphics/graphics.hpp>

namespace weft {

/// The game's particles.
class Particles final : public Service {
public:
    static constexpr std::string_view kName = "Particles";
    /// The most that `MaxParticles` can be.
    static constexpr std::uint32_t kMaxParticles = 1'000'000;

    Particles(Context& context, World& world, Assets& assets, Sprites& sprites, Graphics& graphics);
    ~Particles() override;

    /// Emits `count` particles from an Emitter at once; by default, its `Burst`. The event `Burst` does the same.
    void burst(Entity emitter, std::optional<std::uint32_t> count = std::nullopt);
    /// The same from a model that mixes in Emitter, with no entity. A faulty model is reported once.
    void burst(const std::string& model, const Placement& at, std::optional<std::uint32_t> count = std::nullopt);
    /// Removes every particle.
    void clear();

    /// How many particles there are, for tools and tests. Simulation code must not depend on it.
    [[nodiscard]] std::size_t count() const;

private:
    /// Keeps the private particle_pool.hpp out of this header.
    struct State;
    std::unique_ptr<State> state_;
};

/// The entry of the built-in plugin.
void registerParticles(Registry& registry);

} // namespace weft
