// `weft.navigation`.
#include "bindings.hpp"
#include "scripts.hpp"

#include <weft/navigation/navigation.hpp>

namespace weft::script {
namespace {

Walker walkerFor(py::handle entityOrRadius) {
    return isEntity(entityOrRadius)
               ? runningService<Navigation>().walkerOf(requireEntity(entityOrRadius))
               : Walker{std::get<float>(toValue(entityOrRadius, ValueType::Float32, "a walker's radius"))};
}

py::object pathRecord(Vec2 start, Vec2 goal, py::handle walker, float within) {
    const std::optional<Path> path = runningService<Navigation>().findPath(start, goal, walkerFor(walker), within);
    return path ? record("Path", py::dict("points"_a = path->points, "length"_a = path->length, "cost"_a = path->cost))
                : py::none();
}

std::optional<Vec2> directionFrom(const FlowField& field, Vec2 point) {
    const std::optional<WayAhead> way = field.wayFrom(point);
    return way ? std::optional(way->direction) : std::nullopt;
}

} // namespace

void bindNavigation(py::module_ navigation) {
    py::class_<FlowField>(navigation, "FlowField")
        .def("direction_from", directionFrom, "point"_a)
        .def("distance_from", &FlowField::distanceFrom, "point"_a)
        .def("goal_from", &FlowField::goalFrom, "point"_a);
    const auto walker = "walker"_a = 0.0;
    navigation.def("find_path", pathRecord, "start"_a, "goal"_a, py::kw_only(), walker, "within"_a = 0.0);
    navigation.def(
        "distance",
        [](Vec2 start, Vec2 goal, py::handle who) {
            return runningService<Navigation>().distance(start, goal, walkerFor(who));
        },
        "start"_a, "goal"_a, py::kw_only(), walker);
    navigation.def(
        "flow_to",
        [](const std::vector<Vec2>& goals, py::handle who, float within) {
            return runningService<Navigation>().flowTo(goals, walkerFor(who), within);
        },
        "goals"_a, py::kw_only(), walker, "within"_a = 0.0);
}

} // namespace weft::script
