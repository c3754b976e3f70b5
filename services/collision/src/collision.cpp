#include "contacts.hpp"
#include "terrain_source.hpp"

#include <weft/core/names.hpp>
#include <weft/world/model_library.hpp>

#include <fmt/core.h>
#include <kCollisionModels.inc>

#include <algorithm>
#include <set>

namespace weft {
namespace {

void requireValid(std::span<const Shape> pieces) {
    const auto isFinite = [](Vec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); };
    for (const Shape& piece : pieces) {
        if (piece.count == 0 || piece.count > Shape::kMaxCorners || !std::ranges::all_of(piece.corners(), isFinite) ||
            !std::isfinite(piece.radius) || piece.radius < 0) {
            throw Error("a shape needs 1 to 8 finite corners, and a finite radius of 0 or more");
        }
    }
}

void requireCost(std::string_view name, float cost) {
    if (std::clamp(cost, kMinGroundCost, kMaxGroundCost) != cost) {
        throw Error(fmt::format("{} must be from {:g} to {:g}, not {:g}", name, kMinGroundCost, kMaxGroundCost, cost));
    }
}

bool touches(const Shape& shape, const detail::Body& body, float margin = 0) {
    return body.pixels.mask != nullptr ? pixelContact(shape, body.pixels).has_value()
                                       : overlap(shape, body.shape, margin).has_value();
}

} // namespace

struct Collision::State {
    /// The bodies whose bounds meet a box and that pass a filter, oldest first.
    std::vector<const detail::Body*> candidates(const Box& area, const BodyFilter& filter,
                                                std::vector<const detail::Body*> found = {}) {
        bodies->refreshIfStale();
        const detail::GroupRule& rule = bodies->rules().ruleFor("", filter.groups);
        bodies->findNear(area, found);
        std::erase_if(found, [&](const detail::Body* body) {
            const bool isThere = !body->entity || (world.isAlive(body->entity) && body->entity != filter.except);
            return !isThere || !rule.accepts(*body->rule) || (!body->isSolid && filter.onlySolids);
        });
        std::ranges::sort(found, {}, [](const detail::Body* body) { return std::pair(body->id, body->piece); });
        return found;
    }

    /// `[Collision] Down`, as a unit vector or null.
    Vec2 down() {
        if (const Config& config = context.config();
            std::exchange(configRevision, config.revision()) != config.revision()) {
            knownDown = unitOr(config.get<Vec2>("Collision.Down"), Vec2(0));
        }
        return knownDown;
    }

    void update() {
        contacts.endForDestroyed();
        bodies->refresh();
        bodies->rules().reportFaults();
        bodies->statics().trackOwners(world, bodies->colliders());
        detail::slideAlongSolids(*bodies, down(), slideEvents);
        contacts.update(slideEvents);
        bodies->colliders().finishStep();
    }

    Context& context;
    World& world;
    Sprites& sprites;
    // These hold the state. The first two are shared, so that a registration may outlive the service.
    std::shared_ptr<detail::Bodies> bodies = std::make_shared<detail::Bodies>(world, sprites);
    std::shared_ptr<detail::Ground> ground = std::make_shared<detail::Ground>();
    detail::TerrainSource terrain{world, *bodies, *ground};
    detail::Contacts contacts{context, world, *bodies};
    // Cache of the setting, and scratch.
    std::optional<std::uint64_t> configRevision;
    Vec2 knownDown{0};
    detail::SlideEvents slideEvents;
    std::vector<const detail::Body*> solids;
    std::vector<Subscription> subscriptions;
};

Collision::Collision(Context& context, World& world, Sprites& sprites) : state_(new State{context, world, sprites}) {
    State& state = *state_;
    state.subscriptions.push_back(context.bus().subscribe<EntitySpawned>(
        [&state](const EntitySpawned& spawned) { state.bodies->colliders().noteSpawn(spawned.entity); }));
    state.subscriptions.push_back(context.bus().subscribe<EntityDestroyed>([&state](const EntityDestroyed& gone) {
        state.contacts.noteDestroyed(gone);
        state.bodies->colliders().noteDestroy();
    }));
    context.addSystem(Phase::Collide, [&state] { state.update(); });
    context.addSystem(
        {.phase = Phase::Settle, .before = {"World"}, .run = [&state] { state.contacts.endForDestroyed(); }});
}

