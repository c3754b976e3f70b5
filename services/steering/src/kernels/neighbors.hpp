// The sweep over the grid, and the sums that the flocking desires need.

/// The cells in which some agents of one row can have neighbours.
struct Window {
    std::int32_t firstColumn, endColumn, firstRow, lastRow, firstLayer, lastLayer;
    /// Whether most candidates are only folded in from far away, so that a test before the work pays.
    bool isSparse;
};

template <class Visitor>
HWY_INLINE void visitRun(std::size_t begin, std::size_t end, bool isSparse, Visitor& visitor) {
    if constexpr (Visitor::kCanSkip) {
        for (; isSparse && begin < end; ++begin) {
            if (visitor.isAnyNear(begin)) {
                visitor.visit(begin);
            }
        }
    }
    for (; begin < end; ++begin) {
        visitor.visit(begin);
    }
}

template <class Visitor>
HWY_INLINE void visitWindow(const Sweep& sweep, const Window& window, Visitor& visitor) {
    const auto [columns, rows, layers] = sweep.lattice->size;
    const bool isBackward = Visitor::kIsCapped && sweep.isBackward;
    for (std::int32_t layer = window.firstLayer; layer <= window.lastLayer; ++layer) {
        for (std::int32_t row = window.firstRow; row <= window.lastRow; ++row) {
            const std::ptrdiff_t line = isBackward ? (window.firstLayer + window.lastLayer - layer) * rows +
                                                         window.firstRow + window.lastRow - row
                                                   : layer * rows + row;
            const std::size_t begin = sweep.others.starts[line * columns + window.firstColumn];
            const std::size_t end = sweep.others.starts[line * columns + window.endColumn];
            if constexpr (Visitor::kIsCapped) {
                for (std::size_t other = begin; other < end && !visitor.isFull(); ++other) {
                    visitor.visit(isBackward ? begin + end - 1 - other : other);
                }
            } else {
                visitRun(begin, end, window.isSparse, visitor);
            }
        }
    }
}

/// Shows each vector of a tile's agents, none of which spans two rows, every agent that may be within range of one.
template <class Visitor, class... Arguments>
HWY_INLINE void sweepTile(const Sweep& sweep, Tile& tile, const Arguments&... arguments) {
    const auto [columns, rows, layers] = sweep.lattice->size;
    const double across = std::isinf(sweep.range) ? columns : sweep.range * 1.00001 * sweep.lattice->cellsPerUnit[0];
    const auto reach = static_cast<std::int32_t>(std::min<double>(across, columns)) + 1;
    const std::uint32_t* cells = sweep.ownCells + tile.first;
    for (std::size_t begin = 0; begin < tile.count;) {
        const std::int32_t line = static_cast<std::int32_t>(cells[begin]) / columns;
        const std::int32_t row = line % rows;
        const std::int32_t layer = line / rows;
        const std::int32_t firstCell = line * columns;
        const std::size_t end = std::min(tile.count, sweep.ownStarts[firstCell + columns] - tile.first);
        for (std::size_t index = begin; index < end; index += kLanes) {
            const std::size_t used = std::min(kLanes, end - index);
            const Window window{
                std::max(static_cast<std::int32_t>(cells[index]) - firstCell - reach, 0),
                std::min(static_cast<std::int32_t>(cells[index + used - 1]) - firstCell + reach + 1, columns),
                std::max(row - 1, 0),
                std::min(row + 1, rows - 1),
                std::max(layer - 1, 0),
                std::min(layer + 1, layers - 1),
                sweep.lattice->isFolded && cells[index + used - 1] - cells[index] >= used / 2};
            Visitor visitor(sweep, tile, index, hn::FirstN(Floats(), used), arguments...);
            visitWindow(sweep, window, visitor);
            visitor.finish(tile, index);
        }
        begin = end;
    }
}

enum class SensorKind { AllRound, Cone, Capped };

/// An agent meets itself among the candidates. Taking its share out at the end is cheaper than a test for each.
template <int N, bool WantsPush, bool WantsMeans, SensorKind Sensor>
struct NeighborSums {
    static constexpr bool kIsCapped = Sensor == SensorKind::Capped;
    static constexpr bool kCanSkip = true;

