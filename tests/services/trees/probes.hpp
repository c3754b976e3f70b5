// Nodes that follow a script and write down what happens to them.
#pragma once

#include "tree_game.hpp"

#include <weft/text/value_text.hpp>

namespace weft::testing {

/// The letter of each NodeStatus.
inline constexpr std::string_view kStatusLetters = "SFRK";

struct ProbeLog final : Service {
    static constexpr std::string_view kName = "ProbeLog";
    explicit ProbeLog(Context& /*context*/) {}

    std::vector<std::string> words;
    std::map<std::pair<Entity, std::string>, std::size_t> ticks;
};

/// `<P name="a" do="RS"/>` gives those statuses at its ticks, and the last from then on. It logs `aR`, and `a!` for a
/// halt.
struct Probe {
    static constexpr InputPort<std::string> kLabel{"name", ""};
    static constexpr InputPort<std::string> kScript{"do", ""};
    static constexpr std::array<Port, 2> kPorts{kLabel, kScript};

    [[nodiscard]] NodeStatus tick(NodeTick tick) const {
        const std::string script = tick.get(kScript);
        const char letter = script[std::min(log.ticks[{tick.entity(), tick.get(kLabel)}]++, script.size() - 1)];
        log.words.push_back(tick.get(kLabel) + letter);
        if (letter == 'X') {
            throw Error("it broke");
        }
        return static_cast<NodeStatus>(kStatusLetters.find(letter));
    }
    void halt(NodeTick tick) const { log.words.push_back(tick.get(kLabel) + '!'); }

    ProbeLog& log;
};

/// Logs its child's status as `=S`, and a halt as `=!`.
struct Result {
    static constexpr NodeKind kKind = NodeKind::Decorator;

    [[nodiscard]] NodeStatus tick(NodeTick tick) const {
        const NodeStatus status = tick.tickChild();
        log.words.push_back({'=', kStatusLetters[static_cast<std::size_t>(status)]});
        return status;
    }
    void halt(NodeTick /*tick*/) const { log.words.emplace_back("=!"); }

    ProbeLog& log;
};

/// Logs a port's value.
template <class T>
struct Say {
    static constexpr InputPort<T> kValue{"value", ""};
    static constexpr std::array<Port, 1> kPorts{kValue};

    [[nodiscard]] NodeStatus tick(NodeTick tick) const {
        if constexpr (std::is_same_v<T, Entity>) {
            const Entity entity = tick.get(kValue);
            log.words.push_back(entity ? world.nameOf(entity) : "null");
        } else {
            log.words.push_back(formatValue(tick.get(kValue)));
        }
        return NodeStatus::Success;
    }

    ProbeLog& log;
    World& world;
};

/// Writes `to` one more than `from`.
struct AddOne {
    static constexpr InputPort<std::int32_t> kFrom{"from", "0", ""};
    static constexpr OutputPort<std::int32_t> kTo{"to", ""};
    static constexpr std::array<Port, 2> kPorts{kFrom, kTo};

    static NodeStatus tick(NodeTick tick) {
        tick.set(kTo, tick.get(kFrom) + 1);
        return NodeStatus::Success;
    }
};

inline void addProbes(Registry& registry) {
    addTreeNode<Probe, ProbeLog>(registry, "P", "");
    addTreeNode<Result, ProbeLog>(registry, "Result", "");
    addTreeNode<Say<Value>, ProbeLog, World>(registry, "Say", "");
    addTreeNode<Say<float>, ProbeLog, World>(registry, "SayNumber", "");
    addTreeNode<Say<Vec2>, ProbeLog, World>(registry, "SayPoint", "");
    addTreeNode<Say<Entity>, ProbeLog, World>(registry, "SayEntity", "");
    addTreeNode<AddOne>(registry, "AddOne", "");
}

/// A game whose plugins are the log (`0`), those nodes (`1`) and trees (`2`).
struct ProbedGame : TreeGame {
    explicit ProbedGame(bool traces = false)
        : TreeGame({[](Registry& registry) { registry.addService<ProbeLog>(); }, addProbes}) {
        isTraced = traces;
    }

    /// What has been logged since the last call.
    [[nodiscard]] std::string heard() const { return join(std::exchange(service<ProbeLog>().words, {}), " "); }

    /// What is logged in some steps, with ` | ` between them.
    [[nodiscard]] std::string play(int steps = 1) {
        std::vector<std::string> lines;
        for (; steps > 0; --steps) {
            step();
            lines.push_back(heard());
        }
        return join(lines, " | ");
    }
};

/// What a tree with no fault logs in some steps.
inline std::string logOf(std::string_view nodes, int steps = 1, std::string_view others = "") {
    ProbedGame game;
    game.begin(treeFile(nodes, others));
    const std::string log = game.play(steps);
    EXPECT_EQ(game.faults(), "");
    return log;
}

/// What is reported in a tree's first step.
inline std::string faultsOf(std::string_view nodes, std::string_view others = "") {
    ProbedGame game;
    game.begin(treeFile(nodes, others));
    game.step();
    return game.faults();
}

} // namespace weft::testing
