#include <weft/graphics/graphics.hpp>
#include <weft/graphics/plan_pen.hpp>
#include <weft/world/checks.hpp>

#include <algorithm>
#include <array>

namespace weft {
namespace {

/// The values of the text properties, in the order of their enumerations. The filter `default` follows the setting.
constexpr auto kAnchorNames = std::to_array<std::string_view>(
    {"world", "top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right"});
constexpr auto kBlendNames =
    std::to_array<std::string_view>({"alpha", "add", "multiply", "none", "screen", "exclusion"});
constexpr auto kFilterNames = std::to_array<std::string_view>({"default", "smooth", "nearest"});
constexpr auto kAlignNames = std::to_array<std::string_view>({"left", "center", "right"});

Filter filterOf(std::size_t choice, bool isPixelArt) {
    return choice == 2 || (choice == 0 && isPixelArt) ? Filter::Nearest : Filter::Smooth;
}

Placement mixPlacements(const Placement& from, const Placement& to, float fraction) {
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

Graphics::Graphics(Context& context, World& world, Assets& assets, Sprites& sprites, Cameras& cameras)
    : context_(context), world_(world), assets_(assets), sprites_(sprites), cameras_(cameras) {
    rebuildDrawables();
    Bus& bus = context.bus();
    subscriptions_.push_back(
        bus.subscribe<WorldReloaded>([this](const WorldReloaded& /*reload*/) { rebuildDrawables(); }));
    subscriptions_.push_back(bus.subscribe<EntitySpawned>([this](const EntitySpawned& spawned) {
        addDrawable(spawned.entity);
        // A faulty font is reported when its entity appears, with or without a window.
        if (text_.has(spawned.entity) && texts_.test(spawned.entity.index)) {
            static_cast<void>(layoutOf(spawned.entity));
        }
    }));
    subscriptions_.push_back(bus.subscribe<EntityDestroyed>([this](const EntityDestroyed& /*destroyed*/) {
        if (++destroyedCount_ > drawables_.size() / 2) {
            destroyedCount_ = 0;
            std::erase_if(drawables_, [this](Entity entity) { return !world_.isAlive(entity); });
        }
    }));
    if (!context.isHeadless()) {
        // Nothing has moved yet in this phase.
        context.addSystem(Phase::Input, [this] { savePreviousPlacements(); });
    }
}

void Graphics::savePreviousPlacements() {
    placeables_.each([this](Entity entity) {
        previous_.resize(std::max<std::size_t>(previous_.size(), entity.index + 1));
        previous_[entity.index] = {entity, world_.placement(entity), world_.teleportCount(entity)};
    });
    previousView_ = {cameras_.current(), cameras_.view(), world_.teleportCount(cameras_.current())};
}

inline Placement Graphics::interpolate(const PreviousPlacement& previous, Entity entity, const Placement& now) const {
    return fraction_ < 1 && entity && previous.entity == entity &&
                   previous.teleportCount == world_.teleportCount(entity)
               ? mixPlacements(previous.placement, now, fraction_)
               : now;
}

inline Placement Graphics::interpolate(Entity entity, const Placement& now) const {
    return entity.index < previous_.size() ? interpolate(previous_[entity.index], entity, now) : now;
}

void Graphics::addDrawable(Entity entity) {
    if (world_.isAlive(entity) && (sprites_.isSprite(entity) || texts_.test(entity.index)) &&
        world_.birthOrder(entity) > lastBirthOrder_) {
        lastBirthOrder_ = world_.birthOrder(entity);
        drawables_.push_back(entity);
    }
}

void Graphics::rebuildDrawables() {
    drawables_.clear();
    lastBirthOrder_ = 0;
    std::ranges::for_each(world_.entities(), [this](Entity entity) { addDrawable(entity); });
}

/// The fast path, for a sprite with no parent, text, Blend, Anchor or Filter. Gives false for any other entity.
[[gnu::flatten]] inline bool Graphics::drawPlainSprite(Entity entity) {
    if (!sprites_.isSprite(entity) || texts_.test(entity.index) || parent_[entity] || !blend_[entity].empty() ||
        !anchor_[entity].empty() || !filter_[entity].empty()) {
        return false;
    }
    if (isVisible_[entity]) {
        const Placement now{position_[entity], Angle::degrees(rotation_[entity].z), scale_[entity]};
        canvas_.sprite(PlacedFrame::of(sprites_.frameOf(entity), sprites_.shapeOf(entity), interpolate(entity, now)),
                       {.tint = tint_[entity], .layer = layer_[entity], .filter = filterOf(0, isPixelArt_)});
    }
    return true;
}

TextStyle Graphics::textStyleOf(Entity entity) const {
    return {fontSize_.get(entity), static_cast<Align>(world_.choice(entity, align_, kAlignNames)),
            wrapWidth_.get(entity)};
}

Registration Graphics::addPainter(std::function<void(Canvas&)> paint) {
    const std::uint64_t number = nextPainter_++;
    painters_->emplace(number, Painter{context_.bus().actor(), std::move(paint)});
    return whileAlive(painters_, [number](auto& painters) { painters.erase(number); });
}

Placement Graphics::drawnPlacement(Entity entity) const {
    return interpolate(entity, world_.placement(entity));
}

std::optional<Pen> Graphics::penOf(Entity entity) const {
    const auto choice = [this](Entity owner, Property<std::string> property, std::span<const std::string_view> names) {
        return !property.has(owner) || property.get(owner).empty() ? 0 : world_.choice(owner, property, names);
    };
    const std::size_t filter = choice(entity, filter_, kFilterNames);
    Pen pen{tint_.getOr(entity, {}), layer_.getOr(entity, 0), Anchor::World,
            static_cast<Blend>(choice(entity, blend_, kBlendNames)), filterOf(filter, isPixelArt_)};
    bool isShown = true;
    bool hasAnchor = false;
    for (std::size_t depth = 0; entity && depth <= kMaxParentDepth; ++depth, entity = parent_.getOr(entity, {})) {
        isShown = isShown && isVisible_.getOr(entity, true);
        if (!hasAnchor && anchor_.has(entity) && !anchor_[entity].empty()) {
            hasAnchor = true;
            pen.anchor = static_cast<Anchor>(world_.choice(entity, anchor_, kAnchorNames));
        }
    }
    return isShown ? std::optional(pen) : std::nullopt;
}

std::optional<Pen> penOf(const EntityPlan& plan, const Config& config) {
    const auto choice = [&plan](std::string_view property, std::span<const std::string_view> names) {
        return findChoice(plan.get<std::string>(property), names).value_or(0);
    };
    const Pen pen{plan.get<ColorA>("Tint"), plan.get<std::int32_t>("Layer"),
                  static_cast<Anchor>(choice("Anchor", kAnchorNames)), static_cast<Blend>(choice("Blend", kBlendNames)),
                  filterOf(choice("Filter", kFilterNames), config.get<bool>("Graphics.PixelArt"))};
    return plan.get<bool>("IsVisible") ? std::optional(pen) : std::nullopt;
}

Font Graphics::font(const std::string& urn, const Location& where) {
    const Asset<Font> loaded = urn.empty() ? Asset<Font>() : assets_.load<Font>(urn, where);
    return loaded ? *loaded : Font::builtIn();
}

TextLayout Graphics::layoutOf(Entity text) {
    return font(font_.get(text).urn, world_.origin(text, "Font")).layout(text_.get(text), textStyleOf(text));
}

const DrawList& Graphics::draw(float fraction, float pixelsPerUnit) {
    const Config& config = context_.config();
    fraction_ = fraction;
    isPixelArt_ = config.get<bool>("Graphics.PixelArt");
    const Placement view = interpolate(previousView_, cameras_.current(), cameras_.view());
    canvas_.begin(viewSize(), cameras_.viewToWorld(view).inverse(), config.get<Color>("Graphics.Background"),
                  pixelsPerUnit);
    for (const Entity entity : drawables_) {
        const std::optional<Pen> pen =
            !drawPlainSprite(entity) && isVisible_.has(entity) ? penOf(entity) : std::nullopt;
        if (!pen) {
            continue;
        }
        const Placement at = drawnPlacement(entity);
        if (sprites_.isSprite(entity)) {
            canvas_.sprite(PlacedFrame::of(sprites_.frameOf(entity), sprites_.shapeOf(entity), at), *pen);
        }
        if (texts_.test(entity.index)) {
            canvas_.text(font(font_.get(entity).urn, world_.origin(entity, "Font")), text_.get(entity), at,
                         textStyleOf(entity), *pen);
        }
    }
    // The next painter is looked up by its number, since a painter may add or remove others.
    for (auto next = painters_->begin(); next != painters_->end();) {
        const auto [number, painter] = *next;
        try {
            painter.paint(canvas_);
        } catch (...) {
            throw currentError(painter.owner.empty() ? "in a painter: " : "in a painter of " + painter.owner + ": ");
        }
        next = painters_->upper_bound(number);
    }
    return canvas_.finish();
}

Bitmap Graphics::screenshot() {
    const Vec2 fit = context_.config().get<Vec2>("Window.Size") / viewSize();
    const float pixelsPerUnit = std::min(fit.x, fit.y);
    try {
        return rasterize(draw(1, pixelsPerUnit), pixelsPerUnit);
    } catch (...) {
        throw currentError("in the screenshot at step " + std::to_string(context_.step()) + ", ");
    }
}

} // namespace weft
