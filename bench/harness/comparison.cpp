#include "comparison.hpp"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <map>

namespace weft::bench {
namespace {

/// Keeps each benchmark's shortest run, which a shared machine has disturbed least.
class BestTimes final : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            const std::string& arguments = run.run_name.args;
            const std::string name = run.run_name.function_name + (arguments.empty() ? "" : '/' + arguments);
            if (run.run_type != Run::RT_Iteration) {
                continue;
            }
            if (const std::string& error = errorOf(run); !error.empty()) {
                fmt::print(stderr, "{}: error: {}\n", name, error);
                hasFailed = true;
            } else if (!best.contains(name) || nanosecondsOf(run) < nanosecondsOf(best.at(name))) {
                best.insert_or_assign(name, run);
            }
        }
    }

    static double nanosecondsOf(const Run& run) {
        return run.real_accumulated_time * 1e9 / static_cast<double>(run.iterations);
    }

    std::map<std::string, Run> best;
    bool hasFailed = false;

private:
    /// Google Benchmark 1.8 renamed the field.
    template <class AnyRun>
    static const std::string& errorOf(const AnyRun& run) {
        if constexpr (requires { run.skip_message; }) {
            return run.skip_message;
        } else {
            return run.error_message;
        }
    }
};

} // namespace

int compare(int argc, char** argv, const std::vector<Ratio>& ratios) {
    std::string repetitions = "--benchmark_repetitions=7";
    std::string interleaving = "--benchmark_enable_random_interleaving=true";
    std::vector<char*> arguments(argv, argv + argc);
    arguments.insert(arguments.begin() + 1, {repetitions.data(), interleaving.data()});
    int count = static_cast<int>(arguments.size());
    benchmark::Initialize(&count, arguments.data());
    if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) {
        return 2;
    }
    BestTimes times;
    benchmark::RunSpecifiedBenchmarks(&times);
    for (const auto& [name, run] : times.best) {
        fmt::print("{:<40} {:>16.1f} ns", name, BestTimes::nanosecondsOf(run));
        for (const auto& [counter, value] : run.counters) {
            fmt::print("  {} {:.4g}", counter, value.value);
        }
        fmt::print("\n");
    }
    for (const Ratio& ratio : ratios) {
        if (times.best.contains(ratio.numerator) && times.best.contains(ratio.denominator)) {
            fmt::print("{} over {}: {:.2f} (target: {})\n", ratio.numerator, ratio.denominator,
                       BestTimes::nanosecondsOf(times.best.at(ratio.numerator)) /
                           BestTimes::nanosecondsOf(times.best.at(ratio.denominator)),
                       ratio.target);
        }
    }
    return times.hasFailed ? 1 : 0;
}

} // namespace weft::bench
