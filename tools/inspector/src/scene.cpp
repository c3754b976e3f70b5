#include "scene.hpp"

#include <algorithm>
#include <limits>
#include <set>

namespace weft::inspector {
namespace {

/// The least half-width, in pixels, of an outline or of what can be clicked.
constexpr float kMinPickRadius = 6;

Scene::Quad squareAround(Vec2 pixel, float halfWidth = 0) {
    return cornersOf(Box::around(pixel, Vec2(2 * std::max(halfWidth, kMinPickRadius))), {});
}

float opacityIn(const PlacedFrame& sprite, Vec2 point) {
    const Bitmap& bitmap = *sprite.frame->bitmap;
    const Vec2 texel = sprite.toTexel(point) - sprite.frame->offset;
    // A sprite with no area gives NaN, which fails these comparisons too.
    const bool isInside = texel.x >= 0 && texel.y >= 0 && texel.x < static_cast<float>(bitmap.width) &&
                          texel.y < static_cast<float>(bitmap.height);
    const glm::ivec2 cell(isInside ? texel : Vec2(0));
    return isInside ? static_cast<float>(bitmap.at(cell.x, bitmap.height - 1 - cell.y).a) / 255 : 0;
}

} // namespace

Scene::Quad cornersOf(const Box& box, const Affine& map) {
    return {map.apply(box.min), map.apply(Vec2(box.max.x, box.min.y)), map.apply(box.max),
            map.apply(Vec2(box.min.x, box.max.y))};
}

Scene::Scene(const InspectedGame& game)
    : game_(game), texts_(game.world.ofModel("Text")), painter_(game.graphics.addPainter([this](const Canvas& canvas) {
          for (std::size_t anchor = 0; anchor < toView_.size(); ++anchor) {
              toView_.at(anchor) = canvas.toView(static_cast<Anchor>(anchor));
          }
      })) {}

Affine Scene::toPixels(Anchor anchor) const {
    return box_.viewToPixels().apply(toView_.at(static_cast<std::size_t>(anchor)));
}

std::function<Vec2(Vec3)> Scene::toPixels(const AgentGroup& group) const {
    return [map = toPixels(anchorOf(group.entity())), flatten = group.projection()](Vec3 point) {
        return map.apply(flatten(point));
    };
}

Vec3 Scene::drawnPosition(const AgentGroup& group, std::size_t index) const {
    const Context& context = game_.context;
    const float lag = context.isPaused() ? 0 : (1 - context.frameFraction()) * context.stepSeconds();
    return group.agents().positions()[index] - group.agents().velocities()[index] * lag;
}

Anchor Scene::anchorOf(Entity entity) const {
    return game_.graphics.penOf(entity).value_or(Pen()).anchor;
}

PlacedFrame Scene::drawnFrame(Entity sprite, Anchor anchor) const {
    const PlacedFrame placed = PlacedFrame::of(game_.sprites.frameOf(sprite), game_.sprites.shapeOf(sprite),
                                               game_.graphics.drawnPlacement(sprite));
    return {placed.frame, toPixels(anchor).apply(placed.texelsToWorld)};
}

std::optional<Scene::Quad> Scene::outlineOf(const Pick& pick) const {
    const Entity entity = pick.entity;
    if (!game_.world.isA(entity, "Placeable")) {
        return std::nullopt;
    }
    const std::optional<Pen> pen = game_.graphics.penOf(entity);
    const Affine space = toPixels(anchorOf(entity)).apply(Affine::of(game_.graphics.drawnPlacement(entity)));
    if (const std::optional<AgentId> agent = pick.agent ? game_.agentOf(pick) : std::nullopt) {
        const AgentGroup& group = *game_.groupOf(pick);
        const std::size_t index = group.agents().indexOf(*agent).value_or(0);
        return squareAround(toPixels(group)(drawnPosition(group, index)),
                            1.5F * group.agents().radii()[index] * glm::length(toPixels(anchorOf(entity)).xAxis));
    }
    if (pen && game_.sprites.isSprite(entity)) {
        const PlacedFrame sprite = drawnFrame(entity, pen->anchor);
        return cornersOf(sprite.frame->kept(), sprite.texelsToWorld);
    }
    if (pen && texts_.test(entity.index)) {
        return cornersOf(game_.graphics.layoutOf(entity).bounds, space);
    }
    return squareAround(space.origin);
}

float Scene::opacityAt(Vec2 pixel, Entity entity, const Pen& pen) const {
    if (texts_.test(entity.index)) {
        const Affine space = toPixels(pen.anchor).apply(Affine::of(game_.graphics.drawnPlacement(entity)));
        if (game_.graphics.layoutOf(entity).bounds.contains(space.unapply(pixel))) {
            return pen.tint.a;
        }
    }
    return game_.sprites.isSprite(entity) ? pen.tint.a * opacityIn(drawnFrame(entity, pen.anchor), pixel) : 0;
}

void Scene::hitEntities(Vec2 pixel, std::vector<Hit>& hits) const {
    game_.world.query().each([&](Entity entity) {
        const bool isDrawn = game_.sprites.isSprite(entity) || texts_.test(entity.index);
        const std::optional<Pen> pen = isDrawn ? game_.graphics.penOf(entity) : std::nullopt;
        if (const float opacity = pen ? opacityAt(pixel, entity, *pen) : 0; opacity > 0) {
            const bool isGlow = pen->blend != Blend::Alpha && pen->blend != Blend::None;
            hits.push_back({opacity >= 0.5F && !isGlow, pen->layer, game_.world.birthOrder(entity), {entity}});
        }
    });
}

void Scene::hitAgents(Vec2 pixel, std::vector<Hit>& hits) const {
    for (const AgentGroup* group : game_.crowd.groups()) {
        const std::optional<Pen> pen = game_.graphics.penOf(group->entity());
        if (!pen) {
            continue;
        }
        const Agents& agents = group->agents();
        const auto toScreen = toPixels(*group);
        const float scale = glm::length(toPixels(pen->anchor).xAxis);
        std::optional<AgentId> nearest;
        float least = kUnlimited;
        for (std::size_t index = 0; index < agents.size(); ++index) {
            const float distance = glm::distance(toScreen(drawnPosition(*group, index)), pixel);
            if (distance < least && distance <= std::max(agents.radii()[index] * scale, kMinPickRadius)) {
                least = distance;
                nearest = agents.ids()[index];
            }
        }
        if (nearest) {
            const Entity own = group->entityOf(*nearest);
            hits.push_back({true, pen->layer, std::numeric_limits<std::uint64_t>::max(),
                            own ? Pick{own} : Pick{group->entity(), nearest}});
        }
    }
}

void Scene::hitBodies(Vec2 pixel, std::vector<Hit>& hits) const {
    const Shape point = Shape::circle(toPixels().unapply(pixel), 0);
    game_.collision.forEachBody([&](const BodyView& body) {
        if (body.entity && body.pixels.mask == nullptr && body.shape.bounds().contains(point.points[0]) &&
            overlap(point, body.shape)) {
            hits.push_back(
                {false, std::numeric_limits<int>::min(), game_.world.birthOrder(body.entity), {body.entity}});
        }
    });
}

std::vector<Pick> Scene::at(Vec2 pixel) const {
    std::vector<Hit> hits;
    if (bounds().contains(pixel)) {
        hitEntities(pixel, hits);
        hitAgents(pixel, hits);
        hitBodies(pixel, hits);
    }
    std::ranges::stable_sort(hits, std::greater(),
                             [](const Hit& hit) { return std::tuple(hit.isOpaque, hit.layer, hit.order); });
    std::vector<Pick> picks;
    std::set<std::pair<Entity, std::optional<AgentId>>> seen;
    for (const Hit& hit : hits) {
        if (seen.emplace(hit.pick.entity, hit.pick.agent).second) {
            picks.push_back(hit.pick);
        }
    }
    return picks;
}

} // namespace weft::inspector