Collision::~Collision() = default;

Registration Collision::addStatic(std::span<const Vec2> corners, const StaticOptions& options) {
    return addStatic(Shape::polygon(corners), options);
}

Registration Collision::addStatic(std::span<const Shape> pieces, const StaticOptions& options) {
    requireValid(pieces);
    const std::uint64_t id = state_->bodies->addStatic(pieces, options);
    return whileAlive(state_->bodies, [id](detail::Bodies& bodies) { bodies.removeStatic(id); });
}

Registration Collision::addGround(std::span<const Vec2> corners, const GroundOptions& options) {
    return addGround(Shape::polygon(corners), options);
}

Registration Collision::addGround(std::span<const Shape> pieces, const GroundOptions& options) {
    requireValid(pieces);
    requireCost("a cost", options.cost);
    const std::uint64_t id = state_->bodies->statics().takeId();
    state_->ground->addPatch(
        id, {{pieces.begin(), pieces.end()}, {options.cost, options.layer, foldCase(trim(options.group))}});
    return whileAlive(state_->ground, [id](detail::Ground& ground) { ground.remove(id); });
}

Registration Collision::addPathBounds(const Box& bounds) {
    const Vec2 size = bounds.size();
    if (!std::isfinite(size.x + size.y) || size.x <= 0 || size.y <= 0) {
        throw Error("the bounds of paths need a finite width and height above 0");
    }
    const std::uint64_t id = state_->bodies->statics().takeId();
    state_->ground->addBounds(id, bounds);
    return whileAlive(state_->ground, [id](detail::Ground& ground) { ground.remove(id); });
}

void Collision::setGroupCosts(const std::map<std::string, float>& costs) {
    std::map<std::string, float> folded;
    for (const auto& [group, cost] : costs) {
        requireCost("the cost of " + group, cost);
        folded[foldCase(trim(group))] = cost;
    }
    state_->ground->setGroupCosts(folded);
}

Terrain Collision::terrainFor(const Walker& walker, TerrainUse use) {
    return state_->terrain.terrainFor(walker, use);
}

Walker Collision::walkerOf(Entity entity) {
    detail::Body body;
    if (!state_->bodies->colliders().readCollider(entity, body)) {
        return {};
    }
    const Vec2 center(state_->world.placement(entity).position);
    float radius = 0;
    for (const Vec2 corner : body.shape.corners()) {
        radius = std::max(radius, glm::distance(corner, center) + body.shape.radius);
    }
    // Rounded up to six bits, so that a body has one radius however it is turned.
    int exponent = 0;
    const float bits = std::ceil(std::frexp(radius, &exponent) * 64 - 0.03F);
    return {std::ldexp(std::max(bits, 0.F), exponent - 6), body.rule->groupText, body.rule->acceptedText};
}

Subscription Collision::onTouch(Entity entity, std::function<void(const Touch&)> handler) {
    return state_->context.bus().subscribe<Touch>(channelOf(entity), std::move(handler));
}

std::vector<Contact> Collision::contactsOf(Entity entity) const {
    std::vector<Contact> found;
    for (const detail::ContactRecord* record : state_->contacts.recordsOf(entity)) {
        const Contact contact = state_->contacts.describe(*record, ContactPhase::Begin);
        found.push_back(record->a == entity ? contact : detail::mirrored(contact));
    }
    return found;
}

bool Collision::areTouching(Entity a, Entity b) const {
    const World& world = state_->world;
    if (!world.isAlive(a) || !world.isAlive(b)) {
        return false;
    }
    const std::pair<std::uint64_t, std::uint64_t> ids = std::minmax({world.birthOrder(a), world.birthOrder(b)});
    return std::ranges::binary_search(state_->contacts.records(), ids, {}, &detail::ContactRecord::ids);
}

std::vector<BodyName> Collision::at(Vec2 point, const BodyFilter& filter) {
    return within(Shape::circle(point, 0), filter);
}

