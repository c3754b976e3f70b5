// Converts values between C++ and Python. Every function needs Python's lock.
#pragma once

#include "interpreter.hpp"

#include <weft/core/value.hpp>

namespace weft::script {

/// Raised in Python as `weft.StaleEntityError`.
class StaleEntity final : public Error {
public:
    using Error::Error;
};

/// Two or three numbers.
struct Components {
    std::array<double, 3> values{};
    int count = 0;
};

/// The numbers of a Vec2, a Vec3, or a tuple, a list or an array that could be one.
[[nodiscard]] std::optional<Components> componentsOf(PyObject* object);
/// A new Vec2 or Vec3.
[[nodiscard]] PyObject* newVector(const Components& components);

/// A new `weft.Entity` of the running host, whether or not it is alive.
[[nodiscard]] py::object newEntity(Entity entity);
/// Whether the object is a `weft.Entity`.
[[nodiscard]] bool isEntity(py::handle object);
/// Throws unless the object is a living entity of the running host.
[[nodiscard]] Entity requireEntity(py::handle object);

/// A reference to an entity that is null or gone becomes None.
[[nodiscard]] py::object toPython(const Value& value);
/// Throws a TypeError or a ValueError that names `subject` if the object does not fit the type.
[[nodiscard]] Value toValue(py::handle object, ValueType type, std::string_view subject);
/// Converts an object to the Value type that is inferred from it.
[[nodiscard]] Value toValue(py::handle object, std::string_view subject);
[[nodiscard]] py::dict toPython(const std::vector<NamedValue>& values);
[[nodiscard]] std::vector<NamedValue> toValues(const py::dict& values);

/// An object of one of the classes in records.py.
[[nodiscard]] py::object record(const char* type, const py::dict& fields);

/// Sets Python's error from the C++ exception that is being handled. Call it in a catch block.
void raiseInPython() noexcept;

/// Calls the body of a type's slot, and gives `failure` if it throws.
template <class Result, class Body>
Result slotCall(Result failure, const Body& body) noexcept {
    try {
        return body();
    } catch (...) {
        raiseInPython();
        return failure;
    }
}

template <class T>
constexpr auto nameInSignatures() {
    using py::detail::const_name;
    return const_name<std::same_as<T, Entity>>(
        const_name("Entity"),
        const_name<std::same_as<T, ColorA>>(const_name("Color"), const_name<std::same_as<T, Vec2>>("Vec2", "Vec3")));
}

/// Lets pybind11 take and give one of Value's types.
template <class T>
struct ValueCaster {
    PYBIND11_TYPE_CASTER(T, nameInSignatures<T>());

    bool load(py::handle source, bool /*converts*/) {
        value = std::get<T>(toValue(source, kTypeOf<T>, "an argument"));
        return true;
    }
    static py::handle cast(const T& source, py::return_value_policy /*policy*/, py::handle /*parent*/) {
        return toPython(source).release();
    }
};

} // namespace weft::script

namespace pybind11::detail {

/// Replaces pybind11's conversion of floats, which would let `nan` and `inf` into the engine.
template <>
struct type_caster<float> {
    PYBIND11_TYPE_CASTER(float, const_name("float"));

    bool load(handle source, bool /*converts*/) {
        if (PyNumber_Check(source.ptr()) == 0) {
            return false;
        }
        value = std::get<float>(weft::script::toValue(source, weft::ValueType::Float32, "an argument"));
        return true;
    }
    static handle cast(float source, return_value_policy /*policy*/, handle /*parent*/) {
        return PyFloat_FromDouble(source);
    }
};
template <>
struct type_caster<weft::Vec2> : weft::script::ValueCaster<weft::Vec2> {};
template <>
struct type_caster<weft::Vec3> : weft::script::ValueCaster<weft::Vec3> {};
template <>
struct type_caster<weft::ColorA> : weft::script::ValueCaster<weft::ColorA> {};
template <>
struct type_caster<weft::Entity> : weft::script::ValueCaster<weft::Entity> {
    bool load(handle source, bool /*converts*/) {
        value = weft::script::requireEntity(source);
        return true;
    }
};

} // namespace pybind11::detail
