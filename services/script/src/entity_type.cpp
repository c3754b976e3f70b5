// `weft.Entity`, and its properties as attributes. These are type slots, since they are what scripts do most.
#include "bindings.hpp"
#include "scripts.hpp"

#include <weft/core/names.hpp>
#include <weft/core/value_range.hpp>
#include <weft/world/world_block.hpp>

#include <fmt/core.h>

namespace weft::script {
namespace {

/// A `weft.Entity`. It refers to its host by serial number, so that it may outlive the host.
struct EntityObject {
    PyObject head;
    Entity entity;
    std::uint64_t host;
};

/// Global, like the interpreter that owns the type. Set once, when that starts.
PyTypeObject* entityType = nullptr;

const EntityObject& entityIn(PyObject* object) {
    return *reinterpret_cast<EntityObject*>(object);
}

/// The running host, if the entity belongs to it; else null.
[[gnu::always_inline]] inline Scripts* hostOf(PyObject* object) {
    Scripts* host = Scripts::runningOrNull();
    return host != nullptr && host->serial == entityIn(object).host ? host : nullptr;
}

bool isAlive(PyObject* object) {
    const Scripts* host = hostOf(object);
    return host != nullptr && host->world.isAlive(entityIn(object).entity);
}

[[gnu::always_inline]] inline detail::Column* knownColumn(PyObject* object, PyObject* name) {
    const Scripts* host = hostOf(object);
    return host != nullptr ? host->columns.find(name, entityIn(object).entity) : nullptr;
}

/// The error message if the entity has no such property; nothing if it has.
std::optional<std::string> missingPropertyError(Entity entity, const std::string& name) {
    const World& world = Scripts::running().world;
    std::vector<std::string> names = world.propertiesOf(entity);
    if (std::ranges::binary_search(names, name)) {
        return std::nullopt;
    }
    for (const auto& [member, value] : py::reinterpret_borrow<py::dict>(entityType->tp_dict)) {
        names.push_back(fromText(member));
    }
    const std::string hint = didYouMean(nearestNames(name, names));
    return fmt::format("{} has no property {}; {}", world.nameOf(entity), name,
                       hint.empty() ? "declare it in the model " + world.modelOf(entity) : hint);
}

detail::Column& findColumn(PyObject* object, PyObject* name) {
    const Entity entity = requireEntity(object);
    Py_INCREF(name);
    PyUnicode_InternInPlace(&name);
    const auto interned = py::reinterpret_steal<py::str>(name);
    if (detail::Column* known = knownColumn(object, name)) {
        return *known;
    }
    Scripts& host = Scripts::running();
    const std::string text = fromText(interned);
    if (const std::optional<std::string> error = missingPropertyError(entity, text)) {
        throw py::attribute_error(*error);
    }
    detail::Column* column =
        std::visit([&]<class T>(const T& /*value*/) { return &host.world.property<T>(text).column(); },
                   host.world.get(entity, text));
    host.columns.add(interned, *column);
    return *column;
}

bool isMember(PyObject* name) {
    return PyDict_Contains(entityType->tp_dict, name) == 1 ||
           (PyUnicode_GET_LENGTH(name) > 1 && PyUnicode_READ_CHAR(name, 0) == '_' &&
            PyUnicode_READ_CHAR(name, 1) == '_');
}

/// Reads the commonest types without making a Value. Gives nothing for other types.
std::optional<PyObject*> readFast(const detail::Column& column, std::uint32_t slot) {
    switch (column.type()) {
    case ValueType::Float32:
        return PyFloat_FromDouble(*column.read<float>(slot));
    case ValueType::Float64:
        return PyFloat_FromDouble(*column.read<double>(slot));
    case ValueType::Boolean:
        return Py_NewRef(*column.read<bool>(slot) ? Py_True : Py_False);
    case ValueType::SInt32:
        return PyLong_FromLong(*column.read<std::int32_t>(slot));
    case ValueType::UInt32:
        return PyLong_FromUnsignedLong(*column.read<std::uint32_t>(slot));
    case ValueType::Point3: {
        const Vec3& point = *column.read<Vec3>(slot);
        return newVector({{point.x, point.y, point.z}, 3});
    }
    default:
        return std::nullopt;
    }
}

template <class Integer>
bool writeInteger(detail::Column& column, std::uint32_t slot, PyObject* value) {
    int overflow = 0;
    const long long number = PyLong_CheckExact(value) ? PyLong_AsLongLongAndOverflow(value, &overflow) : overflow = 1;
    const bool fits = overflow == 0 && std::in_range<Integer>(number);
    if (fits) {
        *column.write<Integer>(slot) = static_cast<Integer>(number);
    }
    return fits;
}

bool fitsFloat(double number) {
    return std::abs(number) <= std::numeric_limits<float>::max();
}

/// Writes the commonest types without making a Value. Gives false, and writes nothing, for any other value.
bool writeFast(detail::Column& column, std::uint32_t slot, PyObject* value) {
    const ValueType type = column.type();
    if (PyFloat_CheckExact(value) && fitsFloat(PyFloat_AS_DOUBLE(value))) {
        if (type == ValueType::Float32) {
            *column.write<float>(slot) = static_cast<float>(PyFloat_AS_DOUBLE(value));
        } else if (type == ValueType::Float64) {
            *column.write<double>(slot) = PyFloat_AS_DOUBLE(value);
        }
        return type == ValueType::Float32 || type == ValueType::Float64;
    }
    if (type == ValueType::Point3) {
        const std::optional<Components> parts = componentsOf(value);
        const bool fits = parts && std::ranges::all_of(parts->values, isCoordinate);
        if (fits) {
            *column.write<Vec3>(slot) = Vec3(parts->values[0], parts->values[1], parts->values[2]);
        }
        return fits;
    }
    return (type == ValueType::SInt32 && writeInteger<std::int32_t>(column, slot, value)) ||
           (type == ValueType::UInt32 && writeInteger<std::uint32_t>(column, slot, value));
}

PyObject* getEntityAttribute(PyObject* object, PyObject* name) {
    const detail::Column* column = knownColumn(object, name);
    const std::uint32_t slot = entityIn(object).entity.index;
    if (column == nullptr && isMember(name)) {
        return PyObject_GenericGetAttr(object, name);
    }
    return slotCall<PyObject*>(nullptr, [&] {
        const detail::Column& source = column != nullptr ? *column : findColumn(object, name);
        const std::optional<PyObject*> plain = readFast(source, slot);
        return plain ? *plain : toPython(source.get(slot)).release().ptr();
    });
}

void requireValue(PyObject* value) {
    if (value == nullptr) {
        throw py::type_error("an entity's properties are fixed by its model, and cannot be deleted");
    }
}

/// Converts a value for a property, and refuses a loop of `Parent`s. The world would accept one, and then end the run
/// when something next asks for a placement.
Value valueForProperty(Entity entity, const std::string& name, ValueType type, PyObject* object) {
    Value value = toValue(object, type, name);
    if (type != ValueType::EntityRef || name != "Parent") {
        return value;
    }
    World& world = Scripts::running().world;
    const Property<Entity> parents = world.property<Entity>(name);
    Entity ancestor = std::get<Entity>(value);
    for (std::size_t depth = 0; ancestor && depth <= kMaxParentDepth; ++depth) {
        if (ancestor == entity) {
            throw Error(fmt::format("{} would be its own ancestor", world.nameOf(entity)));
        }
        ancestor = parents.getOr(ancestor, {});
    }
    return value;
}

int setEntityAttribute(PyObject* object, PyObject* name, PyObject* value) {
    detail::Column* column = knownColumn(object, name);
    const std::uint32_t slot = entityIn(object).entity.index;
    if (column == nullptr && isMember(name)) {
        return PyObject_GenericSetAttr(object, name, value);
    }
    return slotCall(-1, [&] {
        requireValue(value);
        detail::Column& target = column != nullptr ? *column : findColumn(object, name);
        if (target.hasRules() || !writeFast(target, slot, value)) {
            const Entity entity = entityIn(object).entity;
            Value given = valueForProperty(entity, target.name(), target.type(), value);
            target.mayBreakRule(given) ? Scripts::running().world.set(entity, target.name(), given)
                                       : target.put(slot, std::move(given));
        }
        return 0;
    });
}

std::string propertyKey(Entity entity, PyObject* key) {
    if (!PyUnicode_Check(key)) {
        throw py::type_error("an entity's key is the name of a property");
    }
    const std::optional<std::string> error = missingPropertyError(entity, fromText(key));
    return error ? throw py::key_error(*error) : fromText(key);
}

PyObject* getEntityItem(PyObject* object, PyObject* key) {
    return slotCall<PyObject*>(nullptr, [&] {
        const Entity entity = requireEntity(object);
        return toPython(Scripts::running().world.get(entity, propertyKey(entity, key))).release().ptr();
    });
}

int setEntityItem(PyObject* object, PyObject* key, PyObject* value) {
    return slotCall(-1, [&] {
        requireValue(value);
        const Entity entity = requireEntity(object);
        World& world = Scripts::running().world;
        const std::string name = propertyKey(entity, key);
        world.set(entity, name, valueForProperty(entity, name, typeOf(world.get(entity, name)), value));
        return 0;
    });
}

PyObject* compareEntities(PyObject* left, PyObject* right, int operation) {
    if (!isEntity(right)) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    const auto a = std::pair(entityIn(left).host, entityIn(left).entity);
    const auto b = std::pair(entityIn(right).host, entityIn(right).entity);
    Py_RETURN_RICHCOMPARE(a, b, operation);
}

/// Hashes the entity's slot and generation, so that a set of entities has the same order in every run.
Py_hash_t hashEntity(PyObject* object) {
    return (Py_hash_t{entityIn(object).entity.generation} << 24U) + entityIn(object).entity.index;
}

PyObject* entityRepr(PyObject* object) {
    const std::string name = isAlive(object) ? hostOf(object)->world.nameOf(entityIn(object).entity) : "that is gone";
    return toText("<Entity " + name + '>').release().ptr();
}

} // namespace

py::object newEntity(Entity entity) {
    const std::uint64_t host = Scripts::running().serial;
    auto* object = PyObject_New(EntityObject, entityType);
    if (object == nullptr) {
        throw py::error_already_set();
    }
    object->entity = entity;
    object->host = host;
    return py::reinterpret_steal<py::object>(&object->head);
}

bool isEntity(py::handle object) {
    return Py_TYPE(object.ptr()) == entityType;
}

Entity requireEntity(py::handle object) {
    if (!isEntity(object)) {
        throw py::type_error(fmt::format("this needs an Entity, not {}", fromText(py::repr(object))));
    }
    if (Scripts::running().serial != entityIn(object.ptr()).host) {
        throw StaleEntity("this entity belongs to another run");
    }
    if (!isAlive(object.ptr())) {
        throw StaleEntity("this entity has been destroyed", "`if entity:` tells whether one is alive");
    }
    return entityIn(object.ptr()).entity;
}

void bindEntityType(py::module_& weft) {
    std::array slots{typeSlot(Py_tp_getattro, getEntityAttribute),
                     typeSlot(Py_tp_setattro, setEntityAttribute),
                     typeSlot(Py_mp_subscript, getEntityItem),
                     typeSlot(Py_mp_ass_subscript, setEntityItem),
                     typeSlot(Py_tp_richcompare, compareEntities),
                     typeSlot(Py_tp_hash, hashEntity),
                     typeSlot(Py_tp_repr, entityRepr),
                     typeSlot(
                         Py_nb_bool, +[](PyObject* object) { return int{isAlive(object)}; }),
                     PyType_Slot{}};
    PyType_Spec spec{"weft.Entity", sizeof(EntityObject), 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION,
                     slots.data()};
    PyObject* type = PyType_FromSpec(&spec);
    entityType = reinterpret_cast<PyTypeObject*>(type);
    weft.attr("Entity") = py::handle(type);
    addMethod(weft.attr("Entity"), "destroy", [](py::handle self) {
        if (!isEntity(self) || isAlive(self.ptr())) {
            Scripts::running().world.destroy(requireEntity(self));
        }
    });
}

} // namespace weft::script
