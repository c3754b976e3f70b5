// The nodes that have one child.
#include "node_types.hpp"

#include <fmt/core.h>

namespace weft::detail {
namespace {

using enum NodeStatus;

struct DecoratorNode {
    static constexpr NodeKind kKind = NodeKind::Decorator;
};

template <NodeStatus OnSuccess, NodeStatus OnFailure, NodeStatus OnSkip = Skipped>
struct StatusMap : DecoratorNode {
    static NodeStatus tick(NodeTick tick) {
        constexpr std::array kResults{OnSuccess, OnFailure, Running, OnSkip};
        return kResults[static_cast<std::size_t>(tick.tickChild())];
    }
};

constexpr InputPort<std::int32_t> kCycles{"num_cycles", "How many successes it takes; -1 is endless."};
constexpr InputPort<std::int32_t> kAttempts{"num_attempts", "How many tries there are; -1 is endless."};

/// Repeat runs its child again after a success, and RetryUntilSuccessful after a failure.
template <NodeStatus Again, const InputPort<std::int32_t>& Limit>
struct Looping : DecoratorNode {
    static constexpr std::array<Port, 1> kPorts{Limit};
    struct State {
        std::int32_t rounds = 0;
    };

    static std::string check(const NodeUse& use) {
        return use.literal(Limit).value_or(0) < -1 ? fmt::format("{} must be 0 or more, or -1", Limit.name) : "";
    }

    static NodeStatus tick(NodeTick tick, State& state) {
        const std::int32_t limit = tick.get(Limit);
        if (limit < -1) {
            return tick.fail(fmt::format("{} must be 0 or more, or -1", Limit.name));
        }
        const auto hasWork = [&] { return limit == -1 || state.rounds < limit; };
        while (hasWork()) {
            const bool wasRunning = tick.isChildRunning();
            if (const NodeStatus status = tick.tickChild(); status != Again) {
                return status;
            }
            state.rounds += state.rounds < std::numeric_limits<std::int32_t>::max() ? 1 : 0;
            // A child that takes no time gets one round a step, so that an endless loop cannot hang the game.
            if (!wasRunning && hasWork()) {
                return Running;
            }
        }
        return Again;
    }
};

struct Timeout : DecoratorNode {
    static constexpr InputPort<std::uint32_t> kTime{"msec", "How long the child may run; 0 is no limit."};
    static constexpr std::array<Port, 1> kPorts{kTime};
    using State = Deadline;

    static NodeStatus tick(NodeTick tick, State& deadline) {
        if (tick.isStarting()) {
            const std::uint32_t time = tick.get(kTime);
            deadline.at = time == 0 ? std::numeric_limits<std::uint64_t>::max() : tick.after(time / 1000.0);
        }
        return tick.now() >= deadline.at ? Failure : tick.tickChild();
    }
};

struct Delay : DecoratorNode {
    static constexpr InputPort<std::uint32_t> kTime{"delay_msec", "How long to wait before the child starts."};
    static constexpr std::array<Port, 1> kPorts{kTime};
    using State = Deadline;

    static NodeStatus tick(NodeTick tick, State& deadline) {
        if (tick.isStarting()) {
            deadline.at = tick.after(tick.get(kTime) / 1000.0);
            return Running;
        }
        return tick.now() >= deadline.at ? tick.tickChild() : Running;
    }
};

struct RunOnce : DecoratorNode {
    static constexpr InputPort<bool> kThenSkip{"then_skip", "true", "Whether it is skipped once it has run."};
    static constexpr std::array<Port, 1> kPorts{kThenSkip};
    static constexpr bool kRemembers = true;
    struct State {
        NodeStatus last = Running;
    };

    static NodeStatus tick(NodeTick tick, State& state) {
        if (state.last == Success || state.last == Failure) {
            return tick.get(kThenSkip) ? Skipped : state.last;
        }
        return state.last = tick.tickChild();
    }
};

} // namespace

void addDecoratorNodes(Registry& registry) {
    addTreeNode<StatusMap<Success, Failure>>(registry, "SubTree", "Runs another tree.");
    addTreeNode<StatusMap<Failure, Success>>(registry, "Inverter", "Swaps success and failure.");
    addTreeNode<StatusMap<Success, Success>>(registry, "ForceSuccess", "Succeeds when its child finishes.");
    addTreeNode<StatusMap<Failure, Failure>>(registry, "ForceFailure", "Fails when its child finishes.");
    addTreeNode<StatusMap<Running, Failure, Running>>(registry, "KeepRunningUntilFailure", "Repeats until a failure.");
    addTreeNode<Looping<Success, kCycles>>(registry, "Repeat", "Runs its child again after each success.");
    addTreeNode<Looping<Failure, kAttempts>>(registry, "RetryUntilSuccessful", "Tries again after each failure.");
    addTreeNode<Timeout>(registry, "Timeout", "Fails if its child runs too long.");
    addTreeNode<Delay>(registry, "Delay", "Waits, and then runs its child.");
    addTreeNode<RunOnce>(registry, "RunOnce", "Runs its child to its end only once.");
}

} // namespace weft::detail
