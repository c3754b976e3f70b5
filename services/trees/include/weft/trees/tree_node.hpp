// How a plugin adds a kind of node. A node type is a class with a function `tick`, and any of the rest:
//
//     bool tick(NodeTick tick);                        a condition, or
//     NodeStatus tick(NodeTick tick[, State& state]);  an action, a decorator or a control
//     void halt(NodeTick tick[, State& state]);        called once if it is interrupted while it runs
//     struct State;                                    plain data for each entity, fresh at each start
//     static constexpr std::array<Port, N> kPorts;
//     static constexpr NodeKind kKind;                 for a Decorator or a Control
//     static constexpr ChildCount kChildren;           for a Control that does not take just any number
//     static constexpr bool kRemembers;                whether the state outlasts a finish and a halt
//     static constexpr std::string_view kModel;        a model or mixin that the thinker must be of
//     static std::string check(const NodeUse& use);    a fault that shows before the game runs, or nothing
//
// One object of the class serves every use in every tree, so whatever differs between entities belongs in State.
#pragma once

#include <weft/host/registry.hpp>
#include <weft/trees/node_tick.hpp>

#include <cstring>

namespace weft {

/// How an editor files a node, and how many children it has: none, none, one, or one or more.
enum class NodeKind : std::uint8_t { Action, Condition, Decorator, Control };

/// How many children a node may have.
struct ChildCount {
    std::size_t min = 0;
    std::size_t max = 0;
};

/// One use of a node in a tree, for its type's `check`.
struct NodeUse {
    std::size_t childCount = 0;
    std::span<const detail::PortBinding> bindings;

    /// Whether the port has a value, from the tree or by default.
    [[nodiscard]] bool has(const Port& port) const { return find(port) != nullptr; }
    /// The port's value, if the tree spells it out.
    template <class T, template <class> class AnyPort>
    [[nodiscard]] std::optional<T> literal(const AnyPort<T>& port) const {
        const detail::PortBinding* binding = find(port);
        const bool isLiteral = binding != nullptr && binding->source == detail::PortBinding::Source::Literal;
        return isLiteral ? std::optional(std::get<T>(binding->literal)) : std::nullopt;
    }

private:
    [[nodiscard]] const detail::PortBinding* find(const Port& port) const;
};

/// Describes a kind of node. `addTreeNode` fills it in.
struct TreeNodeType {
    static constexpr std::string_view kTable = "tree node";

