// All pairs of boxes that overlap, in each step, on one thread. There are about 1.5 pairs to a box, and a box that
// moves goes up to 0.05 along each axis in a step. Moving them is not timed. Box2D keeps a list of pairs, and asks its
// tree only about boxes that have left their margins; Chipmunk uses its tree with a velocity function.
#include "comparison.hpp"
#include "empty_game.hpp"

#include <weft/collision/broad_phase.hpp>
#include <weft/collision/collision.hpp>
#include <weft/graphics/graphics.hpp>

#include <benchmark/benchmark.h>
#include <box2d/b2_broad_phase.h>
#include <chipmunk/chipmunk.h>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace weft::bench {
namespace {

/// Boxes leave the trees' margins in waves, so a shorter run could fall between two.
constexpr int kSteps = 30;

struct Workload {
    const char* name;
    std::uint32_t count;
    /// Whether sides run from 0.1 to 10, evenly in their logarithm, and not from 0.5 to 1.5.
    bool hasMixedSizes;
    /// One box in so many moves.
    std::uint32_t movingEvery;
};

/// The number of pairs, and a sum that depends on which they are.
struct Tally {
    std::uint64_t count = 0;
    std::uint64_t sum = 0;

    void add(std::uint64_t a, std::uint64_t b) {
        ++count;
        sum += (a + 1) * (b + 1);
    }
    friend bool operator==(Tally, Tally) = default;
};

struct Scene {
    explicit Scene(const Workload& load)
        : side(std::sqrt(static_cast<float>(load.count)) * (load.hasMixedSizes ? 2.48F : 1.155F)) {
        Random random(1, "boxes");
        for (std::uint32_t index = 0; index < load.count; ++index) {
            const Vec2 shape{random.between(0.5, 1.5), random.between(0.5, 1.5)};
            sizes.push_back(load.hasMixedSizes ? shape * std::pow(10.F, random.between(-1, 1)) : shape);
            boxes.push_back(Box::around({random.between(0, side), random.between(0, side)}, sizes.back()));
            velocities.push_back(index % load.movingEvery == 0
                                     ? Vec2{random.between(-0.05F, 0.05F), random.between(-0.05F, 0.05F)}
                                     : Vec2(0));
            if (index % load.movingEvery == 0) {
                movers.push_back(index);
            }
        }
    }

    void move() {
        for (const std::uint32_t index : movers) {
            const Vec2 center = boxes[index].center() + velocities[index];
            for (int axis = 0; axis < 2; ++axis) {
                velocities[index][axis] *=
                    (center[axis] - std::clamp(center[axis], 0.F, side)) * velocities[index][axis] > 0 ? -1.F : 1.F;
            }
            boxes[index] = Box::around(center, sizes[index]);
        }
    }

    /// By sorting along x.
    [[nodiscard]] Tally truePairs() const {
        std::vector<std::pair<Box, std::uint32_t>> sorted;
        sorted.reserve(boxes.size());
        for (const Box& box : boxes) {
            sorted.emplace_back(box, sorted.size());
        }
        std::ranges::sort(sorted, {}, [](const auto& each) { return each.first.min.x; });
        Tally tally;
        for (auto a = sorted.begin(); a != sorted.end(); ++a) {
            for (auto b = a + 1; b != sorted.end() && b->first.min.x <= a->first.max.x; ++b) {
                if (a->first.intersects(b->first)) {
                    tally.add(a->second, b->second);
                }
            }
        }
        return tally;
    }

    float side;
    std::vector<Box> boxes;
    std::vector<Vec2> sizes;
    std::vector<Vec2> velocities;
    std::vector<std::uint32_t> movers;
};

class WeftPairs {
public:
    explicit WeftPairs(Scene& scene) : scene_(scene) {}

