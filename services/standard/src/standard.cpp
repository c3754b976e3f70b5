#include <weft/audio/audio.hpp>
#include <weft/collision/collision.hpp>
#include <weft/crowd/crowd.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/input/input.hpp>
#include <weft/motion/motion.hpp>
#include <weft/navigation/navigation.hpp>
#include <weft/particles/particles.hpp>
#include <weft/standard/script_engine.hpp>
#include <weft/standard/standard.hpp>
#include <weft/tilemap/tilemaps.hpp>
#include <weft/tree_nodes/tree_nodes.hpp>

namespace weft {
namespace {

std::string checkInspectorKey(std::string_view text) {
    const std::optional<Control> key = Control::find(text);
    return key && key->isOnKeyboard() ? "" : "a key, such as KEY_F1";
}

/// Declares the settings of a tool. They are declared here so that a run without that tool knows and checks them too.
void addToolKeys(Game& game, const std::string& plugin, std::vector<ConfigKey> keys) {
    game.addPlugin(plugin, [&keys](Registry& registry) {
        for (ConfigKey& key : keys) {
            registry.add(std::move(key)).isReadAtStart = true;
        }
    });
}

/// A build may have no sound, and a player's system may lack its libraries. Neither stops a game.
void loadSoundCard(Game& game) {
    const std::string plugin(kAudioPlugin);
    try {
        if (game.canFindPlugin(plugin)) {
            game.loadPlugin(plugin);
        }
    } catch (const Error& error) {
        game.diagnostics().note(error.diagnostic().where, "the game is silent: " + error.diagnostic().message);
    }
}

} // namespace

void addStandardPlugins(Game& game) {
    game.addPlugin("weft.assets", registerAssets);
    game.addPlugin("weft.input", registerInput);
    game.addPlugin("weft.world", registerWorld);
    game.addPlugin("weft.graphics", registerGraphics);
    game.addPlugin("weft.particles", registerParticles);
    game.addPlugin("weft.audio", registerAudio);
    game.addPlugin("weft.motion", registerMotion);
    game.addPlugin("weft.collision", registerCollision);
    game.addPlugin("weft.crowd", registerCrowd);
    game.addPlugin("weft.navigation", registerNavigation);
    game.addPlugin("weft.tilemap", registerTilemap);
    game.addPlugin("weft.trees", registerTrees);
    game.addPlugin("weft.tree_nodes", registerTreeNodes);
    game.addPlugin("weft.script_loader", registerScriptLoader);
    addToolKeys(game, "weft.inspector_keys",
                {{.name = "Inspector.Enabled", .type = ValueType::Boolean, .fallback = "True"},
                 {.name = "Inspector.Open", .type = ValueType::Boolean, .fallback = "False"},
                 {.name = "Inspector.Key", .fallback = "KEY_F1", .check = checkInspectorKey},
                 {.name = "Inspector.Scale", .type = ValueType::Float32, .fallback = "1", .min = 0.5, .max = 4}});
    addToolKeys(game, "weft.soak_keys",
                {{.name = "Soak.Worlds", .type = ValueType::AssetID, .isList = true, .kind = "world"},
                 {.name = "Soak.SwitchEvery", .type = ValueType::UInt32, .fallback = "4000"},
                 {.name = "Soak.RewriteEvery", .type = ValueType::UInt32, .fallback = "1500"},
                 {.name = "Soak.MemorySlack", .type = ValueType::UInt32, .fallback = "256"},
                 {.name = "Soak.Timeout", .type = ValueType::UInt32, .fallback = "60"}});
    addToolKeys(game, "weft.export_keys",
                {{.name = "Export.Include", .isList = true},
                 {.name = "Export.Exclude", .isList = true},
                 {.name = "Export.IncludeSettings", .isList = true},
                 {.name = "Export.ExcludeSettings", .isList = true}});
}

void loadWindowPlugins(Game& game) {
    const std::string window(kWindowPlugin);
    if (!game.canFindPlugin(window)) {
        throw Error("this Weft has no window, since it lacks the plugin " + window,
                    "use --headless, or build Weft with WEFT_WITH_WINDOW");
    }
    game.loadPlugin(window);
    const std::string inspector(kInspectorPlugin);
    // A faulty value is reported with the other settings, when the host starts.
    if (parse<bool>(game.config().get("Inspector.Enabled")).value_or(false) && game.canFindPlugin(inspector)) {
        game.loadPlugin(inspector);
    }
    loadSoundCard(game);
}

} // namespace weft
