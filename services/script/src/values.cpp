#include "values.hpp"

#include "bindings.hpp"
#include "scripts.hpp"

#include <weft/core/value_range.hpp>
#include <weft/text/value_text.hpp>

#include <fmt/core.h>

#include <cmath>

namespace weft::script {
namespace {

/// Global, like the interpreter that owns these exception types. Set once, when that starts.
PyObject* errorType = nullptr;
PyObject* staleEntityType = nullptr;

/// Thrown inside a conversion from Python. `toValue` catches it, and says which type was expected.
struct ConversionError {
    /// True if the value has the right type but is out of range.
    bool isOutOfRange = false;
};

double readNumber(py::handle object) {
    const double number = PyFloat_AsDouble(object.ptr());
    if (number == -1 && PyErr_Occurred() != nullptr) {
        const bool isTooLarge = PyErr_ExceptionMatches(PyExc_OverflowError) != 0;
        PyErr_Clear();
        throw ConversionError{isTooLarge};
    }
    return std::isfinite(number) ? number : throw ConversionError{true};
}

float narrowed(double number) {
    return std::abs(number) <= std::numeric_limits<float>::max() ? static_cast<float>(number)
                                                                 : throw ConversionError{true};
}

bool isList(py::handle object) {
    return py::isinstance<py::tuple>(object) || py::isinstance<py::list>(object);
}

bool isMap(py::handle object) {
    return py::isinstance<py::dict>(object) || Py_TYPE(object.ptr()) == &PyDictProxy_Type;
}

ColorA readColor(py::handle object) {
    if (py::isinstance<py::str>(object)) {
        const std::optional<ColorA> color = parse<ColorA>(fromText(object));
        return color ? *color : throw ConversionError{true};
    }
    if (!isList(object) || py::len(object) < 3 || py::len(object) > 4) {
        throw ConversionError();
    }
    const auto part = [&object](std::size_t index) { return narrowed(readNumber(object[py::int_(index)])); };
    return {part(0), part(1), part(2), py::len(object) == 4 ? part(3) : 1};
}

std::string readString(py::handle object) {
    return py::isinstance<py::str>(object) ? fromText(object) : throw ConversionError();
}

Vec3 readPoint(py::handle object, int dimensions) {
    const std::optional<Components> parts = componentsOf(object.ptr());
    if (!parts) {
        throw ConversionError();
    }
    const Vec3 point{narrowed(parts->values[0]), narrowed(parts->values[1]),
                     dimensions == 3 ? narrowed(parts->values[2]) : 0};
    return isInRange(point) ? point : throw ConversionError{true};
}

Value readValue(py::handle object, ValueType type);

/// Fills an empty Assoc from a dict.
template <class T>
void readEntries(py::handle object, T& entries) {
    if constexpr (kIsAssoc<T>) {
        using Item = typename T::mapped_type;
        using Read = std::conditional_t<std::same_as<Item, AttachedNifAsset>, std::string, Item>;
        for (const py::handle key : isMap(object) ? object : throw ConversionError()) {
            entries[readString(key)] = Item{std::get<Read>(readValue(object[key], kTypeOf<Read>))};
        }
    }
}

Value readValue(py::handle object, ValueType type) {
    switch (type) {
    case ValueType::Boolean:
        // NumPy's truth values are no bool.
        return py::isinstance<py::int_>(object) || py::hasattr(object, "dtype")
                   ? static_cast<bool>(py::bool_(py::reinterpret_borrow<py::object>(object)))
                   : throw ConversionError();
    case ValueType::Point2:
        return Vec2(readPoint(object, 2));
    case ValueType::Point3:
        return readPoint(object, 3);
    case ValueType::Color: {
        const ColorA color = readColor(object);
        return Color{color.r, color.g, color.b};
    }
    case ValueType::ColorA:
        return readColor(object);
    case ValueType::String:
        return readString(object);
    case ValueType::AssetID:
        return AssetId{object.is_none() ? "" : readString(object)};
    case ValueType::EntityRef:
        return object.is_none() ? Entity() : isEntity(object) ? requireEntity(object) : throw ConversionError();
    default:
        if (isAssoc(type)) {
            Value map = defaultValue(type);
            std::visit([object](auto& entries) { readEntries(object, entries); }, map);
            return map;
        }
        std::optional<Value> number = convertValue(readNumber(object), type);
        return number ? std::move(*number) : throw ConversionError{true};
    }
}

std::string expectedPythonText(ValueType type) {
    switch (type) {
    case ValueType::Boolean:
        return "True or False";
    case ValueType::Point2:
    case ValueType::Point3:
        return "a vector of finite numbers, at most 1e9 from 0";
    case ValueType::Color:
    case ValueType::ColorA:
        return "a colour, such as (1, 0.5, 0)";
    case ValueType::String:
    case ValueType::AssetID:
        return "a str";
    case ValueType::EntityRef:
        return "an Entity or None";
    default:
        return isAssoc(type) ? "a dict from str to " + typeName(type).substr(5) : expectedText(type);
    }
}

std::optional<ValueType> inferType(py::handle object) {
    if (py::isinstance<py::bool_>(object)) {
        return ValueType::Boolean;
    }
    if (py::isinstance<py::str>(object)) {
        return ValueType::String;
    }
    if (object.is_none() || isEntity(object)) {
        return ValueType::EntityRef;
    }
    if (const std::optional<Components> parts = componentsOf(object.ptr())) {
        return parts->count == 2 ? ValueType::Point2 : ValueType::Point3;
    }
    if (isList(object) && py::len(object) == 4) {
        return ValueType::ColorA;
    }
    if (PyIndex_Check(object.ptr()) != 0) {
        return py::int_(0) > object ? ValueType::SInt32 : ValueType::UInt32;
    }
    return PyNumber_Check(object.ptr()) != 0 ? std::optional(ValueType::Float64) : std::nullopt;
}

std::string shortRepr(py::handle object) {
    return fromText(py::module_::import("reprlib").attr("repr")(object));
}

template <class T>
py::object objectOf(const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
        return py::cast(value);
    } else if constexpr (std::same_as<T, Vec2>) {
        return py::reinterpret_steal<py::object>(newVector({{value.x, value.y}, 2}));
    } else if constexpr (std::same_as<T, Vec3>) {
        return py::reinterpret_steal<py::object>(newVector({{value.x, value.y, value.z}, 3}));
    } else if constexpr (std::same_as<T, Color>) {
        return objectOf(ColorA{value.r, value.g, value.b, 1});
    } else if constexpr (std::same_as<T, ColorA>) {
        return runtime("records", "Color")(value.r, value.g, value.b, value.a);
    } else if constexpr (std::same_as<T, std::string>) {
        return toText(value);
    } else if constexpr (std::same_as<T, AssetId>) {
        return toText(value.urn);
    } else if constexpr (std::same_as<T, AttachedNifAsset>) {
        return toText(value.text);
    } else if constexpr (std::same_as<T, Entity>) {
        return Scripts::running().world.isAlive(value) ? newEntity(value) : py::none();
    } else {
        const py::dict entries;
        for (const auto& [key, entry] : value) {
            entries[toText(key)] = objectOf(entry);
        }
        // Read-only, since a change to this copy would be lost in silence.
        return py::reinterpret_steal<py::object>(PyDictProxy_New(entries.ptr()));
    }
}

} // namespace

