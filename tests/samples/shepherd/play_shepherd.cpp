// `play_shepherd MAP [Section.Key=VALUE...]` prints the input with which the autopilot wins a level. It tries a few
// times, and then fails. The last line is a comment with the result.
#include "autopilot.hpp"

#include <fmt/core.h>

int main(int count, char** arguments) try {
    if (count < 2) {
        fmt::print(stderr, "usage: play_shepherd MAP [Section.Key=VALUE...]\n");
        return 2;
    }
    // Each is about as fast as a person, and gives another game.
    for (const int reactionSteps : {8, 9, 7, 10, 6, 11}) {
        weft::HeadlessGame game(weft::testing::shepherdOn(arguments[1], {arguments + 2, arguments + count}));
        weft::testing::Autopilot pilot(game, reactionSteps);
        const std::string outcome = pilot.play();
        const std::string result =
            fmt::format("{} in {} steps, with {} penned and {} taken", outcome, game.host().context().step(),
                        game.get<std::uint32_t>("Level", "Penned"), game.get<std::uint32_t>("Level", "Taken"));
        if (outcome == "won") {
            fmt::print("{}# {}\n", pilot.script(), result);
            return 0;
        }
        fmt::print(stderr, "{}: {}\n", arguments[1], result);
    }
    return 1;
} catch (...) {
    weft::printDiagnostic(weft::currentError("").diagnostic());
    return 1;
}
