// The leaves that need nothing but the tree.
#include "node_types.hpp"

namespace weft::detail {
namespace {

using enum NodeStatus;

template <NodeStatus Status>
struct Always {
    static NodeStatus tick(NodeTick /*tick*/) { return Status; }
};

struct Constant {
    static constexpr ChoicePort kStatus{"status", "success|failure|running|completed|failed", "What it gives."};
    static constexpr std::array<Port, 1> kPorts{kStatus};

    static NodeStatus tick(NodeTick tick) {
        constexpr std::array kStatuses{Success, Failure, Running, Success, Failure};
        return kStatuses[tick.get(kStatus)];
    }
};

struct SetBlackboard {
    static constexpr InputPort<Value> kValue{"value", "A literal, or the {key} to copy."};
    static constexpr OutputPort<Value> kKey{"output_key", "The entry's key, with no braces.", Port::Bare::Key};
    static constexpr std::array<Port, 2> kPorts{kValue, kKey};

    static NodeStatus tick(NodeTick tick) {
        if (!tick.has(kValue)) {
            return Failure;
        }
        tick.set(kKey, tick.get(kValue));
        return Success;
    }
};

struct Sleep {
    using State = Deadline;
    static constexpr InputPort<std::uint32_t> kTime{"msec", "How long it runs."};
    static constexpr std::array<Port, 1> kPorts{kTime};

    static NodeStatus tick(NodeTick tick, State& state) {
        if (tick.isStarting()) {
            state.at = tick.after(tick.get(kTime) / 1000.0);
        }
        return tick.now() >= state.at ? Success : Running;
    }
};

struct WaitFor {
    using State = Deadline;
    static constexpr InputPort<float> kTime{"time", "0", "The least time, in seconds."};
    static constexpr InputPort<float> kRandom{"random", "0", "Up to so many seconds more."};
    static constexpr std::array<Port, 2> kPorts{kTime, kRandom};

    static std::string check(const NodeUse& use) {
        const bool isNegative = use.literal(kTime).value_or(0) < 0 || use.literal(kRandom).value_or(0) < 0;
        return isNegative ? "a time cannot be below 0" : "";
    }

    static NodeStatus tick(NodeTick tick, State& state) {
        if (tick.isStarting()) {
            const double share = tick.random().unit();
            state.at = tick.after(tick.get(kTime) + tick.get(kRandom) * share);
        }
        return tick.now() >= state.at ? Success : Running;
    }
};

} // namespace

void addLeafNodes(Registry& registry) {
    addTreeNode<Always<Success>>(registry, "AlwaysSuccess", "Succeeds.");
    addTreeNode<Always<Failure>>(registry, "AlwaysFailure", "Fails.");
    addTreeNode<Constant>(registry, "Constant", "Gives a fixed status.");
    addTreeNode<SetBlackboard>(registry, "SetBlackboard", "Stores a value in an entry.");
    addTreeNode<Sleep>(registry, "Sleep", "Succeeds after a time in milliseconds.");
    addTreeNode<WaitFor>(registry, "WaitFor", "Succeeds after a time in seconds, part of it random.");
}

} // namespace weft::detail
