#pragma once

#include "maps.hpp"

#include <weft/host/host.hpp>
#include <weft/input/input.hpp>
#include <weft/testing/temporary_folder.hpp>

namespace weft::testing {

/// The game in a folder, running with assets and input alone. The player's store is the folder's `user`.
class RunningInput {
public:
    explicit RunningInput(const TemporaryFolder& folder, std::vector<std::string> settings = {})
        : game({.folder = folder.path(),
                .settings = std::move(settings),
                .playerFolder = folder.path("user"),
                .sink = nullptr}),
          host(game, {.trace = [this](std::string_view line) { trace.emplace_back(line); }}) {
        game.addPlugin("assets", registerAssets);
        game.addPlugin("input", registerInput);
        host.start();
    }

    [[nodiscard]] Input& input() const { return host.service<Input>(); }
    [[nodiscard]] Bus& bus() const { return host.context().bus(); }

    /// Runs a script, whose steps count from now, to its end. Returns `step phase NAME` for each action.
    std::vector<std::string> play(std::string_view text) {
        const std::uint64_t first = host.context().step();
        std::vector<TimedEvent> script = scripted(text);
        for (TimedEvent& timed : script) {
            timed.step += first;
        }
        std::vector<std::string> actions;
        const Subscription listening = bus().subscribe<ActionMessage>([&](const ActionMessage& action) {
            actions.push_back(fmt::format("{} {}{}", host.context().step() - first, signOf(action.phase), action.name));
        });
        input().play(script);
        do {
            host.step();
        } while (input().isPlaying());
        return actions;
    }

    std::vector<std::string> trace;
    Game game;
    Host host;
};

} // namespace weft::testing
