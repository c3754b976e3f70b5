// The `weft` module. Each function adds one subject to it; stubs/weft describes the result.
#pragma once

#include "values.hpp"

#include <weft/assets/asset_library.hpp>
#include <weft/input/control.hpp>

namespace weft::script {

using namespace py::literals;

/// Fills `weft`, and `native`, which only the runtime's Python half uses.
void bindAll(py::module_& weft, py::module_& native);

void bindErrors(py::module_& weft);
void bindVectors(py::module_& weft);
void bindEntityType(py::module_& weft);
void bindEntityMethods(const py::object& type);
void bindEntityEvents(const py::object& entityType);
void bindWorld(py::module_& weft);
void bindMath(py::module_ math);
void bindBus(py::module_ bus, py::module_& native);
void bindInput(py::module_ input);
void bindCollision(py::module_ collision);
void bindGraphics(py::module_& weft);
void bindEffects(py::module_& weft);
void bindTiles(py::module_ tiles);
void bindNavigation(py::module_ navigation);
void bindFiles(py::module_& weft);
void bindAgents(py::module_& weft, py::module_& native);
void bindTick(py::module_& native);

/// For each event of any action map, by name, the union of the `Flags` of its actions. This loads nothing into the
/// library, and skips a map that has errors.
[[nodiscard]] std::map<std::string, unsigned> actionPhasesIn(const AssetLibrary& assets);

/// A control's name, or None.
py::object nameOf(std::optional<Control> control);

/// A Python list of what `convert` makes of each item.
py::list listOf(const auto& items, const auto& convert) {
    py::list list;
    for (const auto& item : items) {
        list.append(convert(item));
    }
    return list;
}

/// Adds a method to a type that pybind11 did not make.
template <class Function, class... Extra>
void addMethod(const py::object& type, const char* name, Function function, const Extra&... extra) {
    type.attr(name) = py::cpp_function(std::move(function), py::name(name), py::is_method(type), extra...);
}

/// Adds a property to a type that pybind11 did not make.
template <class Get>
void addProperty(const py::object& type, const char* name, Get get, const py::object& set = py::none()) {
    type.attr(name) = py::handle(reinterpret_cast<PyObject*>(&PyProperty_Type))(py::cpp_function(std::move(get)), set);
}

/// A slot for PyType_FromSpec.
template <class Function>
PyType_Slot typeSlot(int slot, Function* function) {
    return {slot, reinterpret_cast<void*>(function)};
}

} // namespace weft::script
