// The nodes that choose among several children.
#include "node_types.hpp"

#include <weft/core/names.hpp>
#include <weft/text/value_text.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

using enum NodeStatus;

struct ControlNode {
    static constexpr NodeKind kKind = NodeKind::Control;
};

/// How far a node has come through its children.
struct ChildProgress {
    std::uint16_t child = 0;
    std::uint16_t skipped = 0;
};

/// A Sequence goes on after a success, and a Fallback after a failure.
template <NodeStatus ContinueOn>
struct InOrder : ControlNode {
    using State = ChildProgress;

    static NodeStatus tick(NodeTick tick, State& state) {
        for (const auto count = static_cast<std::uint16_t>(tick.childCount()); state.child < count; ++state.child) {
            const NodeStatus status = tick.tickChild(state.child);
            if (status == Skipped) {
                ++state.skipped;
            } else if (status != ContinueOn) {
                return status;
            }
        }
        return state.skipped == tick.childCount() ? Skipped : ContinueOn;
    }
};

struct SequenceWithMemory : ControlNode {
    using State = ChildProgress;
    static constexpr bool kRemembers = true;

    static NodeStatus tick(NodeTick tick, State& state) {
        state.skipped = tick.isStarting() ? 0 : state.skipped;
        while (state.child < tick.childCount()) {
            const bool wasRunning = tick.isChildRunning(state.child);
            const NodeStatus status = tick.tickChild(state.child);
            if (status == Running || status == Failure) {
                return status;
            }
            ++state.child;
            if (status == Skipped) {
                ++state.skipped;
            } else if (!wasRunning && state.child < tick.childCount()) {
                return Running;
            }
        }
        return std::exchange(state, {}).skipped == tick.childCount() ? Skipped : Success;
    }
};

template <NodeStatus ContinueOn>
struct Reactive : ControlNode {
    static NodeStatus tick(NodeTick tick) {
        NodeStatus result = Skipped;
        for (std::size_t child = 0; child < tick.childCount(); ++child) {
            const NodeStatus status = tick.tickChild(child);
            for (std::size_t later = child + 1; status == Running && later < tick.childCount(); ++later) {
                tick.haltChild(later);
            }
            if (status != ContinueOn && status != Skipped) {
                return status;
            }
            result = status == Skipped ? result : ContinueOn;
        }
        return result;
    }
};

/// A negative count is taken from the end: -1 is all the children.
std::size_t countAmong(std::int32_t count, std::size_t children) {
    return static_cast<std::size_t>(
        count >= 0 ? count : std::max<std::int64_t>(static_cast<std::int64_t>(children) + count + 1, 0));
}

std::string countFault(const Port& port, std::optional<std::int32_t> count, std::size_t children) {
    if (!count || countAmong(*count, children) <= children) {
        return "";
    }
    return fmt::format("{} is {}, which is more than the number of its children, {}", port.name, *count, children);
}

/// How many children have finished. Each of those has its flag set.
struct FinishedChildren {
    std::uint16_t successes = 0;
    std::uint16_t failures = 0;

    /// Ticks a child that has not finished, and says whether it was skipped.
    bool tickIsSkipped(NodeTick tick, std::size_t child) {
        const NodeStatus status = tick.childFlag(child) ? Running : tick.tickChild(child);
        if (status == Success || status == Failure) {
            tick.childFlag(child) = true;
            ++(status == Success ? successes : failures);
        }
        return status == Skipped;
    }
};

struct Parallel : ControlNode {
    static constexpr InputPort<std::int32_t> kSuccesses{"success_count", "-1", "How many children must succeed."};
    static constexpr InputPort<std::int32_t> kFailures{"failure_count", "1", "How many failures fail it."};
    static constexpr std::array<Port, 2> kPorts{kSuccesses, kFailures};
    using State = FinishedChildren;

    static std::string check(const NodeUse& use) {
        const std::string fault = countFault(kSuccesses, use.literal(kSuccesses), use.childCount);
        return fault.empty() ? countFault(kFailures, use.literal(kFailures), use.childCount) : fault;
    }

    static NodeStatus tick(NodeTick tick, State& finished) {
        const std::size_t children = tick.childCount();
        const std::int32_t successes = tick.get(kSuccesses);
        const std::int32_t failures = tick.get(kFailures);
        const std::size_t needed = countAmong(successes, children);
        const std::size_t fatal = countAmong(failures, children);
        if (std::max(needed, fatal) > children) {
            return tick.fail(needed > children ? countFault(kSuccesses, successes, children)
                                               : countFault(kFailures, failures, children));
        }
        std::size_t skipped = 0;
        for (std::size_t child = 0; child < children; ++child) {
            skipped += finished.tickIsSkipped(tick, child) ? 1 : 0;
            if (finished.successes + (successes < 0 ? skipped : 0) >= needed) {
                return Success;
            }
            if (finished.failures == fatal || children - finished.failures < needed) {
                return Failure;
            }
        }
        return skipped == children ? Skipped : Running;
    }
};

struct ParallelAll : ControlNode {
    static constexpr InputPort<std::int32_t> kFailures{"max_failures", "1", "How many failures fail it."};
    static constexpr std::array<Port, 1> kPorts{kFailures};
    using State = FinishedChildren;

    static std::string check(const NodeUse& use) {
        return countFault(kFailures, use.literal(kFailures), use.childCount);
    }

