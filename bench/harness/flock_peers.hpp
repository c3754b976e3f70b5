// Flocks, and two plain ways to step them with the forces of docs/steering.md: a k-d tree and a sorted grid. Both are
// rebuilt in each step and searched on oneTBB's threads.
#pragma once

#include "crowd_game.hpp"

#include <glm/common.hpp>
#include <glm/ext/vector_int3.hpp>
#include <nanoflann.hpp>

#include <numbers>
#include <numeric>

namespace weft::bench {

struct Flock {
    static constexpr float kRange = 3;
    static constexpr float kMaxSpeed = 4;
    static constexpr float kMaxForce = 20;

    std::size_t count = 100'000;
    std::uint32_t dimensions = 2;
    /// How many agents would be in range of one if they were spread evenly.
    double neighbors = 20;
    /// If not 0, they start in so many normally distributed clumps.
    std::size_t clumps = 0;
    std::optional<Angle> cone;

    [[nodiscard]] std::vector<AgentState> agents() const {
        const double ball = std::numbers::pi * kRange * kRange * (dimensions == 3 ? kRange * 4 / 3 : 1);
        const double side = std::pow(static_cast<double>(count) * ball / neighbors, 1.0 / dimensions);
        Random random(1, "flock");
        const auto draw = [&](const auto& number) {
            Vec3 vector(0);
            for (int axis = 0; std::cmp_less(axis, dimensions); ++axis) {
                vector[axis] = static_cast<float>(number());
            }
            return vector;
        };
        const auto anywhere = [&] { return random.unit() * side; };
        const auto normal = [&] { return random.normal(0, 1); };
        std::vector<Vec3> centers(clumps);
        std::ranges::generate(centers, [&] { return draw(anywhere); });
        std::vector<AgentState> all(count);
        for (std::size_t index = 0; index < count; ++index) {
            const Vec3 position = clumps == 0 ? draw(anywhere) : centers[index % clumps] + draw(normal) * (4 * kRange);
            const Vec3 heading = glm::normalize(draw(normal));
            all[index] = {position, heading * (kMaxSpeed / 2), heading, 1, 0.5F, kMaxSpeed};
        }
        return all;
    }
};

class WeftFlock : public CrowdGame {
public:
    WeftFlock(const Flock& flock, unsigned threads) : CrowdGame(flock.agents(), flock.dimensions, threads) {
        Steering steering{.maxForce = Flock::kMaxForce};
        for (const auto type :
             {DesireType::NeighborSeparation, DesireType::NeighborAlignment, DesireType::NeighborCohesion}) {
            steering.desires.push_back({.type = type, .sensorRange = Flock::kRange, .sensorAngle = flock.cone});
        }
        group().setSteering(steering);
    }
};

template <int N>
struct Boid {
    using Vector = glm::vec<N, float>;
    Vector position, velocity, heading;
};

/// What one boid has seen so far.
template <int N, bool HasCone>
struct Neighborhood {
    using Vector = typename Boid<N>::Vector;

    void see(const Boid<N>& other) {
        const Vector offset = other.position - self.position;
        const float square = glm::dot(offset, offset);
        if (square > Flock::kRange * Flock::kRange || square == 0) {
            return;
        }
        if constexpr (HasCone) {
            if (const float along = glm::dot(self.heading, offset); along * std::abs(along) < cone * square) {
                return;
            }
        }
        push -= offset * (1 / square - 1 / (Flock::kRange * Flock::kRange));
        offsets += offset;
        velocities += other.velocity;
        ++seen;
    }

    [[nodiscard]] Boid<N> stepped() const {
        Vector change = limited(push * Flock::kRange, 16) * Flock::kMaxSpeed;
        if (seen > 0) {
            const Vector lag = velocities / seen - self.velocity;
            const Vector toward = unitOr(offsets, Vector(0));
            change +=
                lag + toward * (Flock::kMaxSpeed * glm::length(offsets) / seen / Flock::kRange + glm::dot(lag, toward));
        }
        const Vector velocity =
            limited(self.velocity + limited(change * 4.F, Flock::kMaxForce) * kStepSeconds, Flock::kMaxSpeed);
        return {self.position + velocity * kStepSeconds, velocity, unitOr(velocity, self.heading)};
    }

    Boid<N> self;
    float cone;
    Vector push{0}, offsets{0}, velocities{0};
    float seen = 0;
};

template <int N>
class PeerFlock {
public:
    PeerFlock(const Flock& flock, unsigned threads) : workers(threads), other(flock.count) {
        using Vector = typename Boid<N>::Vector;
        for (const AgentState& agent : flock.agents()) {
            boids.push_back({Vector(agent.position), Vector(agent.velocity), Vector(agent.heading)});
        }
        const double cosine = std::cos(flock.cone.value_or(Angle()).inRadians() / 2);
        cone = static_cast<float>(cosine * std::abs(cosine));
    }

    [[nodiscard]] Vec3 velocityOf(std::size_t id) const {
        Vec3 velocity(0);
        std::copy_n(&boids[id].velocity.x, N, &velocity.x);
        return velocity;
    }

    Workers workers;
    std::vector<Boid<N>> boids;
    std::vector<Boid<N>> other;
    float cone;
};

class NanoflannFlock : public PeerFlock<2> {
public:
    using PeerFlock::PeerFlock;

    // NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static): nanoflann's names.
    [[nodiscard]] std::size_t kdtree_get_point_count() const { return boids.size(); }
    [[nodiscard]] float kdtree_get_pt(std::size_t index, std::size_t axis) const {
        return (&boids[index].position.x)[axis];
    }
    template <class Box>
    bool kdtree_get_bbox(Box& /*box*/) const {
        return false;
    }

