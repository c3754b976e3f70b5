#include "renderable_words.hpp"

#include <weft/graphics/graphics.hpp>
#include <weft/graphics/plan_pen.hpp>
#include <weft/world/checks.hpp>

#include <algorithm>
#include <array>

namespace weft {
namespace {

Filter filterOf(std::size_t word, bool isPixelArt) {
    return word == 2 || (word == 0 && isPixelArt) ? Filter::Nearest : Filter::Smooth;
}

Placement between(const Placement& from, const Placement& to, float fraction) {
    // A change of the scale's sign is a flip, and would otherwise shrink it to nothing on the way.
    if (from.scale * to.scale < 0) [[unlikely]] {
        return {glm::mix(from.position, to.position, fraction), to.rotation, to.scale};
    }
    const Angle turn = to.rotation - from.rotation;
    return {glm::mix(from.position, to.position, fraction),
            turn == Angle() ? to.rotation : from.rotation + turn.wrapped() * fraction,
            glm::mix(from.scale, to.scale, fraction)};
}

} // namespace

struct Graphics::State {
    struct Remembered {
        Entity entity;
        Placement placement;
        std::uint32_t teleports = 0;
    };

    /// Runs before anything moves in a step.
    void remember() {
        placeables.each([this](Entity entity) {
            before.resize(std::max<std::size_t>(before.size(), entity.index + 1));
            before[entity.index] = {entity, world.placement(entity), world.teleportCount(entity)};
        });
        viewBefore = {cameras.current(), cameras.view(), world.teleportCount(cameras.current())};
    }

    [[nodiscard]] Placement drawn(const Remembered& old, Entity entity, const Placement& now) const {
        return fraction < 1 && entity && old.entity == entity && old.teleports == world.teleportCount(entity)
                   ? between(old.placement, now, fraction)
                   : now;
    }

    [[nodiscard]] Placement drawn(Entity entity, const Placement& now) const {
        return entity.index < before.size() ? drawn(before[entity.index], entity, now) : now;
    }

    void admit(Entity entity) {
        if (world.isAlive(entity) && (sprites.isSprite(entity) || texts.test(entity.index)) &&
            world.birthOrder(entity) > lastBirth) {
            lastBirth = world.birthOrder(entity);
            drawables.push_back(entity);
        }
    }

    void admitAll() {
        drawables.clear();
        lastBirth = 0;
        for (const Entity entity : world.entities()) {
            admit(entity);
        }
    }

    /// Draws a sprite that has no parent, no text and no word to look up, as most are, and says whether it was one.
    [[gnu::flatten]] bool drawPlainSprite(Entity entity) {
        if (!sprites.isSprite(entity) || texts.test(entity.index) || parent[entity] || !blend[entity].empty() ||
            !anchor[entity].empty() || !filter[entity].empty()) {
            return false;
        }
        if (isVisible[entity]) {
            const Placement now{position[entity], Angle::degrees(rotation[entity].z), scale[entity]};
            canvas.sprite(PlacedFrame::of(sprites.frameOf(entity), sprites.shapeOf(entity), drawn(entity, now)),
                          {.tint = tint[entity],
                           .layer = layer[entity],
                           .filter = isPixelArt ? Filter::Nearest : Filter::Smooth});
        }
        return true;
    }

    [[nodiscard]] TextStyle styleOf(Entity entity) const {
        return {fontSize.get(entity), static_cast<Align>(world.choice(entity, align, detail::kAlignWords)),
                wrapWidth.get(entity)};
    }

    Context& context;
    World& world;
    Assets& assets;
    Sprites& sprites;
    Cameras& cameras;

