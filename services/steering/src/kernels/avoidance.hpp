// Keeping clear of other agents, solids and walls. Each has two parts: a force that looks ahead, and a limit on the
// finished velocity, which no other desire can outweigh.

/// Agents aim to pass this many times their radii apart, and slide at the next, so that the last is seldom reached.
constexpr float kPassingRoom = 1.15F;
constexpr float kSlidingRoom = 1.03F;
constexpr float kTouchingRoom = 1.002F;
/// How long an agent takes to work its way out of an overlap.
constexpr float kDepenetrationSeconds = 0.1F;

/// Sums the sidesteps that would make each coming collision a near miss, if the other agent did its half.
template <int N>
struct AvoidanceSums {
    static constexpr bool kIsCapped = false;
    static constexpr bool kCanSkip = false;

    HWY_INLINE AvoidanceSums(const Sweep& source, const Tile& tile, std::size_t index, Mask /*used*/,
                             const DesireParams& params)
        : sweep(source), position(Vector<N>::at(tile.position, index)), velocity(Vector<N>::at(tile.velocity, index)),
          heading(Vector<N>::at(tile.heading, index)), radius(load(&tile.radius[index])),
          horizon(all(params.desire->timeHorizon)), soonest(all(std::max(params.seconds, kDepenetrationSeconds))) {}

    HWY_INLINE void visit(std::size_t other) {
        const Vector<N> offset = Vector<N>::one(sweep.others.position, other) - position;
        const Vector<N> closing = velocity - Vector<N>::one(sweep.others.velocity, other);
        const Real square = dot(offset, offset);
        const Real room = (radius + all(sweep.others.radius[other])) * all(kPassingRoom);
        const Real approach = dot(offset, closing);
        const Real speedSquared = dot(closing, closing);
        stacked = addWhere(square == zero(), stacked, all(1));
        Mask threatens = hn::And(hn::And(square <= all(sweep.range * sweep.range), approach > all(kTiny)),
                                 (square - room * room) * speedSquared < approach * approach);
        if (isNone(threatens)) {
            return;
        }
        const Real speed = greater(hn::Sqrt(speedSquared), all(kTiny));
        const Vector<N> ahead = closing * (all(1) / speed);
        const Real along = dot(offset, ahead);
        const Vector<N> miss = ahead * along - offset;
        const Real missSquared = dot(miss, miss);
        const Real time = (along - hn::Sqrt(greater(room * room - missSquared, zero()))) / speed;
        threatens = hn::And(hn::And(threatens, time < horizon), isInCone(heading, offset, square, all(sweep.cone)));
        // A lean to the right settles a meeting that is dead ahead, and both agents settle it the same way.
        const Vector<N> side = miss + rightOf(ahead) * (room * all(0.25F));
        const Real need = (room - hn::Sqrt(missSquared)) * all(0.5F) / greater(time, soonest);
        sum = addWhere(threatens, sum, unit(side, length(side)) * need);
        count = addWhere(threatens, count, all(1));
    }

    HWY_INLINE void finish(Tile& tile, std::size_t index) const {
        (sum * (all(1) / greater(count, all(1)))).put(tile.push, index);
        store(stacked - all(sweep.isOwnGroup ? 1.5F : 0.5F), &tile.stacked[index]);
    }

    const Sweep& sweep;
    Vector<N> position, velocity, heading;
    Real radius, horizon, soonest;
    Vector<N> sum = Vector<N>::none();
    Real count = zero();
    Real stacked = zero();
};

template <int N>
void predictAgentCollisions(const Sweep& sweep, const DesireParams& params, Tile& tile) {
    sweepTile<AvoidanceSums<N>>(sweep, tile, params);
}

/// `velocity`, changed where it would close more than a gap in one step. `toward` is a unit vector across the gap.
template <int N>
HWY_INLINE Vector<N> keepGap(Mask isNear, const Vector<N>& velocity, const Vector<N>& toward, Real gap, float seconds,
                             ConstraintPass pass) {
    const Real closing = dot(velocity, toward);
    const Real open = greater(gap, zero()) * all(1 / seconds);
    if (pass == ConstraintPass::Shorten) {
        return choose(hn::And(isNear, closing > open), velocity * limitFactor(closing, open), velocity);
    }
    const Real excess = closing - open - lesser(gap, zero()) * all(1 / std::max(seconds, kDepenetrationSeconds));
    Vector<N> changed = velocity - toward * excess;
    if (pass == ConstraintPass::Slide) {
        changed = changed + rightOf(toward) * (greater(closing - open, zero()) * all(0.5F));
    }
    return choose(hn::And(isNear, excess > zero()), changed, velocity);
}

