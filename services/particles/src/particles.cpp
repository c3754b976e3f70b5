#include "cloud.hpp"

#include <weft/graphics/plan_pen.hpp>
#include <weft/particles/particles.hpp>

#include <fmt/core.h>
#include <kParticleModels.inc>

#include <algorithm>

namespace weft {
namespace {

/// What a particle with no Image shows: a white disc with a soft edge.
Frame softDot() {
    constexpr int kSide = 32;
    Bitmap dot = Bitmap::filled(kSide, kSide, {255, 255, 255, 0});
    for (int row = 0; row < kSide; ++row) {
        for (int x = 0; x < kSide; ++x) {
            const float out = glm::length((Vec2(x, row) + 0.5F) / (kSide / 2.F) - 1.F);
            dot.at(x, row).a = static_cast<std::uint8_t>(255 * (1 - glm::smoothstep(0.5F, 1.F, out)));
        }
    }
    return Frame::of(std::make_shared<const Bitmap>(std::move(dot)));
}

} // namespace

namespace detail {

/// A cloud, and what is known of whatever emits it. It outlives its entity until its last particle has gone.
struct Emission {
    detail::Cloud cloud;
    WorldId world;
    Entity entity;
    /// Nothing while it is hidden.
    std::optional<Pen> pen;
    Placement last;
    std::uint32_t teleports = 0;
    bool runsWhilePaused = false;
    bool hasMoved = false;
};

} // namespace detail

struct Particles::State {
    using Emission = detail::Emission;

    void read(Emission& emission) const {
        const Entity emitter = emission.entity;
        detail::EmitterStyle& style = emission.cloud.style;
        const bool hasNewPicture = style.image != image[emitter] || style.clip != clip[emitter];
        styles.read(emitter, style);
        if (hasNewPicture) {
            checkFrames(style, world.origin(emitter, "Image"), world.origin(emitter, "Clip"));
        }
        emission.pen = graphics.penOf(emission.entity);
        emission.runsWhilePaused = runsWhilePaused[emission.entity];
    }

    [[nodiscard]] bool isEmitter(Entity entity) const { return world.isAlive(entity) && mask.test(entity.index); }

    /// An entity's emission. A new one starts with the entity's burst.
    Emission& emissionOf(Entity emitter) {
        const std::uint64_t birth = world.birthOrder(emitter);
        if (const auto found = ofEntities.find(birth); found != ofEntities.end()) {
            return found->second;
        }
        Emission emission{.cloud = detail::Cloud(context.random(fmt::format("Particles/{}", birth)), total),
                          .world = world.worldOf(emitter),
                          .entity = emitter,
                          .last = world.placement(emitter),
                          .teleports = world.teleportCount(emitter)};
        read(emission);
        emission.cloud.burst(emission.last, emission.cloud.style.burst);
        return ofEntities.emplace(birth, std::move(emission)).first->second;
    }

    /// Reports a faulty Image or Clip. With no clip, a particle may show any frame.
    void checkFrames(const detail::EmitterStyle& style, const Location& ofImage, const Location& ofClip) const {
        const Picture& picture = sprites.picture(style.image.urn, ofImage);
        style.clip.empty() ? picture.requireEveryFrame(ofImage, context.diagnostics())
                           : static_cast<void>(picture.clip(style.clip, ofClip, context.diagnostics()));
    }

    /// Reads a model into its emission, and says whether it is an Emitter.
    bool read(const std::string& name, Emission& emission) {
        const EntityPlan plan{.model = models.find(name)};
        if (!plan.model || !plan.model->ancestry.contains("emitter")) {
            if (plan.model) {
                context.diagnostics().error({}, fmt::format("the model {} has no particles", name),
                                            "give it the mixin Emitter");
            }
            return false;
        }
        const detail::EmitterStyle& style = emission.cloud.style = detail::EmitterStyle::of(plan);
        checkFrames(style, plan.origin("Image"), plan.origin("Clip"));
        emission.pen = penOf(plan, context.config());
        emission.runsWhilePaused = plan.get<bool>("RunsWhilePaused");
        return true;
    }

    void advance(Emission& emission) const {
        const bool isEmitting = isEmitter(emission.entity);
        if (isEmitting) {
            read(emission);
        }
        emission.hasMoved = !context.isPaused() || emission.runsWhilePaused;
        if (emission.hasMoved) {
            emission.cloud.advance(context.stepSeconds());
        }
        if (isEmitting) {
            const Placement now = world.placement(emission.entity);
            const std::uint32_t teleports = world.teleportCount(emission.entity);
            if (emission.hasMoved) {
                emission.cloud.stream(teleports == emission.teleports ? emission.last : now, now,
                                      context.stepSeconds());
            }
            emission.last = now;
            emission.teleports = teleports;
        }
    }

