// `weft.input.Bindings`, and the capture of a press. A control is text, as in an action map: `CTRL+KEY_S`.
#include "bindings.hpp"
#include "scripts.hpp"

#include <weft/input/input.hpp>

namespace weft::script {
namespace {

/// Refers to an action map by its URN, so that the Python object may outlive the host.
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

} // namespace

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

} // namespace weft::script
