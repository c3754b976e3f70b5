// The built-in services, for a program that hosts games. Each registers in the same way as a game's plugin.
#pragma once

#include <weft/host/game.hpp>

namespace weft {

/// The plugin that a run in a window loads. It is apart, so that a headless run needs no graphics system.
inline constexpr std::string_view kWindowPlugin = "weft_window";
/// The plugin that F1 opens in such a run. An export, or a build, may leave it out.
inline constexpr std::string_view kInspectorPlugin = "weft_inspector";

/// Adds every built-in plugin that needs no display.
void addStandardPlugins(Game& game);

/// Loads the window and, if it is there and `[Inspector] Enabled`, the inspector. Call it after `addStandardPlugins`.
void loadWindowPlugins(Game& game);

} // namespace weft
