// The three neighbour desires, as a whole step of a headless game, beside nanoflann and a counting-sorted scalar grid.
// Names end in the number of threads. Each peer's velocities are checked against Weft's.
#include "comparison.hpp"
#include "flock_peers.hpp"

#include <malloc.h>

namespace {

using namespace weft::bench;

std::size_t heapBytes() {
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

void stepMillion(benchmark::State& state) {
    const Flock flock{.count = 1'000'000};
    const std::size_t before = heapBytes();
    WeftFlock game(flock, 2);
    timeSteps(state, game, flock.count);
    state.counters["bytes_an_agent"] = static_cast<double>(heapBytes() - before) / static_cast<double>(flock.count);
}

} // namespace

int main(int argc, char** argv) try {
    std::vector<Ratio> ratios;
    for (const auto& [size, count] : {std::pair<std::string, std::size_t>("10k", 10'000), {"100k", 100'000}}) {
        for (const unsigned threads : {1U, 2U}) {
            const std::string scene = '/' + size + '/' + std::to_string(threads);
            addFlock<WeftFlock>("weft" + scene, {.count = count}, threads);
            addFlock<NanoflannFlock>("nanoflann" + scene, {.count = count}, threads);
            addFlock<GridFlock<2>>("grid" + scene, {.count = count}, threads);
            ratios.push_back({"nanoflann" + scene, "weft" + scene, "at least 20"});
            ratios.push_back({"grid" + scene, "weft" + scene, "at least 8"});
        }
        ratios.push_back({"weft/" + size + "/1", "weft/" + size + "/2", "at least 1.4"});
    }
    const auto addScene = [&ratios]<class Peer>(const std::string& name, const Flock& flock) {
        addFlock<WeftFlock>("weft/" + name + "/1", flock, 1);
        addFlock<Peer>("grid/" + name + "/1", flock, 1);
        ratios.push_back({"grid/" + name + "/1", "weft/" + name + "/1", "at least 4"});
    };
    addScene.operator()<GridFlock<3>>("3d", {.dimensions = 3});
    addScene.operator()<GridFlock<2, true>>("cones", {.cone = weft::Angle::degrees(270)});
    addScene.operator()<GridFlock<2>>("clumped", {.neighbors = 2, .clumps = 40});
    addScene.operator()<GridFlock<2>>("thin", {.neighbors = 0.01});
    benchmark::RegisterBenchmark("weft/1M/2", stepMillion)->Iterations(32);
    ratios.push_back({"weft/1M/2", "weft/100k/2", "at most 12, and under 160 bytes an agent"});
    return compare(argc, argv, ratios);
} catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
    return 1;
}
