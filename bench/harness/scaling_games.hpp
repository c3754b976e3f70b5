// The games of bench/scaling.cpp. Each has N of one thing.
#pragma once

#include <weft/graphics/image.hpp>
#include <weft/input/binding_table.hpp>
#include <weft/input/map_tool.hpp>
#include <weft/standard/headless_game.hpp>
#include <weft/world/behavior.hpp>

#include <fmt/core.h>

#include <fstream>

namespace weft::bench {

/// `pattern` for each number below `count`. It has that as {0}, the next as {1}, a quarter of it as {2}, and as {3} and
/// {4} a place on a grid.
inline std::string times(int count, const std::string& pattern) {
    std::string text;
    for (int at = 0; at < count; ++at) {
        text += fmt::format(fmt::runtime(pattern), at, (at + 1) % count, at / 4, at % 100 * 10, at / 100 * 10) + '\n';
    }
    return text;
}

/// Writes a game.
struct GameFiles {
    std::string folder;

    void file(const std::string& name, const std::string& text) const { std::ofstream(folder + '/' + name) << text; }
    /// A file for each number below `count`, which both patterns have as {0}.
    void files(int count, const std::string& name, const std::string& text) const {
        for (int at = 0; at < count; ++at) {
            file(fmt::format(fmt::runtime(name), at), fmt::format(fmt::runtime(text), at));
        }
    }
    /// The first world, and the model Thing.
    void world(const std::string& entities, const std::string& thing = "", const std::string& settings = "") const {
        file("Config.ini", "[Game]\nInitialWorld = urn:Main\n" + settings);
        file("Main.xblock", "<game>\n" + entities + "</game>");
        file("Thing.flat", "<model><mixin name='Placeable'/>" + thing + "</model>");
    }
    /// A world of Things, each with these properties.
    void things(int count, const std::string& properties, const std::string& thing = "") const {
        world(times(count, "<entity name='e{0}' modelName='Thing'>" + properties + "</entity>"), thing);
    }
    /// A first world that is a map.
    void map(const std::string& layers) const {
        file("Config.ini", "[Game]\nInitialWorld = urn:Main\n");
        file("Main.tmx", mapOf(layers));
    }
    static std::string mapOf(const std::string& layers) {
        return "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>\n" + layers + "</map>";
    }
};

struct ScalingGame {
    std::string name;
    int size = 0;
    std::function<void(const GameFiles&, int)> write;
    /// What the game does in the stage `step`, before three steps.
    std::function<void(HeadlessGame&, int)> play;
    /// Whether it has N errors, and so is only checked.
    bool isFaulty = false;
};

struct Call {
    static constexpr std::string_view kName = "bench.Call";
};

/// Does in each step what many games' behaviours do: it posts, sends an event, and asks for its children.
class Busy final : public Behavior {
public:
    Busy(Entity entity, World& world)
        : entity_(entity), world_(world),
          subscription_(world.context().bus().subscribe<Call>(channelOf(entity), [](const Call&) {})) {}

