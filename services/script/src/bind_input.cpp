// `weft.input`.
#include "bindings.hpp"
#include "scripts.hpp"

#include <weft/input/input.hpp>

#include <fmt/core.h>

namespace weft::script {
namespace {

constexpr auto runningInput = runningService<Input>;

Control controlNamed(const std::string& name) {
    const std::optional<Control> control = Control::find(name);
    return control ? *control : throw Error(fmt::format("there is no control {}", name), Control::suggestFor(name));
}

py::object activateMap(const std::string& urn, int player, std::optional<int> priority) {
    return Scripts::running().adopt(runningInput().activate(urn, {player, priority}, callingLine()));
}

} // namespace

py::object nameOf(std::optional<Control> control) {
    return control ? py::object(py::str(std::string(control->name()))) : py::none();
}

void bindInput(py::module_ input) {
    input.def("pressed", onService(&Input::pressed), "action"_a, "player"_a = 0);
    input.def("just_pressed", onService(&Input::justPressed), "action"_a, "player"_a = 0);
    input.def("just_released", onService(&Input::justReleased), "action"_a, "player"_a = 0);
    input.def("value", onService(&Input::value), "action"_a, "player"_a = 0);
    input.def("prompt", onService(&Input::prompt), "action"_a, "player"_a = 0);
    input.def(
        "is_down",
        [](const std::string& control, int pad) { return runningInput().isDown(controlNamed(control), pad); },
        "control"_a, "pad"_a = 0);
    input.def(
        "axis", [](const std::string& control, int pad) { return runningInput().axis(controlNamed(control), pad); },
        "control"_a, "pad"_a = 0);
    input.def(
        "label", [](const std::string& controls) { return runningInput().layout().label(Binding::parse(controls)); },
        "controls"_a);
    input.def(
        "key_at", [](const std::string& place) { return nameOf(runningInput().layout().keyAt(controlNamed(place))); },
        "place"_a);
    input.def(
        "place_of", [](const std::string& key) { return nameOf(runningInput().layout().placeOf(controlNamed(key))); },
        "key"_a);
    input.def("pointer", [] { return runningInput().pointer(); });
    input.def("typed", [] { return toText(runningInput().typed()); });
    input.def("activate", activateMap, "urn"_a, py::kw_only(), "player"_a = 0, "priority"_a = py::none());
    input.def("assign", onService(&Input::assign), "player"_a, "device"_a);
    input.def("leave", onService(&Input::leave), "player"_a);
    input.def("devices_of", onService(&Input::devicesOf), "player"_a);
    bindRebinding(input);
    input.def("allow_joining", onService(&Input::allowJoining), "players"_a);
}

} // namespace weft::script
