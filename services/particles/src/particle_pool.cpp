#include "particle_pool.hpp"

#include <weft/particles/particles.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace weft::detail {

std::size_t ParticlePool::freeCapacity() const {
    const std::size_t limit = std::min(settings.maxParticles, Particles::kMaxParticles);
    return std::min(limit - std::min(limit, particles_.size()), kMaxTotal - std::min(kMaxTotal, *total_));
}

float ParticlePool::randomFactor(float fraction) {
    return std::max(0.F, 1 + fraction * random_.between(-1, 1));
}

void ParticlePool::add(const Placement& at, double birthTime) {
    Vec2 offset(settings.area);
    offset.x *= random_.between(-0.5F, 0.5F);
    offset.y *= random_.between(-0.5F, 0.5F);
    const Angle heading =
        at.rotation + Angle::degrees(settings.direction + settings.arc * random_.between(-0.5F, 0.5F));
    ++*total_;
    // A braced list is evaluated in order, so the random numbers are the same with every compiler.
    particles_.push_back(
        {.birthTime = birthTime,
         .start = at.apply(Vec3(offset, 0)),
         .velocity = directionOf(heading) * (settings.speed * at.scale * randomFactor(settings.speedSpread)),
         .life = settings.life * randomFactor(settings.lifeSpread),
         .scale = std::abs(at.scale) * randomFactor(settings.sizeSpread),
         .variant = random_.between(0, 1),
         .spinFactor = random_.between(0, 1)});
}

void ParticlePool::advance(float seconds) {
    now_ += seconds;
    std::erase_if(particles_,
                  [this](const Particle& particle) { return !(now_ - particle.birthTime < particle.life); });
}

void ParticlePool::burst(const Placement& at, std::uint32_t count) {
    for (std::size_t left = std::min<std::size_t>(count, freeCapacity()); left > 0; --left) {
        add(at, now_);
    }
}

void ParticlePool::emitAlong(const Placement& from, const Placement& to, float seconds) {
    const double due = settings.rate > 0 ? std::min(static_cast<double>(settings.rate) * seconds, 1e9) : 0;
    const double before = emitRemainder_;
    const double whole = std::floor(before + due);
    emitRemainder_ = before + due - whole;
    const std::size_t count = std::min(static_cast<std::size_t>(whole), freeCapacity());
    for (std::size_t number = 1; number <= count; ++number) {
        const double fraction = (static_cast<double>(number) - before) / due;
        add({glm::mix(from.position, to.position, static_cast<float>(fraction)), to.rotation, to.scale},
            now_ - (1 - fraction) * seconds);
    }
}

Affine ParticlePool::transformOf(const Particle& particle, float age) const {
    // The solution of v' = gravity - drag v. With next to no drag it is a parabola, which also rounds better.
    const bool isDragged = settings.drag * age > 1e-3F;
    const float velocityFactor = isDragged ? -std::expm1(-settings.drag * age) / settings.drag : age;
    const float gravityFactor = isDragged ? (age - velocityFactor) / settings.drag : age * age / 2;
    Vec2 right(1, 0);
    if (settings.facesMotion) {
        const float damping = isDragged ? 1 - settings.drag * velocityFactor : 1;
        right = -perpendicular(unitOr(particle.velocity * damping + settings.gravity * velocityFactor, Vec2(0, 1)));
    } else if (settings.spin != 0) {
        const float turns = particle.variant * 64 + settings.spin / 360 * (2 * particle.spinFactor - 1) * age;
        right = {std::cos(turns * 2 * std::numbers::pi_v<float>), std::sin(turns * 2 * std::numbers::pi_v<float>)};
    }
    right *= std::max(0.F, glm::mix(settings.startSize, settings.endSize, age / particle.life)) * particle.scale;
    return {particle.start + particle.velocity * velocityFactor + settings.gravity * gravityFactor, right,
            perpendicular(right)};
}

ColorA ParticlePool::colorAt(float progress) const {
    const ColorA& from = settings.startColor;
    const ColorA& to = settings.endColor;
    const float fadeInFactor = progress < settings.fadeIn ? progress / settings.fadeIn : 1;
    const float fadeOutFactor = 1 - progress < settings.fadeOut ? (1 - progress) / settings.fadeOut : 1;
    return {glm::mix(from.r, to.r, progress), glm::mix(from.g, to.g, progress), glm::mix(from.b, to.b, progress),
            glm::mix(from.a, to.a, progress) * fadeInFactor * fadeOutFactor};
}

void ParticlePool::paint(Canvas& canvas, Pen pen, const Picture& picture, const Frame& defaultFrame, float lag) const {
    const auto found = picture.clips.find(settings.clip);
    const Clip* clip = found != picture.clips.end() ? &found->second : nullptr;
    const std::span<const Frame> frames = picture.urn.empty() ? std::span(&defaultFrame, 1) : picture.frames;
    for (const Particle& particle : particles_) {
        const auto age = static_cast<float>(now_ - lag - particle.birthTime);
        if (age < 0 || !(age < particle.life)) {
            continue;
        }
        const auto chosen = static_cast<std::size_t>(particle.variant * static_cast<float>(frames.size()));
        const Frame& frame = frames[clip != nullptr ? clip->frameAt(age) : std::min(chosen, frames.size() - 1)];
        const float texel = 1 / std::max(frame.size.x, frame.size.y);
        pen.tint = colorAt(age / particle.life);
        canvas.sprite(
            {&frame, transformOf(particle, age).apply({-frame.size * frame.pivot * texel, {texel, 0}, {0, texel}})},
            pen);
    }
}

} // namespace weft::detail
