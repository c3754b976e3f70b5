#include "contacts.hpp"

#include <algorithm>

namespace weft::detail {
namespace {

/// A few passes over the links cost less than an index of them.
constexpr std::size_t kMaxScans = 32;
/// The cosine of one degree. Surfaces of a static that a body presses together are one, unless they differ by more.
constexpr float kSameSurface = 0.99985F;
/// The cosine of 30 degrees. A surface that turns more from one step to the next is another, with a contact of its own.
constexpr float kContinuedSurface = 0.866F;

/// The cosine of the angle between the surfaces of two links of one pair. An entity is convex, and has only one.
float likenessOf(const Link& a, const Link& b) {
    return !a.b && a.isResting && b.isResting ? glm::dot(a.overlap.normal, b.overlap.normal) : 1;
}

/// The links at the front that have these ids, which it takes off.
std::span<const Link> takePair(std::span<const Link>& links, std::pair<std::uint64_t, std::uint64_t> ids) {
    std::size_t count = 0;
    while (count < links.size() && links[count].ids == ids) {
        ++count;
    }
    return std::exchange(links, links.subspan(count)).first(count);
}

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
            true,
            blow.piece};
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
        if (const Body* a = link.isResting ? bodyOf.at(link.a) : nullptr) {
            keepResting(link, *a);
        }
    }
}

void Contacts::keepResting(const Link& link, const Body& a) {
    const float slop = a.slop();
    const Box bounds = a.shape.bounds();
    bodies_.findNear({bounds.min - slop, bounds.max + slop}, near_);
    std::erase_if(
        near_, [&](const Body* b) { return b->id != link.ids.second || !(a.isSolid || b->isSolid) || !a.canMeet(*b); });
    const auto keep = [&](const Body& b, Vec2 normal, float depth) {
        next_.push_back({link.ids,
                         link.a,
                         link.b,
                         {normal, std::max(depth, 0.F)},
                         1,
                         touchingPoint(a.shape, b.shape),
                         true,
                         b.piece});
    };
    if (link.b) {
        for (const Body* b : near_) {
            if (const auto found = overlap(a.shape, b->shape, std::min(slop, b->slop()))) {
                keep(*b, found->normal, found->depth);
            }
        }
        return;
    }
    // Pressed a little into the surface, it is deepest in the piece that holds it, and not in a neighbour's corner.
    const Shape pressed = a.shape.moved(link.overlap.normal * (2 * slop));
    const Body* holder = nullptr;
    Overlap deepest{{}, slop};
    for (const Body* piece : near_) {
        const auto found = overlap(pressed, piece->shape, -deepest.depth);
        if (found && glm::dot(found->normal, link.overlap.normal) > kContinuedSurface) {
            holder = piece;
            deepest = *found;
        }
    }
    if (holder != nullptr) {
        keep(*holder, deepest.normal, overlap(a.shape, holder->shape).value_or(Overlap()).depth);
    }
}

/// Two bodies can meet in several ways, such as on two pieces of a polygon. The first and deepest stands for all, or
/// for all on its own surface of a solid static.
void Contacts::dropRepeats() {
    std::ranges::sort(next_, [](const Link& a, const Link& b) {
        const auto rank = [](const Link& link) {
            return std::tuple(!link.isResting, link.fraction, -link.overlap.depth, link.point.x, link.point.y,
                              link.overlap.normal.x, link.overlap.normal.y, link.piece);
        };
        return a.ids != b.ids ? a.ids < b.ids : rank(a) < rank(b);
    });
    auto pair = next_.begin();
    auto end = next_.begin();
    for (const Link& link : next_) {
        pair = pair->ids == link.ids ? pair : end;
        const auto isRepeated = [&link](const Link& kept) {
            return kept.piece == link.piece || likenessOf(kept, link) > kSameSurface;
        };
        if (std::none_of(pair, end, isRepeated)) {
            *end++ = link;
        }
    }
    next_.erase(end, next_.end());
}

void Contacts::compare(std::span<const Link> before, std::span<const Link> now) {
    if (before.size() == 1 && now.size() == 1 && likenessOf(before[0], now[0]) > kContinuedSurface) [[likely]] {
        return;
    }
    const auto addressOf = [](const Link& link) { return &link; };
    const auto first = std::ssize(begun_);
    std::ranges::transform(now, std::back_inserter(begun_), addressOf);
    ended_.clear();
    std::ranges::transform(before, std::back_inserter(ended_), addressOf);
    // The two that are most alike are one contact that goes on, and so on while any are alike enough.
    for (;;) {
        std::pair best(ended_.end(), begun_.end());
        float most = kContinuedSurface;
        for (auto old = ended_.begin(); old != ended_.end(); ++old) {
            for (auto fresh = begun_.begin() + first; fresh != begun_.end(); ++fresh) {
                if (const float likeness = likenessOf(**old, **fresh); likeness > most) {
                    most = likeness;
                    best = {old, fresh};
                }
            }
        }
        if (best.first == ended_.end()) {
            break;
        }
        ended_.erase(best.first);
        begun_.erase(best.second);
    }
    for (const Link* link : ended_) {
        post(*link, ContactPhase::End);
    }
}

void Contacts::update(std::span<const Blow> blows) {
    next_.clear();
    std::ranges::transform(blows, std::back_inserter(next_), linkOf);
    keepRestingContacts();
    findOverlaps();
    dropRepeats();

    begun_.clear();
    for (std::span<const Link> before = links_, now = next_; !before.empty() || !now.empty();) {
        const auto ids = (now.empty() || (!before.empty() && before[0].ids < now[0].ids) ? before : now)[0].ids;
        compare(takePair(before, ids), takePair(now, ids));
    }
    // They all lie in `next_`, which is in the order of their ids.
    std::ranges::sort(begun_, {}, [](const Link* link) { return std::pair(link->fraction, link); });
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
        const bool hasEnded =
            departed_.contains(link.a) ||
            (link.b ? departed_.contains(link.b) : bodies_.staticBodies.at(link.ids.second).count == 0);
        if (hasEnded) {
            post(link, ContactPhase::End);
        }
        return hasEnded;
    });
    questions_ = 0;
    departed_.clear();
    bodies_.forgetRemovedStatics();
}

BodyName Contacts::nameOf(std::uint64_t id, Entity entity) const {
    if (!entity) {
        return {entity, bodies_.staticBodies.at(id).name};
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
