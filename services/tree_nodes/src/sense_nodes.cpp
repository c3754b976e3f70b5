// The nodes that look at what is around the thinker.
#include "goal_node.hpp"
#include "node_groups.hpp"

#include <weft/collision/collision.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

struct IsNear : TransformNode {
    using TransformNode::TransformNode;
    static constexpr InputPort<Entity> kTarget{"target", "The other entity."};
    static constexpr InputPort<float> kDistance{"distance", "The most that counts as near."};
    static constexpr std::array<Port, 2> kPorts{kTarget, kDistance};

    [[nodiscard]] bool tick(NodeTick tick) const {
        const std::optional<float> separation = distance(tick.entity(), tick.get(kTarget));
        return separation && *separation <= tick.get(kDistance);
    }
};

struct FindNearest : TransformNode {
    using TransformNode::TransformNode;
    static constexpr ModelPort kWantedModel{"model", "The model, or a mixin, of what is sought."};
    static constexpr OptionalPort<float> kWithin{"within", "How far to look; by default, everywhere."};
    static constexpr OutputPort<Entity> kFound{"found", "The nearest, or null."};
    static constexpr std::array<Port, 3> kPorts{kWantedModel, kWithin, kFound};

    [[nodiscard]] bool tick(NodeTick tick) const {
        const std::string model = tick.get(kWantedModel);
        const EntityMask* candidates = nullptr;
        try {
            candidates = &world.ofModel(model);
        } catch (const Error& error) {
            static_cast<void>(tick.fail(error.diagnostic().message));
            return false;
        }
        Entity nearest;
        float shortest = tick.get(kWithin).value_or(std::numeric_limits<float>::infinity());
        world.query().where(*candidates).each([&](Entity other) {
            const std::optional<float> separation =
                other != tick.entity() ? distance(tick.entity(), other) : std::nullopt;
            const bool winsTie =
                separation == shortest && (!nearest || world.birthOrder(other) < world.birthOrder(nearest));
            if (winsTie || (separation && *separation < shortest)) {
                shortest = *separation;
                nearest = other;
            }
        });
        tick.set(kFound, nearest);
        return static_cast<bool>(nearest);
    }
};

struct IsTouching {
    static constexpr OptionalPort<Entity> kTarget{"target", "The other entity; by default, any body."};
    static constexpr OutputPort<Entity> kOther{"other", "What it touches."};
    static constexpr std::array<Port, 2> kPorts{kTarget, kOther};

    [[nodiscard]] bool tick(NodeTick tick) const {
        const std::optional<Entity> target = tick.get(kTarget);
        const std::vector<Contact> contacts = collision.contactsOf(tick.entity());
        const auto found = std::ranges::find_if(contacts, [&target](const Contact& contact) {
            return !target || (*target && contact.b.entity == *target);
        });
        if (found != contacts.end()) {
            tick.set(kOther, found->b.entity);
        }
        return found != contacts.end();
    }

    Collision& collision;
};

} // namespace

void addSenseNodes(Registry& registry) {
    addTreeNode<IsNear, World>(registry, "IsNear", "Whether an entity is within a distance.");
    addTreeNode<FindNearest, World>(registry, "FindNearest", "Finds the nearest other entity of a model.");
    addTreeNode<IsTouching, Collision>(registry, "IsTouching", "Whether it is in contact with an entity, or with any.");
}

} // namespace weft::detail
