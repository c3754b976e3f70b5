#pragma once

#include "running_layer.hpp"

namespace weft::tiled {

/// The outline that the properties Points and IsClosed give.
[[nodiscard]] Outline outlineFrom(const Assoc<Vec3>& points, bool isClosed);

/// For `weft check`: reports a SolidOutline that cannot be made solid.
void checkSolidOutline(const EntityPlan& plan, Checker& checker);

/// Keeps a static for each SolidOutline entity.
class SolidOutlines {
public:
    SolidOutlines(Context& context, World& world, Collision& collision);

    /// Updates each entity's static to its placement and properties.
    void update();
    /// Whether entities have come, or their points have changed, since the last `update`.
    [[nodiscard]] bool isDue() const { return isDue_; }

private:
    struct Added {
        SolidSettings settings;
        Registration registration;
    };

    void sync(Entity entity);

    Context& context_;
    World& world_;
    Collision& collision_;
    const EntityMask& outlines_ = world_.ofModel("SolidOutline");
    SolidProperties properties_{world_};
    Property<Assoc<Vec3>> points_ = world_.property<Assoc<Vec3>>("Points");
    Property<bool> isClosed_ = world_.property<bool>("IsClosed");
    std::map<Entity, Added> added_;
    bool isDue_ = true;
    std::vector<Subscription> subscriptions_;
};

} // namespace weft::tiled