    std::string name;
    std::string description;
    NodeKind kind = NodeKind::Action;
    ChildCount children;
    std::span<const Port> ports;
    /// The names of the services that `create` takes, in its order.
    std::vector<std::string> needs;
    std::shared_ptr<void> (*create)(std::span<Service* const>) = nullptr;
    detail::LiveNode::Run run = nullptr;
    /// `halt` and `check` are null where the class has no such function.
    void (*halt)(const detail::LiveNode&, detail::TreeCursor&) = nullptr;
    std::string (*check)(const NodeUse&) = nullptr;
    std::vector<std::byte> freshState;
    bool remembers = false;
    /// What the thinker must be, for `weft check`; empty if it may be anything.
    std::string_view model;
};

namespace detail {

template <class T>
concept HasNodeState = requires { typename T::State; };

template <class T>
concept IsCondition = requires(T node, NodeTick tick) {
    { node.tick(tick) } -> std::same_as<bool>;
};

template <class T>
[[gnu::always_inline]] inline NodeStatus tickNode(const LiveNode& node, TreeCursor& cursor) {
    T& object = *static_cast<T*>(node.object);
    const NodeTick tick(node, cursor);
    NodeStatus status = NodeStatus::Failure;
    try {
        if constexpr (IsCondition<T>) {
            return object.tick(tick) ? NodeStatus::Success : NodeStatus::Failure;
        } else if constexpr (HasNodeState<T>) {
            status = object.tick(tick, cursor.at<typename T::State>(node.stateOffset));
        } else {
            status = object.tick(tick);
        }
    } catch (...) {
        return recoverNode(node, cursor);
    }
    if (status == NodeStatus::Skipped && !node.canSkip) [[unlikely]] {
        status = tick.fail("it gave Skipped, which only a node above a RunOnce may do");
    }
    cursor.at<bool>(node.isRunningOffset) = status == NodeStatus::Running;
    if constexpr (HasNodeState<T> || requires { T::kKind; }) {
        if (status != NodeStatus::Running) {
            finishNode(node, cursor);
        }
    }
    return status;
}

// Each type ends in jumps of its own to the next node. Those are predicted far better than calls from one shared loop.
template <class T>
NodeResult runNode(const LiveNode& node, TreeCursor& cursor) {
    const NodeStatus status = tickNode<T>(node, cursor);
    if (status == NodeStatus::Success && node.chained[0] != nullptr) {
        return node.chained[0]->run(*node.chained[0], cursor);
    }
    if (status == NodeStatus::Failure && node.chained[1] != nullptr) {
        return node.chained[1]->run(*node.chained[1], cursor);
    }
    return {&node, status};
}

template <class T>
void haltNode(const LiveNode& node, TreeCursor& cursor) {
    T& object = *static_cast<T*>(node.object);
    if constexpr (requires { object.halt(NodeTick(node, cursor)); }) {
        object.halt(NodeTick(node, cursor));
    } else {
        object.halt(NodeTick(node, cursor), cursor.at<typename T::State>(node.stateOffset));
    }
}

template <class T, class... Needs>
std::shared_ptr<void> createNode([[maybe_unused]] std::span<Service* const> services) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return std::make_shared<T>(static_cast<Needs&>(*services[Index])...);
    }(std::index_sequence_for<Needs...>());
}

/// Adds a type, with the child count of its kind if it has no other. Throws if a name could not stand in a file.
void addNodeType(Registry& registry, TreeNodeType type);

} // namespace detail

/// Registers a node whose object is made by `T(Needs&...)`. The description is for editors.
template <class T, std::derived_from<Service>... Needs>
void addTreeNode(Registry& registry, std::string_view name, std::string_view description) {
    TreeNodeType type{.name = std::string(name),
                      .description = std::string(description),
                      .kind = detail::IsCondition<T> ? NodeKind::Condition : NodeKind::Action,
                      .needs = {std::string(Needs::kName)...},
                      .create = detail::createNode<T, Needs...>,
                      .run = detail::runNode<T>};
    if constexpr (requires { T::kKind; }) {
        type.kind = T::kKind;
    }
    if constexpr (requires { T::kChildren; }) {
        type.children = T::kChildren;
    }
    if constexpr (requires { T::kPorts; }) {
        type.ports = T::kPorts;
    }
    if constexpr (requires { T::kRemembers; }) {
        type.remembers = T::kRemembers;
    }
    if constexpr (requires { std::string_view(T::kModel); }) {
        type.model = T::kModel;
    }
    if constexpr (requires { &T::halt; }) {
        type.halt = detail::haltNode<T>;
    }
    if constexpr (requires { &T::check; }) {
        type.check = T::check;
    }
    if constexpr (detail::HasNodeState<T>) {
        using State = typename T::State;
        static_assert(std::is_trivially_copyable_v<State> && alignof(State) <= alignof(std::uint64_t),
                      "a node's State is plain data, since it is copied and hashed as bytes");
        // A static has zeros in its padding, which the state hash reads.
        static const State kInitial{};
        type.freshState.resize(sizeof(State));
        std::memcpy(type.freshState.data(), &kInitial, sizeof(State));
    }
    detail::addNodeType(registry, std::move(type));
}

/// The nodes that BehaviorTree.CPP does not have, with their ports, as a file that Groot imports.
[[nodiscard]] std::string nodeListXml(const Registry& registry);

} // namespace weft
