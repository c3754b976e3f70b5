// Stores a device's numbers exactly, in about a byte each. They come from a grid, of pixels or of a stick's positions,
// and move smoothly across it. So each is stored as its place among the numbers seen before, less the place that the
// last two lead one to expect. Only integers are computed, so every build reads the same numbers back.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace weft::detail {

/// The numbers that have been seen, as keys that sort as they do.
using FloatGrid = std::vector<std::uint32_t>;

/// One series of numbers. Several may share a grid.
class FloatTrack {
public:
    void put(float number, FloatGrid& grid, std::string& places, std::string& newNumbers);
    /// Throws for what `put` cannot have written.
    [[nodiscard]] float take(FloatGrid& grid, std::string_view& places, std::string_view& newNumbers);

private:
    [[nodiscard]] std::uint32_t expectedPlace(const FloatGrid& grid) const;
    [[nodiscard]] std::uint32_t expectedKey() const { return 2 * last_ - beforeLast_; }

    std::uint32_t last_ = 0;
    std::uint32_t beforeLast_ = 0;
};

} // namespace weft::detail
