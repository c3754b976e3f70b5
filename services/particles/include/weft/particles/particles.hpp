// Sparks, dust and rain, from entities of the model Emitter. Particles are only for show: they are outside the state
// hash, and draw from no stream of the simulation's. They still follow the steps, so a screenshot is the same each
// time.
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

    /// Lets off particles from an Emitter: by default, its `Burst`. The event `Burst` does the same.
    void burst(Entity emitter, std::optional<std::uint32_t> count = std::nullopt);
    /// The same from a model that mixes in Emitter, with no entity. One that is at fault is reported once.
    void burst(const std::string& model, const Placement& at, std::optional<std::uint32_t> count = std::nullopt);
    /// Removes every particle.
    void clear();

    /// How many there are, for tools and tests. Simulation code must not depend on it.
    [[nodiscard]] std::size_t count() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// The entry of the built-in plugin.
void registerParticles(Registry& registry);

} // namespace weft
