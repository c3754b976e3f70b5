#include "float_track.hpp"

#include "block_file.hpp"

#include <weft/core/diagnostics.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace weft::detail {
namespace {

/// Room for every position of a 16-bit stick. A grid that outgrows it starts again.
constexpr std::size_t kMaxGrid = std::size_t{1} << 17U;
constexpr std::uint32_t kSignBit = 1U << 31U;
/// In place of a place, for a number that is not in the grid.
constexpr std::uint64_t kNewNumber = 0;

std::uint32_t keyOf(float number) {
    const auto bits = std::bit_cast<std::uint32_t>(number);
    return (bits & kSignBit) != 0 ? ~bits : bits | kSignBit;
}

float numberOf(std::uint32_t key) {
    return std::bit_cast<float>((key & kSignBit) != 0 ? key & ~kSignBit : ~key);
}

/// Maps the differences 0, -1, 1, -2 and so on to 0, 1, 2, 3.
std::uint32_t zigzag(std::uint32_t difference) {
    return (difference << 1U) ^ (0 - (difference >> 31U));
}

std::uint32_t unzigzag(std::uint64_t code) {
    return static_cast<std::uint32_t>((code >> 1U) ^ (0 - (code & 1U)));
}

std::uint32_t placeOf(const FloatGrid& grid, std::uint32_t key) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(grid, key) - grid.begin());
}

void learn(FloatGrid& grid, std::uint32_t key) {
    if (grid.size() == kMaxGrid) {
        grid.clear();
    }
    grid.insert(grid.begin() + placeOf(grid, key), key);
}

} // namespace

std::uint32_t FloatTrack::expectedPlace(const FloatGrid& grid) const {
    return 2 * placeOf(grid, last_) - placeOf(grid, beforeLast_);
}

void FloatTrack::put(float number, FloatGrid& grid, std::string& places, std::string& newNumbers) {
    const std::uint32_t key = keyOf(number);
    if (const std::uint32_t place = placeOf(grid, key); place < grid.size() && grid[place] == key) {
        putVarint(places, std::uint64_t{zigzag(place - expectedPlace(grid))} + 1);
    } else {
        putVarint(places, kNewNumber);
        putVarint(newNumbers, zigzag(key - expectedKey()));
        learn(grid, key);
    }
    beforeLast_ = std::exchange(last_, key);
}

float FloatTrack::take(FloatGrid& grid, std::string_view& places, std::string_view& newNumbers) {
    std::uint32_t key = 0;
    if (const std::uint64_t code = takeVarint(places); code == kNewNumber) {
        key = expectedKey() + unzigzag(takeVarint(newNumbers));
        learn(grid, key);
    } else if (const std::uint32_t place = expectedPlace(grid) + unzigzag(code - 1); place < grid.size()) {
        key = grid[place];
    } else {
        throw Error("an event refers to a number that no earlier one had");
    }
    beforeLast_ = std::exchange(last_, key);
    return numberOf(key);
}

} // namespace weft::detail
