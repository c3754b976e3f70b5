#include "world_edits.hpp"

#include <weft/host/edit.hpp>
#include <weft/world/world.hpp>

namespace weft::detail {
namespace {

void editProperty(const Edit& edit, World& world) {
    const auto entity = edit.get<Entity>("entity");
    const auto property = edit.get<std::string>("property");
    const bool isPlaceable = world.isA(entity, "Placeable");
    if (isPlaceable && property == "Position") {
        world.teleport(entity, edit.get<Vec3>("value"));
    } else if (isPlaceable && property == "Parent") {
        // This refuses a loop, which would end the run.
        world.setParent(entity, edit.get<Entity>("value"));
    } else {
        world.set(entity, property, edit.at("value"));
    }
}

} // namespace

void addWorldEdits(Registry& registry) {
    addEdit<World>(registry, "World.Set", editProperty);
    addEdit<World>(registry, "World.Destroy",
                   [](const Edit& edit, World& world) { world.destroy(edit.get<Entity>("entity")); });
}

} // namespace weft::detail
