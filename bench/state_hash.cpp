// What hashing the state costs, beside the step that made it: a flock of 100,000 agents. Names end in the number of
// threads. Each hash follows a step, so it finds the arrays in whichever core's cache that step left them.
#include "comparison.hpp"
#include "flock_peers.hpp"

#include <chrono>

namespace {

using namespace weft::bench;
using Clock = std::chrono::steady_clock;

/// Steps and hashes in turn, and times one of the two.
void stepAndHash(benchmark::State& state, unsigned threads, bool timesHash) {
    WeftFlock game(Flock(), threads);
    game.step();
    for ([[maybe_unused]] const auto round : state) {
        const Clock::time_point start = Clock::now();
        game.step();
        const Clock::time_point stepped = Clock::now();
        benchmark::DoNotOptimize(game.host().stateHash());
        state.SetIterationTime(
            std::chrono::duration<double>(timesHash ? Clock::now() - stepped : stepped - start).count());
    }
}

} // namespace

int main(int argc, char** argv) try {
    std::vector<Ratio> ratios;
    for (const unsigned threads : {1U, 2U}) {
        const std::string step = "step/100k/" + std::to_string(threads);
        const std::string hash = "hash/100k/" + std::to_string(threads);
        for (const std::string& name : {step, hash}) {
            benchmark::RegisterBenchmark(name.c_str(), stepAndHash, threads, name == hash)
                ->UseManualTime()
                ->Iterations(16);
        }
        ratios.push_back({step, hash, "over 20, which is under 5%"});
    }
    return compare(argc, argv, ratios);
} catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
    return 1;
}
