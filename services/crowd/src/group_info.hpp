#pragma once

#include "group_settings.hpp"

#include <weft/collision/collision.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/steering/compute.hpp>

namespace weft::detail {

/// The services and property keys that all groups use.
struct CrowdServices {
    Context& context;
    World& world;
    Assets& assets;
    Sprites& sprites;
    Graphics& graphics;
    Collision& collision;
    Compute compute;
    CrowdKeys keys{world};
};

/// What is fixed for a group's life. All of its parts share it.
struct GroupInfo {
    /// The line that gave a property of the group's entity its value.
    [[nodiscard]] Location origin(std::string_view property) const { return crowd.world.origin(entity, property); }
    [[nodiscard]] Diagnostics& diagnostics() const { return crowd.context.diagnostics(); }
    /// A walker with the group's collision filter.
    [[nodiscard]] Walker walker(float radius = 0) const {
        return {radius, crowd.keys.bodyGroup.get(entity), crowd.keys.collidesWith.get(entity)};
    }

    const CrowdServices& crowd;
    Entity entity;
    std::string name;
    /// The name, made unique among all groups of the run.
    std::string label;
    std::uint64_t seed;
};

} // namespace weft::detail
