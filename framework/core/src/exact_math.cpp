// Each function reduces its argument with exact operations, then sums a Taylor series from its smallest term.
#include <weft/core/exact_math.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace weft {

Angle Angle::wrapped() const {
    if (degrees_ > -180 && degrees_ <= 180) {
        return Angle(degrees_ + 0.0);
    }
    const double rest = std::remainder(degrees_, 360.0);
    return Angle(rest == -180.0 ? 180.0 : rest + 0.0);
}

namespace exact {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();

/// 1 - x²/(n(n+1)) (1 - x²/((n+2)(n+3)) (...)): cos x for n = 1, and sin x / x for n = 2. For |x| up to π/4.
template <int First>
double alternatingSeries(double x) {
    double sum = 1;
#pragma GCC unroll 8
    for (int n = First + 14; n >= First; n -= 2) {
        sum = 1 - sum * (x * x * (1.0 / (n * (n + 1))));
    }
    return sum;
}

/// The sine of `angle` plus some quarter turns.
double sineAfterQuarterTurns(Angle angle, unsigned quarterTurns) {
    const double degrees = angle.wrapped().inDegrees();
    if (std::isnan(degrees)) {
        return kNotANumber;
    }
    const double nearest = std::floor(degrees / 90 + 0.5);
    const double x = Angle::degrees(degrees - nearest * 90).inRadians();
    const unsigned quadrant = static_cast<unsigned>(nearest + 4) + quarterTurns;
    const double value = (quadrant & 1U) == 0 ? x * alternatingSeries<2>(x) : alternatingSeries<1>(x);
    return (quadrant & 2U) == 0 ? value : 0.0 - value;
}

/// z (1 + s/3 + s²/5 + ...): atan z for s = -z², and atanh z for s = z². For |z| up to tan(π/8).
double oddSeries(double z, double s) {
    double sum = 0;
#pragma GCC unroll 21
    for (int n = 41; n >= 1; n -= 2) {
        sum = 1.0 / n + s * sum;
    }
    return z * sum;
}

/// The arc tangent of a ratio in [0, 1], in degrees.
double firstOctant(double ratio) {
    const bool isLarge = ratio > std::numbers::sqrt2 - 1;
    const double z = isLarge ? (ratio - 1) / (ratio + 1) : ratio;
    return (isLarge ? 45 : 0) + Angle::radians(oddSeries(z, -z * z)).inDegrees();
}

double wholePower(double base, unsigned exponent) {
    double result = 1;
    for (; exponent > 0; exponent >>= 1U) {
        result *= (exponent & 1U) != 0 ? base : 1;
        base *= base;
    }
    return result;
}

} // namespace

double sin(Angle angle) {
    return sineAfterQuarterTurns(angle, 0);
}

double cos(Angle angle) {
    return sineAfterQuarterTurns(angle, 1);
}

Angle atan2(double y, double x) {
    if (std::isnan(x) || std::isnan(y)) {
        return Angle::degrees(kNotANumber);
    }
    if (x == 0 && y == 0) {
        return {};
    }
    const double across = std::abs(x);
    const double up = std::abs(y);
    // Two infinities have no ratio, but they have a direction.
    const double ratio = up == across ? 1 : std::min(up, across) / std::max(up, across);
    const double acute = up <= across ? firstOctant(ratio) : 90 - firstOctant(ratio);
    const double upper = x < 0 ? 180 - acute : acute;
    return Angle::degrees(y < 0 ? -upper : upper).wrapped();
}

double exp(double x) {
    if (std::isnan(x)) {
        return x;
    }
    if (std::abs(x) > 750) {
        return x > 0 ? kInfinity : 0;
    }
    // ln 2 in two parts. The first has 24 bits, so that its product with the exponent is exact.
    constexpr double kLn2High = static_cast<float>(std::numbers::ln2);
    constexpr double kLn2Low = -1.904654299957767879e-9;
    const double twos = std::floor(x / std::numbers::ln2 + 0.5);
    const double rest = (x - twos * kLn2High) - twos * kLn2Low;
    double sum = 1;
    for (int n = 14; n >= 1; --n) {
        sum = 1 + sum * rest / n;
    }
    return std::ldexp(sum, static_cast<int>(twos));
}

double log(double x) {
    if (x == 0) {
        return -kInfinity;
    }
    if (x < 0 || !std::isfinite(x)) {
        return x > 0 ? kInfinity : kNotANumber;
    }
    int twos = 0;
    double fraction = std::frexp(x, &twos);
    if (fraction < std::numbers::sqrt2 / 2) {
        fraction *= 2;
        --twos;
    }
    const double z = (fraction - 1) / (fraction + 1);
    return twos * std::numbers::ln2 + 2 * oddSeries(z, z * z);
}

double pow(double base, double exponent) {
    if (exponent == 0 || base == 1) {
        return 1;
    }
    const bool isWhole = exponent == std::floor(exponent);
    // Multiplying keeps 10² at 100, which the logarithm would miss by a last digit.
    if (isWhole && std::abs(exponent) <= 64) {
        const double power = wholePower(base, static_cast<unsigned>(std::abs(exponent)));
        if (std::isnormal(power)) {
            return exponent > 0 ? power : 1 / power;
        }
    }
    if (base < 0 && isWhole) {
        return pow(-base, exponent) * (std::abs(std::fmod(exponent, 2.0)) == 1 ? -1 : 1);
    }
    return exp(exponent * log(base));
}

} // namespace exact
} // namespace weft
