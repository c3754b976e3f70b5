// Finds a game's mistakes without running it, all in one pass: its settings, its asset web, every asset, and every
// reference from one to another. Plugins add their own checks through weft/world/checks.hpp.
#pragma once

#include <weft/assets/asset_library.hpp>
#include <weft/assets/reference_graph.hpp>
#include <weft/host/game.hpp>

namespace weft {

/// A reference that still uses an asset's old name.
struct StaleReference {
    AssetReference reference;
    std::string replacement;
};

/// What a check found, beside the faults that it reported.
struct CheckResult {
    /// The paths, from their roots, of the assets that nothing refers to, sorted.
    std::vector<std::string> unused;
    std::vector<StaleReference> stale;
    ReferenceGraph references;
};

/// Checks a game whose plugins are loaded. Faults go to its diagnostics. It writes no file.
CheckResult checkGame(Game& game, AssetLibrary& assets);
/// Checks a game, and reports its faults to `diagnostics`.
CheckResult checkGame(Game& game, AssetLibrary& assets, Diagnostics& diagnostics);

/// Rewrites stale references, and changes no other byte of their files. Gives those that it could rewrite: one in a
/// pack, or one that a macro or an escape spells in another way, stays. Throws, before it changes any, if one of
/// the files is read-only.
std::vector<StaleReference> fixReferences(const std::vector<StaleReference>& stale);

} // namespace weft
