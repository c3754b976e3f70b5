// Runs a program's Google benchmarks, several times and interleaved, and prints ratios of their best times.
#pragma once

#include <string>
#include <vector>

namespace weft::bench {

/// The time of one benchmark divided by that of another.
struct Ratio {
    std::string numerator;
    std::string denominator;
    /// Such as `at least 10`.
    std::string target;
};

/// The whole of `main`. Returns 1 if a benchmark reported an error, such as a result that differs from its peer's.
int compare(int argc, char** argv, const std::vector<Ratio>& ratios);

} // namespace weft::bench
