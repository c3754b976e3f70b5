// Matches the lines of an id record to today's files: by path, then by content, then by file name. At each stage a line
// and a file are paired only if neither has another candidate.
#pragma once

#include "content_hashes.hpp"
#include "root_scan.hpp"

#include <set>

namespace weft::detail {

/// Lines and files that fit each other equally well.
struct Ambiguity {
    std::vector<Position> lines;
    std::vector<Position> assets;
};

/// The result of matching one line.
enum class LineStatus : std::uint8_t {
    /// No file was found for the line.
    Unmatched,
    Matched,
    /// Another line has its id and was matched.
    Duplicate,
    /// The line is ambiguous, or its file cannot be read.
    Unresolved,
};

struct IdMatch {
    /// For each asset, its line or kNoPosition.
    std::vector<Position> lineOf;
    std::vector<LineStatus> statuses;
    std::vector<Ambiguity> ambiguities;
    /// The assets of all of `ambiguities`.
    std::set<Position> ambiguousAssets;
};

/// An id that the user has assigned to an asset.
struct PinnedId {
    Guid id;
    Position asset = kNoPosition;
};

/// Gives a root's assets the ids and old names of its record, whose lines it sorts by id.
IdMatch matchIds(ScannedRoot& root, const PathTagger& tagger, ContentHashes& hashes, Workers& workers,
                 const std::vector<PinnedId>& pinned = {});

} // namespace weft::detail
