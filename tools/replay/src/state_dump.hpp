// A run's state as a flat list of fields, by which two runs can be compared value for value.
#pragma once

#include "records.hpp"

namespace weft::detail {

/// Each value that `--state` shows, as text, by a path such as `World.entities[Jack].properties.Speed`.
using StateDump = Assoc<std::string>;

/// Dumps all of a host's state.
[[nodiscard]] StateDump dumpState(const Host& host);
/// Dumps the state with only the first few of a list's items that have no name. Nothing if even that is large.
[[nodiscard]] std::optional<StateDump> dumpBriefState(const Host& host);

/// The delta that turns `before` into `after`.
[[nodiscard]] StateDumpDelta deltaBetween(const StateDump& before, const StateDump& after);

/// What messages call two runs, such as `in the recording` and `here`.
struct RunNames {
    std::string first;
    std::string second;
};

/// A sentence for each of the first few fields of each service that differ. `isBrief` says that either dump may be a
/// brief one, which leaves items out.
[[nodiscard]] std::vector<std::string> describeDifferences(const StateDump& first, const StateDump& second,
                                                           bool isBrief, const RunNames& names);

} // namespace weft::detail
