// Ticks 10,000 instances of one 15-node tree: with Weft, as Thinker entities in a whole step of the host; with a
// conventional tree of heap objects and virtual ticks; and with BehaviorTree.CPP, if CMake found it installed.
// All three have the same leaves, which test a bit of the agent or add to its total, and the totals are checked.
// In `alike` every instance takes the same path, through 8 of the 10 leaves. In `mixed` each has its own, at random.
#include "comparison.hpp"

#include <weft/host/host.hpp>
#include <weft/trees/thinkers.hpp>
#include <weft/trees/tree_builder.hpp>

#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <malloc.h>

#ifdef WEFT_HAS_BEHAVIORTREE_CPP
#include <behaviortree_cpp/bt_factory.h>
#endif

#include <filesystem>

namespace {

constexpr std::size_t kInstances = 10'000;
constexpr unsigned kTests = 7;
constexpr unsigned kActs = 3;

struct Agent {
    std::uint32_t bits = 0;
    std::uint32_t total = 0;

    [[nodiscard]] bool has(unsigned bit) const { return (bits >> bit & 1U) != 0; }
    void act(unsigned act) { total += act + 1; }

    /// What one tick adds to the total.
    [[nodiscard]] std::uint32_t gain() const {
        if (has(0) && has(1)) {
            return 1;
        }
        if (has(2) && !has(3)) {
            return 2;
        }
        return has(4) && has(5) && has(6) ? 3 : 0;
    }
};

weft::TreeText theTree() {
    weft::TreeBuilder tree("Bench");
    tree.begin("Fallback");
    tree.begin("Sequence").leaf("Test0").leaf("Test1").leaf("Act0").end();
    tree.begin("Sequence").leaf("Test2").begin("Inverter").leaf("Test3").end().leaf("Act1").end();
    tree.begin("Sequence").leaf("Test4").leaf("Test5").leaf("Test6").leaf("Act2").end();
    return tree.end().build();
}

/// Calls `use` with each number below Count, as a type, so that each leaf has code of its own.
template <unsigned Count, class Use>
void forEachNumber(const Use& use) {
    [&]<unsigned... Number>(std::integer_sequence<unsigned, Number...>) {
        (use(std::integral_constant<unsigned, Number>()), ...);
    }(std::make_integer_sequence<unsigned, Count>());
}

std::size_t heapBytes() {
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

/// What the three ways share: their agents, and how far the heap grew when they made their instances.
struct Population {
    std::vector<Agent> agents = std::vector<Agent>(kInstances);
    std::size_t bytes = 0;
};

struct Herd final : weft::Service, Population {
    static constexpr std::string_view kName = "Herd";
    explicit Herd(weft::Context& /*context*/) {}
};

template <unsigned Number>
struct WeftTest {
    explicit WeftTest(Herd& herd) : agents(herd.agents.data()) {}
    [[nodiscard]] bool tick(weft::NodeTick tick) const { return agents[tick.entity().index].has(Number); }
    const Agent* agents;
};

template <unsigned Number>
struct WeftAct {
    explicit WeftAct(Herd& herd) : agents(herd.agents.data()) {}
    [[nodiscard]] weft::NodeStatus tick(weft::NodeTick tick) const {
        agents[tick.entity().index].act(Number);
        return weft::NodeStatus::Success;
    }
    Agent* agents;
};

class WeftTrees {
public:
    WeftTrees() : game_({.folder = emptyFolder()}), host_(game_) {
        game_.addPlugin("assets", weft::registerAssets);
        game_.addPlugin("world", weft::registerWorld);
        game_.addPlugin("trees", weft::registerTrees);
        game_.addPlugin("bench", [](weft::Registry& registry) {
            registry.addService<Herd>();
            forEachNumber<kTests>(
                [&](auto n) { weft::addTreeNode<WeftTest<n()>, Herd>(registry, fmt::format("Test{}", n()), ""); });
            forEachNumber<kActs>(
                [&](auto n) { weft::addTreeNode<WeftAct<n()>, Herd>(registry, fmt::format("Act{}", n()), ""); });
            weft::addTree(registry, theTree());
        });
        host_.start();
        std::filesystem::remove(game_.folder());
        for (std::size_t index = 0; index < kInstances; ++index) {
            host_.service<weft::World>().spawn("Thinker", {{"MainTree", std::string("Bench")}});
        }
        // The first step compiles the tree and makes the instances.
        const std::size_t before = heapBytes();
        host_.step();
        population().bytes = heapBytes() - before;
    }

    Population& population() { return host_.service<Herd>(); }
    void tick() { host_.step(); }

private:
    static std::string emptyFolder() {
        std::string folder = std::filesystem::temp_directory_path() / "weft-bench-XXXXXX";
        if (mkdtemp(folder.data()) == nullptr) {
            throw weft::Error({folder}, "the folder cannot be made");
        }
        return folder;
    }

    weft::Game game_;
    weft::Host host_;
};

struct HeapNode {
    HeapNode() = default;
    HeapNode(const HeapNode&) = delete;
    HeapNode& operator=(const HeapNode&) = delete;
    virtual ~HeapNode() = default;
    virtual weft::NodeStatus tick(Agent& agent) = 0;
};

template <weft::NodeStatus GoesOn>
struct HeapComposite final : HeapNode {
    weft::NodeStatus tick(Agent& agent) override {
        for (; current < children.size(); ++current) {
            if (const weft::NodeStatus status = children[current]->tick(agent); status != GoesOn) {
                current = status == weft::NodeStatus::Running ? current : 0;
                return status;
            }
        }
        current = 0;
        return GoesOn;
    }

    std::vector<std::unique_ptr<HeapNode>> children;
    std::size_t current = 0;
};

struct HeapInverter final : HeapNode {
    weft::NodeStatus tick(Agent& agent) override {
        using enum weft::NodeStatus;
        const weft::NodeStatus status = child->tick(agent);
        if (status == Running) {
            return Running;
        }
        return status == Success ? Failure : Success;
    }

    std::unique_ptr<HeapNode> child;
};

template <unsigned Number>
struct HeapTest final : HeapNode {
    weft::NodeStatus tick(Agent& agent) override {
        return agent.has(Number) ? weft::NodeStatus::Success : weft::NodeStatus::Failure;
    }
};

template <unsigned Number>
struct HeapAct final : HeapNode {
    weft::NodeStatus tick(Agent& agent) override {
        agent.act(Number);
        return weft::NodeStatus::Success;
    }
};

class HeapTrees : Population {
public:
    HeapTrees() {
        const weft::TreeText tree = theTree();
        const std::size_t before = heapBytes();
        while (roots_.size() < kInstances) {
            roots_.push_back(make(tree.root));
        }
        bytes = heapBytes() - before;
    }

    Population& population() { return *this; }
    void tick() {
        for (std::size_t index = 0; index < kInstances; ++index) {
            roots_[index]->tick(agents[index]);
        }
    }

private:
    template <weft::NodeStatus GoesOn>
    static std::unique_ptr<HeapNode> makeComposite(const weft::NodeText& text) {
        auto node = std::make_unique<HeapComposite<GoesOn>>();
        node->children.reserve(text.children.size());
        for (const weft::NodeText& child : text.children) {
            node->children.push_back(make(child));
        }
        return node;
    }

    static std::unique_ptr<HeapNode> make(const weft::NodeText& text) {
        if (text.type == "Inverter") {
            auto node = std::make_unique<HeapInverter>();
            node->child = make(text.children.front());
            return node;
        }
        if (!text.children.empty()) {
            return text.type == "Sequence" ? makeComposite<weft::NodeStatus::Success>(text)
                                           : makeComposite<weft::NodeStatus::Failure>(text);
        }
        std::unique_ptr<HeapNode> leaf;
        forEachNumber<kTests>([&](auto n) {
            if (text.type == fmt::format("Test{}", n())) {
                leaf = std::make_unique<HeapTest<n()>>();
            } else if (text.type == fmt::format("Act{}", n())) {
                leaf = std::make_unique<HeapAct<n()>>();
            }
        });
        return leaf;
    }

    std::vector<std::unique_ptr<HeapNode>> roots_;
};

#ifdef WEFT_HAS_BEHAVIORTREE_CPP
template <unsigned Number>
struct PeerTest final : BT::ConditionNode {
    PeerTest(const std::string& name, const BT::NodeConfig& config, Agent* const* next)
        : ConditionNode(name, config), agent(*next) {}
    static BT::PortsList providedPorts() { return {}; }
    BT::NodeStatus tick() override { return agent->has(Number) ? BT::NodeStatus::SUCCESS : BT::NodeStatus::FAILURE; }
    const Agent* agent;
};

template <unsigned Number>
struct PeerAct final : BT::SyncActionNode {
    PeerAct(const std::string& name, const BT::NodeConfig& config, Agent* const* next)
        : SyncActionNode(name, config), agent(*next) {}
    static BT::PortsList providedPorts() { return {}; }
    BT::NodeStatus tick() override {
        agent->act(Number);
        return BT::NodeStatus::SUCCESS;
    }
    Agent* agent;
};

class PeerTrees : Population {
public:
    PeerTrees() {
        forEachNumber<kTests>(
            [this](auto n) { factory_.registerNodeType<PeerTest<n()>>(fmt::format("Test{}", n()), &next_); });
        forEachNumber<kActs>(
            [this](auto n) { factory_.registerNodeType<PeerAct<n()>>(fmt::format("Act{}", n()), &next_); });
        factory_.registerBehaviorTreeFromText(theTree().xml());
        const std::size_t before = heapBytes();
        for (Agent& agent : agents) {
            next_ = &agent;
            trees_.push_back(factory_.createTree("Bench"));
        }
        bytes = heapBytes() - before;
    }

    Population& population() { return *this; }
    void tick() {
        for (BT::Tree& tree : trees_) {
            tree.tickExactlyOnce();
        }
    }

private:
    Agent* next_ = nullptr;
    BT::BehaviorTreeFactory factory_;
    std::vector<BT::Tree> trees_;
};
#endif

template <class Trees>
void tickAll(benchmark::State& state, Trees* trees, bool isMixed) {
    Population& population = trees->population();
    // A run is short, so another's must not leave it with cold caches.
    trees->tick();
    weft::Random random(1, "agents");
    for (Agent& agent : population.agents) {
        agent = {.bits = isMixed ? static_cast<std::uint32_t>(random.bits()) : 0b111'1101U};
    }
    for ([[maybe_unused]] const auto round : state) {
        trees->tick();
    }
    for (const Agent& agent : population.agents) {
        if (agent.total != agent.gain() * static_cast<std::uint32_t>(state.iterations())) {
            state.SkipWithError("an instance did not do what its tree says");
            break;
        }
    }
    state.counters["instances"] = kInstances;
    state.counters["bytes_each"] = static_cast<double>(population.bytes) / kInstances;
}

template <class Trees>
void addBoth(const std::string& name, Trees& trees, int runs) {
    for (const bool isMixed : {false, true}) {
        benchmark::RegisterBenchmark((name + (isMixed ? "/mixed" : "/alike")).c_str(), tickAll<Trees>, &trees, isMixed)
            ->MinTime(0.003)
            ->Repetitions(runs);
    }
}

} // namespace

int main(int argc, char** argv) try {
    // The heap trees go first, into a heap with no holes, which is the best case for them.
    HeapTrees heap;
    WeftTrees weft;
    addBoth("heap", heap, 200);
    addBoth("weft", weft, 200);
#ifdef WEFT_HAS_BEHAVIORTREE_CPP
    PeerTrees peer;
    addBoth("btcpp", peer, 20);
#else
    fmt::print("BehaviorTree.CPP is not installed, so it is not measured.\n");
#endif
    fmt::print("The target for Weft's bytes_each is under 256.\n");
    return weft::bench::compare(argc, argv,
                                {{"heap/alike", "weft/alike", "at least 3"},
                                 {"heap/mixed", "weft/mixed", "none"},
                                 {"btcpp/alike", "weft/alike", "at least 30"},
                                 {"btcpp/mixed", "weft/mixed", "none"}});
} catch (...) {
    weft::printDiagnostic(weft::currentError("").diagnostic());
    return 1;
}