std::vector<BodyName> Collision::within(const Shape& area, const BodyFilter& filter) {
    // A point on an edge counts, or one on the cut between two pieces of a polygon would be in neither.
    const float margin = area.count == 1 && area.radius == 0 ? 1e-6F * (1 + glm::length(area.points[0])) : 0;
    std::vector<BodyName> found;
    std::uint64_t last = 0;
    for (const detail::Body* body : state_->candidates(area.bounds(), filter)) {
        if (body->id != last && touches(area, *body, margin)) {
            last = body->id;
            found.push_back(state_->contacts.nameOf(body->id, body->entity));
        }
    }
    return found;
}

std::optional<RayHit> Collision::raycast(Vec2 from, Vec2 to, const BodyFilter& filter) {
    const Shape start = Shape::circle(from, 0);
    const std::vector<const detail::Body*> bodies =
        state_->candidates({glm::min(from, to), glm::max(from, to)}, filter);
    std::set<std::uint64_t> around;
    for (const detail::Body* body : bodies) {
        if (touches(start, *body)) {
            around.insert(body->id);
        }
    }
    std::optional<RayHit> first;
    for (const detail::Body* body : bodies) {
        const auto impact =
            body->pixels.mask != nullptr ? sweep(start, to - from, body->pixels) : sweep(start, to - from, body->shape);
        if (impact && !around.contains(body->id) && (!first || impact->fraction < first->fraction)) {
            first = {state_->contacts.nameOf(body->id, body->entity), from + (to - from) * impact->fraction,
                     -impact->normal, impact->fraction};
        }
    }
    return first;
}

std::vector<Shape> Collision::solidsNear(const Box& area) {
    std::vector<Shape> shapes;
    std::ranges::transform(state_->candidates(area, {.onlySolids = true}), std::back_inserter(shapes),
                           &detail::Body::shape);
    return shapes;
}

void Collision::forEachSolidNear(const Box& area, const std::function<void(Entity, const Shape&)>& visit) {
    state_->solids = state_->candidates(area, {.onlySolids = true}, std::move(state_->solids));
    for (const detail::Body* body : state_->solids) {
        visit(body->entity, body->shape);
    }
}

void Collision::forEachSolidNear(const Box& area, const Walker& walker,
                                 const std::function<void(Entity, const Shape&)>& visit) {
    const detail::GroupRule& rule = state_->bodies->rules().ruleFor(walker.group, walker.collidesWith);
    state_->solids = state_->candidates(area, {.onlySolids = true}, std::move(state_->solids));
    for (const detail::Body* body : state_->solids) {
        if (detail::stopsWalker(*body, rule)) {
            visit(body->entity, body->shape);
        }
    }
}

void Collision::refresh() {
    state_->bodies->refresh();
}

void Collision::forEachBody(const std::function<void(const BodyView&)>& visit) const {
    for (const auto& [id, part] : state_->bodies->statics().parts()) {
        for (const detail::Body& body : part.pieces) {
            visit({{}, body.shape, body.pixels, body.isSolid});
        }
    }
    for (const detail::Body& body : state_->bodies->colliders().bodies()) {
        if (state_->world.isAlive(body.entity)) {
            visit({body.entity, body.shape, body.pixels, body.isSolid});
        }
    }
}

void Collision::forEachContact(const std::function<void(const Contact&)>& visit) const {
    for (const detail::ContactRecord& record : state_->contacts.records()) {
        visit(state_->contacts.describe(record, ContactPhase::Begin));
    }
}

PlacedMask Collision::maskOf(Entity sprite) {
    return state_->bodies->masks().maskOf(state_->sprites.placed(sprite));
}

void Collision::visitState(StateVisitor& visitor) const {
    const std::vector<detail::ContactRecord>& records = state_->contacts.records();
    if (records.empty()) {
        return;
    }
    visitor.list("contacts", [&] {
        for (const detail::ContactRecord& record : records) {
            visitor.list({}, [&] {
                visitor.field({}, state_->contacts.nameOf(record.ids.first, record.a).name);
                visitor.field({}, state_->contacts.nameOf(record.ids.second, record.b).name);
            });
        }
    });
}

void registerCollision(Registry& registry) {
    addModels(registry, kCollisionModels);
    registry.add(ConfigKey{.name = "Collision.Down", .type = ValueType::Point2, .fallback = "0, -1"});
    registry.add(EntityCheck{"Collider", detail::checkCollider});
    registry.addService<Collision, World, Sprites>();
}

} // namespace weft