    const EntityMask& texts = world.ofModel("Text");
    Query<> placeables = world.query().where(world.ofModel("Placeable"));
    Property<Vec3> position = world.property<Vec3>("Position");
    Property<Vec3> rotation = world.property<Vec3>("Rotation");
    Property<float> scale = world.property<float>("Scale");
    Property<Entity> parent = world.property<Entity>("Parent");
    Property<bool> isVisible = world.property<bool>("IsVisible");
    Property<std::int32_t> layer = world.property<std::int32_t>("Layer");
    Property<std::string> blend = world.property<std::string>("Blend");
    Property<std::string> anchor = world.property<std::string>("Anchor");
    Property<std::string> filter = world.property<std::string>("Filter");
    Property<ColorA> tint = world.property<ColorA>("Tint");
    Property<std::string> text = world.property<std::string>("Text");
    Property<AssetId> font = world.property<AssetId>("Font");
    Property<float> fontSize = world.property<float>("FontSize");
    Property<std::string> align = world.property<std::string>("Align");
    Property<float> wrapWidth = world.property<float>("WrapWidth");

    /// Sprites and texts, oldest first. Some may have gone.
    std::vector<Entity> drawables;
    std::uint64_t lastBirth = 0;
    std::size_t goneCount = 0;
    /// By slot.
    std::vector<Remembered> before;
    Remembered viewBefore;
    struct Painter {
        std::string owner;
        std::function<void(Canvas&)> paint;
    };
    /// Shared, so that a painter's registration may outlive the service.
    std::shared_ptr<std::map<std::uint64_t, Painter>> painters = std::make_shared<std::map<std::uint64_t, Painter>>();
    std::uint64_t nextPainter = 0;
    float fraction = 1;
    bool isPixelArt = context.config().get<bool>("Graphics.PixelArt");
    Canvas canvas;
    std::vector<Subscription> subscriptions;
};

Graphics::Graphics(Context& context, World& world, Assets& assets, Sprites& sprites, Cameras& cameras)
    : state_(new State{context, world, assets, sprites, cameras}) {
    State& state = *state_;
    state.admitAll();
    state.subscriptions.push_back(
        context.bus().subscribe<WorldReloaded>([&state](const WorldReloaded& /*reload*/) { state.admitAll(); }));
    state.subscriptions.push_back(context.bus().subscribe<EntitySpawned>([this, &state](const EntitySpawned& spawned) {
        state.admit(spawned.entity);
        // A faulty font is reported when its entity appears, with or without a window.
        if (state.text.has(spawned.entity) && state.texts.test(spawned.entity.index)) {
            static_cast<void>(layoutOf(spawned.entity));
        }
    }));
    state.subscriptions.push_back(context.bus().subscribe<EntityDestroyed>([&state](const EntityDestroyed& /*gone*/) {
        if (++state.goneCount > state.drawables.size() / 2) {
            state.goneCount = 0;
            std::erase_if(state.drawables, [&state](Entity entity) { return !state.world.isAlive(entity); });
        }
    }));
    if (!context.isHeadless()) {
        context.addSystem(Phase::Input, [&state] { state.remember(); });
    }
}

Graphics::~Graphics() = default;

Registration Graphics::addPainter(std::function<void(Canvas&)> paint) {
    const std::uint64_t number = state_->nextPainter++;
    state_->painters->emplace(number, State::Painter{state_->context.bus().actor(), std::move(paint)});
    return whileAlive(state_->painters, [number](auto& painters) { painters.erase(number); });
}

float Graphics::fraction() const {
    return state_->fraction;
}

Placement Graphics::drawnPlacement(Entity entity) const {
    return state_->drawn(entity, state_->world.placement(entity));
}

std::optional<Pen> Graphics::penOf(Entity entity) const {
    const State& state = *state_;
    const auto choice = [&state](Entity owner, Property<std::string> property,
                                 std::span<const std::string_view> words) {
        return !property.has(owner) || property.get(owner).empty() ? 0 : state.world.choice(owner, property, words);
    };
    const std::size_t filter = choice(entity, state.filter, detail::kFilterWords);
    Pen pen{state.tint.getOr(entity, {}), state.layer.getOr(entity, 0), Anchor::World,
            static_cast<Blend>(choice(entity, state.blend, detail::kBlendWords)), filterOf(filter, state.isPixelArt)};
    bool isShown = true;
    bool hasAnchor = false;
    for (std::size_t depth = 0; entity && depth <= kMaxParentDepth; ++depth, entity = state.parent.getOr(entity, {})) {
        isShown = isShown && state.isVisible.getOr(entity, true);
        if (!hasAnchor && state.anchor.has(entity) && !state.anchor[entity].empty()) {
            hasAnchor = true;
            pen.anchor = static_cast<Anchor>(state.world.choice(entity, state.anchor, detail::kAnchorWords));
        }
    }
    return isShown ? std::optional(pen) : std::nullopt;
}

std::optional<Pen> penOf(const EntityPlan& plan, const Config& config) {
    const auto choice = [&plan](std::string_view property, std::span<const std::string_view> words) {
        return findChoice(plan.get<std::string>(property), words).value_or(0);
    };
    const Pen pen{plan.get<ColorA>("Tint"), plan.get<std::int32_t>("Layer"),
                  static_cast<Anchor>(choice("Anchor", detail::kAnchorWords)),
                  static_cast<Blend>(choice("Blend", detail::kBlendWords)),
                  filterOf(choice("Filter", detail::kFilterWords), config.get<bool>("Graphics.PixelArt"))};
    return plan.get<bool>("IsVisible") ? std::optional(pen) : std::nullopt;
}

Font Graphics::font(const std::string& urn, const Location& where) {
    const Asset<Font> loaded = urn.empty() ? Asset<Font>() : state_->assets.load<Font>(urn, where);
    return loaded ? *loaded : Font::builtIn();
}

TextLayout Graphics::layoutOf(Entity text) {
    return font(state_->font.get(text).urn, state_->world.origin(text, "Font"))
        .layout(state_->text.get(text), state_->styleOf(text));
}

const DrawList& Graphics::draw(float fraction, float pixelsPerUnit) {
    State& state = *state_;
    const Config& config = state.context.config();
    state.fraction = fraction;
    state.isPixelArt = config.get<bool>("Graphics.PixelArt");
    const Placement view = state.drawn(state.viewBefore, state.cameras.current(), state.cameras.view());
    state.canvas.begin(viewSize(), state.cameras.viewToWorld(view).inverse(), config.get<Color>("Graphics.Background"),
                       pixelsPerUnit);
    for (const Entity entity : state.drawables) {
        const std::optional<Pen> pen =
            !state.drawPlainSprite(entity) && state.isVisible.has(entity) ? penOf(entity) : std::nullopt;
        if (!pen) {
            continue;
        }
        const Placement at = drawnPlacement(entity);
        if (state.sprites.isSprite(entity)) {
            state.canvas.sprite(PlacedFrame::of(state.sprites.frameOf(entity), state.sprites.shapeOf(entity), at),
                                *pen);
        }
        if (state.texts.test(entity.index)) {
            state.canvas.text(font(state.font.get(entity).urn, state.world.origin(entity, "Font")),
                              state.text.get(entity), at, state.styleOf(entity), *pen);
        }
    }
    // By number, since a painter may add or remove others.
    for (auto next = state.painters->begin(); next != state.painters->end();) {
        const auto [number, painter] = *next;
        try {
            painter.paint(state.canvas);
        } catch (...) {
            throw currentError(painter.owner.empty() ? "in a painter: " : "in a painter of " + painter.owner + ": ");
        }
        next = state.painters->upper_bound(number);
    }
    return state.canvas.finish();
}

Bitmap Graphics::screenshot() {
    const Vec2 fit = state_->context.config().get<Vec2>("Window.Size") / viewSize();
    const float pixelsPerUnit = std::min(fit.x, fit.y);
    try {
        return rasterize(draw(1, pixelsPerUnit), pixelsPerUnit);
    } catch (...) {
        throw currentError("in the screenshot at step " + std::to_string(state_->context.step()) + ", ");
    }
}

Vec2 Graphics::viewSize() const {
    return state_->cameras.viewSize();
}

Vec2 Graphics::toWorld(Vec2 viewPoint) const {
    return state_->cameras.toWorld(viewPoint);
}

} // namespace weft
