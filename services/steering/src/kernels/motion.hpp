// Kernels that run straight along a group's arrays.

inline void findBounds(const float* numbers, std::size_t count, float& min, float& max) {
    Real low = all(kMaxMagnitude);
    Real high = all(-kMaxMagnitude);
    std::size_t index = 0;
    for (; index + 2 * kLanes <= count; index += 2 * kLanes) {
        low = lesser(lesser(load(numbers + index), load(numbers + index + kLanes)), low);
        high = greater(greater(load(numbers + index), load(numbers + index + kLanes)), high);
    }
    for (; index < count; index += kLanes) {
        const Mask isAgent = hn::FirstN(Floats(), std::min(count - index, kLanes));
        low = lesser(hn::IfThenElse(isAgent, load(numbers + index), low), low);
        high = greater(hn::IfThenElse(isAgent, load(numbers + index), high), high);
    }
    // Which of two zeros wins depends on the width, and adding 0 makes both the same.
    min = hn::GetLane(hn::MinOfLanes(Floats(), low)) + 0.F;
    max = hn::GetLane(hn::MaxOfLanes(Floats(), high)) + 0.F;
}

/// It works in doubles, so that rounding cannot put neighbours two rows apart however far they are from the origin.
template <int N>
CellRange findCells(const Lattice& shared, Axes<const float> position, std::size_t begin, std::size_t end,
                    std::uint32_t* cells) {
    const Lattice lattice = shared;
    const hn::ScalableTag<double> doubles;
    const hn::Rebind<float, decltype(doubles)> floats;
    const hn::Rebind<std::int32_t, decltype(doubles)> integers;
    const hn::RebindToUnsigned<decltype(integers)> words;
    auto least = hn::Set(integers, std::numeric_limits<std::int32_t>::max());
    auto most = hn::Zero(integers);
    for (std::size_t index = begin; index < end; index += hn::Lanes(doubles)) {
        auto cell = hn::Zero(integers);
#pragma GCC unroll 3
        for (std::size_t axis = N; axis > 0; --axis) {
            const auto place = hn::PromoteTo(doubles, hn::LoadU(floats, position[axis - 1] + index));
            auto along =
                (place - hn::Set(doubles, lattice.origin[axis - 1])) * hn::Set(doubles, lattice.cellsPerUnit[axis - 1]);
            along = hn::Min(hn::IfThenElseZero(along > hn::Zero(doubles), along), hn::Set(doubles, 0x1p30));
            const auto mask = hn::Set(integers, lattice.foldMask[axis - 1]);
            const auto wrapped = hn::And(hn::DemoteTo(integers, along), mask);
            const auto size = hn::Set(integers, lattice.size[axis - 1]);
            cell = hn::Mul(cell, size) + hn::Min(hn::Min(wrapped, mask - wrapped), size - hn::Set(integers, 1));
        }
        hn::StoreU(hn::BitCast(words, cell), words, cells + index);
        least = hn::Min(least, cell);
        most = hn::Max(most, cell);
    }
    return {static_cast<std::uint32_t>(hn::GetLane(hn::MinOfLanes(integers, least))),
            static_cast<std::uint32_t>(hn::GetLane(hn::MaxOfLanes(integers, most)))};
}

template <int N>
bool areWithin(Axes<const float> position, Axes<const float> reference, std::size_t begin, std::size_t end,
               float distance) {
    for (std::size_t index = begin; index < end; index += kLanes) {
        const Vector<N> drift = Vector<N>::at(position, index) - Vector<N>::at(reference, index);
        if (!isNone(hn::AndNot(dot(drift, drift) <= all(distance * distance),
                               hn::FirstN(Floats(), std::min(end - index, kLanes))))) {
            return false;
        }
    }
    return true;
}

/// Each part is compared by its own size, so that a turn shows however small it is. NaN is not aligned.
template <int N>
bool areRangeAligned(const Agents& agents, std::size_t begin, std::size_t end) {
    // Normalising and then projecting round by up to 6e-7.
    const Real tolerance = all(1e-6F);
    const auto isNear = [tolerance](Real a, Real b) HWY_ATTR { return hn::Abs(a - b) <= hn::Abs(b) * tolerance; };
    const Axes<const float> velocities = axesOf(agents.velocities());
    const Axes<const float> headings = axesOf(agents.headings());
    for (std::size_t index = begin; index < end; index += kLanes) {
        const auto velocity = Vector<N>::at(velocities, index);
        const auto heading = Vector<N>::at(headings, index);
        const Vector<N> along = heading * hn::Abs(dot(heading, velocity));
        const Mask planar = hn::And(hn::And(isNear(along.x, velocity.x), isNear(along.y, velocity.y)),
                                    isNear(dot(heading, heading), all(1)));
        if (!isNone(hn::AndNot(N == 3 ? hn::And(planar, isNear(along.z, velocity.z)) : planar,
                               hn::FirstN(Floats(), std::min(end - index, kLanes))))) {
            return false;
        }
    }
    return true;
}

