// A plugin with one node, which counts its halts in a property, where the count outlives the plugin.
#include <weft/host/plugin.hpp>
#include <weft/trees/tree_node.hpp>

namespace {

struct Bark {
    static constexpr weft::InOutPort<std::int32_t> kHalts{"halts", "How often it was halted."};
    static constexpr weft::OutputPort<std::int32_t> kBarks{"barks", "How long it has run."};
    static constexpr std::array<weft::Port, 2> kPorts{kHalts, kBarks};
    struct State {
        std::int32_t barks = 0;
    };

    static weft::NodeStatus tick(weft::NodeTick tick, State& state) {
        tick.set(kBarks, ++state.barks);
        return weft::NodeStatus::Running;
    }
    static void halt(weft::NodeTick tick) { tick.set(kHalts, tick.get(kHalts) + 1); }
};

} // namespace

WEFT_PLUGIN(registry) {
    weft::addTreeNode<Bark>(registry, "Bark", "Barks <loudly> & for ever.");
}
