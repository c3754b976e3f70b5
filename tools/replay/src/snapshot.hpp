// A run's state as a flat list of fields, by which two runs can be compared value for value.
#pragma once

#include "records.hpp"

namespace weft::detail {

/// Each value that `--state` shows, as text, by a path such as `World.entities[Jack].properties.Speed`.
using Snapshot = Assoc<std::string>;

/// All of a host's state.
[[nodiscard]] Snapshot takeSnapshot(const Host& host);
/// The same, with only the first few of a list's items that have no name. Nothing if even that is large.
[[nodiscard]] std::optional<Snapshot> takeBriefSnapshot(const Host& host);

/// What turns one snapshot into another.
[[nodiscard]] SnapshotChange changeBetween(const Snapshot& before, const Snapshot& after);

/// How to speak of two runs: `in the recording` and `here`.
struct RunNames {
    std::string first;
    std::string second;
};

/// A sentence for each of the first few fields of each service that differ. `isBrief` says whether either may be.
[[nodiscard]] std::vector<std::string> describeDifferences(const Snapshot& first, const Snapshot& second, bool isBrief,
                                                           const RunNames& names);

} // namespace weft::detail
