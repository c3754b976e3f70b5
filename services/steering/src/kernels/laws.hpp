// The force laws, and how they are added up. They work in accelerations: a limit on force is divided by the mass.

/// One vector of a tile's agents, under one desire.
template <int N>
struct AgentLanes {
    const DesireParams& params;
    const Tile& tile;
    std::size_t index;

    [[nodiscard]] HWY_INLINE Vector<N> get(const Tile::Vectors& vectors) const { return Vector<N>::at(vectors, index); }
    [[nodiscard]] HWY_INLINE Real get(const Tile::Numbers& numbers) const { return load(&numbers[index]); }
    [[nodiscard]] HWY_INLINE Word id() const {
        std::array<AgentId, kLanes> ids{};
        for (std::size_t lane = 0; lane < std::min(kLanes, tile.count - index); ++lane) {
            ids[lane] = tile.ids[tile.order != nullptr ? tile.order[index + lane] : tile.first + index + lane];
        }
        return hn::LoadU(Words(), ids.data());
    }
    [[nodiscard]] HWY_INLINE Real speed() const { return lesser(all(params.desire->desiredSpeed), get(tile.maxSpeed)); }
    /// The acceleration toward a velocity.
    [[nodiscard]] HWY_INLINE Vector<N> match(const Vector<N>& wanted) const {
        return (wanted - get(tile.velocity)) * all(params.rate);
    }
    /// The way that an agent leaves a spot which it shares. One of another group may have the same id.
    [[nodiscard]] HWY_INLINE Vector<N> unstack(const Vector<N>& otherwise, Real size) const {
        const Mask isStacked = get(tile.stacked) > zero();
        if (isNone(isStacked)) {
            return otherwise;
        }
        const Vector<N> way = noise<N>(params.desire->group.empty() ? id() : id() + word(params.seed));
        return choose(isStacked, otherwise + unit(way, length(way)) * size, otherwise);
    }
};

/// The hardest that a desire with no limit of its own accelerates: to its full speed in a tenth of a second.
constexpr float kMaxResponseRate = 10;

/// It asks for the whole change in one step, and so can stop dead. A weight scales its limit and not its gain, which
/// would make it ring.
template <int N>
HWY_INLINE Vector<N> arrive(const AgentLanes<N>& agent, const Vector<N>& toward, Real distance) {
    const Desire& desire = *agent.params.desire;
    const Real speed = agent.speed();
    const Real step = all(agent.params.seconds);
    const Real inverseMass = agent.get(agent.tile.inverseMass);
    const Real most = lesser(all(desire.maxForce) * inverseMass, speed * all(kMaxResponseRate)) * all(desire.weight);
    Real braking = lesser(most, all(agent.params.totalForce) * inverseMass) * all(0.8F);
    if (desire.stoppingRange > 0) {
        braking = lesser(braking, speed * speed * all(0.5F / desire.stoppingRange));
    }
    const Real ahead = distance - all(desire.targetRadius);
    const Real left = hn::Abs(ahead);
    // The speed from which whole steps of braking cover what is left.
    const Real half = braking * step * all(0.5F);
    const Real safe = hn::Sqrt(half * half + braking * left * all(2)) - half;
    // Nearer than this, the direction to the target is rounding error.
    const Real grain = length(agent.get(agent.tile.target)) * all(4e-6F) + speed * step * all(1e-4F);
    const Real wanted = hn::IfThenElseZero(left > grain, lesser(lesser(speed, safe), left / step));
    return limit(agent.match(toward * hn::IfThenElse(ahead < zero(), zero() - wanted, wanted)), most);
}

template <int N, Law Kind>
HWY_INLINE Vector<N> approach(const AgentLanes<N>& agent) {
    const Tile& tile = agent.tile;
    const Vector<N> heading = agent.get(tile.heading);
    const Vector<N> offset = agent.get(tile.target) - agent.get(tile.position);
    const Real square = dot(offset, offset);
    const Real distance = hn::Sqrt(square);
    const Vector<N> toward = unit(offset, distance, heading);
    const Real speed = agent.speed();
    Vector<N> acceleration = Vector<N>::none();
    if constexpr (Kind == Law::Seek) {
        acceleration = agent.match(toward * speed);
    } else if constexpr (Kind == Law::Moth) {
        acceleration = toward * ((speed - dot(agent.get(tile.velocity), toward)) * all(agent.params.rate));
    } else if constexpr (Kind == Law::Arrive) {
        acceleration = arrive(agent, toward, distance);
    } else {
        // Matching the quarry's speed across the line of sight holds its bearing steady, which is a collision course.
        const Vector<N> quarry = agent.get(tile.targetVelocity);
        const Vector<N> across = limit(quarry - toward * dot(quarry, toward), speed * all(0.95F));
        acceleration = agent.match(across + toward * hn::Sqrt(greater(speed * speed - dot(across, across), zero())));
    }
    if (agent.params.desire->isInverse) {
        // For one that closes fast enough already, the inverse of that would be no flight, or even a pull.
        const Real closing = dot(agent.get(tile.velocity), toward);
        acceleration =
            choose(hn::And(closing > zero(), dot(acceleration, toward) <= speed * all(1e-2F)),
                   toward * ((speed + closing) * all(std::min(agent.params.rate, kMaxResponseRate))), acceleration);
    }
    const Mask sees =
        hn::And(distance <= all(agent.params.range), isInCone(heading, offset, square, all(agent.params.cone)));
    return choose(hn::And(sees, hn::And(agent.get(tile.hasTarget) > zero(), speed > zero())), acceleration,
                  Vector<N>::none());
}