    Tally step() {
        index_.update(scene_.boxes);
        Tally tally;
        for (const BoxPair pair : index_.pairs()) {
            tally.add(pair.a, pair.b);
        }
        return tally;
    }

private:
    Scene& scene_;
    BroadPhase index_;
};

class Box2dPairs {
public:
    explicit Box2dPairs(Scene& scene) : scene_(scene), partners_(scene.boxes.size()) {
        for (Box& box : scene.boxes) {
            proxies_.push_back(tree_.CreateProxy(boundsOf(box), &box));
        }
    }

    Tally step() {
        for (const std::uint32_t index : scene_.movers) {
            tree_.MoveProxy(proxies_[index], boundsOf(scene_.boxes[index]),
                            {scene_.velocities[index].x, scene_.velocities[index].y});
        }
        tree_.UpdatePairs(this);
        Tally tally;
        std::erase_if(pairs_, [&](BoxPair pair) {
            if (scene_.boxes[pair.a].intersects(scene_.boxes[pair.b])) {
                tally.add(pair.a, pair.b);
                return false;
            }
            return !tree_.TestOverlap(proxies_[pair.a], proxies_[pair.b]) && std::erase(partners_[pair.a], pair.b) > 0;
        });
        return tally;
    }

    void AddPair(void* first, void* second) { // NOLINT(readability-identifier-naming): Box2D calls it.
        const auto indexOf = [this](void* box) {
            return static_cast<std::uint32_t>(static_cast<Box*>(box) - scene_.boxes.data());
        };
        const BoxPair pair{indexOf(std::min(first, second)), indexOf(std::max(first, second))};
        if (std::ranges::find(partners_[pair.a], pair.b) == partners_[pair.a].end()) {
            partners_[pair.a].push_back(pair.b);
            pairs_.push_back(pair);
        }
    }

private:
    static b2AABB boundsOf(const Box& box) { return {{box.min.x, box.min.y}, {box.max.x, box.max.y}}; }

    Scene& scene_;
    b2BroadPhase tree_;
    std::vector<int> proxies_;
    std::vector<std::vector<std::uint32_t>> partners_;
    std::vector<BoxPair> pairs_;
};

/// What rests is in Chipmunk's static tree, and the pairs within that are found once.
class ChipmunkPairs {
public:
    explicit ChipmunkPairs(Scene& scene) : scene_(scene) {
        cpBBTreeSetVelocityFunc(moving_.get(), [](void* body) {
            // In a second, as Chipmunk expects.
            const Vec2 velocity = *static_cast<Body*>(body)->velocity * 60.F;
            return cpv(velocity.x, velocity.y);
        });
        bodies_.reserve(scene.boxes.size());
        const Tree once = treeOver(nullptr);
        for (std::uint32_t index = 0; index < scene.boxes.size(); ++index) {
            Body& body = bodies_.emplace_back(Body{&scene.boxes[index], &scene.velocities[index], index});
            const bool isMoving = std::ranges::binary_search(scene.movers, index);
            cpSpatialIndexInsert(isMoving ? moving_.get() : resting_.get(), &body, index);
            if (!isMoving) {
                cpSpatialIndexInsert(once.get(), &body, index);
            }
        }
        cpSpatialIndexReindexQuery(once.get(), count, &restingPairs_);
    }

    Tally step() {
        Tally tally = restingPairs_;
        cpSpatialIndexReindexQuery(moving_.get(), count, &tally);
        return tally;
    }

private:
    struct Body {
        const Box* box;
        const Vec2* velocity;
        std::uint32_t index;
    };
    using Tree = std::unique_ptr<cpSpatialIndex, void (*)(cpSpatialIndex*)>;

    static Tree treeOver(cpSpatialIndex* resting) {
        const auto boundsOf = [](void* body) {
            const Box& box = *static_cast<Body*>(body)->box;
            return cpBBNew(box.min.x, box.min.y, box.max.x, box.max.y);
        };
        return {cpBBTreeNew(boundsOf, resting), cpSpatialIndexFree};
    }

