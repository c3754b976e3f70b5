// A soak plays a game for a long time under random input, switches its worlds and rewrites its assets, and fails at the
// first error, at a number that is not finite, or if memory keeps growing. All that it does enters as device events and
// edits, so a Recorder keeps it and a replay fails in the same way. It writes no file. Crashes and hangs are left to a
// Supervisor.
#pragma once

#include <weft/replay/replay.hpp>

namespace weft {

/// The default length of a soak, in steps.
inline constexpr std::uint64_t kSoakSteps = 1'000'000;

/// What a soak that passed has done.
struct SoakReport {
    std::uint64_t steps = 0;
    std::uint64_t events = 0;
    std::uint64_t switches = 0;
    std::uint64_t rewrites = 0;
    /// A sentence on the run's memory use.
    std::string memory;

    /// The report as two lines of text.
    [[nodiscard]] std::string text() const;
};

/// Adds what a soak needs to a game with the standard plugins, before its host starts.
void addSoakPlugin(Game& game);

/// Wraps a sink so that it gets each diagnostic once, though each of a soak's reloads lets the game repeat it.
[[nodiscard]] Diagnostics::Sink onceEach(Diagnostics::Sink sink);

/// Soaks a host that has started, with a Recorder attached whose options say `isSoak`. Calls `afterStep`, if it is
/// given, after each step. Throws at a failure, and ends early if the user interrupts.
[[nodiscard]] SoakReport soak(Host& host, std::uint64_t steps, const std::function<void()>& afterStep = {});

/// Adds the soak's plugin and checks to `options` if the recording is of a soak.
[[nodiscard]] ReplayOptions withSoak(const Recording& recording, ReplayOptions options);

} // namespace weft
