// `weft.input`. A control is text, as in an action map: `CTRL+KEY_S`.
#include "bindings.hpp"
#include "scripts.hpp"

#include <weft/input/action_map.hpp>
#include <weft/input/input.hpp>

#include <fmt/core.h>

namespace weft::script {
namespace {

Input& runningInput() {
    return runningService<Input>();
}

Control controlNamed(const std::string& name) {
    const std::optional<Control> control = Control::find(name);
    return control ? *control : throw Error(fmt::format("there is no control {}", name), Control::suggestFor(name));
}

py::object activateMap(const std::string& urn, int player, std::optional<int> priority) {
    return Scripts::running().adopt(runningInput().activate(urn, {player, priority}, callingLine()));
}

std::vector<ActionEvent> eventsOfMap(const AssetInfo& asset) {
    // Whoever uses the map reports its faults.
    Diagnostics ignored;
    try {
        return ActionMap::load({asset.read(), asset.file()}, ignored).value_or(ActionMap()).events;
    } catch (const Error&) {
        return {};
    }
}

/// `weft.input.Bindings`. It refers to an action map by its URN, so that the Python object may outlive the host.
struct BindingsHandle {
    std::string urn;
    int player;

    Rebinding* operator->() const { return &runningService<Input>().rebinding(urn, player, callingLine()); }
};

BindingsHandle bindingsOf(const std::string& urn, int player) {
    const BindingsHandle bindings{urn, player};
    // `map` throws if the action map does not load.
    static_cast<void>(bindings->map());
    return bindings;
}

py::list boundActions(const BindingsHandle& bindings) {
    return listOf(bindings->map().events, [](const ActionEvent& event) { return event.name; });
}

py::list bindingLabels(const BindingsHandle& bindings, const std::string& action) {
    return listOf(bindings->map().at(action).bindings,
                  [](const Binding& binding) { return runningService<Input>().layout().label(binding); });
}

py::list conflictingSlots(const BindingsHandle& bindings, const std::string& action, const std::string& control,
                          std::size_t binding, std::size_t part) {
    return listOf(bindings->conflicts({action, binding, part}, Chord::parse(control)),
                  [](const BindingSlot& slot) { return py::make_tuple(toText(slot.event), slot.binding, slot.part); });
}

void bindRebinding(py::module_& input) {
    using Self = const BindingsHandle&;
    const auto first = "binding"_a = 0;
    const auto firstPart = "part"_a = 0;
    py::class_<BindingsHandle> type(input, "Bindings");
    type.def(py::init(&bindingsOf), "urn"_a, "player"_a = 0);
    type.def_property_readonly("actions", boundActions);
    type.def("labels", bindingLabels, "action"_a);
    type.def("conflicts", conflictingSlots, "action"_a, "control"_a, first, firstPart);
    type.def(
        "bind",
        [](Self self, const std::string& action, const std::string& control, std::size_t binding, std::size_t part) {
            self->bind({action, binding, part}, Chord::parse(control));
        },
        "action"_a, "control"_a, first, firstPart);
    type.def(
        "bind_or_swap",
        [](Self self, const std::string& action, const std::string& control, std::size_t binding, std::size_t part) {
            return self->bindOrSwap({action, binding, part}, Chord::parse(control));
        },
        "action"_a, "control"_a, first, firstPart);
    type.def(
        "unbind", [](Self self, const std::string& action, std::size_t binding) { self->unbind({action, binding}); },
        "action"_a, first);
    type.def(
        "reset",
        [](Self self, const std::optional<std::string>& action) { action ? self->reset(*action) : self->reset(); },
        "action"_a = py::none());
    input.def("start_capture", onService(&Input::startCapture), "player"_a = 0);
    input.def("cancel_capture", onService(&Input::cancelCapture));
}

} // namespace

std::map<std::string, unsigned> actionPhasesIn(const AssetLibrary& assets) {
    std::map<std::string, unsigned> phases;
    for (const std::string& tag : assets.tagsOfKind(ActionMap::kAssetKind)) {
        for (const AssetInfo* asset : assets.web().resolve(Urn{{tag}})) {
            for (const ActionEvent& event : eventsOfMap(*asset)) {
                // What a player binds to an event with no action has the default flags.
                unsigned& flags = phases[event.name] |= event.bindings.empty() ? Binding().flags : 0;
                for (const Binding& binding : event.bindings) {
                    flags |= binding.flags;
                }
            }
        }
    }
    return phases;
}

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
