#include <weft/core/exact_math.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>
#include <random>

namespace weft {
namespace {

constexpr long double kRadiansPerDegree = std::numbers::pi_v<long double> / 180;
constexpr double kEndless = std::numeric_limits<double>::infinity();
constexpr double kEpsilon = std::numeric_limits<double>::epsilon();

/// The largest of `error(x, y)` over seeded x and y in [-range, range].
template <class Measure>
long double worstError(double range, const Measure& error) {
    std::mt19937_64 generator(1);
    std::uniform_real_distribution<double> draw(-range, range);
    long double worst = 0;
    for (int trial = 0; trial < 20000; ++trial) {
        const double x = draw(generator);
        const long double found = std::abs(error(x, draw(generator)));
        worst = std::isnan(found) ? std::numeric_limits<long double>::max() : std::max(worst, found);
    }
    return worst;
}

TEST(ExactMath, SineAndCosineAgreeWithTheCLibrary) {
    const auto sine = [](double x, double) { return exact::sin(Angle::degrees(x)) - std::sin(x * kRadiansPerDegree); };
    const auto cosine = [](double x, double) {
        return exact::cos(Angle::degrees(x)) - std::cos(x * kRadiansPerDegree);
    };
    EXPECT_LT(worstError(2000, sine), 2 * kEpsilon);
    EXPECT_LT(worstError(2000, cosine), 2 * kEpsilon);
}

TEST(ExactMath, RightAnglesAreExactAndGiveNoNegativeZero) {
    for (int quarter = -12; quarter <= 12; ++quarter) {
        const Angle angle = Angle::degrees(90.0 * quarter);
        const double sine = std::round(std::sin(quarter * std::numbers::pi / 2));
        const double cosine = std::round(std::cos(quarter * std::numbers::pi / 2));
        EXPECT_EQ(exact::sin(angle), sine);
        EXPECT_EQ(exact::cos(angle), cosine);
        EXPECT_EQ(std::signbit(exact::sin(angle)), sine < 0);
        EXPECT_EQ(std::signbit(exact::cos(angle)), cosine < 0);
    }
}

TEST(ExactMath, ArcTangentAgreesWithTheCLibrary) {
    const auto error = [](double x, double y) {
        return exact::atan2(y, x).inDegrees() * kRadiansPerDegree / std::atan2(static_cast<long double>(y), x) - 1;
    };
    EXPECT_LT(worstError(100, error), 4 * kEpsilon);
}

TEST(ExactMath, ArcTangentIsExactOnAxesAndDiagonals) {
    EXPECT_EQ(exact::atan2(0, 0).inDegrees(), 0);
    EXPECT_EQ(exact::atan2(3, 3).inDegrees(), 45);
    EXPECT_EQ(exact::atan2(-2, 0).inDegrees(), -90);
    EXPECT_EQ(exact::atan2(-0.0, -1).inDegrees(), 180);
    EXPECT_EQ(exact::atan2(kEndless, -kEndless).inDegrees(), 135);
    EXPECT_EQ(exact::atan2(kEndless, 1).inDegrees(), 90);
}

TEST(ExactMath, ExponentialLogarithmAndPowerAgreeWithTheCLibrary) {
    const auto exponential = [](double x, double) { return exact::exp(x) / std::exp(static_cast<long double>(x)) - 1; };
    const auto logarithm = [](double x, double) {
        const double positive = std::exp(x);
        return exact::log(positive) / std::log(static_cast<long double>(positive)) - 1;
    };
    const auto power = [](double x, double y) {
        return exact::pow(std::abs(x), y) / std::pow(static_cast<long double>(std::abs(x)), y) - 1;
    };
    EXPECT_LT(worstError(700, exponential), 2 * kEpsilon);
    EXPECT_LT(worstError(700, logarithm), 3 * kEpsilon);
    EXPECT_LT(worstError(1, logarithm), 3 * kEpsilon);
    EXPECT_LT(worstError(10, power), 1e-13);
}

TEST(ExactMath, SmallWholePowersAreExact) {
    EXPECT_EQ(exact::pow(10, 2), 100);
    EXPECT_EQ(exact::pow(2, 40), 1099511627776.0);
    EXPECT_EQ(exact::pow(2, -3), 0.125);
    EXPECT_EQ(exact::pow(-3, 3), -27);
    EXPECT_EQ(exact::pow(-1, 1001), -1);
}

TEST(ExactMath, TheEndsOfEachRangeAreThoseOfTheCLibrary) {
    for (const double x : {0.0, 1.0, 1e-320, kEndless}) {
        EXPECT_DOUBLE_EQ(exact::log(x), std::log(x)) << x;
    }
    for (const double x : {0.0, 710.0, -744.0, -800.0, kEndless, -kEndless}) {
        EXPECT_EQ(exact::exp(x), std::exp(x)) << x;
    }
    for (const double base : {0.0, 1.0, kEndless}) {
        for (const double exponent : {0.0, 0.5, 2.0, -2.0, kEndless}) {
            EXPECT_EQ(exact::pow(base, exponent), std::pow(base, exponent)) << base << ' ' << exponent;
        }
    }
}

TEST(ExactMath, WhatHasNoValueIsNotANumber) {
    const double nan = std::nan("");
    for (const double result :
         {exact::log(-1), exact::log(nan), exact::exp(nan), exact::pow(-2, 0.5), exact::sin(Angle::degrees(kEndless)),
          exact::atan2(nan, 1).inDegrees(), exact::atan2(1, nan).inDegrees()}) {
        EXPECT_TRUE(std::isnan(result));
    }
}

TEST(Angle, WrapsIntoHalfATurnEitherWay) {
    EXPECT_EQ(Angle::degrees(-180).wrapped().inDegrees(), 180);
    EXPECT_EQ(Angle::degrees(540).wrapped().inDegrees(), 180);
    EXPECT_EQ(Angle::degrees(190).wrapped().inDegrees(), -170);
    EXPECT_EQ(Angle::degrees(-725).wrapped().inDegrees(), -5);
    EXPECT_DOUBLE_EQ(Angle::radians(std::numbers::pi).inDegrees(), 180);
}

} // namespace
} // namespace weft
