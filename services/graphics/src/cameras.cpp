#include <weft/core/easing.hpp>
#include <weft/graphics/cameras.hpp>

#include <algorithm>

namespace weft {

Cameras::Cameras(Context& context, World& world, Sprites& sprites)
    : context_(context), world_(world), sprites_(sprites), viewSize_(context.config().get<Vec2>("Game.ViewSize")) {
    context.addSystem(Phase::React, [this] { cameras_.each([this](Entity camera) { follow(camera); }); });
}

Entity Cameras::current() const {
    Entity newest;
    cameras_.each([&](Entity camera) {
        newest = !newest || world_.birthOrder(camera) > world_.birthOrder(newest) ? camera : newest;
    });
    return newest;
}

Placement Cameras::viewOf(Entity camera) const {
    const float width = width_.get(camera);
    const float zoom = zoom_.get(camera);
    Placement view = world_.placement(camera);
    // Past these limits the view's map has no inverse in floats, and following or clamping would give NaN positions.
    const float scale = (width > 0 ? width / viewSize_.x : 1) / (zoom > 0 ? zoom : 1);
    view.scale = std::clamp(scale, 1e-9F, 1e9F);
    if (view.scale != scale) {
        context_.diagnostics().error(world_.origin(camera, "Zoom"),
                                     "a camera's Width and Zoom can magnify or shrink the world at most 1e9 times");
    }
    return view;
}

Placement Cameras::view() const {
    const Entity camera = current();
    return camera ? viewOf(camera) : Placement();
}

Affine Cameras::viewToWorld(const Placement& view) const {
    return Affine::of(view).apply(Affine{-viewSize_ / 2.F});
}

Box Cameras::zone(std::optional<float> fraction) const {
    return Box::around(viewSize_ / 2.F, viewSize_ * fraction.value_or(zone_.getOr(current(), 1)));
}

Box Cameras::boundsInView(Entity entity) const {
    const Affine worldToView = viewToWorld(view()).inverse();
    if (!sprites_.isSprite(entity)) {
        return Box::around(worldToView.apply(Vec2(world_.placement(entity).position)), Vec2(0));
    }
    const PlacedFrame sprite = sprites_.placed(entity);
    return PlacedFrame{sprite.frame, worldToView.apply(sprite.texelsToWorld)}.bounds();
}

unsigned Cameras::zoneStatus(Entity entity, std::optional<float> fraction) const {
    return zone(fraction).statusOf(boundsInView(entity));
}

void Cameras::shift(Entity entity, Vec2 offset) {
    Placement space = world_.parentPlacement(entity);
    space.position = Vec3(0);
    world_.precisePositions().add(entity, space.toLocal(Vec3(offset, 0)));
}

bool Cameras::clampToZone(Entity entity, std::optional<float> fraction) {
    const Box edges = zone(fraction);
    const Box bounds = boundsInView(entity);
    if (edges.contains(bounds)) {
        return false;
    }
    // The entity is moved slightly past the edge, so that rounding cannot leave it outside.
    const Placement camera = view();
    const float epsilon = 1e-6F * (glm::length(viewSize_) + glm::length(camera.position) / camera.scale);
    shift(entity, viewToWorld(camera).turn(Box{edges.min + epsilon, edges.max - epsilon}.shiftToHold(bounds)));
    return true;
}

void Cameras::follow(Entity camera) {
    const Placement view = viewOf(camera);
    const Entity target = follow_.get(camera);
    if (!world_.isAlive(target) || !world_.isRunning(camera)) {
        return;
    }
    // The camera follows the target's position and not its bounds, which would shake the view as the sprite turns.
    const Vec2 inView = Vec2(view.toLocal(world_.placement(target).position)) + viewSize_ / 2.F;
    const Vec2 excess = -zone(zone_.get(camera)).shiftToHold({inView, inView});
    shift(camera, Affine::of(view).turn(excess) * shareOfStep(followRate_.get(camera), context_.stepSeconds()));
}

} // namespace weft
