#include "emitter_settings.hpp"

#include <weft/graphics/picture.hpp>

#include <fmt/core.h>

namespace weft::detail {
namespace {

template <class Visit>
void forEachField(const Visit& visit) {
    visit("Rate", &EmitterSettings::rate);
    visit("Burst", &EmitterSettings::burst);
    visit("MaxParticles", &EmitterSettings::maxParticles);
    visit("Area", &EmitterSettings::area);
    visit("Life", &EmitterSettings::life);
    visit("LifeSpread", &EmitterSettings::lifeSpread);
    visit("Speed", &EmitterSettings::speed);
    visit("SpeedSpread", &EmitterSettings::speedSpread);
    visit("Direction", &EmitterSettings::direction);
    visit("Arc", &EmitterSettings::arc);
    visit("Gravity", &EmitterSettings::gravity);
    visit("Drag", &EmitterSettings::drag);
    visit("Spin", &EmitterSettings::spin);
    visit("FacesMotion", &EmitterSettings::facesMotion);
    visit("Image", &EmitterSettings::image);
    visit("Clip", &EmitterSettings::clip);
    visit("StartSize", &EmitterSettings::startSize);
    visit("EndSize", &EmitterSettings::endSize);
    visit("SizeSpread", &EmitterSettings::sizeSpread);
    visit("StartColor", &EmitterSettings::startColor);
    visit("EndColor", &EmitterSettings::endColor);
    visit("FadeIn", &EmitterSettings::fadeIn);
    visit("FadeOut", &EmitterSettings::fadeOut);
}

} // namespace

EmitterSettings EmitterSettings::of(const EntityPlan& plan) {
    EmitterSettings settings;
    forEachField([&]<class T>(const char* name, T EmitterSettings::* field) { settings.*field = plan.get<T>(name); });
    return settings;
}

EmitterReader::EmitterReader(World& world) {
    forEachField([&]<class T>(const char* name, T EmitterSettings::* field) {
        fields_.emplace_back([key = world.property<T>(name), field](Entity emitter, EmitterSettings& settings) {
            settings.*field = key[emitter];
        });
    });
}

void EmitterReader::read(Entity emitter, EmitterSettings& settings) const {
    for (const auto& field : fields_) {
        field(emitter, settings);
    }
}

void checkEmitter(const EntityPlan& plan, Checker& checker) {
    const EmitterSettings settings = EmitterSettings::of(plan);
    if (const Picture* picture = checkedPicture(plan, checker); picture != nullptr && settings.clip.empty()) {
        picture->requireEveryFrame(plan.origin("Image"), checker.diagnostics);
    }
    if (const double wanted = std::max<double>(settings.burst, settings.rate * settings.life);
        wanted > settings.maxParticles) {
        checker.diagnostics.warning(
            plan.origin("MaxParticles"),
            fmt::format("MaxParticles is {}, but the emitter would have {:.0f} particles at once",
                        settings.maxParticles, wanted));
    }
}

} // namespace weft::detail