    void step() {
        emitters.each([this](Entity emitter) { emissionOf(emitter); });
        const std::vector<WorldId> loaded = world.worlds();
        const auto isOver = [&](const auto& each) {
            const Emission& emission = each.second;
            const bool isUnloaded = emission.world != WorldId() && !std::ranges::binary_search(loaded, emission.world);
            return !isEmitter(emission.entity) && (isUnloaded || (emission.entity && emission.cloud.count() == 0));
        };
        std::erase_if(ofEntities, isOver);
        std::erase_if(ofModels, isOver);
        total = count();
        forEach([this](Emission& emission) { advance(emission); });
    }

    [[nodiscard]] std::size_t count() {
        std::size_t sum = 0;
        forEach([&sum](const Emission& emission) { sum += emission.cloud.count(); });
        return sum;
    }

    void reloadModels(std::uint64_t revision) {
        if (std::exchange(assetRevision, revision) == revision) {
            return;
        }
        models.refresh();
        for (auto& [name, emission] : ofModels) {
            read(name, emission);
        }
    }

    void paint(Canvas& canvas) {
        const float lag = (1 - graphics.fraction()) * context.stepSeconds();
        forEach([&](const Emission& emission) {
            if (const detail::Cloud& cloud = emission.cloud; emission.pen && cloud.count() > 0) {
                cloud.paint(canvas, *emission.pen, sprites.picture(cloud.style.image.urn), dot,
                            emission.hasMoved ? lag : 0);
            }
        });
    }

    template <class Visit>
    void forEach(const Visit& visit) {
        std::ranges::for_each(ofEntities, [&](auto& each) { visit(each.second); });
        std::ranges::for_each(ofModels, [&](auto& each) { visit(each.second); });
    }

    Context& context;
    World& world;
    Sprites& sprites;
    Graphics& graphics;
    ModelLibrary models;

    detail::StyleReader styles{world};
    const EntityMask& mask = world.ofModel("Emitter");
    Query<> emitters = world.query().where(mask);
    Property<bool> runsWhilePaused = world.property<bool>("RunsWhilePaused");
    Property<AssetId> image = world.property<AssetId>("Image");
    Property<std::string> clip = world.property<std::string>("Clip");
    Frame dot = softDot();
    std::size_t total = 0;
    /// By birth order.
    std::map<std::uint64_t, Emission> ofEntities;
    std::map<std::string, Emission> ofModels;
    /// That of the assets when the models were last read again.
    std::uint64_t assetRevision = 0;
    std::vector<Subscription> subscriptions;
    Registration painter;
};

Particles::Particles(Context& context, World& world, Assets& assets, Sprites& sprites, Graphics& graphics)
    : state_(new State{context, world, sprites, graphics, {assets, context.registry(), context.diagnostics()}}) {
    State& state = *state_;
    Bus& bus = context.bus();
    state.painter = graphics.addPainter([&state](Canvas& canvas) { state.paint(canvas); });
    state.subscriptions.push_back(bus.subscribe<AssetReloaded>(
        [&state, &assets](const AssetReloaded& /*reload*/) { state.reloadModels(assets.revision()); }));
    // An emitter that is destroyed in the step that made it still lets off its burst.
    state.subscriptions.push_back(bus.subscribe<EntitySpawned>([&state](const EntitySpawned& spawned) {
        if (state.isEmitter(spawned.entity)) {
            state.emissionOf(spawned.entity);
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
    detail::Emission& emission = state_->emissionOf(emitter);
    state_->read(emission);
    emission.cloud.burst(state_->world.placement(emitter), count.value_or(emission.cloud.style.burst));
}

void Particles::burst(const std::string& model, const Placement& at, std::optional<std::uint32_t> count) {
    State& state = *state_;
    auto found = state.ofModels.find(model);
    if (found == state.ofModels.end() || found->second.world != state.world.mainWorld()) {
        detail::Emission emission{detail::Cloud(state.context.random("Particles/" + model), state.total),
                                  state.world.mainWorld()};
        if (!state.read(model, emission)) {
            return;
        }
        found = state.ofModels.insert_or_assign(model, std::move(emission)).first;
    }
    detail::Cloud& cloud = found->second.cloud;
    cloud.burst(at, count.value_or(cloud.style.burst));
}

void Particles::clear() {
    state_->forEach([](detail::Emission& emission) { emission.cloud.clear(); });
    state_->total = 0;
}

std::size_t Particles::count() const {
    return state_->count();
}

void registerParticles(Registry& registry) {
    addModels(registry, kParticleModels);
    registry.add(EntityCheck{"Emitter", detail::checkEmitter});
    registry.addService<Particles, World, Assets, Sprites, Graphics>();
}

} // namespace weft
