// A game whose code throws at one chosen place.
#include "small_game.hpp"

#include <weft/crowd/crowd_module.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/standard/headless_game.hpp>
#include <weft/testing/errors.hpp>
#include <weft/trees/tree_node.hpp>
#include <weft/world/behavior.hpp>

namespace weft::testing {
namespace {

struct Alarm {
    static constexpr std::string_view kName = "Alarm";
};

/// Throws if this is the place that `[Trap] Place` names, and it is step 2 or later.
void reach(const Context& context, std::string_view place) {
    if (context.config().get("Trap.Place") != place || (context.step() < 2 && place != "constructor")) {
        return;
    }
    if (context.config().get<bool>("Trap.IsStandard")) {
        throw std::runtime_error("sprung");
    }
    throw 7; // NOLINT(hicpp-exception-baseclass)
}

/// It hears the same message first, and must not be blamed.
struct Bystander : Service {
    static constexpr std::string_view kName = "Bystander";
    explicit Bystander(Context& context) : kept(context.bus().subscribe<Alarm>([](const Alarm&) {})) {}
    Subscription kept;
};

struct Trap : Service {
    static constexpr std::string_view kName = "Trap";

    Trap(Context& host, World& world, Graphics& graphics) : context(host) {
        reach(context, "constructor");
        context.addSystem(Phase::Think, [this, &world] { think(world); });
        kept.push_back(context.bus().subscribe<Alarm>([this](const Alarm&) { reach(context, "subscriber"); }));
        kept.push_back(graphics.addPainter([this](Canvas&) { reach(context, "painter"); }));
        kept.push_back(world.onDestroy([this](Entity) { reach(context, "destroy handler"); }));
    }

    void think(World& world) {
        reach(context, "system");
        context.workers().forEachRange(64, 1, [this](std::size_t, std::size_t end) {
            if (end == 64) {
                reach(context, "parallel loop");
            }
        });
        context.bus().post(Alarm());
        if (context.step() == 2) {
            world.destroy(world.spawn("Placeable", {}, {.name = "Crate"}));
            world.spawn("Actor", {}, {.name = "Late"});
        }
    }

    void visitState(StateVisitor& /*visitor*/) const override { reach(context, "state"); }

    Context& context;
    std::vector<Registration> kept;
};

struct Acting : Behavior {
    Acting(Entity /*entity*/, World& world) : context(world.context()) {
        reach(context, "behavior's constructor");
        kept = context.bus().subscribe<Alarm>([this](const Alarm&) { reach(context, "behavior's subscriber"); });
    }
    void onStep(float /*seconds*/) override { reach(context, "behavior"); }

    Context& context;
    Subscription kept;
};

struct Pondering {
    explicit Pondering(World& world) : context(world.context()) {}
    bool tick(NodeTick /*tick*/) const { // NOLINT(modernize-use-nodiscard)
        reach(context, "node");
        return true;
    }

    Context& context;
};

struct Herding : CrowdModule {
    Herding(const ModuleContext& /*module*/, World& world) : context(world.context()) {}
    void endFrame(float /*seconds*/) override { reach(context, "module"); }

    Context& context;
};

void registerTraps(Registry& registry) {
    registry.add(ConfigKey{.name = "Trap.Place"});
    registry.add(ConfigKey{.name = "Trap.IsStandard", .type = ValueType::Boolean, .fallback = "True"});
    registry.addService<Bystander>();
    registry.addService<Trap, World, Graphics>();
    addBehavior<Acting, World>(registry, "Acting");
    addTreeNode<Pondering, World>(registry, "Pondering", "Throws.");
    addCrowdModule<Herding, World>(registry, "Herding");
}

TEST(Exceptions, NameWhoseCodeThrewAndTheStep) {
    const TemporaryFolder folder;
    folder.write("Config.ini", "[Game]\nInitialWorld = urn:Yard\nThreads = 2\n");
    folder.write("Actor.flat", "<model><behavior name='Acting'/></model>");
    folder.write("mind.btree", "<root BTCPP_format='4'><BehaviorTree ID='Main'><Pondering/></BehaviorTree></root>");
    folder.write("herd.steering", "<Steering><Module Type='Herding'/></Steering>");
    folder.write("Yard.xblock", R"(<game><entity name="Jack" modelName="Actor"/>
        <entity name="Owl" modelName="Thinker"><property name="Tree" value="urn:mind"/></entity>
        <entity name="Sheep" modelName="AgentGroup"><property name="Steering" value="urn:herd"/></entity></game>)");
    const std::vector<std::pair<std::string, std::string>> places{
        {"constructor", "Trap cannot start: "},
        {"system", "at step 2, in Trap: "},
        {"parallel loop", "at step 2, in Trap: "},
        {"subscriber", "at step 2, while delivering Alarm to Trap: "},
        {"destroy handler", "at step 2, in World: while telling Trap that Crate is destroyed: "},
        {"painter", "in the screenshot at step 3, in a painter of Trap: "},
        {"state", "at step 3, in the state of Trap: "},
        {"behavior's constructor", "at step 2, in World: the behavior Acting of Late cannot start: "},
        {"behavior", "at step 2, in World: in the behavior Acting of Jack: "},
        {"behavior's subscriber", "at step 2, while delivering Alarm to Acting: "},
        {"node", "at step 2, in Thinkers: in the node Pondering of Owl: "},
        {"module", "at step 2, in Crowd: the module Herding of Sheep failed: "}};
    for (const auto& [place, message] : places) {
        for (const bool isStandard : {true, false}) {
            const std::vector settings{"Trap.Place=" + place, fmt::format("Trap.IsStandard={}", isStandard)};
            const auto play = [&] {
                HeadlessGame game({.folder = folder.path(), .settings = settings}, registerTraps);
                game.step(3);
                static_cast<void>(game.host().stateJson());
                static_cast<void>(game.service<Graphics>().screenshot());
            };
            EXPECT_THAT(errorOf(play),
                        ::testing::EndsWith("error: " + message +
                                            (isStandard ? "sprung" : "it threw something that is no std::exception")));
        }
    }
}

} // namespace
} // namespace weft::testing