    static cpCollisionID count(void* first, void* second, cpCollisionID id, void* tally) {
        const Body& a = *static_cast<Body*>(first);
        const Body& b = *static_cast<Body*>(second);
        if (a.box->intersects(*b.box)) {
            static_cast<Tally*>(tally)->add(a.index, b.index);
        }
        return id;
    }

    Scene& scene_;
    std::vector<Body> bodies_;
    Tree resting_ = treeOver(nullptr);
    Tree moving_ = treeOver(resting_.get());
    Tally restingPairs_;
};

/// A whole step of a game whose boxes are Collider entities: reading them, exact tests, points, and begins and ends.
class CollidePhase {
public:
    explicit CollidePhase(Scene& scene) : scene_(scene) {
        for (std::size_t index = 0; index < scene.boxes.size(); ++index) {
            entities_.push_back(game_.world().spawn(
                "Collider", {{"ColliderSize", scene.sizes[index]}, {"Position", scene.boxes[index].center()}}));
        }
    }

    std::nullopt_t step() {
        for (const std::uint32_t index : scene_.movers) {
            position_.set(entities_[index], Vec3(scene_.boxes[index].center(), 0));
        }
        game_.host.step();
        return std::nullopt;
    }

private:
    Scene& scene_;
    EmptyGame game_{[](Registry& registry) {
        registerGraphics(registry);
        registerCollision(registry);
    }};
    Property<Vec3> position_ = game_.world().property<Vec3>("Position");
    std::vector<Entity> entities_;
    Subscription listener_ = game_.host.context().bus().subscribe<Contact>(
        [](const Contact& contact) { benchmark::DoNotOptimize(&contact); });
};

template <class Finder>
void add(const std::string& name, const Workload& load) {
    struct Run {
        Scene scene;
        Finder finder{scene};
    };
    const auto kept = std::make_shared<std::unique_ptr<Run>>();
    benchmark::RegisterBenchmark(
        (name + '/' + load.name).c_str(),
        [kept, load](benchmark::State& state) {
            // The first steps build what the later ones keep.
            for (int warmUp = *kept ? 1 : 10; warmUp > 0; --warmUp) {
                *kept = *kept ? std::move(*kept) : std::make_unique<Run>(Scene(load));
                (*kept)->scene.move();
                (*kept)->finder.step();
            }
            Run& run = **kept;
            std::optional<Tally> found;
            for ([[maybe_unused]] auto each : state) {
                run.scene.move();
                const auto start = std::chrono::steady_clock::now();
                found = run.finder.step();
                state.SetIterationTime(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() /
                                       load.count);
            }
            if (found && *found != run.scene.truePairs()) {
                state.SkipWithError("its pairs are not the true ones");
            } else if (found) {
                state.counters["pairs a box"] = static_cast<double>(found->count) / load.count;
            }
        })
        ->UseManualTime()
        ->Iterations(std::is_same_v<Finder, CollidePhase> ? 6 : kSteps);
}

} // namespace
} // namespace weft::bench

int main(int argc, char** argv) {
    using namespace weft::bench;
    std::vector<Ratio> ratios;
    for (const auto& [load, target] :
         std::vector<std::pair<Workload, std::string>>{{{"moving-10k", 10'000, false, 1}, "at least 8"},
                                                       {{"moving-100k", 100'000, false, 1}, "at least 15"},
                                                       {{"mixed-10k", 10'000, true, 1}, "above 1"},
                                                       {{"mixed-100k", 100'000, true, 1}, "above 1"},
                                                       {{"resting-10k", 10'000, false, 20}, "above 1"},
                                                       {{"resting-100k", 100'000, false, 20}, "above 1"}}) {
        add<WeftPairs>("weft", load);
        add<Box2dPairs>("box2d", load);
        add<ChipmunkPairs>("chipmunk", load);
        add<CollidePhase>("collide-phase", load);
        for (const std::string peer : {"box2d/", "chipmunk/"}) {
            ratios.push_back({peer + load.name, std::string("weft/") + load.name, target});
        }
    }
    return compare(argc, argv, ratios);
}
