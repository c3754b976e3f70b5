#pragma once

#include <weft/host/registry.hpp>
#include <weft/trees/tree_file.hpp>

#include <source_location>

namespace weft {

/// Writes a tree in C++. It gives what a file gives, and faults are reported at the line of the call.
class TreeBuilder {
public:
    /// The line of a call, which the compiler fills in.
    using Place = std::source_location;
    /// The deepest nesting, which is that of a file.
    static constexpr std::size_t kMaxDepth = 96;

    explicit TreeBuilder(std::string id, Place place = Place::current());

    /// Adds a control or a decorator. What follows are its children, up to the matching `end`.
    TreeBuilder& begin(std::string type, Place place = Place::current());
    /// Closes the last node that was begun.
    TreeBuilder& end(Place place = Place::current());
    /// Adds an action or a condition.
    TreeBuilder& leaf(std::string type, Place place = Place::current());
    /// Adds a SubTree.
    TreeBuilder& subtree(std::string id, Place place = Place::current());

    /// Gives the node that was added last a port, or its `name`, as a file writes it: `"{goal}"`.
    TreeBuilder& with(std::string port, std::string text, Place place = Place::current());
    /// Gives that node a port from a number, a truth value, a point, a colour or an AssetId.
    template <class T>
        requires(!std::convertible_to<T, std::string>)
    TreeBuilder& with(std::string port, const T& value, Place place = Place::current()) {
        return with(std::move(port), formatValue(value), place);
    }

    /// The tree. Throws if it is empty or a node is still open.
    [[nodiscard]] TreeText build() const;

private:
    [[nodiscard]] NodeText& openNode(std::size_t depth);

    /// The tree so far. Its root stands in for the `<BehaviorTree>` element.
    TreeText tree_;
    std::size_t depth_ = 0;
    std::size_t lastDepth_ = 0;
};

/// A tree that a plugin brings. Any file can use it as a SubTree, and a Thinker as its `MainTree`.
struct BuiltInTree {
    static constexpr std::string_view kTable = "tree";

    std::string name;
    TreeText tree;
};

/// Registers a tree under its ID.
void addTree(Registry& registry, TreeText tree);

} // namespace weft
