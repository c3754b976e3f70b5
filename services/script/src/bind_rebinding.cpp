// `weft.input.Bindings`, and the capture of a press. A control is text, as in an action map: `CTRL+KEY_S`.
#include "bindings.hpp"
#include "scripts.hpp"

#include <weft/input/input.hpp>

namespace weft::script {
namespace {

/// Names a map, so that it holds nothing of a host.
struct BindingsHandle {
    std::string urn;
    int player;

    Rebinding* operator->() const { return &runningService<Input>().rebinding(urn, player, callingLine()); }
};

BindingsHandle bindingsOf(const std::string& urn, int player) {
    const BindingsHandle bindings{urn, player};
    // It throws for a map that does not load.
    static_cast<void>(bindings->map());
    return bindings;
}

std::vector<std::string> boundActions(const BindingsHandle& bindings) {
    std::vector<std::string> names;
    std::ranges::transform(bindings->map().events, std::back_inserter(names), &ActionEvent::name);
    return names;
}

std::vector<std::string> bindingLabels(const BindingsHandle& bindings, const std::string& action) {
    std::vector<std::string> labels;
    for (const Binding& binding : bindings->map().at(action).bindings) {
        labels.push_back(runningService<Input>().layout().label(binding));
    }
    return labels;
}

py::list conflictingSlots(const BindingsHandle& bindings, const std::string& action, const std::string& control,
                          std::size_t binding, std::size_t part) {
    py::list slots;
    for (const BindingSlot& slot : bindings->conflicts({action, binding, part}, Chord::parse(control))) {
        slots.append(py::make_tuple(toText(slot.event), slot.binding, slot.part));
    }
    return slots;
}

} // namespace

void bindRebinding(py::module_& input) {
    using Self = const BindingsHandle&;
    const auto first = "binding"_a = 0;
    const auto whole = "part"_a = 0;
    py::class_<BindingsHandle> type(input, "Bindings");
    type.def(py::init(&bindingsOf), "urn"_a, "player"_a = 0);
    type.def_property_readonly("actions", boundActions);
    type.def("labels", bindingLabels, "action"_a);
    type.def("conflicts", conflictingSlots, "action"_a, "control"_a, first, whole);
    type.def(
        "bind",
        [](Self self, const std::string& action, const std::string& control, std::size_t binding, std::size_t part) {
            self->bind({action, binding, part}, Chord::parse(control));
        },
        "action"_a, "control"_a, first, whole);
    type.def(
        "bind_or_swap",
        [](Self self, const std::string& action, const std::string& control, std::size_t binding, std::size_t part) {
            return self->bindOrSwap({action, binding, part}, Chord::parse(control));
        },
        "action"_a, "control"_a, first, whole);
    type.def(
        "unbind", [](Self self, const std::string& action, std::size_t binding) { self->unbind({action, binding}); },
        "action"_a, first);
    type.def(
        "reset",
        [](Self self, const std::optional<std::string>& action) { action ? self->reset(*action) : self->reset(); },
        "action"_a = py::none());
    input.def("start_capture", [](int player) { runningService<Input>().startCapture(player); }, "player"_a = 0);
    input.def("cancel_capture", [] { runningService<Input>().cancelCapture(); });
}

} // namespace weft::script
