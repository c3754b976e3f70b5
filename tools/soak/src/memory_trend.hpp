#pragma once

#include <weft/platform/process.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace weft::detail {

using platform::MemoryUse;

/// Tells a leak from a game's normal swings. It keeps the minimum use in each bucket of samples, and reports growth
/// when the minimum rises from each quarter of the run to the next. Its own size is fixed.
class MemoryTrend {
public:
    /// How many steps lie between two samples.
    static constexpr std::uint64_t kStepsPerSample = 32;

    void add(MemoryUse sample);
    /// A sentence with the figures, if the heap or the resident memory has risen by more than `slack` bytes from each
    /// quarter to the next.
    [[nodiscard]] std::optional<std::string> growth(std::uint64_t slack) const;
    /// Both measures in each quarter, in words.
    [[nodiscard]] std::string text() const;

private:
    using Measure = std::uint64_t MemoryUse::*;
    using Quarters = std::array<std::uint64_t, 4>;

    /// The minimum of one measure in each quarter of the run. It needs at least four samples.
    [[nodiscard]] Quarters quarters(Measure measure) const;

    /// The minimum of each bucket. When all are full, neighbours are merged in pairs.
    std::array<MemoryUse, 128> buckets_;
    std::uint64_t samplesPerBucket_ = 1;
    std::uint64_t samples_ = 0;
};

} // namespace weft::detail
