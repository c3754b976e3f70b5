#include "contacts.hpp"

#include <weft/world/model_library.hpp>

#include <kCollisionModels.inc>

#include <algorithm>

namespace weft {

struct Collision::State {
    /// The bodies whose bounds meet a box and that pass a filter, oldest first.
    std::vector<const detail::Body*> candidates(const Box& area, const BodyFilter& filter,
                                                std::vector<const detail::Body*> found = {}) {
        if (bodies->isStale) {
            bodies->refresh();
        }
        const detail::GroupRule rule = detail::GroupRule::of("", filter.groups);
        bodies->index.query(area, near);
        found.clear();
        for (const std::uint32_t index : near) {
            const detail::Body& body = bodies->all[index];
            const bool isThere = !body.entity || (world.isAlive(body.entity) && body.entity != filter.except);
            if (isThere && rule.accepts(*body.rule) && (body.isSolid || !filter.onlySolids)) {
                found.push_back(&body);
            }
        }
        std::ranges::sort(found, {}, [](const detail::Body* body) { return std::pair(body->id, body); });
        return found;
    }

    void update() {
        contacts.endForDeparted();
        bodies->refresh();
        detail::slideAlongSolids(*bodies, blows);
        contacts.update(blows);
        bodies->finishStep();
    }

    Context& context;
    World& world;
    /// Shared, so that a static's registration may outlive the service.
    std::shared_ptr<detail::Bodies> bodies;
    detail::Contacts contacts{context, world, *bodies};
    std::uint64_t nextStatic = detail::Bodies::kFirstStatic;
    std::vector<detail::Blow> blows;
    std::vector<std::uint32_t> near;
    std::vector<const detail::Body*> solids;
    std::vector<Subscription> subscriptions;
};

Collision::Collision(Context& context, World& world, Sprites& sprites)
    : state_(new State{context, world, std::make_shared<detail::Bodies>(context, world, sprites)}) {
    State& state = *state_;
    state.subscriptions.push_back(context.bus().subscribe<EntitySpawned>(
        [&state](const EntitySpawned& spawned) { state.bodies->welcome(spawned.entity); }));
    state.subscriptions.push_back(context.bus().subscribe<EntityDestroyed>(
        [&state](const EntityDestroyed& gone) { state.contacts.noteDeparture(gone); }));
    context.addSystem(Phase::Collide, [&state] { state.update(); });
    context.addSystem(
        {.phase = Phase::Settle, .before = {"World"}, .run = [&state] { state.contacts.endForDeparted(); }});
}

Collision::~Collision() = default;

Registration Collision::addStatic(std::span<const Vec2> corners, const StaticOptions& options) {
    detail::Bodies& bodies = *state_->bodies;
    const std::vector<Shape> pieces = Shape::polygon(corners);
    const std::uint64_t id = state_->nextStatic++;
    detail::Bodies::Static& added = bodies.statics[id];
    added.name = options.name;
    for (const Shape& piece : pieces) {
        added.pieces.push_back({.shape = piece,
                                .id = id,
                                .rule = &bodies.ruleFor(options.group, options.collidesWith),
                                .isSolid = options.isSolid});
    }
    bodies.isStale = true;
    return Registration([weak = std::weak_ptr(state_->bodies), id] {
        if (const auto owner = weak.lock()) {
            owner->statics.at(id).isRemoved = true;
            owner->isStale = true;
            owner->hasRemovedStatics = true;
        }
    });
}

Subscription Collision::onTouch(Entity entity, std::function<void(const Touch&)> handler) {
    return state_->context.bus().subscribe<Touch>(channelOf(entity), std::move(handler));
}

std::vector<Contact> Collision::contactsOf(Entity entity) const {
    std::vector<Contact> found;
    for (const detail::Link& link : state_->contacts.links()) {
        if (entity && (link.a == entity || link.b == entity)) {
            const Contact contact = state_->contacts.describe(link, ContactPhase::Begin);
            found.push_back(link.a == entity ? contact : detail::mirrored(contact));
        }
    }
    return found;
}

bool Collision::areTouching(Entity a, Entity b) const {
    const World& world = state_->world;
    if (!world.isAlive(a) || !world.isAlive(b)) {
        return false;
    }
    const std::pair<std::uint64_t, std::uint64_t> ids = std::minmax({world.birthOrder(a), world.birthOrder(b)});
    return std::ranges::binary_search(state_->contacts.links(), ids, {}, &detail::Link::ids);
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
        if (body->id != last && (body->pixels.mask != nullptr ? pixelContact(area, body->pixels).has_value()
                                                              : overlap(area, body->shape, margin).has_value())) {
            last = body->id;
            found.push_back(state_->contacts.nameOf(body->id, body->entity));
        }
    }
    return found;
}

std::optional<RayHit> Collision::raycast(Vec2 from, Vec2 to, const BodyFilter& filter) {
    const Shape start = Shape::circle(from, 0);
    const auto holdsStart = [&start](const detail::Body* body) {
        return body->pixels.mask != nullptr ? pixelContact(start, body->pixels).has_value()
                                            : overlap(start, body->shape).has_value();
    };
    const std::vector<const detail::Body*> bodies =
        state_->candidates({glm::min(from, to), glm::max(from, to)}, filter);
    std::set<std::uint64_t> around;
    for (const detail::Body* body : bodies) {
        if (holdsStart(body)) {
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

void Collision::refresh() {
    state_->bodies->refresh();
}

void Collision::forEachBody(const std::function<void(const BodyView&)>& visit) const {
    for (const detail::Body& body : state_->bodies->all) {
        if (!body.entity || state_->world.isAlive(body.entity)) {
            visit({body.entity, body.shape, body.pixels, body.isSolid});
        }
    }
}

void Collision::forEachContact(const std::function<void(const Contact&)>& visit) const {
    for (const detail::Link& link : state_->contacts.links()) {
        visit(state_->contacts.describe(link, ContactPhase::Begin));
    }
}

PlacedMask Collision::maskOf(Entity sprite) {
    return state_->bodies->maskOf(sprite);
}

void Collision::visitState(StateVisitor& visitor) const {
    const std::vector<detail::Link>& links = state_->contacts.links();
    if (links.empty()) {
        return;
    }
    visitor.list("contacts", [&] {
        for (const detail::Link& link : links) {
            visitor.list({}, [&] {
                visitor.field({}, state_->contacts.nameOf(link.ids.first, link.a).name);
                visitor.field({}, state_->contacts.nameOf(link.ids.second, link.b).name);
            });
        }
    });
}

void registerCollision(Registry& registry) {
    addModels(registry, kCollisionModels);
    registry.add(EntityCheck{"Collider", detail::checkCollider});
    registry.addService<Collision, World, Sprites>();
}

} // namespace weft