    /// Takes each neighbour as it is found, with no list and no sorting.
    struct Results {
        bool addPoint(float /*square*/, std::size_t index) {
            sums.see(boids[index]);
            return true;
        }
        [[nodiscard]] float worstDist() const { return Flock::kRange * Flock::kRange; }
        [[nodiscard]] bool full() const { return true; }

        const Boid<2>* boids;
        Neighborhood<2, false> sums;
    };
    // NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)

    void step() {
        using Metric = nanoflann::L2_Simple_Adaptor<float, NanoflannFlock>;
        const nanoflann::KDTreeSingleIndexAdaptor<Metric, NanoflannFlock, 2> tree(2, *this, {16});
        workers.forEachRange(boids.size(), 256, [&](std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index) {
                Results results{boids.data(), {boids[index], cone}};
                tree.findNeighbors(results, &boids[index].position.x, {});
                other[index] = results.sums.stepped();
            }
        });
        boids.swap(other);
    }
};

/// Cells are as wide as the range, or wider where that would make more of them than twice the boids.
template <int N, bool HasCone = false>
class GridFlock : public PeerFlock<N> {
public:
    using PeerFlock<N>::PeerFlock;

    void step() {
        sort();
        this->workers.forEachRange(order_.size(), 256, [this](std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index) {
                this->boids[order_[index]] = stepped(this->other[index]);
            }
        });
    }

private:
    using Vector = typename Boid<N>::Vector;

    [[nodiscard]] glm::ivec3 cellOf(Vector position) const {
        glm::ivec3 cell(0);
        for (int axis = 0; axis < N; ++axis) {
            cell[axis] = static_cast<int>((position[axis] - min_[axis]) * cellsPerUnit_);
        }
        return cell;
    }
    [[nodiscard]] std::uint32_t keyOf(glm::ivec3 cell) const {
        return static_cast<std::uint32_t>((cell.z * size_.y + cell.y) * size_.x + cell.x);
    }

    void sort() {
        const std::vector<Boid<N>>& all = this->boids;
        Vector max = min_ = all[0].position;
        for (const Boid<N>& boid : all) {
            min_ = glm::min(min_, boid.position);
            max = glm::max(max, boid.position);
        }
        const float across = std::pow(2.F * static_cast<float>(all.size()), 1.F / N);
        cellsPerUnit_ = std::min(0.999F / Flock::kRange, across / (max.x - min_.x));
        size_ = cellOf(max) + 1;
        starts_.assign(keyOf(size_ - 1) + 3, 0);
        keys_.resize(all.size());
        order_.resize(all.size());
        for (std::size_t index = 0; index < all.size(); ++index) {
            keys_[index] = keyOf(cellOf(all[index].position));
            ++starts_[keys_[index] + 2];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (std::uint32_t index = 0; index < all.size(); ++index) {
            const std::uint32_t place = starts_[keys_[index] + 1]++;
            order_[place] = index;
            this->other[place] = all[index];
        }
    }

    [[nodiscard]] Boid<N> stepped(const Boid<N>& boid) const {
        Neighborhood<N, HasCone> sums{boid, this->cone};
        const glm::ivec3 first = glm::max(cellOf(boid.position) - 1, 0);
        const glm::ivec3 last = glm::min(cellOf(boid.position) + 1, size_ - 1);
        for (int z = first.z; z <= last.z; ++z) {
            for (int y = first.y; y <= last.y; ++y) {
                const std::uint32_t end = starts_[keyOf({last.x, y, z}) + 1];
                for (std::uint32_t index = starts_[keyOf({first.x, y, z})]; index < end; ++index) {
                    sums.see(this->other[index]);
                }
            }
        }
        return sums.stepped();
    }

    Vector min_{0};
    float cellsPerUnit_ = 0;
    glm::ivec3 size_{1};
    std::vector<std::uint32_t> keys_, starts_, order_;
};

/// Whether two steps give the same velocities. Rounding can move a neighbour across the edge of sight, so one agent in
/// a thousand may differ.
template <class Peer>
bool agreesWithWeft(const Flock& flock) {
    Peer peer(flock, 0);
    WeftFlock weft(flock, 0);
    for (int step = 0; step < 2; ++step) {
        peer.step();
        weft.step();
    }
    std::size_t differences = 0;
    for (std::size_t id = 0; id < flock.count; ++id) {
        differences += glm::distance(peer.velocityOf(id), weft.velocityOf(id)) < 1e-3F ? 0U : 1U;
    }
    return differences <= flock.count / 1000;
}

/// Weft rearranges its arrays once in 32 steps, so it is timed over that many. The peers' steps are all alike.
template <class Simulation>
void addFlock(const std::string& name, const Flock& flock, unsigned threads) {
    constexpr bool kIsWeft = std::is_same_v<Simulation, WeftFlock>;
    const auto run = [flock, threads, verdict = std::make_shared<std::optional<bool>>()](benchmark::State& state) {
        std::optional<bool>& isRight = *verdict;
        if constexpr (!kIsWeft) {
            isRight = isRight ? *isRight : agreesWithWeft<Simulation>(flock);
        }
        Simulation simulation(flock, threads);
        timeSteps(state, simulation, flock.count);
        if (isRight == false) {
            state.SkipWithError("its velocities differ from Weft's");
        }
    };
    const auto peerSteps =
        static_cast<benchmark::IterationCount>(std::clamp<std::size_t>(200'000 / flock.count, 1, 32));
    benchmark::RegisterBenchmark(name.c_str(), run)->Iterations(kIsWeft ? 32 : peerSteps);
}

} // namespace weft::bench
