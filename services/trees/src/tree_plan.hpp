// A tree with its subtrees expanded, its ports connected and its blackboard typed. Every fault is found here, with no
// running game.
#pragma once

#include "tree_set.hpp"

#include <weft/trees/tree_node.hpp>

namespace weft::detail {

/// One node of the expanded tree.
struct NodePlan {
    const TreeNodeType* type = nullptr;
    /// Its `name`; for a SubTree with none, its ID.
    std::string label;
    /// The ID of the tree in which it is written.
    std::string tree;
    Location where;
    /// The node's number, from 1 in the order of the file.
    std::uint32_t number = 0;
    /// The index of the first node of its subtree, which runs from there to the node itself.
    std::uint32_t first = 0;
    std::vector<std::uint32_t> children;
    /// One for each of its type's ports.
    std::vector<PortBinding> bindings;

    /// Whether it is SetBlackboard or its like, which stores its first port in its second.
    [[nodiscard]] bool isAssignment() const {
        return bindings.size() == 2 && !type->ports[0].type && type->ports[1].bare != Port::Bare::Literal &&
               type->ports[1].direction == Port::Direction::Output;
    }
};

/// One entry of one of the tree's blackboards.
struct EntryPlan {
    /// Its key. In a subtree, that subtree's ID and number come first: `Walk#4/goal`.
    std::string name;
    /// Its type, or nothing if no port gives it one; it then holds what was last written.
    std::optional<ValueType> type;
    /// What a SubTree's attribute puts in it, and where that stands.
    std::optional<Value> initial;
    Location where;
    /// The text of that SubTree's attribute, if no node writes the entry.
    std::optional<std::string> fixedText;
};

/// Text that a port is sure to get, and the location where it is written.
struct KnownText {
    std::string text;
    Location where;
};

/// What a tree takes from plugins, or would if they had it.
struct TreeNeeds {
    std::set<std::string> nodes;
    std::set<std::string> trees;
};

/// A tree that is ready to run.
struct TreePlan {
    /// Children before their parents, and so the root last.
    std::vector<NodePlan> nodes;
    std::vector<EntryPlan> entries;

    /// A literal that is text or an entity's name, whether it stands at the port or a SubTree hands it down.
    [[nodiscard]] std::optional<KnownText> textOf(const PortBinding& use) const;
};

/// What is to be compiled.
struct TreeRequest {
    std::string id;
    /// The location that names the tree.
    Location where;
    /// Whether it may be meant as a subtree, whose caller fills its entries.
    bool isPart = false;
};

/// Compiles a tree of the set or of a plugin, or reports every fault and gives nothing. It adds to `needs` either way.
[[nodiscard]] std::optional<TreePlan> planTree(const TreeRequest& request, const TreeSet& set, const Registry& registry,
                                               Diagnostics& diagnostics, TreeNeeds& needs);

/// Throws if a tree would be too large with its subtrees expanded. It measures a subtree once however often that is
/// used, so trees which double at each level are refused unbuilt.
void requireWithinLimits(const TreeText& tree, const TreeSet& set);
/// The error for a tree that has too many nodes, or nests too deep.
[[nodiscard]] Error tooManyNodes(const TreeText& tree, const Location& where);

/// Gives each entry the type of its ports, and reports ports that disagree and entries that nothing writes.
void typeEntries(TreePlan& plan, bool isPart, Diagnostics& diagnostics);

} // namespace weft::detail
