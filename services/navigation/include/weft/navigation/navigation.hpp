// Ways around the solids and over the ground that Collision knows: paths for one walker, and flow fields for crowds. An
// answer depends only on the question, the settings and the terrain, never on what was asked before, so asking cannot
// change a run. It also serves the crowd's Navigate desire.
#pragma once

#include <weft/core/entity.hpp>
#include <weft/host/registry.hpp>
#include <weft/navigation/flow_field.hpp>
#include <weft/navigation/path_finder.hpp>

namespace weft {

class Collision;
class Crowd;
class Graphics;
class World;

/// The game's navigation. It does no work until it is asked, and sees solids as Collision's queries do.
class Navigation final : public Service {
public:
    static constexpr std::string_view kName = "Navigation";
    /// The events that an AgentGroup gets when first some of its agents can reach no goal, and when all can again.
    static constexpr std::string_view kUnreachableEvent = "GoalUnreachable";
    static constexpr std::string_view kReachableEvent = "GoalReachable";

    Navigation(Context& context, World& world, Graphics& graphics, Collision& collision, Crowd& crowd);
    ~Navigation() override;

    /// The cheapest path, smoothed; nothing if the walker's body cannot come within `within` of the goal.
    [[nodiscard]] std::optional<Path> findPath(Vec2 from, Vec2 to, const Walker& walker = {}, float within = 0);
    /// The way from everywhere to the cheapest of some goals, as things are now. Ask again in each step: that costs
    /// little until the terrain changes, or a goal moves to another cell.
    [[nodiscard]] FlowField flowTo(std::span<const Vec2> goals, const Walker& walker = {}, float within = 0);
    /// The length of the path; nothing if there is none.
    [[nodiscard]] std::optional<float> distance(Vec2 from, Vec2 to, const Walker& walker = {});
    /// The walker that an entity is: an AgentGroup's largest agent, an Agent, or the circle around a Collider.
    [[nodiscard]] Walker walkerOf(Entity entity);
    /// A walker's grid, as things are now. It never changes while it is held.
    [[nodiscard]] std::shared_ptr<const NavigationGrid> gridFor(const Walker& walker);

    void visitState(StateVisitor& visitor) const override;

private:
    /// Keeps the private headers, and those of the crowd and graphics, out of a public header.
    struct State;
    std::unique_ptr<State> state_;
};

/// The entry of the built-in plugin.
void registerNavigation(Registry& registry);

} // namespace weft
