// A recording brings settings: the recorded run's `--set` and its player's Config.ini. It may come from a stranger, so
// it must not choose what code runs or where files are loaded from. Values are judged once all layers, platforms and
// macros have had their effect, so it does not matter by which of those the recording reaches a key.
#pragma once

#include "records.hpp"

namespace weft::detail {

/// Pins each declared key that is not `SetBy::Anyone`, so that nothing changes it later. A key keeps its value in
/// `recorded` if that only leaves out or turns off what `trusted` has. Else it gets the value in `trusted`, and the
/// result has a warning about the recording at `path`. `trusted` need not have the declarations.
[[nodiscard]] std::vector<Diagnostic> restrictSettings(Config& recorded, Config trusted, const std::string& path);

/// `overrides`, without those that would widen what a game with the settings `trusted` loads. Warns of those.
[[nodiscard]] std::vector<std::string> restrictOverrides(std::vector<std::string> overrides, const Config& trusted,
                                                         const std::string& path, Diagnostics& diagnostics);

} // namespace weft::detail
