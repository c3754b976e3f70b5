// How a game's scripts bring in the plugin that runs them. A game with no script never loads Python.
#pragma once

#include <weft/assets/asset_web.hpp>
#include <weft/host/game.hpp>

namespace weft {

/// The plugin that runs scripts, and the asset tag of those.
inline constexpr std::string_view kScriptPlugin = "weft_script";
inline constexpr std::string_view kScriptTag = "python-behavior";

/// A file that scripts need on a machine that has no interpreter of its own.
struct RuntimeFile {
    /// Its path from the folder of Weft's libraries.
    std::string name;
    /// The file of this machine that it is copied or made from.
    std::string source;
    /// Its content, if it is no copy.
    std::optional<std::string> bytes;
};

/// What the plugin `kScriptPlugin` registers, under the name `kScriptTag`.
struct ScriptEngine {
    static constexpr std::string_view kTable = "script engine";

    std::string name;
    /// Registers the behaviours, tree nodes and crowd modules that the scripts define, and runs none of them.
    std::function<void(Game&, const AssetWeb&)> declare;
    /// What an export carries for these scripts, and for some further packages. Throws if one cannot be carried.
    std::function<std::vector<RuntimeFile>(const AssetWeb&, const std::vector<std::string>& packages)> runtimeFiles;
};

/// The best variant of each script, by name.
[[nodiscard]] std::vector<const AssetInfo*> scriptsIn(const AssetWeb& web);

/// The entry of the built-in plugin, whose Preparation loads `weft_script` for a game that has a script.
void registerScriptLoader(Registry& registry);

} // namespace weft