/// Each of two agents may use half of the gap between them, so they never overlap, whatever else either does.
template <int N>
struct AgentContacts {
    static constexpr bool kIsCapped = false;
    static constexpr bool kCanSkip = false;

    HWY_INLINE AgentContacts(const Sweep& source, const Tile& tile, std::size_t index, Mask lanes, float step,
                             ConstraintPass kind)
        : sweep(source), seconds(step), pass(kind), used(lanes), position(Vector<N>::at(tile.position, index)),
          velocity(Vector<N>::at(tile.velocity, index)), radius(load(&tile.radius[index])) {}

    HWY_INLINE void visit(std::size_t other) {
        const Vector<N> offset = Vector<N>::one(sweep.others.position, other) - position;
        const Real square = dot(offset, offset);
        const Mask isNear = hn::And(square <= all(sweep.range * sweep.range), square > zero());
        if (!isNone(isNear)) {
            const Real distance = hn::Sqrt(square);
            const Real room = (radius + all(sweep.others.radius[other])) *
                              all(pass == ConstraintPass::Shorten ? kTouchingRoom : kSlidingRoom);
            velocity = keepGap(isNear, velocity, unit(offset, distance), (distance - room) * all(0.5F), seconds, pass);
        }
    }

    HWY_INLINE void finish(Tile& tile, std::size_t index) const {
        choose(used, limit(velocity, load(&tile.maxSpeed[index])), Vector<N>::at(tile.velocity, index))
            .put(tile.velocity, index);
    }

    const Sweep& sweep;
    float seconds;
    ConstraintPass pass;
    Mask used;
    Vector<N> position, velocity;
    Real radius;
};

template <int N>
void constrainByAgents(const Sweep& sweep, float seconds, ConstraintPass pass, Tile& tile) {
    sweepTile<AgentContacts<N>>(sweep, tile, seconds, pass);
}

using Planar = Vector<2>;

/// The way from some points into a solid, and how far off it is; that is negative from inside.
struct Clearance {
    Planar toward;
    Real distance;
};

HWY_INLINE Clearance clearanceOf(const Obstacle& solid, const Planar& point) {
    Planar nearest = Planar::none();
    Real least = all(kUnlimited);
    Planar inward = Planar::of({0, 1, 0});
    Mask isInside = all(static_cast<float>(solid.count)) > all(2);
    for (std::uint32_t corner = 0; corner < solid.count; ++corner) {
        const Vec2 from = solid.corners[corner];
        const Vec2 span = solid.corners[corner + 1 < solid.count ? corner + 1 : 0] - from;
        const Planar edge = Planar::of({span.x, span.y, 0});
        const Planar offset = point - Planar::of({from.x, from.y, 0});
        const Real share = dot(offset, edge) * all(1 / std::max(span.x * span.x + span.y * span.y, kTiny));
        const Planar way = edge * clamped(share, zero(), all(1)) - offset;
        const Real square = dot(way, way);
        const Mask isNearer = square < least;
        nearest = choose(isNearer, way, nearest);
        if (solid.count > 1) {
            inward = choose(isNearer, Planar::of({-span.y, span.x, 0}), inward);
        }
        least = lesser(square, least);
        isInside = hn::And(isInside, edge.x * offset.y >= edge.y * offset.x);
    }
    const Real distance = hn::Sqrt(least);
    const Planar across = unit(inward, length(inward));
    return {choose(isInside, across, unit(nearest, distance, across)),
            hn::IfThenElse(isInside, zero() - distance, distance) - all(solid.radius)};
}

/// Calls `body(index, isNear, clearance, centre)` for each solid and each vector of agents that can get near it in a
/// time.
template <class Body>
HWY_INLINE void forEachNearSolid(std::span<const Obstacle> solids, const Tile& tile, float seconds, const Body& body) {
    Vec2 min(0);
    Vec2 max(0);
    float least = 0;
    float speed = 0;
    float radius = 0;
    findBounds(tile.position[0].data(), tile.count, min.x, max.x);
    findBounds(tile.position[1].data(), tile.count, min.y, max.y);
    findBounds(tile.maxSpeed.data(), tile.count, least, speed);
    findBounds(tile.radius.data(), tile.count, least, radius);
    const float farthest = radius * kPassingRoom + speed * seconds;
    for (const Obstacle& solid : solids) {
        Vec2 low = solid.corners[0];
        Vec2 high = low;
        for (std::uint32_t corner = 1; corner < solid.count; ++corner) {
            low = glm::min(low, solid.corners[corner]);
            high = glm::max(high, solid.corners[corner]);
        }
        low -= solid.radius;
        high += solid.radius;
        if (std::max({low.x - max.x, min.x - high.x, low.y - max.y, min.y - high.y}) > farthest) {
            continue;
        }
        for (std::size_t index = 0; index < tile.count; index += kLanes) {
            const Planar point = Planar::at(tile.position, index);
            const Real apart = greater(greater(all(low.x) - point.x, point.x - all(high.x)),
                                       greater(all(low.y) - point.y, point.y - all(high.y)));
            const Mask isNear =
                apart <= load(&tile.radius[index]) * all(kPassingRoom) + load(&tile.maxSpeed[index]) * all(seconds);
            if (!isNone(isNear)) {
                body(index, isNear, clearanceOf(solid, point), Planar::of(Vec3((low + high) / 2.F, 0)) - point);
            }
        }
    }
}

