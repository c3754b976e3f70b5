#include "memory_trend.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

MemoryUse minimumOf(MemoryUse a, MemoryUse b) {
    return {std::min(a.heap, b.heap), std::min(a.resident, b.resident)};
}

std::string inMegabytes(const std::array<std::uint64_t, 4>& bytes) {
    const auto at = [&bytes](std::size_t index) { return static_cast<double>(bytes.at(index)) / (1U << 20U); };
    return fmt::format("{:.1f}, {:.1f}, {:.1f} and {:.1f} MB", at(0), at(1), at(2), at(3));
}

} // namespace

void MemoryTrend::add(MemoryUse sample) {
    if (samples_ == samplesPerBucket_ * buckets_.size()) {
        for (std::size_t index = 0; index < buckets_.size() / 2; ++index) {
            buckets_.at(index) = minimumOf(buckets_.at(2 * index), buckets_.at(2 * index + 1));
        }
        samplesPerBucket_ *= 2;
    }
    MemoryUse& bucket = buckets_.at(samples_ / samplesPerBucket_);
    bucket = samples_ % samplesPerBucket_ == 0 ? sample : minimumOf(bucket, sample);
    ++samples_;
}

MemoryTrend::Quarters MemoryTrend::quarters(Measure measure) const {
    const std::uint64_t count = (samples_ + samplesPerBucket_ - 1) / samplesPerBucket_;
    Quarters minima;
    minima.fill(~std::uint64_t{0});
    for (std::uint64_t index = 0; index < count; ++index) {
        std::uint64_t& quarter = minima.at(index * minima.size() / count);
        quarter = std::min(quarter, buckets_.at(index).*measure);
    }
    return minima;
}

std::optional<std::string> MemoryTrend::growth(std::uint64_t slack) const {
    if (samples_ < Quarters().size()) {
        return std::nullopt;
    }
    for (const auto& [measure, name] :
         {std::pair(&MemoryUse::heap, "heap in use"), std::pair(&MemoryUse::resident, "resident memory")}) {
        const Quarters minima = quarters(measure);
        const auto isFlat = [slack](std::uint64_t before, std::uint64_t after) { return after <= before + slack; };
        if (std::ranges::adjacent_find(minima, isFlat) == minima.end()) {
            return fmt::format("the least {} in each quarter of the run was {}, which is about {} bytes a step", name,
                               inMegabytes(minima), (minima[3] - minima[1]) * 2 / (samples_ * kStepsPerSample));
        }
    }
    return std::nullopt;
}

std::string MemoryTrend::text() const {
    return fmt::format("the least in each quarter was {} on the heap, and {} resident",
                       inMegabytes(quarters(&MemoryUse::heap)), inMegabytes(quarters(&MemoryUse::resident)));
}

} // namespace weft::detail
