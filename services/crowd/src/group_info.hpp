#pragma once

#include <weft/collision/collision.hpp>
#include <weft/crowd/crowd.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/steering/compute.hpp>
#include <weft/world/checks.hpp>
#include <weft/world/world.hpp>

#include <list>

namespace weft::detail {

/// The properties of an AgentGroup that say which agents it makes.
struct GroupSettings {
    std::uint32_t count = 0;
    Vec3 area{0};
    std::uint32_t dimensions = 2;
    float initialSpeed = 0;
    float maxSpeed = 0;
    Vec2 maxSpeedRange{0};
    float radius = 0;
    Vec2 radiusRange{0};

    /// Reports each value that is out of range, and says whether all are valid.
    bool check(const std::function<Location(std::string_view)>& origin, Diagnostics& diagnostics) const;

    friend bool operator==(const GroupSettings&, const GroupSettings&) = default;
};

/// The keys to the properties of groups and agents.
struct CrowdKeys {
    World& world;

    Property<std::uint32_t> count = world.property<std::uint32_t>("Count");
    Property<Vec3> area = world.property<Vec3>("Area");
    Property<std::uint32_t> dimensions = world.property<std::uint32_t>("Dimensions");
    Property<float> initialSpeed = world.property<float>("InitialSpeed");
    Property<float> maxSpeed = world.property<float>("MaxSpeed");
    Property<Vec2> maxSpeedRange = world.property<Vec2>("MaxSpeedRange");
    Property<float> radius = world.property<float>("Radius");
    Property<Vec2> radiusRange = world.property<Vec2>("RadiusRange");
    Property<AssetId> steering = world.property<AssetId>("Steering");
    Property<bool> keepsOutOfSolids = world.property<bool>("KeepsOutOfSolids");
    Property<std::string> bodyGroup = world.property<std::string>("Group");
    Property<std::string> collidesWith = world.property<std::string>("CollidesWith");
    Property<AssetId> image = world.property<AssetId>("Image");
    Property<std::string> clip = world.property<std::string>("Clip");
    Property<float> imageScale = world.property<float>("ImageScale");
    Property<Vec2> viewAngles = world.property<Vec2>("ViewAngles");
    Property<bool> showsDebug = world.property<bool>("ShowsDebug");

    Property<Entity> group = world.property<Entity>("AgentGroup");
    Property<Entity> parent = world.property<Entity>("Parent");
    Property<Vec3> position = world.property<Vec3>("Position");
    Property<Vec3> rotation = world.property<Vec3>("Rotation");
    Property<Vec3> velocity = world.property<Vec3>("Velocity");
    Property<Vec3> heading = world.property<Vec3>("Heading");
    Property<float> mass = world.property<float>("Mass");
    Property<Vec2> front = world.property<Vec2>("Front");

    [[nodiscard]] GroupSettings settingsOf(Entity entity) const;
};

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
    /// Navigate desires ask the last. Each is shared, so that it may end its own registration while it runs.
    std::shared_ptr<std::list<std::shared_ptr<Router>>> routers =
        std::make_shared<std::list<std::shared_ptr<Router>>>();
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

/// Registers what `weft check` asks of groups and agents.
void addCrowdChecks(Registry& registry);

} // namespace weft::detail
