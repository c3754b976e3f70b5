// Compiles the kernels once for each instruction set, and chooses among them. Highway's own dispatch is not used, since
// its choice is global and two hosts in one process may differ.
#include "kernels.hpp"

#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace weft::detail::HWY_NAMESPACE {
namespace {

// clang-format off
#include "kernels/lanes.hpp"
#include "kernels/motion.hpp"
#include "kernels/neighbors.hpp"
#include "kernels/avoidance.hpp"
#include "kernels/laws.hpp"
// clang-format on

template <int N>
constexpr Kernels kKernels{findBounds,
                           findCells<N>,
                           areWithin<N>,
                           areRangeAligned<N>,
                           advanceRange<N>,
                           headRangeToward<N>,
                           sumNeighbors<N>,
                           predictAgentCollisions<N>,
                           predictSolidCollisions,
                           addDesire<N>,
                           applyForceBudget<N>,
                           constrainByAgents<N>,
                           constrainBySolids,
                           constrainByWalls<N>};

const Kernels* table(int dimensions) {
    return dimensions == 2 ? &kKernels<2> : &kKernels<3>;
}

} // namespace
} // namespace weft::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft {
namespace detail {
namespace {

using Table = const Kernels* (*)(int);

/// Null for a set that was not compiled, or that the processor lacks.
Table tableOf(Simd simd) {
    static const std::int64_t supported = hwy::SupportedTargets();
    const std::array<std::pair<Table, std::int64_t>, 5> tables{{{HWY_CHOOSE_FALLBACK(table), 0},
                                                                {HWY_CHOOSE_SSE4(table), HWY_SSE4},
                                                                {HWY_CHOOSE_AVX2(table), HWY_AVX2},
                                                                {HWY_CHOOSE_AVX3(table), HWY_AVX3},
                                                                {WEFT_CHOOSE_NEON(table), WEFT_NEON}}};
    const auto [found, needs] = tables.at(static_cast<std::size_t>(simd));
    return (supported & needs) == needs ? found : nullptr;
}

} // namespace

const Kernels& kernelsFor(Simd simd, int dimensions) {
    const Table table = tableOf(simd);
    if (table == nullptr) {
        throw Error(fmt::format("this processor has no {}", simdNames().at(static_cast<std::size_t>(simd))),
                    "auto chooses the widest instruction set that it has");
    }
    return *table(dimensions);
}

} // namespace detail

std::vector<Simd> supportedSimd() {
    std::vector<Simd> sets{Simd::Scalar, Simd::Sse4, Simd::Avx2, Simd::Avx512, Simd::Neon};
    std::erase_if(sets, [](Simd simd) { return detail::tableOf(simd) == nullptr; });
    return sets;
}

const std::vector<std::string>& simdNames() {
    static const std::vector<std::string> names{"scalar", "sse4", "avx2", "avx512", "neon", "auto"};
    return names;
}

std::optional<Simd> simdNamed(std::string_view name) {
    const std::vector<std::string>& names = simdNames();
    const auto found = std::ranges::find(names, foldCase(name));
    if (found == names.end()) {
        return std::nullopt;
    }
    return *found == "auto" ? supportedSimd().back() : static_cast<Simd>(found - names.begin());
}

} // namespace weft
#endif