/// Each agent leans toward a random point that glides to a new place once a second. It needs no memory.
template <int N>
HWY_INLINE Vector<N> wander(const AgentLanes<N>& agent) {
    const DesireParams& params = agent.params;
    const Word key = scramble(agent.id() + word(params.seed));
    const Real time = all(params.phase) + hn::Abs(signedShare(key));
    const Mask isLate = time >= all(1);
    const Word noiseIndex =
        key + word(params.noiseIndex) + hn::IfThenElseZero(hn::RebindMask(Words(), isLate), word(1));
    const Vector<N> from = noise<N>(noiseIndex);
    const Vector<N> lean = from + (noise<N>(noiseIndex + word(1)) - from) * hn::IfThenElse(isLate, time - all(1), time);
    const Vector<N> heading = agent.get(agent.tile.heading);
    const Vector<N> way = heading + lean * all(static_cast<float>(params.desire->turnRate.inRadians()) / params.rate);
    return agent.match(unit(way, length(way), heading) * agent.speed());
}

template <int N>
HWY_INLINE Vector<N> contain(const AgentLanes<N>& agent) {
    const Desire& desire = *agent.params.desire;
    const Vector<N> ahead = agent.get(agent.tile.position) - Vector<N>::of(desire.center) +
                            agent.get(agent.tile.velocity) * all(desire.timeHorizon);
    const Real radius = agent.get(agent.tile.radius);
    const Vector<N> half{halfExtentFor(desire.size.x, radius), halfExtentFor(desire.size.y, radius),
                         halfExtentFor(desire.size.z, radius)};
    const Vector<N> inside{clamped(ahead.x, zero() - half.x, half.x), clamped(ahead.y, zero() - half.y, half.y),
                           clamped(ahead.z, zero() - half.z, half.z)};
    return limit((inside - ahead) * all(1 / desire.timeHorizon), agent.get(agent.tile.maxSpeed)) *
           all(agent.params.rate);
}

template <int N, Law Kind>
HWY_INLINE Vector<N> flock(const AgentLanes<N>& agent) {
    const Tile& tile = agent.tile;
    const Real seen = agent.get(tile.seen);
    if (isNone(seen > zero())) {
        return Vector<N>::none();
    }
    const Real share = all(1) / greater(seen, all(1));
    Vector<N> mean = agent.get(tile.velocities) * share;
    if (Kind == Law::Align && agent.params.desire->desiredSpeed != kUnlimited) {
        mean = limit(mean, all(agent.params.desire->desiredSpeed));
    }
    Vector<N> change = mean - agent.get(tile.velocity);
    if constexpr (Kind == Law::Cohere) {
        // The closing speed is measured against the neighbours', so that a flock gathers without being slowed.
        const Vector<N> offset = agent.get(tile.offsets) * share;
        const Real distance = length(offset);
        const Vector<N> toward = unit(offset, distance);
        change =
            toward * (agent.speed() * lesser(distance * all(1 / agent.params.scale), all(1)) + dot(change, toward));
    }
    return choose(seen > zero(), change * all(agent.params.rate), Vector<N>::none());
}

/// 1 at rest, and 0 from twice the creeping speed on.
template <int N>
HWY_INLINE Real slowness(const AgentLanes<N>& agent) {
    return greater(all(1) - length(agent.get(agent.tile.velocity)) * all(0.5F / agent.params.creepSpeed), zero());
}

/// Held against an arrival that has no force to spare, a push would be a spring that rings for ever. So near rest it
/// yields, by half at most, to an agent that goes with it, and stiffens against one that does not.
template <int N>
HWY_INLINE Vector<N> damped(const AgentLanes<N>& agent, const Vector<N>& push) {
    const Vector<N> velocity = agent.get(agent.tile.velocity);
    const Real scale = all(1 / agent.params.creepSpeed);
    return push * (all(1) - dot(velocity, unit(push, length(push))) * scale * slowness(agent));
}

