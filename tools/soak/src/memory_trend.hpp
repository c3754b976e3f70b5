#pragma once

#include <weft/platform/process.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace weft::detail {

using platform::MemoryUse;

/// Tells a leak from the ups and downs of a game. It keeps the least use in each part of the run, and takes memory to
/// be growing when that rises from each quarter to the next. Its own size is fixed.
class MemoryTrend {
public:
    /// How many steps lie between two samples.
    static constexpr std::uint64_t kStepsASample = 32;

    void add(MemoryUse sample);
    /// If either measure has risen by more than `slack` bytes each time, a sentence that shows it.
    [[nodiscard]] std::optional<std::string> growth(std::uint64_t slack) const;
    /// Both measures in each quarter, in words.
    [[nodiscard]] std::string text() const;

private:
    using Measure = std::uint64_t MemoryUse::*;
    using Quarters = std::array<std::uint64_t, 4>;

    /// The least in each quarter. It needs four parts.
    [[nodiscard]] Quarters quarters(Measure measure) const;

    /// When all are full, each two become one.
    std::array<MemoryUse, 128> parts_;
    std::uint64_t samplesAPart_ = 1;
    std::uint64_t samples_ = 0;
};

} // namespace weft::detail
