#pragma once

#include <weft/world/checks.hpp>

namespace weft {

/// A check of the game as a whole, which runs once, after those of single assets.
struct WideCheck {
    static constexpr std::string_view kTable = "wide check";

    std::string name;
    /// It gives the `file()` of each asset that it finds in use, which `--unused` then leaves out.
    std::function<std::vector<std::string>(Checker&)> run;
};

} // namespace weft
