// `weft.math`: functions that give the same bits on every processor. Angles are degrees.
#include "bindings.hpp"

#include <cmath>

namespace weft::script {
namespace {

/// As in Python's own `math`, a result that is no number is an error.
double inDomain(double result) {
    return std::isnan(result) ? throw py::value_error("math domain error") : result;
}

double sineOf(double degrees) {
    return inDomain(std::isfinite(degrees) ? exact::sin(Angle::degrees(degrees)) : NAN);
}

double cosineOf(double degrees) {
    return inDomain(std::isfinite(degrees) ? exact::cos(Angle::degrees(degrees)) : NAN);
}

/// The cosine of the angle whose sine is `ratio`, or the reverse.
double complementaryRatio(double ratio) {
    return inDomain(std::sqrt((1 - ratio) * (1 + ratio)));
}

} // namespace

void bindMath(py::module_ math) {
    math.def("sin", sineOf, "degrees"_a);
    math.def("cos", cosineOf, "degrees"_a);
    math.def("tan", [](double degrees) { return sineOf(degrees) / cosineOf(degrees); }, "degrees"_a);
    math.def("asin", [](double x) { return exact::atan2(x, complementaryRatio(x)).inDegrees(); }, "x"_a);
    math.def("acos", [](double x) { return exact::atan2(complementaryRatio(x), x).inDegrees(); }, "x"_a);
    math.def("atan2", [](double y, double x) { return exact::atan2(y, x).inDegrees(); }, "y"_a, "x"_a);
    math.def("exp", [](double x) { return exact::exp(x); }, "x"_a);
    math.def("log", [](double x) { return inDomain(x > 0 ? exact::log(x) : NAN); }, "x"_a);
    math.def("pow", [](double x, double y) { return inDomain(exact::pow(x, y)); }, "x"_a, "y"_a);
    math.def("sqrt", [](double x) { return inDomain(std::sqrt(x)); }, "x"_a);
    math.def("hypot", [](double x, double y) { return std::sqrt(x * x + y * y); }, "x"_a, "y"_a);
    math.def("wrap_angle", [](double degrees) { return Angle::degrees(degrees).wrapped().inDegrees(); }, "degrees"_a);
    using Any = const py::object&;
    math.def(
        "clamp", [](Any x, Any low, Any high) { return x < low    ? low
                                                       : high < x ? high
                                                                  : x; }, "x"_a, "low"_a,
        "high"_a);
    math.def("lerp", [](Any a, Any b, Any t) { return a + (b - a) * t; }, "a"_a, "b"_a, "t"_a);
}

} // namespace weft::script
