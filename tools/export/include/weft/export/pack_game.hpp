#pragma once

#include <weft/host/game.hpp>

namespace weft {

/// What to pack, and where.
struct PackOptions {
    /// It must be absent, empty or an earlier pack.
    std::string file;
    /// Whether the notes name every file that is left out, however many.
    bool listsAll = false;
};

/// Writes what a game can load or refers to, and what its settings add, as one zip. Notes say what is left out. Gives
/// the number of assets; after an error, which goes to the game's diagnostics or is thrown, the file is as it was.
[[nodiscard]] std::optional<std::size_t> packGame(Game& game, const PackOptions& options);

} // namespace weft