/// Whether each part is within kMaxMagnitude of 0, which NaN is not.
template <int N>
HWY_INLINE Mask isInRange(const Vector<N>& vector) {
    const Real most = all(kMaxMagnitude);
    const Mask planar = hn::And(hn::Abs(vector.x) <= most, hn::Abs(vector.y) <= most);
    return N == 3 ? hn::And(planar, hn::Abs(vector.z) <= most) : planar;
}

/// As `withRemainder`, it ignores a remainder that an earlier position has left.
HWY_INLINE Real remainderFor(Real position, Real remainder) {
    return hn::IfThenElseZero(position + remainder == position, remainder);
}

/// What rounding drops from a stride is carried to the next, as in Kahan's sum, if it is more than this share of the
/// stride. So an agent's distance is right to within that, and a group near the origin has no remainders to read.
constexpr float kNegligibleShare = 0x1p-12F;

template <int N>
AdvanceResult advanceRange(Agents& agents, std::size_t begin, std::size_t end, const AdvanceParams& shared) {
    const auto [seconds, lead, creepSpeed, remainders, hasRemainders] = shared;
    const Axes<float> positions = axesOf(agents.editPositions());
    const Axes<float> velocities = axesOf(agents.editVelocities());
    const Axes<float> headings = axesOf(agents.editHeadings());
    const float* maxSpeeds = agents.maxSpeeds().data();
    const auto north = Vector<N>::of({0, 1, 0});
    AdvanceResult found;
    for (std::size_t index = begin; index < end; index += kLanes) {
        auto position = Vector<N>::at(positions, index);
        auto velocity = Vector<N>::at(velocities, index);
        auto heading = Vector<N>::at(headings, index);
        const Mask isGood = hn::And(isInRange(position), hn::And(isInRange(velocity), isInRange(heading)));
        if (!hn::AllTrue(Floats(), isGood)) [[unlikely]] {
            found.isValid = false;
            position = choose(isInRange(position), position, Vector<N>::none());
            velocity = choose(isGood, velocity, Vector<N>::none());
            heading = choose(isInRange(heading), heading, north);
        }
        const Real speed = length(velocity);
        const Real maxSpeed = load(maxSpeeds + index);
        if (lead == AgentLead::Heading) {
            const Real size = length(heading);
            const Mask isGiven = size > all(kTiny);
            heading = unit(choose(isGiven, heading, velocity), hn::IfThenElse(isGiven, size, speed), north);
            velocity = heading * lesser(speed, maxSpeed);
        } else {
            heading = choose(speed > lesser(all(creepSpeed), maxSpeed), unit(velocity, speed, heading), heading);
            velocity = choose(speed > maxSpeed, heading * maxSpeed, velocity);
        }
        Vector<N> stride = velocity * all(seconds);
        const Real negligible = dot(stride, stride) * all(kNegligibleShare * kNegligibleShare);
        if (hasRemainders) {
            const auto owed = Vector<N>::at(remainders, index);
            stride = stride + Vector<N>{remainderFor(position.x, owed.x), remainderFor(position.y, owed.y),
                                        remainderFor(position.z, owed.z)};
        }
        const Vector<N> moved = position + stride;
        const Mask mayMove = isInRange(moved);
        choose(mayMove, moved, position).put(positions, index);
        const Vector<N> dropped = stride - (moved - position);
        const Mask isCarried = hn::And(dot(dropped, dropped) > negligible, mayMove);
        if (hasRemainders || !isNone(isCarried)) {
            choose(isCarried, dropped, Vector<N>::none()).put(remainders, index);
            found.hasRemainders = found.hasRemainders || !isNone(isCarried);
        }
        velocity.put(velocities, index);
        heading.put(headings, index);
    }
    return found;
}

template <int N>
void headRangeToward(Agents& agents, std::size_t begin, std::size_t end, Vec3 point) {
    const Axes<const float> positions = axesOf(agents.positions());
    const Axes<float> headings = axesOf(agents.editHeadings());
    const auto target = Vector<N>::of(point);
    for (std::size_t index = begin; index < end; index += kLanes) {
        const Vector<N> offset = target - Vector<N>::at(positions, index);
        unit(offset, length(offset), Vector<N>::at(headings, index)).put(headings, index);
    }
}
