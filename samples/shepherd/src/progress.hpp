#pragma once

#include <weft/host/context.hpp>

#include <array>

namespace shepherd {

/// A level, as the title screen lists it.
struct Stage {
    const char* name;
    const char* title;

    [[nodiscard]] std::string urn() const { return std::string("urn:tiled-map:") + name; }
};

constexpr std::array kStages{Stage{"meadow", "Home Meadow"}, Stage{"ford", "Miller's Ford"},
                             Stage{"crag", "Wolf Crag"}};

/// The player's best results, kept in the store's `Progress.ini`. A file that cannot be read or written is a warning.
class Progress {
public:
    /// No stars means that the level is not yet won.
    struct Best {
        int stars = 0;
        float seconds = 0;
    };

    explicit Progress(weft::Context& context);

    [[nodiscard]] const Best& bestOf(std::size_t stage) const { return best_.at(stage); }
    [[nodiscard]] bool isOpen(std::size_t stage) const { return stage == 0 || bestOf(stage - 1).stars > 0; }
    /// Keeps whatever of a win is better than before.
    void record(std::size_t stage, Best result);

private:
    weft::Context& context_;
    std::array<Best, kStages.size()> best_;
};

} // namespace shepherd
