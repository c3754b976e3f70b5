// Starts a game from the template that is compiled in: a pond with a duck, which is small but complete.
#pragma once

#include <cstdint>
#include <string>

namespace weft {

/// What a new game's code is written in.
enum class GameLanguage : std::uint8_t { Cpp, Python };

/// Writes a playable game, named after `folder`, which may exist and hold other files. It never overwrites: if any of
/// its files is there already, or one cannot be written, it throws and leaves the folder as it was.
void createGame(const std::string& folder, GameLanguage language);

} // namespace weft
