// What libsndfile leaves undone with a file's container: it reads only the first stream of an Ogg file, takes a WAV
// file's length from what is there, and believes one that says it is empty.
#pragma once

#include "decoder.hpp"

#include <vector>

namespace weft::detail {

/// The streams of sound in a file, which play one after the other.
struct Streams {
    /// The most that one file can hold.
    static constexpr std::size_t kMax = 1000;

    /// Each as a file of its own.
    std::vector<Decoder::Bytes> files;
    /// Whether the container ends in the middle of a part.
    bool isCutShort = false;
};

/// Takes a file apart. Most files are their own only stream. Throws past the limit.
[[nodiscard]] Streams streamsIn(const Decoder::Bytes& file);

} // namespace weft::detail
