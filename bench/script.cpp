// 10,000 entities whose Python step handler reads and writes a property, beside the same handler on 10,000 plain Python
// objects, called from a Python loop in the same interpreter. Each is timed as a whole step of a headless game.
#include "comparison.hpp"

#include <weft/standard/headless_game.hpp>

#include <benchmark/benchmark.h>

namespace weft::bench {
namespace {

constexpr std::uint32_t kCount = 10'000;

/// `last` must have counted every step.
void measure(benchmark::State& state, HeadlessGame& game, Entity last) {
    game.step(20);
    for ([[maybe_unused]] auto each : state) {
        game.host().step();
    }
    double age = 0;
    for (std::uint64_t step = 0; step < game.host().context().step(); ++step) {
        age += game.host().context().stepSeconds();
    }
    if (std::get<double>(game.world().get(last, "Age")) != age) {
        state.SkipWithError("a handler did not run in every step");
    }
}

void plainObjects(benchmark::State& state) {
    HeadlessGame game(WEFT_SCRIPT_GAME);
    measure(state, game, game.world().spawn("PlainObjects", {{"Count", kCount}}));
}

void entities(benchmark::State& state) {
    HeadlessGame game(WEFT_SCRIPT_GAME);
    Entity last;
    for (std::uint32_t made = 0; made < kCount; ++made) {
        last = game.world().spawn("Counter");
    }
    measure(state, game, last);
}

BENCHMARK(plainObjects);
BENCHMARK(entities);

} // namespace
} // namespace weft::bench

int main(int argc, char** argv) {
    return weft::bench::compare(argc, argv, {{"entities", "plainObjects", "at most 3"}});
}
