// Runs a recording again and verifies each step. The game is the one on disk now; the seed, the overrides, the player's
// files and all input are the recorded run's. A replay writes nothing. A recording of another release is played to its
// end with no verifying, since the state hash is not kept from one release to the next. A recording cannot widen what
// runs or where it is loaded from: see `SetBy`.
#pragma once

#include <weft/host/host.hpp>
#include <weft/replay/recording.hpp>

namespace weft {

/// How to replay.
struct ReplayOptions {
    /// The game. Its settings override the recorded ones, its store is not used, and its sink gets the diagnosis.
    GameOptions game;
    /// Adds and loads the game's plugins, as for a run.
    std::function<void(Game&)> addPlugins;
    /// With a window, the replay holds the loop where it would otherwise end.
    HostOptions host;
    /// Stops after steps 0 to N-1.
    std::optional<std::uint64_t> until;
    /// With a window, so many steps run at full speed before the first frame.
    std::uint64_t from = 0;
    /// Called at the start and after each step that matches, but not at `until`. It throws to fail the replay there.
    std::function<void(Host&)> check;
    /// Called once: at `until`, at the end of the recording, or after the first step that differs or fails `check`.
    std::function<void(Host&)> atStop;
};

/// How a replay went.
struct ReplayResult {
    /// Whether every step that was asked for ran and matched.
    bool isMatch = false;
    /// How many steps matched or, where hashes could not be compared, were played.
    std::uint64_t steps = 0;
    /// Whether every step that was asked for was reached with no fault, but the hashes are those of another release.
    /// That is no match, and no difference either.
    bool isUnverified = false;
};

/// Replays a recording. Reports a difference with its step, its services and what has changed since the recording.
[[nodiscard]] ReplayResult replay(const Recording& recording, const ReplayOptions& options);

/// Compares two recordings over the steps that both have. Reports the first difference with its services, its values
/// and its causes. It replays either one, with no window, where it needs values that were not recorded. Of two
/// releases' recordings, it compares only the input.
[[nodiscard]] ReplayResult compareRecordings(const Recording& first, const Recording& second,
                                             const ReplayOptions& options);

} // namespace weft
