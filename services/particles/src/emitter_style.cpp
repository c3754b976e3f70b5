#include "emitter_style.hpp"

#include <weft/particles/particles.hpp>

#include <fmt/core.h>

namespace weft::detail {
namespace {

template <class Visit>
void forEachField(const Visit& visit) {
    visit("Rate", &EmitterStyle::rate);
    visit("Burst", &EmitterStyle::burst);
    visit("MaxParticles", &EmitterStyle::maxParticles);
    visit("Area", &EmitterStyle::area);
    visit("Life", &EmitterStyle::life);
    visit("LifeSpread", &EmitterStyle::lifeSpread);
    visit("Speed", &EmitterStyle::speed);
    visit("SpeedSpread", &EmitterStyle::speedSpread);
    visit("Direction", &EmitterStyle::direction);
    visit("Arc", &EmitterStyle::arc);
    visit("Gravity", &EmitterStyle::gravity);
    visit("Drag", &EmitterStyle::drag);
    visit("Spin", &EmitterStyle::spin);
    visit("FacesMotion", &EmitterStyle::facesMotion);
    visit("Image", &EmitterStyle::image);
    visit("Clip", &EmitterStyle::clip);
    visit("StartSize", &EmitterStyle::startSize);
    visit("EndSize", &EmitterStyle::endSize);
    visit("SizeSpread", &EmitterStyle::sizeSpread);
    visit("StartColor", &EmitterStyle::startColor);
    visit("EndColor", &EmitterStyle::endColor);
    visit("FadeIn", &EmitterStyle::fadeIn);
    visit("FadeOut", &EmitterStyle::fadeOut);
}

} // namespace

EmitterStyle EmitterStyle::of(const EntityPlan& plan) {
    EmitterStyle style;
    forEachField([&]<class T>(const char* name, T EmitterStyle::* field) { style.*field = plan.get<T>(name); });
    return style;
}

StyleReader::StyleReader(World& world) {
    forEachField([&]<class T>(const char* name, T EmitterStyle::* field) {
        fields_.emplace_back([key = world.property<T>(name), field](Entity emitter, EmitterStyle& style) {
            style.*field = key[emitter];
        });
    });
}

void StyleReader::read(Entity emitter, EmitterStyle& style) const {
    for (const auto& field : fields_) {
        field(emitter, style);
    }
}

void checkEmitter(const EntityPlan& plan, Checker& checker) {
    checkPicture(plan, checker);
    const auto warn = [&](const char* property, std::string_view fault) {
        checker.diagnostics.warning(plan.origin(property), fmt::format("{} {}", property, fault));
    };
    for (const char* share : {"LifeSpread", "SpeedSpread", "SizeSpread", "FadeIn", "FadeOut"}) {
        if (plan.get<float>(share) < 0 || plan.get<float>(share) > 1) {
            warn(share, "is a share, from 0 to 1");
        }
    }
    for (const char* amount : {"Rate", "Drag", "StartSize", "EndSize"}) {
        if (plan.get<float>(amount) < 0) {
            warn(amount, "is below 0, which counts as 0");
        }
    }
    const EmitterStyle style = EmitterStyle::of(plan);
    if (style.life <= 0) {
        warn("Life", "is not above 0, so no particle shows");
    }
    const double wanted = std::max<double>(style.burst, style.rate * style.life);
    if (style.maxParticles > Particles::kMaxParticles) {
        warn("MaxParticles", fmt::format("is above the limit of {}", Particles::kMaxParticles));
    } else if (wanted > style.maxParticles) {
        warn("MaxParticles",
             fmt::format("is {}, but the emitter would have {:.0f} particles at once", style.maxParticles, wanted));
    }
}

} // namespace weft::detail
