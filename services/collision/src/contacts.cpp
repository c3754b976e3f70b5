#include "contacts.hpp"

#include <algorithm>

namespace weft::detail {
namespace {

/// A few passes over the links cost less than an index of them.
constexpr std::size_t kMaxScans = 32;

std::optional<Link> overlapOf(const Body& a, const Body& b) {
    Link link{{a.id, b.id}, a.entity, b.entity};
    std::optional<Vec2> point;
    if (a.pixels.mask != nullptr && b.pixels.mask != nullptr) {
        point = pixelContact(a.pixels, b.pixels);
    } else if (a.pixels.mask != nullptr || b.pixels.mask != nullptr) {
        point = a.pixels.mask != nullptr ? pixelContact(b.shape, a.pixels) : pixelContact(a.shape, b.pixels);
    } else if (const std::optional<Overlap> found = overlap(a.shape, b.shape)) {
        link.overlap = *found;
        point = touchingPoint(a.shape, b.shape);
    }
    link.point = point.value_or(Vec2(0));
    return point ? std::optional(link) : std::nullopt;
}

/// How far a body was from its last place at a time in the step.
Vec2 offsetAt(const Body& body, std::span<const Bend> bends, float time) {
    Bend from{0, body.shape.points[0] - body.travel};
    Bend to{1, body.shape.points[0]};
    for (const Bend& bend : bends) {
        (bend.fraction <= time ? from : to) = bend;
        if (bend.fraction > time) {
            break;
        }
    }
    const Vec2 start = from.point - body.shape.points[0];
    const float share = to.fraction > from.fraction ? (time - from.fraction) / (to.fraction - from.fraction) : 1;
    return bends.empty() ? body.travel * (time - 1) : glm::mix(start, to.point - body.shape.points[0], share);
}

/// Where the two met on their way, if they started apart. One keeps its texels, and the other counts as its shape.
std::optional<Link> sweptMeeting(const Body& a, const Body& b, const Bodies& bodies) {
    const bool isASwept = a.pixels.mask == nullptr || (b.pixels.mask != nullptr && a.isFast);
    const Body& swept = isASwept ? a : b;
    const Body& still = isASwept ? b : a;
    const auto bendsOf = [&bodies](const Body& body) {
        const auto found = bodies.bends.find(body.id);
        return found != bodies.bends.end() ? found->second : std::span<const Bend>();
    };
    const auto apartAt = [&](float time) {
        return offsetAt(swept, bendsOf(swept), time) - offsetAt(still, bendsOf(still), time);
    };
    const bool hasTexels = still.pixels.mask != nullptr;
    for (float from = 0, to = 1; from < 1; from = std::exchange(to, 1.F)) { // NOLINT(cert-flp30-c)
        for (const Body* body : {&a, &b}) {
            for (const Bend& bend : bendsOf(*body)) {
                to = bend.fraction > from ? std::min(to, bend.fraction) : to;
            }
        }
        const Shape start = swept.shape.moved(apartAt(from));
        const Vec2 move = apartAt(to) - apartAt(from);
        if (move == Vec2(0) || (hasTexels && pixelContact(start, still.pixels))) {
            continue;
        }
        if (const auto impact = hasTexels ? sweep(start, move, still.pixels) : sweep(start, move, still.shape, 0)) {
            const float time = from + (to - from) * impact->fraction;
            const Shape met = start.moved(move * impact->fraction);
            Vec2 point = touchingPoint(met, still.shape);
            if (hasTexels) {
                point = pixelContact(met.moved(impact->normal * swept.slop()), still.pixels).value_or(point);
            }
            return Link{{a.id, b.id}, a.entity,
                        b.entity,     {isASwept ? impact->normal : -impact->normal, 0},
                        time,         point + offsetAt(still, bendsOf(still), time)};
        }
    }
    return std::nullopt;
}

Link linkOf(const Blow& blow) {
    const bool isMoverOlder = blow.mover < blow.solid;
    return {std::minmax(blow.mover, blow.solid),
            isMoverOlder ? blow.moverEntity : blow.solidEntity,
            isMoverOlder ? blow.solidEntity : blow.moverEntity,
            {isMoverOlder ? blow.impact.normal : -blow.impact.normal, 0},
            blow.impact.fraction,
            blow.point,
            true};
}

} // namespace

Contact mirrored(Contact contact) {
    std::swap(contact.a, contact.b);
    contact.normal = -contact.normal;
    return contact;
}

void Contacts::findOverlap(const Body& a, const Body& b) {
    if (!a.canMeet(b)) {
        return;
    }
    std::optional<Link> link = overlapOf(a, b);
    if (const auto meeting = a.isFast || b.isFast ? sweptMeeting(a, b, bodies_) : std::nullopt) {
        link = meeting;
    }
    if (link) {
        next_.push_back(*link);
    }
}

void Contacts::findOverlaps() {
    for (const BoxPair pair : bodies_.index.pairs()) {
        const bool isInOrder = bodies_.all[pair.a].id < bodies_.all[pair.b].id;
        findOverlap(bodies_.all[isInOrder ? pair.a : pair.b], bodies_.all[isInOrder ? pair.b : pair.a]);
    }
    for (std::size_t index = 0; index < bodies_.all.size() && !bodies_.staticIndex.isEmpty(); ++index) {
        near_.clear();
        bodies_.staticIndex.addNear(bodies_.bounds[index], near_);
        for (const Body* piece : near_) {
            findOverlap(bodies_.all[index], *piece);
        }
    }
}

void Contacts::keepRestingContacts() {
    if (std::ranges::none_of(links_, &Link::isResting)) {
        return;
    }
    std::map<Entity, const Body*> bodyOf;
    for (const Link& link : links_) {
        if (link.isResting) {
            bodyOf[link.a];
        }
    }
    for (const Body& body : bodies_.all) {
        if (const auto found = bodyOf.find(body.entity); found != bodyOf.end()) {
            found->second = &body;
        }
    }
    for (const Link& link : links_) {
        const Body* a = link.isResting ? bodyOf.at(link.a) : nullptr;
        if (a == nullptr) {
            continue;
        }
        const Box bounds = a->shape.bounds();
        bodies_.findNear({bounds.min - a->slop(), bounds.max + a->slop()}, near_);
        for (const Body* other : near_) {
            const Body& b = *other;
            if (b.id != link.ids.second || !(a->isSolid || b.isSolid) || !a->canMeet(b)) {
                continue;
            }
            if (const auto found = overlap(a->shape, b.shape, std::min(a->slop(), b.slop()))) {
                next_.push_back({link.ids,
                                 link.a,
                                 link.b,
                                 {found->normal, std::max(found->depth, 0.F)},
                                 1,
                                 touchingPoint(a->shape, b.shape),
                                 true});
            }
        }
    }
}

void Contacts::update(std::span<const Blow> blows) {
    next_.clear();
    std::ranges::transform(blows, std::back_inserter(next_), linkOf);
    keepRestingContacts();
    findOverlaps();
    // Two bodies can meet in several ways, such as on two pieces of a polygon. The first and deepest stands for all.
    std::ranges::sort(next_, [](const Link& a, const Link& b) {
        const auto rank = [](const Link& link) {
            return std::tuple(!link.isResting, link.fraction, -link.overlap.depth, link.point.x, link.point.y,
                              link.overlap.normal.x, link.overlap.normal.y);
        };
        return a.ids != b.ids ? a.ids < b.ids : rank(a) < rank(b);
    });
    next_.erase(std::ranges::unique(next_, {}, &Link::ids).begin(), next_.end());

    begun_.clear();
    auto old = links_.begin();
    for (const Link& link : next_) {
        for (; old != links_.end() && old->ids < link.ids; ++old) {
            post(*old, ContactPhase::End);
        }
        if (old != links_.end() && old->ids == link.ids) {
            ++old;
        } else {
            begun_.push_back(&link);
        }
    }
    for (; old != links_.end(); ++old) {
        post(*old, ContactPhase::End);
    }
    std::ranges::sort(begun_, {}, [](const Link* link) { return std::pair(link->fraction, link->ids); });
    for (const Link* link : begun_) {
        post(*link, ContactPhase::Begin);
    }
    links_.swap(next_);
    questions_ = 0;
}

std::vector<const Link*> Contacts::linksOf(Entity entity) const {
    std::vector<const Link*> found;
    if (!entity) {
        return found;
    }
    const std::scoped_lock lock(askingMutex_);
    if (++questions_ <= kMaxScans) {
        for (const Link& link : links_) {
            if (link.a == entity || link.b == entity) {
                found.push_back(&link);
            }
        }
        return found;
    }
    if (questions_ == kMaxScans + 1) {
        byEntity_.clear();
        for (const Link& link : links_) {
            byEntity_.insert(byEntity_.end(), {{link.a, &link}, {link.b, &link}});
        }
        std::ranges::sort(byEntity_);
    }
    for (const auto& [owner, link] :
         std::ranges::equal_range(byEntity_, entity, {}, &std::pair<Entity, const Link*>::first)) {
        found.push_back(link);
    }
    return found;
}

void Contacts::noteDeparture(const EntityDestroyed& gone) {
    if (!links_.empty()) {
        departed_[gone.entity] = gone.name;
    }
}

void Contacts::endForDeparted() {
    if (departed_.empty() && bodies_.removedStatics.empty()) {
        return;
    }
    std::erase_if(links_, [this](const Link& link) {
        const bool hasEnded = departed_.contains(link.a) ||
                              (link.b ? departed_.contains(link.b) : bodies_.statics.at(link.ids.second).isRemoved);
        if (hasEnded) {
            post(link, ContactPhase::End);
        }
        return hasEnded;
    });
    questions_ = 0;
    departed_.clear();
    for (const std::uint64_t id : std::exchange(bodies_.removedStatics, {})) {
        bodies_.statics.erase(id);
    }
}

BodyName Contacts::nameOf(std::uint64_t id, Entity entity) const {
    if (!entity) {
        return {entity, bodies_.statics.at(id).name};
    }
    if (const auto gone = departed_.find(entity); gone != departed_.end()) {
        return {entity, gone->second};
    }
    return {entity, world_.isAlive(entity) ? world_.nameOf(entity) : ""};
}

Contact Contacts::describe(const Link& link, ContactPhase phase) const {
    return {phase,
            nameOf(link.ids.first, link.a),
            nameOf(link.ids.second, link.b),
            link.point,
            link.overlap.normal,
            link.overlap.depth,
            link.fraction};
}

void Contacts::post(const Link& link, ContactPhase phase) {
    Bus& bus = context_.bus();
    const bool tellsA = bus.isHeard<Touch>(channelOf(link.a));
    const bool tellsB = link.b && bus.isHeard<Touch>(channelOf(link.b));
    if (!tellsA && !tellsB && !bus.isHeard<Contact>({}) && !context_.isTracing()) {
        return;
    }
    const Contact contact = describe(link, phase);
    context_.trace("contact", [&](StateVisitor& record) {
        record.field("phase", phase == ContactPhase::Begin ? "begin" : "end");
        record.field("a", std::min(contact.a.name, contact.b.name));
        record.field("b", std::max(contact.a.name, contact.b.name));
        record.field("point", contact.point);
    });
    bus.post(contact);
    if (tellsA) {
        bus.post(channelOf(link.a), Touch{contact});
    }
    if (tellsB) {
        bus.post(channelOf(link.b), Touch{mirrored(contact)});
    }
}

} // namespace weft::detail
