// Reads a recording a moment at a time, so that a long one needs little memory.
#pragma once

#include "record_coder.hpp"
#include "run_sources.hpp"

#include <weft/replay/recording.hpp>

namespace weft::detail {

/// What led to one state: the start, for moment 0, and otherwise the step before the moment's number.
struct Moment {
    std::uint64_t number = 0;
    std::vector<DeviceEvent> events;
    /// The other records that entered the run, in their order.
    std::vector<Record> entries;
    bool isBegun = false;
    /// Whether the reader's snapshot is of this moment's state or, for the ending, of the last state.
    bool hasSnapshot = false;
    /// Only the ending has none.
    std::optional<StateCheck> check;
    std::optional<RunEnd> end;
};

/// What one pass over a recording finds.
struct RecordingData {
    std::string path;
    std::string bytes;
    RunSources sources;
    std::uint64_t steps = 0;
    std::string failure;
    /// For each asset that changed during the run, its first change, by path.
    Assoc<AssetChange> originals;
    /// A sentence for each change during the run that a replay cannot repeat.
    std::vector<std::string> obstacles;

    /// Whether its hashes can be compared with those of a run here.
    [[nodiscard]] bool isOfThisRelease() const;
    /// `Weft 0.1.0`, for the release that made it.
    [[nodiscard]] std::string release() const;
    /// The message that says that its hashes cannot be compared with those of a run here.
    [[nodiscard]] std::string releaseMismatch() const;
};

/// Each function throws, with no place, for what is damaged.
class MomentReader {
public:
    /// The data's bytes must outlive it.
    explicit MomentReader(const RecordingData& data) : blocks_(data.bytes) {}

    /// The next moment. After the ending come empty ones.
    [[nodiscard]] Moment next();
    /// The latest that was read.
    [[nodiscard]] const Snapshot& snapshot() const { return snapshot_; }

private:
    void apply(SnapshotChange change);

    BlockReader blocks_;
    RecordCoder coder_;
    std::uint64_t count_ = 0;
    Snapshot snapshot_;
    std::size_t snapshotBytes_ = 0;
};

/// `at step 29`, for moment 30, or `before step 0`.
[[nodiscard]] std::string timeOf(std::uint64_t moment);
/// ` in the state of A, B`, or nothing if there are no services.
[[nodiscard]] std::string inServices(const std::vector<std::string>& services);
/// Throws unless a recording has at least so many steps.
void requireSteps(const Recording& recording, std::optional<std::uint64_t> steps);
/// An event as a line of an `--input` script has it, after the step.
[[nodiscard]] std::string scriptText(const DeviceEvent& event);

} // namespace weft::detail
