// Whether ten times as much costs about ten times the time and memory. Each game is written at a size of N and of 10 N,
// and then checked, loaded, stepped, hot-reloaded, saved, shown as JSON and stopped. Each run is a process of its own,
// timed by the CPU's clock; memory is its peak, less that of an empty game. Each cost is the least of three runs. An
// argument picks the games whose names hold it, and a second multiplies N. The status is 1 if a ratio looks quadratic.
// Under `valgrind --tool=callgrind --dump-before=clock` it leaves a count of instructions for each stage.
#include "scaling_games.hpp"

#include <weft/check/check.hpp>
#include <weft/standard/standard.hpp>

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <filesystem>

namespace weft::bench {
namespace {

constexpr std::array kStages{"check", "load", "step", "reload", "save", "state", "stop"};
/// Linear is 10 and quadratic 100. Sorting, trees and the caches put honest work above 10.
constexpr double kWorstRatio = 30;
/// Less than this, at the larger size, is too little to judge.
constexpr double kLeastSeconds = 0.005;
constexpr int kRuns = 3;

struct Cost {
    std::array<double, kStages.size()> seconds{};
    double megabytes = 0;

    [[nodiscard]] Cost orLess(const Cost& other) const {
        Cost least{{}, std::min(megabytes, other.megabytes)};
        std::ranges::transform(seconds, other.seconds, least.seconds.begin(), std::ranges::min);
        return least;
    }
};

class Stopwatch {
public:
    explicit Stopwatch(Cost& cost) : cost_(cost) {}

    void time(std::string_view stage, const std::function<void()>& work) {
        const std::clock_t start = std::clock();
        work();
        const auto place = static_cast<std::size_t>(std::ranges::find(kStages, stage) - kStages.begin());
        cost_.seconds.at(place) = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }

private:
    Cost& cost_;
};

GameOptions optionsFor(const std::string& folder) {
    return {.folder = folder, .settings = {"Game.Threads=1"}, .hostFolder = WEFT_PLUGIN_FOLDER, .sink = {}};
}

void check(const ScalingGame& kind, const std::string& folder, int size) {
    Game game(optionsFor(folder));
    addStandardPlugins(game);
    game.addPlugin("program", registerScalingCode);
    AssetLibrary assets = openAssets(game.folder(), game.config(), game.registry(), game.diagnostics());
    checkGame(game, assets);
    const std::size_t errors = game.diagnostics().errorCount();
    if (kind.isFaulty ? errors < static_cast<std::size_t>(size) : errors > 0) {
        throw Error(fmt::format("{} has {} errors\n{:.500}", kind.name, errors, game.diagnostics().text()));
    }
}

void runStages(const ScalingGame& kind, const std::string& folder, int size, Cost& cost) {
    Stopwatch watch(cost);
    watch.time("check", [&] { check(kind, folder, size); });
    if (kind.isFaulty) {
        return;
    }
    std::optional<HeadlessGame> game;
    watch.time("load", [&] { game.emplace(optionsFor(folder), registerScalingCode); });
    watch.time("step", [&] {
        if (kind.play) {
            kind.play(*game, size);
        }
        game->step(3);
    });
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        std::ofstream(entry.path(), std::ios::app) << '\n';
    }
    watch.time("reload", [&] {
        game->service<Assets>().refreshAtNextStep();
        game->step();
    });
    watch.time("save", [&] { game->world().save("saved.xblock"); });
    watch.time("state", [&] { static_cast<void>(game->host().stateJson()); });
    if (!game->faults().empty()) {
        throw Error(fmt::format("{} has faults\n{:.500}", kind.name, game->faults()));
    }
    watch.time("stop", [&] {
        for (const WorldId world : game->world().worlds()) {
            game->world().unload(world);
        }
        game->step();
        game.reset();
    });
}

/// Runs work in a child, so that neither its memory nor its heap's state outlasts it. Gives its peak in MB.
double inChild(const std::function<void()>& work) {
    const pid_t child = fork();
    if (child == 0) {
        try {
            work();
        } catch (...) {
            printDiagnostic(currentError("").diagnostic());
            _exit(1);
        }
        _exit(0);
    }
    int status = 1;
    rusage usage{};
    if (wait4(child, &status, 0, &usage) < 0 || status != 0) {
        throw Error("a run failed");
    }
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

Cost measure(const ScalingGame& kind, int size) {
    const std::string folder =
        fmt::format("{}/weft-scaling-{}", std::filesystem::temp_directory_path().string(), getpid());
    void* shared = mmap(nullptr, sizeof(Cost), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const Registration tidy([&] {
        munmap(shared, sizeof(Cost));
        std::filesystem::remove_all(folder);
    });
    std::filesystem::create_directory(folder);
    inChild([&] { kind.write(GameFiles{folder}, size); });
    Cost& cost = *std::construct_at(static_cast<Cost*>(shared));
    Cost least;
    for (int run = 0; run < kRuns; ++run) {
        cost.megabytes = inChild([&] { runStages(kind, folder, size, cost); });
        least = run == 0 ? cost : least.orLess(cost);
    }
    return least;
}

/// Prints a game's row, and says whether each of its ratios is fair.
bool compareSizes(const ScalingGame& kind, int size) {
    const Cost empty = measure(kind, 1);
    const Cost small = measure(kind, size);
    const Cost large = measure(kind, 10 * size);
    bool isFair = true;
    const auto cell = [&isFair](double before, double after, double least) {
        const double ratio = after / std::max(before, least / 10);
        const bool isJudged = after >= least;
        isFair = isFair && (!isJudged || ratio <= kWorstRatio);
        return isJudged ? fmt::format("{:>7.1f}{}", ratio, ratio > kWorstRatio ? '!' : ' ') : "      - ";
    };
    std::string row = fmt::format("{:<22}{:>6}", kind.name, size);
    double seconds = 0;
    for (std::size_t stage = 0; stage < kStages.size(); ++stage) {
        row += cell(small.seconds.at(stage), large.seconds.at(stage), kLeastSeconds);
        seconds += large.seconds.at(stage);
    }
    row += cell(small.megabytes - empty.megabytes, large.megabytes - empty.megabytes, 4);
    fmt::print("{}{:>8.2f} s{:>6.0f} MB\n", row, seconds, large.megabytes);
    static_cast<void>(std::fflush(stdout));
    return isFair;
}

int compareAll(std::string_view wanted, double scale) {
    fmt::print("{:<22}{:>6}", "10 N over N", 'N');
    for (const char* stage : kStages) {
        fmt::print("{:>7} ", stage);
    }
    fmt::print("{:>7} {:>19}\n", "memory", "in all at 10 N");
    bool isFair = true;
    for (const ScalingGame& kind : scalingGames()) {
        try {
            if (kind.name.find(wanted) != std::string::npos) {
                isFair = compareSizes(kind, std::max(static_cast<int>(kind.size * scale), 1)) && isFair;
            }
        } catch (const Error& error) {
            fmt::print("{}: {}\n", kind.name, error.what());
            isFair = false;
        }
    }
    return isFair ? 0 : 1;
}

} // namespace
} // namespace weft::bench

/// bench_scaling [PART_OF_NAME [FACTOR_FOR_N]]
int main(int argc, char** argv) {
    return weft::bench::compareAll(argc > 1 ? argv[1] : "", argc > 2 ? std::strtod(argv[2], nullptr) : 1);
}
