#include "particle_pool.hpp"

#include <weft/graphics/plan_pen.hpp>
#include <weft/particles/particles.hpp>

#include <fmt/core.h>
#include <kParticleModels.inc>

#include <algorithm>

namespace weft {
namespace {

using detail::EmitterSettings;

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

/// The settings in the plan of an entity, or in a model.
EmitterSettings settingsOf(const EntityPlan& plan) {
    EmitterSettings settings;
    forEachField([&]<class T>(const char* name, T EmitterSettings::* field) { settings.*field = plan.get<T>(name); });
    return settings;
}

/// For `weft check`: reports an Emitter's faulty picture, and a `MaxParticles` that its rate or burst exceeds.
void checkEmitter(const EntityPlan& plan, Checker& checker) {
    const EmitterSettings settings = settingsOf(plan);
    if (const Picture* picture = detail::checkedPicture(plan, checker); picture != nullptr && settings.clip.empty()) {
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

/// What a particle with no Image shows: a white disc with a soft edge.
Frame softDisc() {
    constexpr int kSide = 32;
    Bitmap disc = Bitmap::filled(kSide, kSide, {255, 255, 255, 0});
    for (int row = 0; row < kSide; ++row) {
        for (int x = 0; x < kSide; ++x) {
            const float out = glm::length((Vec2(x, row) + 0.5F) / (kSide / 2.F) - 1.F);
            disc.at(x, row).a = static_cast<std::uint8_t>(255 * (1 - glm::smoothstep(0.5F, 1.F, out)));
        }
    }
    return Frame::of(std::make_shared<const Bitmap>(std::move(disc)));
}

} // namespace

struct Particles::State {
    /// A pool, and the entity or model that emits into it. It outlives its entity until its last particle has expired.
    struct EmitterInstance {
        detail::ParticlePool pool;
        WorldId world;
        Entity entity;
        /// Nothing while the emitter is hidden.
        std::optional<Pen> pen;
        Placement lastPlacement;
        std::uint32_t teleportCount = 0;
        bool runsWhilePaused = false;
        bool hasAdvanced = false;
    };

    void read(EmitterInstance& instance) const {
        const Entity emitter = instance.entity;
        EmitterSettings& settings = instance.pool.settings;
        const bool hasNewPicture = settings.image != image[emitter] || settings.clip != clip[emitter];
        for (const auto& readField : fieldReaders) {
            readField(emitter, settings);
        }
        if (hasNewPicture) {
            checkFrames(settings, world.origin(emitter, "Image"), world.origin(emitter, "Clip"));
        }
        instance.pen = graphics.penOf(instance.entity);
        instance.runsWhilePaused = runsWhilePaused[instance.entity];
    }

    [[nodiscard]] bool isEmitter(Entity entity) const { return world.isAlive(entity) && mask.test(entity.index); }

    /// Finds or makes an entity's instance. A new one starts with the entity's burst.
    EmitterInstance& instanceOf(Entity emitter) {
        const std::uint64_t birth = world.birthOrder(emitter);
        if (const auto found = entityEmitters.find(birth); found != entityEmitters.end()) {
            return found->second;
        }
        EmitterInstance instance{.pool =
                                     detail::ParticlePool(context.random(fmt::format("Particles/{}", birth)), total),
                                 .world = world.worldOf(emitter),
                                 .entity = emitter,
                                 .lastPlacement = world.placement(emitter),
                                 .teleportCount = world.teleportCount(emitter)};
        read(instance);
        instance.pool.burst(instance.lastPlacement, instance.pool.settings.burst);
        return entityEmitters.emplace(birth, std::move(instance)).first->second;
    }

    /// Reports a faulty Image or Clip. With no clip, a particle may show any frame.
    void checkFrames(const EmitterSettings& settings, const Location& ofImage, const Location& ofClip) const {
        const Picture& picture = sprites.picture(settings.image.urn, ofImage);
        settings.clip.empty() ? picture.requireEveryFrame(ofImage, context.diagnostics())
                              : static_cast<void>(picture.clip(settings.clip, ofClip, context.diagnostics()));
    }

    /// Reads a model into its instance, and says whether it is an Emitter.
    bool read(const std::string& name, EmitterInstance& instance) {
        const EntityPlan plan{.model = models.find(name)};
        if (!plan.model || !plan.model->ancestry.contains("emitter")) {
            if (plan.model) {
                context.diagnostics().error({}, fmt::format("the model {} has no particles", name),
                                            "give it the mixin Emitter");
            }
            return false;
        }
        const EmitterSettings& settings = instance.pool.settings = settingsOf(plan);
        checkFrames(settings, plan.origin("Image"), plan.origin("Clip"));
        instance.pen = penOf(plan, context.config());
        instance.runsWhilePaused = plan.get<bool>("RunsWhilePaused");
        return true;
    }

    void advance(EmitterInstance& instance) const {
        const bool isEmitting = isEmitter(instance.entity);
        if (isEmitting) {
            read(instance);
        }
        instance.hasAdvanced = !context.isPaused() || instance.runsWhilePaused;
        if (instance.hasAdvanced) {
            instance.pool.advance(context.stepSeconds());
        }
        if (isEmitting) {
            const Placement now = world.placement(instance.entity);
            const std::uint32_t teleportCount = world.teleportCount(instance.entity);
            if (instance.hasAdvanced) {
                instance.pool.emitAlong(teleportCount == instance.teleportCount ? instance.lastPlacement : now, now,
                                        context.stepSeconds());
            }
            instance.lastPlacement = now;
            instance.teleportCount = teleportCount;
        }
    }

    void step() {
        emitters.each([this](Entity emitter) { instanceOf(emitter); });
        const std::vector<WorldId> loaded = world.worlds();
        const auto isFinished = [&](const auto& each) {
            const EmitterInstance& instance = each.second;
            const bool isUnloaded = instance.world != WorldId() && !std::ranges::binary_search(loaded, instance.world);
            return !isEmitter(instance.entity) && (isUnloaded || (instance.entity && instance.pool.count() == 0));
        };
        std::erase_if(entityEmitters, isFinished);
        std::erase_if(modelEmitters, isFinished);
        total = count();
        forEach([this](EmitterInstance& instance) { advance(instance); });
    }

    [[nodiscard]] std::size_t count() {
        std::size_t sum = 0;
        forEach([&sum](const EmitterInstance& instance) { sum += instance.pool.count(); });
        return sum;
    }

    void reloadModels(std::uint64_t revision) {
        if (std::exchange(assetRevision, revision) == revision) {
            return;
        }
        models.refresh();
        for (auto& [name, instance] : modelEmitters) {
            read(name, instance);
        }
    }

    void paint(Canvas& canvas) {
        const float lag = (1 - graphics.fraction()) * context.stepSeconds();
        forEach([&](const EmitterInstance& instance) {
            if (const detail::ParticlePool& pool = instance.pool; instance.pen && pool.count() > 0) {
                pool.paint(canvas, *instance.pen, sprites.picture(pool.settings.image.urn), defaultFrame,
                           instance.hasAdvanced ? lag : 0);
            }
        });
    }

    template <class Visit>
    void forEach(const Visit& visit) {
        std::ranges::for_each(entityEmitters, [&](auto& each) { visit(each.second); });
        std::ranges::for_each(modelEmitters, [&](auto& each) { visit(each.second); });
    }

    Context& context;
    World& world;
    Sprites& sprites;
    Graphics& graphics;
    ModelLibrary models;

    /// Each reads one property of a living entity, through a key that was looked up once.
    std::vector<std::function<void(Entity, EmitterSettings&)>> fieldReaders;
    const EntityMask& mask = world.ofModel("Emitter");
    Query<> emitters = world.query().where(mask);
    Property<bool> runsWhilePaused = world.property<bool>("RunsWhilePaused");
    Property<AssetId> image = world.property<AssetId>("Image");
    Property<std::string> clip = world.property<std::string>("Clip");
    Frame defaultFrame = softDisc();
    std::size_t total = 0;
    /// By the entity's birth order.
    std::map<std::uint64_t, EmitterInstance> entityEmitters;
    std::map<std::string, EmitterInstance> modelEmitters;
    /// `Assets::revision` when the models were last reloaded.
    std::uint64_t assetRevision = 0;
    std::vector<Subscription> subscriptions;
    Registration painter;
};

Particles::Particles(Context& context, World& world, Assets& assets, Sprites& sprites, Graphics& graphics)
    : state_(new State{context, world, sprites, graphics, {assets, context.registry(), context.diagnostics()}}) {
    State& state = *state_;
    forEachField([&]<class T>(const char* name, T EmitterSettings::* field) {
        state.fieldReaders.emplace_back(
            [key = world.property<T>(name), field](Entity emitter, EmitterSettings& settings) {
                settings.*field = key[emitter];
            });
    });
    Bus& bus = context.bus();
    state.painter = graphics.addPainter([&state](Canvas& canvas) { state.paint(canvas); });
    state.subscriptions.push_back(bus.subscribe<AssetReloaded>(
        [&state, &assets](const AssetReloaded& /*reload*/) { state.reloadModels(assets.revision()); }));
    // An emitter that is destroyed in the step that made it still emits its burst.
    state.subscriptions.push_back(bus.subscribe<EntitySpawned>([&state](const EntitySpawned& spawned) {
        if (state.isEmitter(spawned.entity)) {
            state.instanceOf(spawned.entity);
        }
    }));
    state.subscriptions.push_back(bus.subscribe<EntityEvent>(Channel::named("Burst"), [this](const EntityEvent& event) {
        if (state_->isEmitter(event.entity)) {
            burst(event.entity, event.get<std::uint32_t>("value"));
        }
    }));
    context.addSystem(Phase::React, [&state] { state.step(); });
}

Particles::~Particles() = default;

void Particles::burst(Entity emitter, std::optional<std::uint32_t> count) {
    if (!state_->isEmitter(emitter)) {
        throw Error(fmt::format("{} is no Emitter, so it has no particles", state_->world.nameOf(emitter)));
    }
    State::EmitterInstance& instance = state_->instanceOf(emitter);
    state_->read(instance);
    instance.pool.burst(state_->world.placement(emitter), count.value_or(instance.pool.settings.burst));
}

void Particles::burst(const std::string& model, const Placement& at, std::optional<std::uint32_t> count) {
    State& state = *state_;
    auto found = state.modelEmitters.find(model);
    if (found == state.modelEmitters.end() || found->second.world != state.world.mainWorld()) {
        State::EmitterInstance instance{detail::ParticlePool(state.context.random("Particles/" + model), state.total),
                                        state.world.mainWorld()};
        if (!state.read(model, instance)) {
            return;
        }
        found = state.modelEmitters.insert_or_assign(model, std::move(instance)).first;
    }
    detail::ParticlePool& pool = found->second.pool;
    pool.burst(at, count.value_or(pool.settings.burst));
}

void Particles::clear() {
    state_->forEach([](State::EmitterInstance& instance) { instance.pool.clear(); });
    state_->total = 0;
}

std::size_t Particles::count() const {
    return state_->count();
}

void registerParticles(Registry& registry) {
    addModels(registry, kParticleModels);
    registry.add(EntityCheck{"Emitter", checkEmitter});
    registry.addService<Particles, World, Assets, Sprites, Graphics>();
}

} // namespace weft
