#include "emitter_style.hpp"

#include <weft/graphics/picture.hpp>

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
    const EmitterStyle style = EmitterStyle::of(plan);
    if (const Picture* picture = checkedPicture(plan, checker); picture != nullptr && style.clip.empty()) {
        picture->requireEveryFrame(plan.origin("Image"), checker.diagnostics);
    }
    if (const double wanted = std::max<double>(style.burst, style.rate * style.life); wanted > style.maxParticles) {
        checker.diagnostics.warning(
            plan.origin("MaxParticles"),
            fmt::format("MaxParticles is {}, but the emitter would have {:.0f} particles at once", style.maxParticles,
                        wanted));
    }
}

} // namespace weft::detail
