#pragma once

#include <cstdint>
#include <string_view>

namespace weft {

/// A stream of random numbers that depends only on the run's seed and its owner, and is the same on every machine.
/// Never draw twice in one expression: compilers order the two draws differently.
class Random {
public:
    Random(std::uint64_t seed, std::string_view owner);
    /// Continues from a `state()`.
    explicit Random(std::uint64_t state) : state_(state) {}

    /// 64 random bits.
    std::uint64_t bits();
    /// A whole number in [0, count), each as likely as the next; 0 if `count` is 0.
    std::uint64_t below(std::uint64_t count);
    /// A number in [0, 1).
    double unit();
    /// A number in [low, high].
    float between(float low, float high);
    /// A normally distributed number.
    double normal(double mean, double deviation);

    /// The generator's whole state, for a state visitor.
    [[nodiscard]] std::uint64_t state() const { return state_; }

private:
    std::uint64_t state_;
};

} // namespace weft
