// Which file each line of a record speaks of now: by path, then by content, then by file name. At each stage a line
// and a file are paired only if neither has another candidate.
#pragma once

#include "content_hashes.hpp"
#include "root_scan.hpp"

namespace weft::detail {

/// Lines and files that fit each other equally well.
struct Doubt {
    std::vector<Position> lines;
    std::vector<Position> assets;
};

/// What became of a line.
enum class LineFate : std::uint8_t {
    /// No file is left for it.
    Gone,
    Matched,
    /// Another line has its id and was matched.
    Stale,
    /// It is in a doubt, or its file cannot be looked at.
    Undecided,
};

struct IdMatch {
    /// For each asset, its line or kNowhere.
    std::vector<Position> lineOf;
    std::vector<LineFate> fates;
    std::vector<Doubt> doubts;
};

/// An asset that the user has said has an id.
struct PinnedId {
    Guid id;
    Position asset = kNowhere;
};

/// Gives a root's assets the ids and old names of its record, whose lines it sorts by id.
IdMatch matchIds(ScannedRoot& root, const PathTagger& tagger, ContentHashes& hashes, Workers& workers,
                 const std::vector<PinnedId>& pinned = {});

} // namespace weft::detail
