#include "contacts.hpp"

#include <algorithm>

namespace weft::detail {
namespace {

/// So many passes over the records cost less than an index of them.
constexpr std::size_t kMaxScans = 32;
/// The cosine of one degree. Surfaces of a static that a body presses together are one, unless they differ by more.
constexpr float kSameSurface = 0.99985F;
/// The cosine of 30 degrees. A surface that turns more from one step to the next is another, with a contact of its own.
constexpr float kContinuedSurface = 0.866F;

/// The cosine of the angle between the surfaces of two records of one pair. An entity is convex, and has only one.
float similarityOf(const ContactRecord& a, const ContactRecord& b) {
    return !a.b && a.isResting && b.isResting ? glm::dot(a.overlap.normal, b.overlap.normal) : 1;
}

/// Removes and returns the records at the front that have these ids.
std::span<const ContactRecord> takePair(std::span<const ContactRecord>& records,
                                        std::pair<std::uint64_t, std::uint64_t> ids) {
    std::size_t count = 0;
    while (count < records.size() && records[count].ids == ids) {
        ++count;
    }
    return std::exchange(records, records.subspan(count)).first(count);
}

std::optional<ContactRecord> overlapOf(const Body& a, const Body& b) {
    ContactRecord record{{a.id, b.id}, a.entity, b.entity};
    std::optional<Vec2> point;
    if (a.pixels.mask != nullptr && b.pixels.mask != nullptr) {
        point = pixelContact(a.pixels, b.pixels);
    } else if (a.pixels.mask != nullptr || b.pixels.mask != nullptr) {
        point = a.pixels.mask != nullptr ? pixelContact(b.shape, a.pixels) : pixelContact(a.shape, b.pixels);
    } else if (const std::optional<Overlap> found = overlap(a.shape, b.shape)) {
        record.overlap = *found;
        point = touchingPoint(a.shape, b.shape);
    }
    record.point = point.value_or(Vec2(0));
    return point ? std::optional(record) : std::nullopt;
}

/// How far a body was from its last place at a time in the step.
Vec2 offsetAt(const Body& body, std::span<const Waypoint> waypoints, float time) {
    Waypoint from{0, body.shape.points[0] - body.travel};
    Waypoint to{1, body.shape.points[0]};
    for (const Waypoint& waypoint : waypoints) {
        (waypoint.fraction <= time ? from : to) = waypoint;
        if (waypoint.fraction > time) {
            break;
        }
    }
    const Vec2 start = from.point - body.shape.points[0];
    const float share = to.fraction > from.fraction ? (time - from.fraction) / (to.fraction - from.fraction) : 1;
    return waypoints.empty() ? body.travel * (time - 1) : glm::mix(start, to.point - body.shape.points[0], share);
}

/// Where the two met on their way, if they started apart. One keeps its texels, and the other counts as its shape.
std::optional<ContactRecord> sweptContact(const Body& a, const Body& b, const Waypoints& waypoints) {
    const bool isASwept = a.pixels.mask == nullptr || (b.pixels.mask != nullptr && a.isFast);
    const Body& swept = isASwept ? a : b;
    const Body& still = isASwept ? b : a;
    const auto waypointsOf = [&waypoints](const Body& body) {
        const auto found = waypoints.find(body.id);
        return found != waypoints.end() ? found->second : std::span<const Waypoint>();
    };
    const auto apartAt = [&](float time) {
        return offsetAt(swept, waypointsOf(swept), time) - offsetAt(still, waypointsOf(still), time);
    };
    const bool hasTexels = still.pixels.mask != nullptr;
    for (float from = 0, to = 1; from < 1; from = std::exchange(to, 1.F)) { // NOLINT(cert-flp30-c)
        for (const Body* body : {&a, &b}) {
            for (const Waypoint& waypoint : waypointsOf(*body)) {
                to = waypoint.fraction > from ? std::min(to, waypoint.fraction) : to;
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
            return ContactRecord{{a.id, b.id}, a.entity,
                                 b.entity,     {isASwept ? impact->normal : -impact->normal, 0},
                                 time,         point + offsetAt(still, waypointsOf(still), time)};
        }
    }
    return std::nullopt;
}

} // namespace

Contact mirrored(Contact contact) {
    std::swap(contact.a, contact.b);
    contact.normal = -contact.normal;
    return contact;
}

void Contacts::findOverlap(const Body& a, const Body& b, const Waypoints& waypoints) {
    if (!a.canMeet(b)) {
        return;
    }
    const auto swept = a.isFast || b.isFast ? sweptContact(a, b, waypoints) : std::nullopt;
    if (const std::optional<ContactRecord> record = swept ? swept : overlapOf(a, b)) {
        next_.push_back(*record);
    }
}

void Contacts::findOverlaps(const Waypoints& waypoints) {
    const std::span<const Body> all = bodies_.colliders().bodies();
    for (const BoxPair pair : bodies_.colliderPairs()) {
        const bool isInOrder = all[pair.a].id < all[pair.b].id;
        findOverlap(all[isInOrder ? pair.a : pair.b], all[isInOrder ? pair.b : pair.a], waypoints);
    }
    for (std::size_t index = 0; index < all.size() && bodies_.hasStatics(); ++index) {
        near_.clear();
        bodies_.addStaticsNear(bodies_.colliders().bounds()[index], near_);
        for (const Body* piece : near_) {
            findOverlap(all[index], *piece, waypoints);
        }
    }
}

void Contacts::keepResting(const ContactRecord& record) {
    const std::span<const Body> all = bodies_.colliders().bodies();
    const auto own =
        std::ranges::lower_bound(all, record.a.index, {}, [](const Body& body) { return body.entity.index; });
    if (own == all.end() || own->entity != record.a) {
        return;
    }
    const Body& a = *own;
    const float slop = a.slop();
    const Box bounds = a.shape.bounds();
    bodies_.findNear({bounds.min - slop, bounds.max + slop}, near_);
    std::erase_if(near_, [&](const Body* b) {
        return b->id != record.ids.second || !(a.isSolid || b->isSolid) || !a.canMeet(*b);
    });
    const auto keep = [&](const Body& b, Vec2 normal, float depth) {
        const Vec2 point = touchingPoint(a.shape, b.shape);
        next_.push_back({record.ids, record.a, record.b, {normal, std::max(depth, 0.F)}, 1, point, true, b.piece});
    };
    if (record.b) {
        for (const Body* b : near_) {
            if (const auto found = overlap(a.shape, b->shape, std::min(slop, b->slop()))) {
                keep(*b, found->normal, found->depth);
            }
        }
        return;
    }
    // Pressed a little into the surface, it is deepest in the piece that holds it, and not in a neighbour's corner.
    const Shape pressed = a.shape.moved(record.overlap.normal * (2 * slop));
    const Body* holder = nullptr;
    Overlap deepest{{}, slop};
    for (const Body* piece : near_) {
        const auto found = overlap(pressed, piece->shape, -deepest.depth);
        if (found && glm::dot(found->normal, record.overlap.normal) > kContinuedSurface) {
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
void Contacts::removeDuplicates() {
    std::ranges::sort(next_, [](const ContactRecord& a, const ContactRecord& b) {
        const auto rank = [](const ContactRecord& record) {
            return std::tuple(!record.isResting, record.fraction, -record.overlap.depth, record.point.x, record.point.y,
                              record.overlap.normal.x, record.overlap.normal.y, record.piece);
        };
        return a.ids != b.ids ? a.ids < b.ids : rank(a) < rank(b);
    });
    auto pair = next_.begin();
    auto end = next_.begin();
    for (const ContactRecord& record : next_) {
        pair = pair->ids == record.ids ? pair : end;
        const auto isRepeated = [&record](const ContactRecord& kept) {
            return kept.piece == record.piece || similarityOf(kept, record) > kSameSurface;
        };
        if (std::none_of(pair, end, isRepeated)) {
            *end++ = record;
        }
    }
    next_.erase(end, next_.end());
}

void Contacts::compare(std::span<const ContactRecord> before, std::span<const ContactRecord> now) {
    if (before.size() == 1 && now.size() == 1 && similarityOf(before[0], now[0]) > kContinuedSurface) [[likely]] {
        return;
    }
    const auto addressOf = [](const ContactRecord& record) { return &record; };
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
                if (const float similarity = similarityOf(**old, **fresh); similarity > most) {
                    most = similarity;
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
    for (const ContactRecord* record : ended_) {
        post(*record, ContactPhase::End);
    }
}

void Contacts::update(const SlideEvents& events) {
    next_ = events.hits;
    for (const ContactRecord& record : records_) {
        if (record.isResting) {
            keepResting(record);
        }
    }
    findOverlaps(events.waypoints);
    removeDuplicates();

    begun_.clear();
    for (std::span<const ContactRecord> before = records_, now = next_; !before.empty() || !now.empty();) {
        const auto ids = (now.empty() || (!before.empty() && before[0].ids < now[0].ids) ? before : now)[0].ids;
        compare(takePair(before, ids), takePair(now, ids));
    }
    // They all lie in `next_`, which is in the order of their ids.
    std::ranges::sort(begun_, {}, [](const ContactRecord* record) { return std::pair(record->fraction, record); });
    for (const ContactRecord* record : begun_) {
        post(*record, ContactPhase::Begin);
    }
    records_.swap(next_);
    index_.queries = 0;
}

std::vector<const ContactRecord*> Contacts::recordsOf(Entity entity) const {
    std::vector<const ContactRecord*> found;
    if (!entity) {
        return found;
    }
    const std::scoped_lock lock(index_.mutex);
    if (++index_.queries <= kMaxScans) {
        for (const ContactRecord& record : records_) {
            if (record.a == entity || record.b == entity) {
                found.push_back(&record);
            }
        }
        return found;
    }
    if (index_.queries == kMaxScans + 1) {
        index_.byEntity.clear();
        for (const ContactRecord& record : records_) {
            index_.byEntity.insert(index_.byEntity.end(), {{record.a, &record}, {record.b, &record}});
        }
        std::ranges::sort(index_.byEntity);
    }
    for (const auto& [owner, record] :
         std::ranges::equal_range(index_.byEntity, entity, {}, &std::pair<Entity, const ContactRecord*>::first)) {
        found.push_back(record);
    }
    return found;
}

void Contacts::noteDestroyed(const EntityDestroyed& gone) {
    if (!records_.empty()) {
        destroyedNames_[gone.entity] = gone.name;
    }
}

void Contacts::endForDestroyed() {
    if (destroyedNames_.empty() && !bodies_.statics().isPurgeDue()) {
        return;
    }
    std::erase_if(records_, [this](const ContactRecord& record) {
        const bool hasEnded =
            destroyedNames_.contains(record.a) ||
            (record.b ? destroyedNames_.contains(record.b) : !bodies_.statics().hasParts(record.ids.second));
        if (hasEnded) {
            post(record, ContactPhase::End);
        }
        return hasEnded;
    });
    index_.queries = 0;
    destroyedNames_.clear();
    bodies_.statics().purge();
}

BodyName Contacts::nameOf(std::uint64_t id, Entity entity) const {
    if (!entity) {
        return {entity, bodies_.statics().nameOf(id)};
    }
    if (const auto gone = destroyedNames_.find(entity); gone != destroyedNames_.end()) {
        return {entity, gone->second};
    }
    return {entity, world_.isAlive(entity) ? world_.nameOf(entity) : ""};
}

Contact Contacts::describe(const ContactRecord& record, ContactPhase phase) const {
    return {phase,
            nameOf(record.ids.first, record.a),
            nameOf(record.ids.second, record.b),
            record.point,
            record.overlap.normal,
            record.overlap.depth,
            record.fraction};
}

void Contacts::post(const ContactRecord& record, ContactPhase phase) {
    Bus& bus = context_.bus();
    const bool isAHeard = bus.isHeard<Touch>(channelOf(record.a));
    const bool isBHeard = record.b && bus.isHeard<Touch>(channelOf(record.b));
    if (!isAHeard && !isBHeard && !bus.isHeard<Contact>({}) && !context_.isTracing()) {
        return;
    }
    const Contact contact = describe(record, phase);
    context_.trace("contact", [&](StateVisitor& record) {
        record.field("phase", phase == ContactPhase::Begin ? "begin" : "end");
        record.field("a", std::min(contact.a.name, contact.b.name));
        record.field("b", std::max(contact.a.name, contact.b.name));
        record.field("point", contact.point);
    });
    bus.post(contact);
    if (isAHeard) {
        bus.post(channelOf(record.a), Touch{contact});
    }
    if (isBHeard) {
        bus.post(channelOf(record.b), Touch{mirrored(contact)});
    }
}

} // namespace weft::detail