    void onStep(float /*seconds*/) override {
        world_.context().bus().post(channelOf(entity_), Call());
        for (const Entity child : world_.childrenOf(entity_)) {
            world_.send(child, "Follow");
        }
    }

private:
    Entity entity_;
    World& world_;
    Subscription subscription_;
};

inline void registerScalingCode(Registry& registry) {
    addBehavior<Busy, World>(registry, "Busy");
}

inline void loadEach(HeadlessGame& game, int count) {
    for (int at = 0; at < count; ++at) {
        game.world().load(fmt::format("urn:w{}", at));
    }
}

inline void spawnAndDestroy(HeadlessGame& game, int count) {
    for (int at = 0; at < count; ++at) {
        const Entity parent = game.world().spawn("Thing", {}, {.name = "Twin"});
        game.world().spawn("Thing", {{"Parent", parent}});
        game.world().destroy(parent);
    }
}

inline void subscribeAndPost(HeadlessGame& game, int count) {
    Bus& bus = game.host().context().bus();
    std::vector<Subscription> subscriptions;
    for (int at = 0; at < 10 * count; ++at) {
        subscriptions.push_back(bus.subscribe<Call>([](const Call&) {}));
        bus.postAfter(2, Channel{static_cast<std::uint64_t>(at)}, EntitySpawned());
    }
    bus.post(Call());
    game.step();
}

inline void pressAndList(HeadlessGame& game, int /*count*/) {
    game.play("0 down KEY_LCONTROL\n0 down KEY_A\n2 up KEY_A");
    const Context& context = game.host().context();
    static_cast<void>(detail::bindingTable(
        detail::MapTool(game.service<Assets>(), context.config(), context.diagnostics()).load({})));
}

inline std::vector<ScalingGame> entityGames() {
    using Files = const GameFiles&;
    static const std::string kPlace = "<property name='Position' value='{3}, {4}, 0'/>";
    static const std::string kTree =
        "<root BTCPP_format='4'><BehaviorTree ID='T'><Sleep msec='1000'/></BehaviorTree></root>";
    const auto families = [](const std::string& thing) {
        return [thing](Files to, int n) {
            to.world(times(n / 2 + 1, "<entity name='p{0}' modelName='Thing'/><entity modelName='Thing' "
                                      "name='c{0}'><property name='Parent' value='p{2}'/></entity>"),
                     thing);
        };
    };
    return {
        {"entities", 2000, [](Files to, int n) { to.things(n, kPlace); }},
        {"entities with no name", 2000, [](Files to, int n) { to.world(times(n, "<entity modelName='Thing'/>")); }},
        {"parents", 2000, families("")},
        {"references", 2000,
         [](Files to, int n) {
             to.things(n, "<property name='Next' value='e{1}'/>", "<property name='Next' type='EntityRef'/>");
         }},
        {"sets", 1000,
         [](Files to, int n) {
             to.world(times(
                 n,
                 "<entitySet name='s{0}'><entity name='e{0}' modelName='Thing'/><member entity='e{1}'/></entitySet>"));
         }},
        {"spawned and destroyed", 2000, [](Files to, int) { to.world(""); }, spawnAndDestroy},
        {"behaviours", 2000, families("<behavior name='Busy'/>")},
        {"colliders", 2000,
         [](Files to, int n) {
             to.things(n, kPlace, "<mixin name='Collider'/><property name='ColliderSize' value='12, 12'/>");
         }},
        {"thinkers", 2000,
         [](Files to, int n) {
             to.things(n, "", "<mixin name='Thinker'/><property name='Tree' value='urn:mind'/>");
             to.file("mind.btree", kTree);
         }},
        {"trees", 500,
         [](Files to, int n) {
             to.things(n, "<property name='Tree' value='urn:t{0}'/>", "<mixin name='Thinker'/>");
             to.files(n, "t{0}.btree", kTree);
         }},
#ifdef WEFT_HAS_PYTHON
        {"Python behaviours", 1000,
         [](Files to, int n) {
             to.things(n, "", "<behavior name='Grows'/>");
             to.file("grows.py", "import weft\nclass Grows(weft.Behavior):\n"
                                 "    def on_step(self, seconds):\n        self.entity.Scale += seconds\n");
         }},
#endif
        {"extensible entities", 1000,
         [](Files to, int n) {
             to.things(n, "<property name='Own' type='SInt32' value='{0}'/>", "<mixin name='Extensible'/>");
         }},
        {"subscribers", 2000, [](Files to, int) { to.world(""); }, subscribeAndPost},
    };
}

inline std::vector<ScalingGame> assetGames() {
    using Files = const GameFiles&;
    static const std::string kLayer =
        "<layer id='1{0}' name='l{0}' width='1' height='1'><data encoding='csv'>0</data></layer>";
    const auto actionMap = [](int actions, const std::string& action = "<Action Semantic='KEY_A'/>") {
        return [actions, action](Files to, int n) {
            to.world("", "", "[Input]\nMaps = urn:Keys\n");
            to.file("Keys.actionmap",
                    "<ActionMap>" +
                        times(n / actions + 1, "<Event EventName='E{0}'>" + times(actions, action) + "</Event>") +
                        "</ActionMap>");
        };
    };
    const auto pictures = [](const std::string& model) {
        return [model](Files to, int n) {
            to.things(n, "<property name='Image' value='urn:p{0}'/>", "<mixin name='" + model + "'/>");
            const std::string png = Bitmap::filled(1, 1).png();
            for (int at = 0; at < n; ++at) {
                to.file(fmt::format("p{}.png", at), png);
            }
        };
    };
    return {
        {"properties", 1000,
         [](Files to, int n) {
             to.world("<entity modelName='Thing'>" + times(n, "<property name='P{0}' value='1'/>") + "</entity>",
                      times(n, "<property name='P{0}' type='SInt32'/>"));
         }},
        {"models", 500,
         [](Files to, int n) {
             to.world(times(n, "<entity modelName='m{0}'/>"));
             to.files(n, "m{0}.flat", "<model><mixin name='Thing'/></model>");
         }},
        {"models by other names", 500,
         [](Files to, int n) {
             to.world(times(n, "<entity modelName='m{0}'/>"));
             to.files(n, "file{0}.flat", "<model name='m{0}'><mixin name='Thing'/></model>");
         }},
        {"worlds", 500,
         [](Files to, int n) {
             to.things(1, "", "<property name='Next' type='EntityRef'/>");
             to.files(n, "w{0}.xblock",
                      "<game><entity modelName='Thing'><property name='Next' value='e0'/></entity></game>");
         },
         loadEach},
        {"assets", 1000,
         [](Files to, int n) {
             to.things(n, "<property name='Note' value='urn:a{0}'/>", "<property name='Note' type='AssetID'/>");
             to.files(n, "a{0}.txt", "{0}");
         }},
        {"pictures", 500, pictures("Sprite")},
        {"emitters", 200, pictures("Emitter")},
        {"events", 400, actionMap(1), pressAndList},
        {"bindings", 2000, actionMap(8), pressAndList},
        {"chords", 2000, actionMap(8, "<Action Semantic='KEY_A' Modifiers='CTRL'/>"), pressAndList},
        {"action maps", 200,
         [](Files to, int n) {
             to.world("", "", "[Input]\n" + times(n, "Maps = urn:k{0}"));
             to.files(n, "k{0}.actionmap",
                      "<ActionMap><Event EventName='E{0}'><Action Semantic='KEY_A'/></Event></ActionMap>");
         },
         pressAndList},
        {"tile objects", 1000,
         [](Files to, int n) {
             to.map("<objectgroup id='1'>" +
                    times(n, "<object id='1{0}' x='{3}' y='{4}' width='8' height='8'><properties><property name='Own' "
                             "type='object' value='1{1}'/></properties></object>") +
                    "</objectgroup>");
         }},
        {"tile layers", 100, [](Files to, int n) { to.map(times(n, kLayer)); }},
        {"tile maps", 100,
         [](Files to, int n) {
             to.world("");
             to.files(n, "w{0}.tmx", GameFiles::mapOf(kLayer));
         },
         loadEach},
    };
}

inline std::vector<ScalingGame> faultyGames() {
    using Files = const GameFiles&;
    return {
        {"wrong references",
         2000,
         [](Files to, int n) { to.things(n, "<property name='Parent' value='f{0}'/>"); },
         {},
         true},
        {"wrong properties",
         1000,
         [](Files to, int n) {
             to.things(n, "<property name='Q{0}' value='1'/>", times(n, "<property name='P{0}' type='SInt32'/>"));
         },
         {},
         true},
        {"wrong models",
         500,
         [](Files to, int n) {
             to.world(times(n, "<entity modelName='n{0}'/>"));
             to.files(n, "m{0}.flat", "<model/>");
         },
         {},
         true},
        {"wrong URNs",
         1000,
         [](Files to, int n) {
             to.things(n, "<property name='Note' value='urn:b{0}'/>", "<property name='Note' type='AssetID'/>");
             to.files(n, "a{0}.txt", "{0}");
         },
         {},
         true},
    };
}

inline std::vector<ScalingGame> scalingGames() {
    std::vector<ScalingGame> all;
    for (const std::vector<ScalingGame>& part : {entityGames(), assetGames(), faultyGames()}) {
        all.insert(all.end(), part.begin(), part.end());
    }
    return all;
}

} // namespace weft::bench
