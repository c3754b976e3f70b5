// The functions at the top of `weft`, and the methods of `weft.Entity`.
#include "bindings.hpp"
#include "scripts.hpp"

#include <weft/graphics/graphics.hpp>
#include <weft/motion/motion.hpp>
#include <weft/trees/thinkers.hpp>

#include <fmt/core.h>

namespace weft::script {
namespace {

World& runningWorld() {
    return runningService<World>();
}

Entity spawnEntity(const std::string& modelName, const std::string& name, std::optional<std::uint32_t> world,
                   const py::kwargs& properties) {
    const std::shared_ptr<const Model> model = Scripts::running().model(modelName);
    std::vector<NamedValue> overrides;
    for (const auto& [key, value] : properties) {
        const std::string property = fromText(key);
        const AuthoredValue* declared = model->find(property);
        if (declared == nullptr) {
            const std::string message = fmt::format("the model {} has no property {}", model->name, property);
            throw py::type_error(Error(message, model->suggestFor(property)).what());
        }
        overrides.push_back({declared->name, toValue(value, declared->type, declared->name)});
    }
    return runningWorld().spawn(modelName, overrides, {name, world ? std::optional(WorldId{*world}) : std::nullopt});
}

std::vector<Entity> entitiesOf(const std::optional<std::string>& model) {
    World& world = runningWorld();
    if (!model) {
        return world.entities();
    }
    std::vector<Entity> found = world.query().where(world.ofModel(Scripts::running().model(*model)->name)).entities();
    std::ranges::sort(found, {}, [&world](Entity entity) { return world.birthOrder(entity); });
    return found;
}

std::uint64_t stepsIn(double seconds) {
    const double steps = std::round(seconds * Scripts::running().stepRate);
    return steps >= 0 && steps < 0x1p53 ? static_cast<std::uint64_t>(steps)
                                        : throw py::value_error(fmt::format("{} seconds cannot be waited", seconds));
}

void sendEvent(Entity target, const std::string& name, std::uint64_t after, const py::kwargs& values) {
    const py::object owner = Scripts::running().owner();
    const py::object sender = owner.is_none() ? owner : py::object(owner.attr("entity"));
    runningWorld().sendAfter(after,
                             {target, name, toValues(values), py::bool_(sender) ? requireEntity(sender) : Entity()});
}

py::object sliceRecord(const PlacedSlice& placed) {
    return record("Slice", py::dict("name"_a = toText(placed.slice->name), "center"_a = placed.bounds.center(),
                                    "size"_a = placed.bounds.size(), "corners"_a = placed.corners,
                                    "pivot"_a = placed.pivot, "data"_a = toText(placed.slice->data)));
}

void bindPlacement(const py::object& type) {
    const auto rotation = [] { return runningWorld().property<Vec3>("Rotation"); };
    addProperty(
        type, "angle", [rotation](Entity self) { return rotation().get(self).z; },
        py::cpp_function([rotation](Entity self, py::handle degrees) {
            const float angle = std::get<float>(toValue(degrees, ValueType::Float32, "angle"));
            rotation().edit(self).z = angle;
        }));
    addProperty(type, "world_position", [](Entity self) { return runningWorld().placement(self).position; });
    addProperty(type, "world_angle", [](Entity self) { return runningWorld().angleOf(self).inDegrees(); });
    addProperty(type, "facing", onService(&Motion::facing));
    addProperty(type, "children", onService(&World::childrenOf));
    addMethod(
        type, "set_parent",
        [](Entity self, std::optional<Entity> parent) { runningWorld().setParent(self, parent.value_or(Entity())); },
        "parent"_a);
    addMethod(type, "move_by", [](Entity self, Vec3 offset) { runningWorld().moveBy(self, offset); }, "offset"_a);
    addMethod(
        type, "turn_by", [](Entity self, double degrees) { runningWorld().turnBy(self, Angle::degrees(degrees)); },
        "degrees"_a);
    addMethod(type, "teleport", onService(&World::teleport), "position"_a);
    addMethod(type, "turn_toward", onService(&Motion::turnToward), "point"_a, "rate"_a = 1.0);
}

} // namespace

void bindWorld(py::module_& weft) {
    weft.def("spawn", spawnEntity, "model"_a, py::pos_only(), py::kw_only(), "name"_a = "", "world"_a = py::none());
    weft.def("find", [](const std::string& name) { return runningWorld().find(name); }, "name"_a);
    weft.def(
        "find_by_id",
        [](const std::string& id) {
            const std::optional<Guid> parsed = Guid::parse(id);
            return parsed ? runningWorld().find(*parsed) : throw py::value_error(fmt::format("\"{}\" is no id", id));
        },
        "id"_a);
    weft.def("entities", entitiesOf, "model"_a = py::none());
    weft.def("members", [](const std::string& set) { return runningWorld().members(set); }, "set_name"_a);

    weft.def(
        "load_world", [](const std::string& urn) { return runningWorld().load(urn, callingLine()).number; }, "urn"_a);
    weft.def("unload_world", [](std::uint32_t world) { runningWorld().unload({world}); }, "world"_a);
    weft.def(
        "switch_world", [](const std::string& urn) { return runningWorld().switchTo(urn, callingLine()).number; },
        "urn"_a);
    weft.def("save_world", [](const std::string& name) { runningWorld().save(name); }, "name"_a);
    weft.def("restore_world", [](const std::string& name) { return runningWorld().restore(name).number; }, "name"_a);

    weft.def("step", [] { return runningContext().step(); });
    weft.def("seconds", stepsIn, "seconds"_a);
    weft.def("pause", [](bool paused) { runningContext().setPaused(paused); }, "paused"_a = true);
    weft.def("is_paused", [] { return runningContext().isPaused(); });
    weft.def("quit", [](std::uint8_t status) { runningContext().quit(status); }, "status"_a = 0);
}

void bindEntityMethods(const py::object& type) {
    bindPlacement(type);
    addProperty(type, "name", [](Entity self) { return toText(runningWorld().nameOf(self)); });
    addProperty(type, "id", [](Entity self) { return runningWorld().idOf(self).hex(); });
    addProperty(type, "model", [](Entity self) { return runningWorld().modelOf(self); });
    addProperty(type, "world", [](Entity self) { return runningWorld().worldOf(self).number; });
    addProperty(type, "properties", [](Entity self) { return runningWorld().propertiesOf(self); });
    addProperty(type, "running_nodes", onService(&Thinkers::runningNodes));
    addProperty(type, "text_size", [](Entity self) { return runningService<Graphics>().layoutOf(self).bounds.size(); });
    addMethod(type, "is_a", onService(&World::isA), "model"_a);
    addMethod(type, "send", sendEvent, "event_name"_a, py::pos_only(), py::kw_only(), "after"_a = 0);
    addMethod(type, "add_to", onService(&World::addToSet), "set_name"_a);
    addMethod(type, "remove_from", onService(&World::removeFromSet), "set_name"_a);
    addMethod(type, "play", onService(&Sprites::play), "clip"_a);
    addMethod(
        type, "slice",
        [](Entity self, const std::string& name) {
            const std::optional<PlacedSlice> slice = runningService<Sprites>().slice(self, name);
            return slice ? sliceRecord(*slice) : py::none();
        },
        "name"_a);
    addProperty(type, "slices",
                [](Entity self) { return listOf(runningService<Sprites>().slices(self), sliceRecord); });
    addMethod(
        type, "blackboard",
        [](Entity self, const std::string& key) {
            return toPython(runningService<Thinkers>().entry(self, key).value_or(Entity()));
        },
        "key"_a);
}

} // namespace weft::script