template <int N, Law Kind>
HWY_INLINE Vector<N> acceleration(const AgentLanes<N>& agent) {
    const DesireParams& params = agent.params;
    const Tile& tile = agent.tile;
    if constexpr (Kind == Law::Head) {
        const auto given = Vector<N>::of(params.desire->headingDirection);
        const Vector<N> way = unit(given, length(given), agent.get(tile.heading));
        return choose(agent.speed() > zero(), agent.match(way * agent.speed()), Vector<N>::none());
    } else if constexpr (Kind == Law::Wander) {
        return choose(agent.speed() > zero(), wander(agent), Vector<N>::none());
    } else if constexpr (Kind == Law::Contain) {
        return contain(agent);
    } else if constexpr (Kind == Law::Align || Kind == Law::Cohere) {
        return flock<N, Kind>(agent);
    } else if constexpr (Kind == Law::Separate) {
        constexpr float kMaxPush = 16;
        const Vector<N> push =
            limit(agent.unstack(agent.get(tile.push) * all(params.scale), all(kMaxPush)), all(kMaxPush));
        const Real gain = agent.speed() * all(params.rate);
        if (params.creepSpeed == 0) {
            return push * gain;
        }
        // In a heap, a stiffer push than this would throw agents farther out than they came in.
        const float stiffest = params.scale / (12 * params.desire->weight * params.seconds * params.seconds);
        return damped(agent, push * lesser(gain, all(stiffest)));
    } else if constexpr (Kind == Law::AvoidAgents) {
        const Real speed = agent.get(tile.maxSpeed);
        return limit(agent.unstack(agent.get(tile.push), speed) * all(params.rate), speed * all(2 * kMaxResponseRate));
    } else if constexpr (Kind == Law::AvoidSolids) {
        return limit(agent.get(tile.push), agent.get(tile.maxSpeed) * all(2)) * all(params.rate);
    } else {
        return approach<N, Kind>(agent);
    }
}

template <int N, Law Kind>
void addToLevel(const DesireParams& shared, Tile& tile) {
    const DesireParams params = shared;
    const float maxForce = Kind == Law::Arrive ? kUnlimited : params.desire->maxForce;
    const float weight = (Kind == Law::Arrive ? 1 : params.desire->weight) * (params.desire->isInverse ? -1.F : 1.F);
    for (std::size_t index = 0; index < tile.count; index += kLanes) {
        Vector<N> wanted = acceleration<N, Kind>({params, tile, index});
        if (maxForce != kUnlimited) {
            wanted = limit(wanted, all(maxForce) * load(&tile.inverseMass[index]));
        }
        (Vector<N>::at(tile.level, index) + wanted * all(weight)).put(tile.level, index);
        if (Kind == Law::Separate && params.creepSpeed > 0) {
            store(load(&tile.pressure[index]) + length(wanted) * all(params.desire->weight), &tile.pressure[index]);
        }
    }
}

template <int N>
void addDesire(const DesireParams& params, Tile& tile) {
    static constexpr std::array kByLaw{
        addToLevel<N, Law::Head>,     addToLevel<N, Law::Seek>,        addToLevel<N, Law::Moth>,
        addToLevel<N, Law::Arrive>,   addToLevel<N, Law::Pursue>,      addToLevel<N, Law::Wander>,
        addToLevel<N, Law::Contain>,  addToLevel<N, Law::Align>,       addToLevel<N, Law::Cohere>,
        addToLevel<N, Law::Separate>, addToLevel<N, Law::AvoidAgents>, addToLevel<N, Law::AvoidSolids>};
    kByLaw[static_cast<std::size_t>(params.law)](params, tile);
}

/// Dry friction among slow agents that press on each other. One can see another that does not see it, so their forces
/// need never balance, and damping alone would leave them creeping for ever.
template <int N>
HWY_INLINE Vector<N> withFriction(const AgentLanes<N>& agent, const Vector<N>& velocity) {
    constexpr float kFriction = 0.7F;
    const DesireParams& params = agent.params;
    const Real pressure =
        lesser(agent.get(agent.tile.pressure), all(params.totalForce) * agent.get(agent.tile.inverseMass));
    const Real loss = pressure * slowness(agent) * all(kFriction * params.seconds);
    return velocity * (all(1) - limitFactor(length(velocity), loss));
}

template <int N>
void applyForceBudget(const DesireParams& shared, Tile& tile, bool isFirst, bool isLast) {
    const DesireParams params = shared;
    const float totalForce = params.totalForce;
    for (std::size_t index = 0; index < tile.count; index += kLanes) {
        Vector<N> level = Vector<N>::at(tile.level, index);
        Vector<N>::none().put(tile.level, index);
        if (totalForce != kUnlimited) {
            const Real budget = isFirst ? all(totalForce) * load(&tile.inverseMass[index]) : load(&tile.budget[index]);
            const Real size = length(level);
            level = level * limitFactor(size, budget);
            store(greater(budget - size, zero()), &tile.budget[index]);
        }
        const Vector<N> total = isFirst ? level : Vector<N>::at(tile.total, index) + level;
        if (isLast) {
            const Vector<N> before = Vector<N>::at(tile.velocity, index);
            Vector<N> after = before + total * all(params.seconds);
            if (params.creepSpeed > 0) {
                after = withFriction<N>({params, tile, index}, after);
                store(zero(), &tile.pressure[index]);
            }
            // What rounding leaves of a velocity that was cancelled would turn the heading at random.
            const Mask moves = dot(after, after) > dot(before, before) * all(1e-10F) + all(1e-18F);
            choose(moves, limit(after, load(&tile.maxSpeed[index])), Vector<N>::none()).put(tile.velocity, index);
        } else {
            total.put(tile.total, index);
        }
    }
}
