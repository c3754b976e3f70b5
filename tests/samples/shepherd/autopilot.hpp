// Plays Shepherd as a person would, with a pad. It only looks at the game, and acts through device events alone.
#pragma once

#include "farm.hpp"

#include <weft/navigation/navigation.hpp>
#include <weft/standard/headless_game.hpp>

namespace weft::testing {

/// The options that open Shepherd on one of its maps.
[[nodiscard]] GameOptions shepherdOn(const std::string& map, std::vector<std::string> settings = {});

class Autopilot {
public:
    /// It corrects the stick once in so many steps.
    Autopilot(HeadlessGame& game, int reactionSteps) : game_(game), reactionSteps_(reactionSteps) {}

    /// Plays until the level ends, and gives its Outcome.
    std::string play();
    /// What it did, for `weft run --input`.
    [[nodiscard]] const std::string& script() const { return script_; }

private:
    struct Plan {
        Vec2 goal{0};
        bool barks = false;
    };

    [[nodiscard]] Plan herd(Vec2 dog);
    [[nodiscard]] Plan decide(Vec2 dog);
    [[nodiscard]] Vec2 stickToward(Vec2 dog, Vec2 goal, bool& leaps);
    void send(const std::string& control, const std::string& event);

    HeadlessGame& game_;
    int reactionSteps_;
    std::string script_;
    std::map<std::string, std::string> sent_;
};

} // namespace weft::testing
