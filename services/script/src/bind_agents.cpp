// `weft.AgentGroup`. Its arrays are memoryviews of the group's own memory, which each view keeps alive.
#include "bindings.hpp"
#include "scripts.hpp"

#include <weft/crowd/crowd.hpp>

namespace weft::script {
namespace {

/// Refers to a group by its entity, so that it raises StaleEntityError once the entity is gone.
struct GroupHandle {
    py::object entity;

    AgentGroup* operator->() const { return &runningService<Crowd>().group(requireEntity(entity)); }
};

/// The buffer behind one memoryview. `loan` is the result of `AgentGroup::lendArrays`, which keeps `values` alive.
struct ArrayBuffer {
    std::shared_ptr<const void> loan;
    /// For the positions, the second result of `lendPositions`.
    std::shared_ptr<const void> positionLoan;
    void* values;
    std::string format;
    py::ssize_t count;
    /// How many 4-byte numbers an agent has.
    py::ssize_t width;
    bool isReadOnly;

    [[nodiscard]] py::buffer_info buffer() const {
        return width == 1
                   ? py::buffer_info(values, 4, format, 1, {count}, {4}, isReadOnly)
                   : py::buffer_info(values, 4, format, 2, {count, width}, {4 * width, py::ssize_t{4}}, isReadOnly);
    }
};

template <class T>
py::object viewOf(const GroupHandle& group, std::span<T> values, const std::shared_ptr<const void>& positionLoan = {}) {
    using Plain = std::remove_const_t<T>;
    static_assert(std::same_as<Plain, ColorA> || sizeof(Plain) == 4);
    static const Plain kNone{};
    const std::shared_ptr<const void> loan = group->lendArrays();
    py::memoryview view(
        py::cast(ArrayBuffer{loan, positionLoan, const_cast<Plain*>(values.empty() ? &kNone : values.data()),
                             std::same_as<Plain, AgentId> ? "I" : "f", std::ssize(values),
                             std::same_as<Plain, ColorA> ? 4 : 1, std::is_const_v<T>}));
    if constexpr (!std::is_const_v<T>) {
        Scripts::running().writableViews.add(view, loan);
    }
    return view;
}

template <class T>
py::tuple viewOf(const GroupHandle& group, const VectorSpan<T>& vectors,
                 const std::shared_ptr<const void>& positionLoan = {}) {
    return py::make_tuple(viewOf(group, vectors.x, positionLoan), viewOf(group, vectors.y, positionLoan),
                          viewOf(group, vectors.z, positionLoan));
}

/// Runs `add`. If that moves the group's arrays, the script's views of the old ones become read-only.
template <class Add>
AgentId addAgents(const GroupHandle& group, const Add& add) {
    const std::shared_ptr<const void> loan = group->lendArrays();
    const AgentId first = add();
    if (AgentGroup::isRecalled(loan)) {
        Scripts::running().writableViews.freezeStale();
    }
    return first;
}

AgentState withChanges(AgentState state, const py::kwargs& changes) {
    const std::map<std::string, Vec3*> vectors{
        {"position", &state.position}, {"velocity", &state.velocity}, {"heading", &state.heading}};
    const std::map<std::string, float*> numbers{
        {"mass", &state.mass}, {"radius", &state.radius}, {"max_speed", &state.maxSpeed}};
    for (const auto& [key, value] : changes) {
        if (const std::string name = fromText(key); vectors.contains(name)) {
            *vectors.at(name) = std::get<Vec3>(toValue(value, ValueType::Point3, name));
        } else if (numbers.contains(name)) {
            *numbers.at(name) = std::get<float>(toValue(value, ValueType::Float32, name));
        } else {
            throw py::type_error("an agent has position, velocity, heading, mass, radius and max_speed, and no " +
                                 name);
        }
    }
    return state;
}

py::object agentRecord(const GroupHandle& group, AgentId id) {
    const AgentState state = group->get(id);
    return record("Agent", py::dict("position"_a = state.position, "velocity"_a = state.velocity,
                                    "heading"_a = state.heading, "mass"_a = state.mass, "radius"_a = state.radius,
                                    "max_speed"_a = state.maxSpeed, "entity"_a = group->entityOf(id)));
}

void bindArrays(py::class_<GroupHandle>& type) {
    using Self = const GroupHandle&;
    type.def_property_readonly("ids", [](Self self) { return viewOf(self, self->agents().ids()); });
    type.def_property_readonly("positions", [](Self self) { return viewOf(self, self->agents().positions()); });
    type.def_property_readonly("velocities", [](Self self) { return viewOf(self, self->agents().velocities()); });
    type.def_property_readonly("headings", [](Self self) { return viewOf(self, self->agents().headings()); });
    type.def_property_readonly("masses", [](Self self) { return viewOf(self, self->agents().masses()); });
    type.def_property_readonly("radii", [](Self self) { return viewOf(self, self->agents().radii()); });
    type.def_property_readonly("max_speeds", [](Self self) { return viewOf(self, self->agents().maxSpeeds()); });
    type.def("edit_positions", [](Self self) {
        const auto [positions, loan] = self->lendPositions();
        return viewOf(self, positions, loan);
    });
    type.def("edit_velocities", [](Self self) { return viewOf(self, self->editVelocities()); });
    type.def("edit_headings", [](Self self) { return viewOf(self, self->editHeadings()); });
    type.def("edit_tints", [](Self self) { return viewOf(self, self->editTints()); });
    type.def(
        "column",
        [](Self self, const std::string& name, std::optional<float> initial) {
            return viewOf(self, initial ? self->column(name, *initial) : self->column<float>(name));
        },
        "name"_a, "initial"_a = py::none());
}

} // namespace

void bindAgents(py::module_& weft, py::module_& native) {
    using Self = const GroupHandle&;
    py::class_<ArrayBuffer>(native, "ArrayBuffer", py::buffer_protocol()).def_buffer(&ArrayBuffer::buffer);
    py::class_<GroupHandle> type(weft, "AgentGroup");
    type.def(
        py::init([](Entity entity) { return GroupHandle{newEntity(runningService<Crowd>().group(entity).entity())}; }),
        "entity"_a);
    type.def_readonly("entity", &GroupHandle::entity);
    type.def_property_readonly("label", [](const GroupHandle& group) { return toText(group->label()); });
    type.def("head_toward", [](Self self, Vec3 point) { self->headToward(point); }, "point"_a);
    type.def(
        "set_attribute",
        [](Self self, const std::string& module, const std::string& attribute, py::handle value,
           std::optional<AgentId> agent) { self->setAttribute(module, attribute, toValue(value, attribute), agent); },
        "module"_a, "attribute"_a, "value"_a, "agent"_a = py::none());
    type.def("__len__", [](Self self) { return self->agents().size(); });
    type.def("__contains__", [](Self self, AgentId id) { return self->contains(id); });
    type.def(
        "spawn", [](Self self, std::size_t count) { return addAgents(self, [&] { return self->spawn(count); }); },
        "count"_a = 1);
    type.def("add", [](Self self, const py::kwargs& values) {
        return addAgents(self, [&] { return self->add(withChanges({}, values)); });
    });
    type.def("remove", [](Self self, AgentId id) { self->remove(id); }, "agent"_a);
    type.def("get", agentRecord, "agent"_a);
    type.def(
        "set",
        [](Self self, AgentId id, const py::kwargs& values) { self->set(id, withChanges(self->get(id), values)); },
        "agent"_a);
    type.def("index_of", [](Self self, AgentId id) { return self->agents().indexOf(id); }, "agent"_a);
    type.def(
        "within", [](Self self, Vec3 point, float distance) { return self->within(point, distance); }, "point"_a,
        "distance"_a);
    type.def(
        "nearest",
        [](Self self, Vec3 point, std::optional<float> distance) {
            return self->nearest(point, distance.value_or(kUnlimited));
        },
        "point"_a, "distance"_a = py::none());
    bindArrays(type);
    addProperty(weft.attr("Entity"), "agent_id", [](Entity self) { return runningService<Crowd>().idOf(self); });
}

} // namespace weft::script
