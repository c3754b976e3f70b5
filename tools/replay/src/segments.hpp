// Reads a recording one segment at a time, so that a long one needs little memory.
#pragma once

#include "record_coder.hpp"
#include "run_dependencies.hpp"

#include <weft/replay/recording.hpp>

#include <algorithm>

namespace weft::detail {

/// The records up to one checksum. Segment 0 is the start of the game, and segment N is step N-1. The ending, which
/// follows the last checksum, is a segment too.
struct Segment {
    std::uint64_t number = 0;
    std::vector<DeviceEvent> events;
    /// The other input of the run, in its order.
    std::vector<Record> entries;
    /// Whether the step had taken all of its input.
    bool isBegun = false;
    /// Whether the reader's dump is of the state after this segment or, for the ending, of the last state.
    bool hasDump = false;
    /// Every segment but the ending has a checksum.
    std::optional<StateChecksum> checksum;
    std::optional<RunEnd> end;
};

/// What one pass over a recording finds.
struct RecordingData {
    std::string path;
    std::string bytes;
    RunDependencies dependencies;
    std::uint64_t steps = 0;
    std::string failure;
    /// For each asset that changed during the run, its first change, by path.
    Assoc<AssetChange> originals;
    /// A sentence for each change during the run that a replay cannot repeat.
    std::vector<std::string> unreproducible;

    /// Whether the recording's hashes can be compared with those of a run here.
    [[nodiscard]] bool isOfThisRelease() const;
    /// The release that made the recording, such as `Weft 0.1.0`.
    [[nodiscard]] std::string release() const;
    /// The message for a recording of another release.
    [[nodiscard]] std::string releaseMismatch() const;
};

/// Reads the segments in order. Each function throws an Error with no location if the recording is damaged.
class SegmentReader {
public:
    /// `data.bytes` must outlive the reader.
    explicit SegmentReader(const RecordingData& data) : blocks_(data.bytes) {}

    /// The next segment. After the ending come empty ones.
    [[nodiscard]] Segment next();
    /// The latest state dump that was read.
    [[nodiscard]] const StateDump& dump() const { return dump_; }

private:
    void apply(StateDumpDelta change);

    BlockReader blocks_;
    RecordCoder coder_;
    std::uint64_t count_ = 0;
    StateDump dump_;
    std::size_t dumpBytes_ = 0;
};

/// Reports on the recording at `path` straight to a sink, since a game's diagnostics may have reached their limit.
struct ReplayReporter {
    Diagnostics::Sink sink;
    std::string path;

    void report(Severity severity, std::string message, std::string hint = {}) const {
        if (sink) {
            sink({severity, {path}, std::move(message), std::move(hint)});
        }
    }
    void notes(const std::vector<std::string>& sentences) const {
        std::ranges::for_each(sentences, [this](const std::string& sentence) { report(Severity::Note, sentence); });
    }
};

/// Names a segment in a message: `at step 29` for segment 30, and `before step 0` for segment 0.
[[nodiscard]] std::string timeOf(std::uint64_t segment);
/// ` in the state of A, B`, or nothing if there are no services.
[[nodiscard]] std::string inServices(const std::vector<std::string>& services);
/// Throws unless a recording has at least so many steps.
void requireSteps(const Recording& recording, std::optional<std::uint64_t> steps);
/// An event as a line of an `--input` script, without the step's number.
[[nodiscard]] std::string scriptText(const DeviceEvent& event);

} // namespace weft::detail
