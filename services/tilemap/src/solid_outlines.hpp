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

    /// Follows every entity's place and properties.
    void update();
    /// The same, if entities have come or their points have changed.
    void updateIfDue();

private:
    struct Added {
        SolidTerms terms;
        Registration registration;
    };

    void follow(Entity entity);

    Context& context_;
    World& world_;
    Collision& collision_;
    const EntityMask& outlines_;
    SolidKeys keys_;
    Property<Assoc<Vec3>> points_;
    Property<bool> isClosed_;
    std::map<Entity, Added> added_;
    bool isDue_ = true;
    std::vector<Subscription> subscriptions_;
};

} // namespace weft::tiled