    HWY_INLINE NeighborSums(const Sweep& source, const Tile& tile, std::size_t index, Mask used)
        : sweep(source), position(Vector<N>::at(tile.position, index)), heading(Vector<N>::at(tile.heading, index)),
          rangeSquared(all(source.range * source.range)), edgeWeight(all(1 / (source.range * source.range))),
          nearest(all(source.scale * source.scale * 1e-8F)), cone(all(source.cone)),
          cap(hn::IfThenElseZero(used, all(static_cast<float>(source.cap)))),
          self(source.isOwnGroup ? hn::Iota(Floats(), static_cast<float>(tile.first + index)) : all(-1)) {}

    [[nodiscard]] HWY_INLINE bool isAnyNear(std::size_t other) const {
        const Vector<N> offset = Vector<N>::one(sweep.others.position, other) - position;
        return !isNone(dot(offset, offset) <= rangeSquared);
    }

    HWY_INLINE void visit(std::size_t other) {
        const Vector<N> offset = Vector<N>::one(sweep.others.position, other) - position;
        const Real square = dot(offset, offset);
        Mask sees = square <= rangeSquared;
        if constexpr (Sensor != SensorKind::AllRound) {
            sees = hn::And(sees, isInCone(heading, offset, square, cone));
        }
        if constexpr (kIsCapped) {
            sees = hn::And(sees, hn::AndNot(self == all(static_cast<float>(other)), seenCount() < cap));
        }
        if constexpr (WantsPush) {
            // With the offsets at hand, the edge's share is taken off once, at the end.
            const Real full = all(1) / greater(square, nearest);
            const Real weight = hn::IfThenElseZero(sees, WantsMeans ? full : full - edgeWeight);
            push = push - offset * weight;
            weights = weights + weight;
        }
        if constexpr (WantsMeans) {
            offsets = addWhere(sees, offsets, offset);
            velocities = addWhere(sees, velocities, Vector<N>::one(sweep.others.velocity, other));
            // A true lane is -1. Counting in integers leaves the adders, which limit this loop, to the sums.
            seen = seen - hn::BitCast(Integers(), hn::VecFromMask(Floats(), sees));
        }
    }

    [[nodiscard]] HWY_INLINE Real seenCount() const { return hn::ConvertTo(Floats(), seen); }
    [[nodiscard]] HWY_INLINE bool isFull() const { return isNone(seenCount() < cap); }

    HWY_INLINE void finish(Tile& tile, std::size_t index) const {
        const Real own = all(sweep.isOwnGroup && !kIsCapped ? 1.F : 0.F);
        if constexpr (WantsPush) {
            (WantsMeans ? push + offsets * edgeWeight : push).put(tile.push, index);
            store(weights * nearest - own - all(0.5F), &tile.stacked[index]);
        }
        if constexpr (WantsMeans) {
            offsets.put(tile.offsets, index);
            (velocities - Vector<N>::at(tile.velocity, index) * own).put(tile.velocities, index);
            store(seenCount() - own, &tile.seen[index]);
        }
    }

    const Sweep& sweep;
    Vector<N> position, heading;
    Real rangeSquared, edgeWeight, nearest, cone, cap, self;
    Vector<N> offsets = Vector<N>::none(), velocities = offsets, push = offsets;
    hn::Vec<Integers> seen = hn::Zero(Integers());
    Real weights = zero();
};

template <int N, SensorKind Sensor>
void sumRequested(const Sweep& sweep, Tile& tile) {
    if (!sweep.wantsMeans) {
        sweepTile<NeighborSums<N, true, false, Sensor>>(sweep, tile);
    } else if (!sweep.wantsPush) {
        sweepTile<NeighborSums<N, false, true, Sensor>>(sweep, tile);
    } else {
        sweepTile<NeighborSums<N, true, true, Sensor>>(sweep, tile);
    }
}

template <int N>
void sumNeighbors(const Sweep& sweep, Tile& tile) {
    if (sweep.cap != 0) {
        sweepTile<NeighborSums<N, true, true, SensorKind::Capped>>(sweep, tile);
    } else if (sweep.cone != kNoCone) {
        sumRequested<N, SensorKind::Cone>(sweep, tile);
    } else {
        sumRequested<N, SensorKind::AllRound>(sweep, tile);
    }
}