/// Leaves in the tile's push the change of velocity that turns each agent along the solids in its way.
inline void predictSolidCollisions(std::span<const Obstacle> solids, const DesireParams& params, Tile& tile) {
    tile.push = {};
    const float horizon = params.desire->timeHorizon;
    const auto steerAround = [&](std::size_t index, Mask isNear, const Clearance& clearance,
                                 const Planar& centre) HWY_ATTR {
        const Planar velocity = Planar::at(tile.velocity, index);
        const Real gap = clearance.distance - load(&tile.radius[index]) * all(kPassingRoom);
        const Real closing = dot(velocity, clearance.toward);
        const Real excess = closing - gap * all(1 / horizon);
        const Mask sees =
            hn::And(clearance.distance <= all(params.range),
                    isInCone(Planar::at(tile.heading, index), clearance.toward, all(1), all(params.cone)));
        // It goes on the way that it is drifting or, if it has none, round the nearer end.
        const Planar right = rightOf(clearance.toward);
        const Real drift = dot(velocity, right);
        const Real lean = hn::IfThenElse(hn::Abs(drift) > closing * all(0.05F), drift, zero() - dot(centre, right));
        const Real turn = clamped(closing, zero(), excess) * hn::IfThenElse(lean < zero(), all(-1), all(1));
        addWhere(hn::And(hn::And(isNear, sees), excess > zero()), Planar::at(tile.push, index),
                 right * turn - clearance.toward * excess)
            .put(tile.push, index);
    };
    forEachNearSolid(solids, tile, horizon, steerAround);
}

inline void constrainBySolids(std::span<const Obstacle> solids, float seconds, ConstraintPass pass, Tile& tile) {
    const float room = pass == ConstraintPass::Shorten ? kTouchingRoom : kSlidingRoom;
    const auto constrain = [&](std::size_t index, Mask isNear, const Clearance& clearance,
                               const Planar& centre) HWY_ATTR {
        const Real gap = clearance.distance - load(&tile.radius[index]) * all(room);
        const Planar before = Planar::at(tile.velocity, index);
        Planar after = keepGap(isNear, before, clearance.toward, gap, seconds,
                               pass == ConstraintPass::Slide ? ConstraintPass::Project : pass);
        if (pass == ConstraintPass::Slide) {
            // What the solid stops goes along it, or a goal right behind a flat face would hold the agent there.
            const Real blocked =
                greater(dot(before, clearance.toward) - greater(gap, zero()) * all(1 / seconds), zero());
            const Planar right = rightOf(clearance.toward);
            const Real drift = dot(before, right);
            const Real lean = hn::IfThenElse(hn::Abs(drift) > blocked, drift, zero() - dot(centre, right));
            after = after + right * hn::IfThenElse(lean < zero(), zero() - blocked, blocked);
        }
        choose(isNear, limit(after, load(&tile.maxSpeed[index])), before).put(tile.velocity, index);
    };
    forEachNearSolid(solids, tile, seconds, constrain);
}

/// How far an agent's centre may be from that of Contain's box, along an axis.
HWY_INLINE Real halfExtentFor(float size, Real radius) {
    return size > 0 ? greater(all(size / 2) - radius, zero()) : all(kUnlimited);
}

template <int N>
void constrainByWalls(const DesireParams& params, Tile& tile) {
    for (int axis = 0; axis < N; ++axis) {
        const auto array = static_cast<std::size_t>(axis);
        for (std::size_t index = 0; index < tile.count; index += kLanes) {
            const Real half = halfExtentFor(params.desire->size[axis], load(&tile.radius[index]));
            const Real place = load(&tile.position[array][index]) - all(params.desire->center[axis]);
            const Real rate = all(1 / params.seconds);
            store(clamped(load(&tile.velocity[array][index]), lesser(zero() - half - place, zero()) * rate,
                          greater(half - place, zero()) * rate),
                  &tile.velocity[array][index]);
        }
    }
}
