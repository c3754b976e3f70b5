#pragma once

#include "emitter_style.hpp"

namespace weft::detail {

/// The particles of one emitter. Each keeps only how it was born; the rest is a function of its age. So a step costs
/// little, and a frame between two steps is exact.
class Cloud {
public:
    /// In all clouds together.
    static constexpr std::size_t kMaxTotal = 4'000'000;

    /// `total` counts the particles of all clouds. A cloud adds to it, and its owner counts afresh in each step.
    Cloud(Random random, std::size_t& total) : random_(random), total_(&total) {}

    /// Lets a step pass, and drops the particles whose life is over.
    void advance(float seconds);
    /// Adds particles that are born now.
    void burst(const Placement& at, std::uint32_t count);
    /// Adds those that `rate` gives in the step that has just passed, along the way that the emitter went in it.
    void stream(const Placement& from, const Placement& to, float seconds);
    /// Draws them as they were `lag` seconds ago, the oldest first.
    void paint(Canvas& canvas, Pen pen, const Picture& picture, const Frame& dot, float lag) const;

    [[nodiscard]] std::size_t count() const { return particles_.size(); }
    void clear() { particles_.clear(); }

    EmitterStyle style;

private:
    struct Particle {
        double born = 0;
        Vec2 start{0};
        Vec2 velocity{0};
        float life = 0;
        float scale = 1;
        /// From 0 to 1: its frame and its first turn, and its spin.
        float variant = 0;
        float whirl = 0;
    };

    [[nodiscard]] std::size_t room() const;
    void add(const Placement& at, double born);
    [[nodiscard]] float spread(float share);
    [[nodiscard]] Affine placeOf(const Particle& particle, float age) const;
    [[nodiscard]] ColorA colorAt(float progress) const;

    Random random_;
    std::size_t* total_;
    double now_ = 0;
    /// The part of a particle that the rate has given and that is not yet born.
    double owed_ = 0;
    std::vector<Particle> particles_;
};

} // namespace weft::detail
