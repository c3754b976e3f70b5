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

/// They are declared here so that every command knows them, and not only those that read them.
void registerExportKeys(Registry& registry) {
    for (const char* name : {"Export.Include", "Export.Exclude", "Export.IncludeSettings", "Export.ExcludeSettings"}) {
        registry.add(ConfigKey{.name = name, .isList = true, .isReadAtStart = true});
    }
}

/// They are declared here so that a run with no inspector checks them too.
void registerInspectorKeys(Registry& registry) {
    registry.add(
        ConfigKey{.name = "Inspector.Enabled", .type = ValueType::Boolean, .fallback = "True", .isReadAtStart = true});
    registry.add(
        ConfigKey{.name = "Inspector.Open", .type = ValueType::Boolean, .fallback = "False", .isReadAtStart = true});
    registry.add(
        ConfigKey{.name = "Inspector.Key", .fallback = "KEY_F1", .check = checkInspectorKey, .isReadAtStart = true});
    registry.add(ConfigKey{.name = "Inspector.Scale",
                           .type = ValueType::Float32,
                           .fallback = "1",
                           .min = 0.5,
                           .max = 4,
                           .isReadAtStart = true});
}

/// They are declared here so that a run that is no soak checks them too.
void registerSoakKeys(Registry& registry) {
    registry.add(ConfigKey{
        .name = "Soak.Worlds", .type = ValueType::AssetID, .isList = true, .kind = "world", .isReadAtStart = true});
    registry.add(
        ConfigKey{.name = "Soak.SwitchEvery", .type = ValueType::UInt32, .fallback = "4000", .isReadAtStart = true});
    registry.add(
        ConfigKey{.name = "Soak.RewriteEvery", .type = ValueType::UInt32, .fallback = "1500", .isReadAtStart = true});
    registry.add(
        ConfigKey{.name = "Soak.MemorySlack", .type = ValueType::UInt32, .fallback = "256", .isReadAtStart = true});
    registry.add(ConfigKey{.name = "Soak.Timeout", .type = ValueType::UInt32, .fallback = "60", .isReadAtStart = true});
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
    game.addPlugin("weft.inspector_keys", registerInspectorKeys);
    game.addPlugin("weft.soak_keys", registerSoakKeys);
    game.addPlugin("weft.export_keys", registerExportKeys);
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
