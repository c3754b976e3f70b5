// Position += Velocity * seconds for a million entities, as a typed query and as a loop over two plain arrays.
#include "comparison.hpp"
#include "empty_game.hpp"

#include <weft/world/model_library.hpp>

#include <benchmark/benchmark.h>

namespace weft::bench {
namespace {

constexpr std::size_t kEntities = 1'000'000;
constexpr float kSeconds = 1.F / 60;

Vec3 velocityOf(std::size_t index) {
    return {index % 7, index % 11, 1};
}

[[gnu::noinline]] void moveArrays(std::vector<Vec3>& positions, const std::vector<Vec3>& velocities) {
    for (std::size_t index = 0; index < positions.size(); ++index) {
        positions[index] += velocities[index] * kSeconds;
    }
}

[[gnu::noinline]] void moveEntities(const Query<Vec3, Vec3>& query) {
    query.each([](Vec3& position, const Vec3& velocity) { position += velocity * kSeconds; });
}

struct Particles {
    Particles() {
        for (std::size_t index = 0; index < kEntities; ++index) {
            velocities.push_back(velocityOf(index));
            velocity.set(game.world().spawn("Particle"), velocityOf(index));
        }
        game.host.step();
    }

    /// Whether one move from the origin gives the same positions either way.
    bool agree() {
        std::ranges::fill(positions, Vec3(0));
        query.each([](Vec3& position, const Vec3& /*velocity*/) { position = Vec3(0); });
        moveArrays(positions, velocities);
        moveEntities(query);
        std::vector<Vec3> moved;
        query.each([&moved](const Vec3& position, const Vec3& /*velocity*/) { moved.push_back(position); });
        return moved == positions;
    }

    EmptyGame game{[](Registry& registry) {
        registry.add(BuiltInModel{
            "Particle", R"(<model><mixin name="Placeable"/><property name="Velocity" type="Point3"/></model>)"});
    }};
    Property<Vec3> velocity = game.world().property<Vec3>("Velocity");
    Query<Vec3, Vec3> query = game.world().query(game.world().property<Vec3>("Position"), velocity);
    std::vector<Vec3> positions = std::vector<Vec3>(kEntities);
    std::vector<Vec3> velocities;
};

Particles& particles() {
    static Particles all;
    return all;
}

void plainLoop(benchmark::State& state) {
    Particles& all = particles();
    for ([[maybe_unused]] auto each : state) {
        moveArrays(all.positions, all.velocities);
    }
}

void typedQuery(benchmark::State& state) {
    Particles& all = particles();
    for ([[maybe_unused]] auto each : state) {
        moveEntities(all.query);
    }
    if (!all.agree()) {
        state.SkipWithError("the query and the loop give different positions");
    }
}

BENCHMARK(plainLoop);
BENCHMARK(typedQuery);

} // namespace
} // namespace weft::bench

int main(int argc, char** argv) {
    return weft::bench::compare(argc, argv, {{"typedQuery", "plainLoop", "at most 1.5"}});
}
