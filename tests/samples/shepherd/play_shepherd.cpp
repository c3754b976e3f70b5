// `play_shepherd MAP [Section.Key=VALUE...]` prints the input with which the autopilot plays a level, and fails unless
// that wins. The last line is a comment with the result.
#include "autopilot.hpp"

#include <fmt/core.h>

int main(int count, char** arguments) try {
    if (count < 2) {
        fmt::print(stderr, "usage: play_shepherd MAP [Section.Key=VALUE...]\n");
        return 2;
    }
    weft::HeadlessGame game(weft::testing::shepherdOn(arguments[1], {arguments + 2, arguments + count}));
    weft::testing::Autopilot pilot(game);
    const std::string outcome = pilot.play();
    fmt::print("{}# {} in {} steps, with {} penned and {} taken\n", pilot.script(), outcome,
               game.host().context().step(), game.get<std::uint32_t>("Level", "Penned"),
               game.get<std::uint32_t>("Level", "Taken"));
    return outcome == "won" ? 0 : 1;
} catch (...) {
    weft::printDiagnostic(weft::currentError("").diagnostic());
    return 1;
}
