// Records a run: all that enters it from outside, and short hashes of its state after each step. What a step takes in
// reaches the file before the step goes on, so a recording that a crash cuts off still leads to that crash.
#pragma once

#include <weft/core/checked_pointer.hpp>
#include <weft/host/host.hpp>

namespace weft {

/// How to record.
struct RecordOptions {
    /// The `GameOptions::settings` that the game was opened with.
    std::vector<std::string> settings;
    /// Whether to keep every value that `--state` shows after every step, and not only after a few.
    bool isDetailed = false;
    /// Whether the run is a soak, which goes on when the game quits and rewrites assets by edits. See `weft/soak`.
    bool isSoak = false;
};

/// Writes the recording of one run. If the file cannot take more, it reports an error, and the run goes on. If that is
/// a pipe, the run ends after that step, with status 1.
class Recorder {
public:
    /// Construct the recorder when the game's plugins are loaded, before its host starts. The game must outlive it.
    Recorder(Game& game, std::string path, const RecordOptions& options = {});

    /// Starts to record a host that has started and run no step. It replaces the file now, and throws if it cannot.
    void attach(Host& host);
    /// Ends the recording, while the host still runs. `failure` is the error that ended the run, if one did.
    /// Without this call, the recording reads as one that was cut off.
    void finish(const std::string& failure = {});

private:
    /// Keeps the private headers of the file format out of this one.
    class State;
    /// Shared with the host's hooks, so that the recorder and the host may be destroyed in either order.
    detail::CheckedShared<State, "Recorder"> state_;
    Registration detach_;
};

} // namespace weft
