// Groups of steering agents. Each AgentGroup entity has arrays of agents, of which some may be Agent entities. In the
// Move phase every group senses, then every group steers, and then each runs its modules and moves. The result is the
// same on any number of threads and any instruction set. The forces themselves are weft::steering's.
#pragma once

#include <weft/crowd/crowd_module.hpp>
#include <weft/world/world.hpp>

namespace weft {

class Collision;
class Graphics;
class Route;
class Sprites;
struct Walker;

/// Gives the way to the nearest of some goals, for one Navigate desire of an AgentGroup, in one step.
using Router = std::function<std::shared_ptr<const Route>(Entity group, const Desire&, std::span<const Vec2> goals)>;

/// The game's agent groups.
class Crowd final : public Service {
public:
    static constexpr std::string_view kName = "Crowd";
    /// How many of a group's agents `--state` lists.
    static constexpr std::size_t kListedAgents = 1000;

    Crowd(Context& context, World& world, Assets& assets, Sprites& sprites, Graphics& graphics, Collision& collision);
    ~Crowd() override;

    /// The group of an AgentGroup entity. Throws for any other.
    [[nodiscard]] AgentGroup& group(Entity entity);
    /// Every group, oldest first.
    [[nodiscard]] std::vector<AgentGroup*> groups();
    /// An Agent entity's id in its group; nothing if it is in none.
    [[nodiscard]] std::optional<AgentId> idOf(Entity agent);

    /// What solids see of an AgentGroup: its groups, and the radius of its largest agent. Throws for any other entity.
    [[nodiscard]] Walker walkerOf(Entity group);
    /// Has Navigate desires ask `router`, for as long as the result lives and no later one does. The navigation
    /// service does this.
    Registration setRouter(Router router);

    /// Gives `write` CSV of every agent's position and velocity: a heading, the present state, and then the state each
    /// time that a multiple of `every` steps is done, for as long as the result lives. Throws if `every` is 0.
    Registration streamTrajectories(std::uint64_t every, std::function<void(std::string_view)> write);

    void visitState(StateVisitor& visitor) const override;

private:
    void beforeDeparture(const Departure& leaving) override;

    /// Keeps the private headers, and those of collision and graphics, out of every plugin that uses a crowd.
    struct State;
    std::unique_ptr<State> state_;
};

/// The entry of the built-in plugin.
void registerCrowd(Registry& registry);

} // namespace weft
