#include "cloud.hpp"

#include <weft/particles/particles.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace weft::detail {

std::size_t Cloud::room() const {
    const std::size_t limit = std::min(style.maxParticles, Particles::kMaxParticles);
    return std::min(limit - std::min(limit, particles_.size()), kMaxTotal - std::min(kMaxTotal, *total_));
}

float Cloud::spread(float share) {
    return std::max(0.F, 1 + share * random_.between(-1, 1));
}

void Cloud::add(const Placement& at, double born) {
    Vec2 offset(style.area);
    offset.x *= random_.between(-0.5F, 0.5F);
    offset.y *= random_.between(-0.5F, 0.5F);
    const Angle heading = at.rotation + Angle::degrees(style.direction + style.arc * random_.between(-0.5F, 0.5F));
    ++*total_;
    // A braced list is evaluated in order.
    particles_.push_back({.born = born,
                          .start = at.apply(Vec3(offset, 0)),
                          .velocity = directionOf(heading) * (style.speed * at.scale * spread(style.speedSpread)),
                          .life = style.life * spread(style.lifeSpread),
                          .scale = std::abs(at.scale) * spread(style.sizeSpread),
                          .variant = random_.between(0, 1),
                          .whirl = random_.between(0, 1)});
}

void Cloud::advance(float seconds) {
    now_ += seconds;
    std::erase_if(particles_, [this](const Particle& particle) { return !(now_ - particle.born < particle.life); });
}

void Cloud::burst(const Placement& at, std::uint32_t count) {
    for (std::size_t left = std::min<std::size_t>(count, room()); left > 0; --left) {
        add(at, now_);
    }
}

void Cloud::stream(const Placement& from, const Placement& to, float seconds) {
    const double due = style.rate > 0 ? std::min(static_cast<double>(style.rate) * seconds, 1e9) : 0;
    const double before = owed_;
    const double whole = std::floor(before + due);
    owed_ = before + due - whole;
    const std::size_t count = std::min(static_cast<std::size_t>(whole), room());
    for (std::size_t number = 1; number <= count; ++number) {
        const double share = (static_cast<double>(number) - before) / due;
        add({glm::mix(from.position, to.position, static_cast<float>(share)), to.rotation, to.scale},
            now_ - (1 - share) * seconds);
    }
}

Affine Cloud::placeOf(const Particle& particle, float age) const {
    // The solution of v' = gravity - drag v. With next to no drag it is a parabola, which also rounds better.
    const bool isDragged = style.drag * age > 1e-3F;
    const float coasted = isDragged ? -std::expm1(-style.drag * age) / style.drag : age;
    const float fallen = isDragged ? (age - coasted) / style.drag : age * age / 2;
    Vec2 right(1, 0);
    if (style.facesMotion) {
        const float kept = isDragged ? 1 - style.drag * coasted : 1;
        right = -perpendicular(unitOr(particle.velocity * kept + style.gravity * coasted, Vec2(0, 1)));
    } else if (style.spin != 0) {
        const float turns = particle.variant * 64 + style.spin / 360 * (2 * particle.whirl - 1) * age;
        right = {std::cos(turns * 2 * std::numbers::pi_v<float>), std::sin(turns * 2 * std::numbers::pi_v<float>)};
    }
    right *= std::max(0.F, glm::mix(style.startSize, style.endSize, age / particle.life)) * particle.scale;
    return {particle.start + particle.velocity * coasted + style.gravity * fallen, right, perpendicular(right)};
}

ColorA Cloud::colorAt(float progress) const {
    const ColorA& from = style.startColor;
    const ColorA& to = style.endColor;
    const float risen = progress < style.fadeIn ? progress / style.fadeIn : 1;
    const float left = 1 - progress < style.fadeOut ? (1 - progress) / style.fadeOut : 1;
    return {glm::mix(from.r, to.r, progress), glm::mix(from.g, to.g, progress), glm::mix(from.b, to.b, progress),
            glm::mix(from.a, to.a, progress) * risen * left};
}

void Cloud::paint(Canvas& canvas, Pen pen, const Picture& picture, const Frame& dot, float lag) const {
    const auto playing = picture.clips.find(style.clip);
    const Clip* clip = playing != picture.clips.end() ? &playing->second : nullptr;
    const std::span<const Frame> frames = picture.urn.empty() ? std::span(&dot, 1) : picture.frames;
    for (const Particle& particle : particles_) {
        const auto age = static_cast<float>(now_ - lag - particle.born);
        if (age < 0 || !(age < particle.life)) {
            continue;
        }
        const auto chosen = static_cast<std::size_t>(particle.variant * static_cast<float>(frames.size()));
        const Frame& frame = frames[clip != nullptr ? clip->frameAt(age) : std::min(chosen, frames.size() - 1)];
        const float texel = 1 / std::max(frame.size.x, frame.size.y);
        pen.tint = colorAt(age / particle.life);
        canvas.sprite(
            {&frame, placeOf(particle, age).apply({-frame.size * frame.pivot * texel, {texel, 0}, {0, texel}})}, pen);
    }
}

} // namespace weft::detail