py::object toPython(const Value& value) {
    return std::visit([](const auto& held) { return objectOf(held); }, value);
}

Value toValue(py::handle object, ValueType type, std::string_view subject) {
    try {
        return readValue(object, type);
    } catch (const ConversionError& error) {
        const std::string message =
            fmt::format("{} must be {}, not {}", subject, expectedPythonText(type), shortRepr(object));
        error.isOutOfRange ? throw py::value_error(message) : throw py::type_error(message);
    }
}

Value toValue(py::handle object, std::string_view subject) {
    const std::optional<ValueType> type = inferType(object);
    if (!type) {
        throw py::type_error(fmt::format("{} must be a bool, a number, a str, a vector, a colour or an Entity, not {}",
                                         subject, shortRepr(object)));
    }
    const Value value = toValue(object, *type, subject);
    return type == ValueType::UInt32 ? convertValue(value, ValueType::SInt32).value_or(value) : value;
}

py::dict toPython(const std::vector<NamedValue>& values) {
    py::dict objects;
    for (const NamedValue& each : values) {
        objects[toText(each.name)] = toPython(each.value);
    }
    return objects;
}

std::vector<NamedValue> toValues(const py::dict& values) {
    std::vector<NamedValue> named;
    for (const auto& [key, object] : values) {
        named.push_back({fromText(key), toValue(object, fromText(key))});
    }
    return named;
}

py::object record(const char* type, const py::dict& fields) {
    return runtime("records", type)(**fields);
}

void raiseInPython() noexcept try {
    try {
        throw;
    } catch (py::error_already_set& error) {
        error.restore();
    } catch (const py::builtin_exception& error) {
        error.set_error();
    } catch (const StaleEntity& error) {
        PyErr_SetObject(staleEntityType, toText(error.what()).ptr());
    } catch (const std::bad_alloc&) {
        PyErr_NoMemory();
    } catch (...) {
        PyErr_SetObject(errorType, toText(currentError("").what()).ptr());
    }
} catch (...) {
    // Making the message ran out of memory.
    PyErr_NoMemory();
}

void bindErrors(py::module_& weft) {
    errorType = PyErr_NewException("weft.Error", PyExc_RuntimeError, nullptr);
    staleEntityType = PyErr_NewException("weft.StaleEntityError", errorType, nullptr);
    weft.attr("Error") = py::handle(errorType);
    weft.attr("StaleEntityError") = py::handle(staleEntityType);
    py::register_local_exception_translator([](std::exception_ptr thrown) {
        try {
            std::rethrow_exception(std::move(thrown));
        } catch (...) {
            raiseInPython();
        }
    });
}

} // namespace weft::script
