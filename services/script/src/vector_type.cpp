// `weft.Vec2` and `weft.Vec3`. They are values: if one could change, `entity.Position.x = 1` would change a copy.
// Their operators are type slots, which cost a fifth of what pybind11's functions do.
#include "bindings.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <span>

namespace weft::script {
namespace {

struct VectorObject {
    PyObject head;
    Components parts;
};

/// Vec2 and Vec3, at the indices 2 and 3. Global, like the interpreter that owns them.
std::array<PyTypeObject*, 4> vectorTypes{};

bool isVector(PyObject* object) {
    return Py_TYPE(object) == vectorTypes[2] || Py_TYPE(object) == vectorTypes[3];
}

const Components& partsOf(PyObject* vector) {
    return reinterpret_cast<VectorObject*>(vector)->parts;
}

std::optional<double> scalarOf(PyObject* object) {
    const double number = PyFloat_AsDouble(object);
    if (number == -1 && PyErr_Occurred() != nullptr) {
        PyErr_Clear();
        return std::nullopt;
    }
    return number;
}

/// Whether the object is a buffer of two or three items, such as a NumPy array.
bool isShortArray(PyObject* object) {
    if (PyObject_CheckBuffer(object) == 0 || PyBytes_Check(object) || PyByteArray_Check(object)) {
        return false;
    }
    const Py_ssize_t length = PyObject_Length(object);
    PyErr_Clear();
    return length == 2 || length == 3;
}

template <class Change>
Components mapped(Components parts, const Change& change) {
    for (std::size_t axis = 0; std::cmp_less(axis, parts.count); ++axis) {
        parts.values[axis] = change(parts.values[axis], axis);
    }
    return parts;
}

/// Applies an operation to each pair of components. A Vec2 that is combined with a Vec3 has a z of 0.
template <class Operation>
PyObject* combine(PyObject* left, PyObject* right) {
    std::optional<Components> a = componentsOf(left);
    const std::optional<Components> b = componentsOf(right);
    if (!a || !b) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    a->count = std::max(a->count, b->count);
    return newVector(mapped(*a, [&b](double part, std::size_t axis) { return Operation()(part, b->values[axis]); }));
}

Components scaled(const Components& parts, double factor) {
    return mapped(parts, [factor](double part, std::size_t /*axis*/) { return part * factor; });
}

Components divided(const Components& parts, double divisor) {
    return mapped(parts, [divisor](double part, std::size_t /*axis*/) { return part / divisor; });
}

PyObject* multiplyVector(PyObject* left, PyObject* right) {
    const std::optional<double> factor = scalarOf(isVector(left) ? right : left);
    return factor ? newVector(scaled(partsOf(isVector(left) ? left : right), *factor)) : Py_NewRef(Py_NotImplemented);
}

PyObject* divideVector(PyObject* left, PyObject* right) {
    const std::optional<double> divisor = isVector(left) ? scalarOf(right) : std::nullopt;
    if (divisor == 0.0) {
        return PyErr_Format(PyExc_ZeroDivisionError, "a vector was divided by zero");
    }
    return divisor ? newVector(divided(partsOf(left), *divisor)) : Py_NewRef(Py_NotImplemented);
}

double dotOf(const Components& a, const Components& b) {
    return a.values[0] * b.values[0] + a.values[1] * b.values[1] + a.values[2] * b.values[2];
}

double lengthOf(const Components& parts) {
    return std::sqrt(dotOf(parts, parts));
}

PyObject* compareVectors(PyObject* left, PyObject* right, int operation) {
    const std::optional<Components> other = componentsOf(right);
    if (!other || (operation != Py_EQ && operation != Py_NE)) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    const bool isSame = partsOf(left).count == other->count && partsOf(left).values == other->values;
    return PyBool_FromLong(static_cast<long>(isSame == (operation == Py_EQ)));
}

/// The hash of the tuple that the vector compares equal to.
Py_hash_t hashVector(PyObject* vector) {
    const auto tuple = py::reinterpret_steal<py::object>(PySequence_Tuple(vector));
    return tuple ? PyObject_Hash(tuple.ptr()) : -1;
}

PyObject* vectorRepr(PyObject* vector) {
    const Components& parts = partsOf(vector);
    const auto shown = std::span(parts.values).first(static_cast<std::size_t>(parts.count));
    return PyUnicode_FromString(fmt::format("Vec{}({})", parts.count, fmt::join(shown, ", ")).c_str());
}

PyObject* vectorItem(PyObject* vector, Py_ssize_t index) {
    if (index < 0 || index >= partsOf(vector).count) {
        return PyErr_Format(PyExc_IndexError, "a Vec%d has no such component", partsOf(vector).count);
    }
    return PyFloat_FromDouble(partsOf(vector).values[static_cast<std::size_t>(index)]);
}

template <int Axis>
PyObject* vectorAxis(PyObject* vector, void* /*closure*/) {
    return PyFloat_FromDouble(partsOf(vector).values[Axis]);
}

int refuseAssignment(PyObject* /*vector*/, PyObject* /*name*/, PyObject* /*value*/) {
    PyErr_SetString(PyExc_AttributeError,
                    "a vector cannot change; assign a new one, such as "
                    "entity.Position += (1, 0) or entity.Position = entity.Position.replace(x=1)");
    return -1;
}

PyObject* makeVector(PyTypeObject* type, PyObject* arguments, PyObject* keywords) {
    Components parts{.count = type == vectorTypes[2] ? 2 : 3};
    if (PyTuple_GET_SIZE(arguments) == 1 && keywords == nullptr) {
        if (const std::optional<Components> other = componentsOf(PyTuple_GET_ITEM(arguments, 0))) {
            return newVector(mapped(parts, [&other](double, std::size_t axis) { return other->values[axis]; }));
        }
    }
    std::array<const char*, 4> names{"x", "y", parts.count == 3 ? "z" : nullptr, nullptr};
    auto& [x, y, z] = parts.values;
    const char* format = parts.count == 3 ? "|ddd:Vec3" : "|dd:Vec2";
    return PyArg_ParseTupleAndKeywords(arguments, keywords, format, const_cast<char**>(names.data()), &x, &y, &z) != 0
               ? newVector(parts)
               : nullptr;
}

py::object makeVectorType(int count) {
    static std::array<PyGetSetDef, 4> axes{{{"z", vectorAxis<2>}, {"y", vectorAxis<1>}, {"x", vectorAxis<0>}, {}}};
    std::array slots{
        typeSlot(Py_tp_new, makeVector),
        typeSlot(Py_tp_repr, vectorRepr),
        typeSlot(Py_tp_hash, hashVector),
        typeSlot(Py_tp_richcompare, compareVectors),
        typeSlot(Py_tp_setattro, refuseAssignment),
        typeSlot(Py_tp_getset, &axes.at(count == 3 ? 0 : 1)),
        typeSlot(Py_nb_add, combine<std::plus<>>),
        typeSlot(Py_nb_subtract, combine<std::minus<>>),
        typeSlot(Py_nb_multiply, multiplyVector),
        typeSlot(Py_nb_true_divide, divideVector),
        typeSlot(
            Py_nb_negative, +[](PyObject* vector) { return newVector(scaled(partsOf(vector), -1)); }),
        typeSlot(
            Py_nb_bool, +[](PyObject* vector) { return int{partsOf(vector).values != Components().values}; }),
        typeSlot(
            Py_sq_length, +[](PyObject* vector) { return Py_ssize_t{partsOf(vector).count}; }),
        typeSlot(Py_sq_item, vectorItem),
        typeSlot(Py_tp_iter, PySeqIter_New),
        PyType_Slot{}};
    PyType_Spec spec{count == 3 ? "weft.Vec3" : "weft.Vec2", sizeof(VectorObject), 0, Py_TPFLAGS_DEFAULT, slots.data()};
    PyObject* type = PyType_FromSpec(&spec);
    vectorTypes.at(static_cast<std::size_t>(count)) = reinterpret_cast<PyTypeObject*>(type);
    return py::reinterpret_borrow<py::object>(type);
}

Components requireParts(py::handle object) {
    const std::optional<Components> parts = componentsOf(object.ptr());
    return parts ? *parts : throw py::type_error(fmt::format("{} is no vector", fromText(py::repr(object))));
}

py::object vectorOf(const Components& parts) {
    return py::reinterpret_steal<py::object>(newVector(parts));
}

py::object rotated(Components parts, double degrees) {
    const double cosine = exact::cos(Angle::degrees(degrees));
    const double sine = exact::sin(Angle::degrees(degrees));
    const auto [x, y, z] = parts.values;
    parts.values = {x * cosine - y * sine, x * sine + y * cosine, z};
    return vectorOf(parts);
}

py::object replaced(py::handle self, std::optional<double> x, std::optional<double> y, std::optional<double> z) {
    const auto [values, count] = requireParts(self);
    return vectorOf({{x.value_or(values[0]), y.value_or(values[1]), z.value_or(values[2])}, z ? 3 : count});
}

void addVectorMethods(const py::object& type) {
    addProperty(type, "length", [](py::handle self) { return lengthOf(requireParts(self)); });
    addProperty(type, "angle", [](py::handle self) {
        return exact::atan2(requireParts(self).values[1], requireParts(self).values[0]).inDegrees();
    });
    addProperty(type, "xy", [](py::handle self) {
        return vectorOf({{requireParts(self).values[0], requireParts(self).values[1]}, 2});
    });
    addMethod(
        type, "dot", [](py::handle self, py::handle other) { return dotOf(requireParts(self), requireParts(other)); },
        "other"_a);
    addMethod(
        type, "distance_to", [](py::handle self, py::handle other) { return lengthOf(requireParts(self - other)); },
        "other"_a);
    addMethod(type, "normalized", [](py::handle self) {
        const Components parts = requireParts(self);
        return vectorOf(lengthOf(parts) > 0 ? divided(parts, lengthOf(parts)) : parts);
    });
    addMethod(
        type, "limited",
        [](py::handle self, double length) {
            const Components parts = requireParts(self);
            const double most = std::max(length, 0.0);
            return vectorOf(lengthOf(parts) > most ? scaled(parts, most / lengthOf(parts)) : parts);
        },
        "length"_a);
    addMethod(
        type, "rotated", [](py::handle self, double degrees) { return rotated(requireParts(self), degrees); },
        "degrees"_a);
    addMethod(type, "replace", replaced, py::kw_only(), "x"_a = py::none(), "y"_a = py::none(), "z"_a = py::none());
    addMethod(type, "__reduce__",
              [](const py::object& self) { return py::make_tuple(py::type::of(self), py::tuple(self)); });
}

} // namespace

std::optional<Components> componentsOf(PyObject* object) {
    if (isVector(object)) {
        return partsOf(object);
    }
    const bool isPlain = PyTuple_Check(object) || PyList_Check(object);
    if (isPlain ? Py_SIZE(object) < 2 || Py_SIZE(object) > 3 : !isShortArray(object)) {
        return std::nullopt;
    }
    // A list could change while its items are converted.
    const auto items = py::reinterpret_steal<py::tuple>(PySequence_Tuple(object));
    if (!items || items.size() < 2 || items.size() > 3) {
        PyErr_Clear();
        return std::nullopt;
    }
    Components parts{.count = static_cast<int>(items.size())};
    for (std::size_t axis = 0; axis < items.size(); ++axis) {
        const std::optional<double> part = scalarOf(items[axis].ptr());
        if (!part) {
            return std::nullopt;
        }
        parts.values.at(axis) = *part;
    }
    return parts;
}

PyObject* newVector(const Components& components) {
    auto* vector = PyObject_New(VectorObject, vectorTypes[static_cast<std::size_t>(components.count)]);
    if (vector != nullptr) {
        vector->parts = components;
    }
    return reinterpret_cast<PyObject*>(vector);
}

void bindVectors(py::module_& weft) {
    for (const int count : {2, 3}) {
        const py::object type = makeVectorType(count);
        addVectorMethods(type);
        weft.attr(type.attr("__name__")) = type;
    }
    weft.attr("Vec2").attr("polar") = py::staticmethod(
        py::cpp_function([](double degrees, double length) { return rotated({{length, 0}, 2}, degrees); },
                         py::name("polar"), "degrees"_a, "length"_a = 1.0));
}

} // namespace weft::script
