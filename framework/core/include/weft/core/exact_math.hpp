// Functions that give the same bits on every machine, for simulation code. The C library's versions differ between
// processors and releases; these use only IEEE addition, multiplication and division. std::sqrt is exact already.
#pragma once

#include <compare>

namespace weft {

/// An angle, counter-clockwise. It is kept in degrees, so that right angles are exact.
class Angle {
public:
    constexpr Angle() = default;

    /// An angle from degrees.
    [[nodiscard]] static constexpr Angle degrees(double value) { return Angle(value); }
    /// An angle from radians.
    [[nodiscard]] static constexpr Angle radians(double value) { return Angle(value * kDegreesPerRadian); }
    /// The angle in degrees.
    [[nodiscard]] constexpr double inDegrees() const { return degrees_; }
    /// The angle in radians.
    [[nodiscard]] constexpr double inRadians() const { return degrees_ / kDegreesPerRadian; }
    /// The same direction, in (-180, 180] degrees.
    [[nodiscard]] Angle wrapped() const;

    friend constexpr Angle operator+(Angle a, Angle b) { return Angle(a.degrees_ + b.degrees_); }
    friend constexpr Angle operator-(Angle a, Angle b) { return Angle(a.degrees_ - b.degrees_); }
    friend constexpr Angle operator-(Angle a) { return Angle(-a.degrees_); }
    friend constexpr Angle operator*(Angle a, double factor) { return Angle(a.degrees_ * factor); }
    friend constexpr auto operator<=>(Angle, Angle) = default;

private:
    static constexpr double kDegreesPerRadian = 57.295779513082320877;
    constexpr explicit Angle(double value) : degrees_(value) {}
    double degrees_ = 0;
};

namespace exact {

/// The sine; exactly 0 or ±1 at right angles.
[[nodiscard]] double sin(Angle angle);
/// The cosine; exactly 0 or ±1 at right angles.
[[nodiscard]] double cos(Angle angle);
/// The direction of (x, y), in (-180, 180] degrees; 0 for the null vector.
[[nodiscard]] Angle atan2(double y, double x);
/// e to the power x.
[[nodiscard]] double exp(double x);
/// The natural logarithm.
[[nodiscard]] double log(double x);
/// `base` to any power. A negative base needs a whole exponent.
[[nodiscard]] double pow(double base, double exponent);

} // namespace exact
} // namespace weft
