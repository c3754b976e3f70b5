// `weft.collision`.
#include "bindings.hpp"
#include "scripts.hpp"

#include <weft/collision/collision.hpp>

namespace weft::script {
namespace {

using Excluded = std::optional<Entity>;

Collision& runningCollision() {
    return runningService<Collision>();
}

std::vector<Entity> entitiesAmong(const std::vector<BodyName>& bodies) {
    std::vector<Entity> entities;
    std::ranges::transform(bodies, std::back_inserter(entities), &BodyName::entity);
    std::erase_if(entities, [&world = runningService<World>()](Entity each) { return !world.isAlive(each); });
    return entities;
}

Shape circleAt(Vec2 center, float radius) {
    return radius >= 0 ? Shape::circle(center, radius) : throw py::value_error("a radius cannot be negative");
}

py::object castRay(Vec2 start, Vec2 end, const std::string& groups, Excluded exclude, bool onlySolids) {
    const std::optional<RayHit> hit =
        runningCollision().raycast(start, end, {groups, exclude.value_or(Entity()), onlySolids});
    return hit ? record("RayHit",
                        py::dict("entity"_a = hit->body.entity, "name"_a = toText(hit->body.name),
                                 "point"_a = hit->point, "normal"_a = hit->normal, "fraction"_a = hit->fraction))
               : py::none();
}

py::object addStaticShape(const std::vector<Vec2>& corners, const std::string& name, const std::string& group,
                          bool isSolid) {
    return Scripts::running().adopt(runningCollision().addStatic(corners, {name, group, "", isSolid}));
}

} // namespace

void bindCollision(py::module_ collision) {
    const auto groups = "groups"_a = "";
    const auto exclude = "exclude"_a = py::none();
    collision.def(
        "at",
        [](Vec2 point, const std::string& among, Excluded but) {
            return entitiesAmong(runningCollision().at(point, {among, but.value_or(Entity())}));
        },
        "point"_a, py::kw_only(), groups, exclude);
    collision.def(
        "in_circle",
        [](Vec2 center, float radius, const std::string& among, Excluded but) {
            return entitiesAmong(runningCollision().within(circleAt(center, radius), {among, but.value_or(Entity())}));
        },
        "center"_a, "radius"_a, py::kw_only(), groups, exclude);
    collision.def(
        "in_box",
        [](Vec2 center, Vec2 size, const std::string& among, Excluded but) {
            const Shape box = Shape::box(Box::around(center, size));
            return entitiesAmong(runningCollision().within(box, {among, but.value_or(Entity())}));
        },
        "center"_a, "size"_a, py::kw_only(), groups, exclude);
    collision.def(
        "is_blocked",
        [](Vec2 center, float radius, const std::string& among, Excluded but) {
            const BodyFilter solids{among, but.value_or(Entity()), true};
            Collision& bodies = runningCollision();
            return !(radius == 0 ? bodies.at(center, solids) : bodies.within(circleAt(center, radius), solids)).empty();
        },
        "center"_a, "radius"_a = 0.0, py::kw_only(), groups, exclude);
    collision.def("raycast", castRay, "start"_a, "end"_a, py::kw_only(), groups, exclude, "only_solids"_a = false);
    collision.def("add_static", addStaticShape, "corners"_a, py::kw_only(), "name"_a = "Static", "group"_a = "",
                  "is_solid"_a = true);
    collision.def("refresh", [] { runningCollision().refresh(); });
}

} // namespace weft::script