    static NodeStatus tick(NodeTick tick, State& finished) {
        const std::size_t children = tick.childCount();
        const std::int32_t failures = tick.get(kFailures);
        if (countAmong(failures, children) > children) {
            return tick.fail(countFault(kFailures, failures, children));
        }
        std::size_t skipped = 0;
        for (std::size_t child = 0; child < children; ++child) {
            skipped += finished.tickIsSkipped(tick, child) ? 1 : 0;
        }
        if (skipped == children) {
            return Skipped;
        }
        if (skipped + finished.successes + finished.failures < children) {
            return Running;
        }
        return finished.failures >= countAmong(failures, children) ? Failure : Success;
    }
};

/// The first child is a condition, which chooses one of the other two.
struct Branching : ControlNode {
    static constexpr ChildCount kChildren{2, 3};

    static NodeStatus tickBranch(NodeTick tick, NodeStatus condition) {
        if (condition == Skipped) {
            return tick.fail("its condition was skipped", "give the RunOnce then_skip=\"false\"");
        }
        const std::size_t branch = condition == Success ? 1 : 2;
        return branch < tick.childCount() ? tick.tickChild(branch) : Failure;
    }
};

struct IfThenElse : Branching {
    struct State {
        NodeStatus condition = Running;
    };

    static NodeStatus tick(NodeTick tick, State& state) {
        if (state.condition == Running) {
            state.condition = tick.tickChild(0);
        }
        return state.condition == Running ? Running : tickBranch(tick, state.condition);
    }
};

struct WhileDoElse : Branching {
    static NodeStatus tick(NodeTick tick) {
        const NodeStatus condition = tick.tickChild(0);
        if (condition == Running) {
            return Running;
        }
        if (const std::size_t other = condition == Success ? 2 : 1; other < tick.childCount()) {
            tick.haltChild(other);
        }
        return tickBranch(tick, condition);
    }
};

struct ErrorHandler : ControlNode {
    static constexpr ChildCount kChildren{2, 2};

    static NodeStatus tick(NodeTick tick) {
        const NodeStatus status = tick.isChildRunning(1) ? Failure : tick.tickChild(0);
        return status == Failure ? tick.tickChild(1) : status;
    }
};

struct RandomChoice : ControlNode {
    static constexpr OptionalPort<std::string> kWeights{"weights", "A number for each child, such as 3, 1, 1."};
    static constexpr std::array<Port, 1> kPorts{kWeights};
    static constexpr std::string_view kFault = "weights must be a number for each child, none below 0 and not all 0";
    struct State {
        std::uint16_t child = 0;
    };

    /// The running totals of the weights; none if they are faulty.
    static std::vector<double> totalsOf(std::string_view text, std::size_t children) {
        std::vector<double> totals;
        double total = 0;
        for (const std::string_view piece : split(text, ",; ")) {
            const float weight = parse<float>(piece).value_or(-1);
            if (weight < 0) {
                return {};
            }
            totals.push_back(total += weight);
        }
        return totals.size() == children && total > 0 ? totals : std::vector<double>();
    }

    static std::string check(const NodeUse& use) {
        const std::optional<std::string> weights = use.literal(kWeights);
        return std::string(weights && totalsOf(*weights, use.childCount).empty() ? kFault : "");
    }

    static NodeStatus tick(NodeTick tick, State& state) {
        if (!tick.isStarting()) {
            return tick.tickChild(state.child);
        }
        if (const std::optional<std::string> weights = tick.get(kWeights)) {
            const std::vector<double> totals = totalsOf(*weights, tick.childCount());
            if (totals.empty()) {
                return tick.fail(std::string(kFault));
            }
            const double draw = tick.random().unit() * totals.back();
            state.child = static_cast<std::uint16_t>(std::ranges::upper_bound(totals, draw) - totals.begin());
        } else {
            state.child = static_cast<std::uint16_t>(tick.random().below(tick.childCount()));
        }
        return tick.tickChild(state.child);
    }
};

} // namespace

void addControlNodes(Registry& registry) {
    addTreeNode<InOrder<Success>>(registry, "Sequence", "Runs its children in order until one fails.");
    addTreeNode<InOrder<Failure>>(registry, "Fallback", "Runs its children in order until one succeeds.");
    addTreeNode<SequenceWithMemory>(registry, "SequenceWithMemory", "A Sequence that keeps its place.");
    addTreeNode<Reactive<Success>>(registry, "ReactiveSequence", "A Sequence that starts again at each tick.");
    addTreeNode<Reactive<Failure>>(registry, "ReactiveFallback", "A Fallback that starts again at each tick.");
    addTreeNode<Parallel>(registry, "Parallel", "Runs its children together until enough have finished.");
    addTreeNode<ParallelAll>(registry, "ParallelAll", "Runs its children together until all have finished.");
    addTreeNode<IfThenElse>(registry, "IfThenElse", "Chooses a branch once.");
    addTreeNode<WhileDoElse>(registry, "WhileDoElse", "Chooses a branch at each tick.");
    addTreeNode<ErrorHandler>(registry, "ErrorHandler", "Runs its second child when its first fails.");
    addTreeNode<RandomChoice>(registry, "RandomChoice", "Runs one child, chosen at random.");
}

} // namespace weft::detail
