#include <weft/core/exact_math.hpp>
#include <weft/core/hash.hpp>
#include <weft/core/random.hpp>

#include <cmath>

namespace weft {

Random::Random(std::uint64_t seed, std::string_view owner) : state_(hashBytes(owner, seed)) {}

// The generator is SplitMix64 (Steele, Lea and Flood, 2014).
std::uint64_t Random::bits() {
    state_ += 0x9e3779b97f4a7c15U;
    std::uint64_t mixed = state_;
    mixed = (mixed ^ (mixed >> 30U)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111ebU;
    return mixed ^ (mixed >> 31U);
}

std::uint64_t Random::below(std::uint64_t count) {
    if (count == 0) {
        return 0;
    }
    // Draws under 2^64 mod count would favour the low results.
    const std::uint64_t threshold = (0 - count) % count;
    std::uint64_t draw = bits();
    while (draw < threshold) {
        draw = bits();
    }
    return draw % count;
}

double Random::unit() {
    return static_cast<double>(bits() >> 11U) * 0x1p-53;
}

float Random::between(float low, float high) {
    return static_cast<float>(low + (static_cast<double>(high) - low) * unit());
}

double Random::normal(double mean, double deviation) {
    const double radius = std::sqrt(-2 * exact::log(1 - unit()));
    return mean + deviation * radius * exact::cos(Angle::degrees(360 * unit()));
}

} // namespace weft
