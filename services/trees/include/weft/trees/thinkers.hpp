// Runs a behaviour tree for each Thinker entity: one tick in each Think phase, oldest entity first. A tree is compiled
// once and shared, an instance is a few flat bytes, and time is counted in steps. A running node that is interrupted
// is halted exactly once, whatever interrupts it, and starts clean the next time. Nodes that act on a world are in
// `tree_nodes`.
#pragma once

#include <weft/trees/tree_node.hpp>
#include <weft/trees/tree_view.hpp>
#include <weft/world/world.hpp>

namespace weft {

/// The game's running trees.
class Thinkers final : public Service {
public:
    static constexpr std::string_view kName = "Thinkers";
    /// The most nodes in a tree, and the deepest nesting, with every SubTree expanded.
    static constexpr std::size_t kMaxNodes = 65535;
    static constexpr std::size_t kMaxDepth = 256;

    Thinkers(Context& context, World& world, Assets& assets);
    ~Thinkers() override;

    /// The `name`, or else the type, of each running node of an entity's tree, in the order of the file.
    [[nodiscard]] std::vector<std::string> runningNodes(Entity thinker) const;
    /// An entry of the root blackboard; nothing if it is empty or the entity's tree has none such.
    [[nodiscard]] std::optional<Value> entry(Entity thinker, std::string_view key) const;
    /// Whether a pause kept a living entity's tree from its tick in the last Think phase.
    [[nodiscard]] bool wasHeld(Entity thinker) const;

    /// For tools: notes what each node gives for this one entity from now on, or for none. The run stays the same.
    void watch(Entity thinker);
    /// An entity's tree, if it has one. Unless the entity is watched, its nodes are only Running or Idle.
    [[nodiscard]] std::optional<TreeView> view(Entity thinker) const;

    void visitState(StateVisitor& visitor) const override;

private:
    void beforeDeparture(const Departure& leaving) override;

    /// Keeps the compiler's and the library's private headers out of every source that defines a node.
    class State;
    std::unique_ptr<State> state_;
};

/// The entry of the built-in plugin.
void registerTrees(Registry& registry);

} // namespace weft
