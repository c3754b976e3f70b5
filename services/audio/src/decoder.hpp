#pragma once

#include <weft/core/diagnostics.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace weft::detail {

/// Decodes one stream of sound, from its start to its end. It keeps its bytes alive.
class Decoder {
public:
    using Bytes = std::shared_ptr<const std::string>;

    Decoder() = default;
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    virtual ~Decoder() = default;

    /// Writes the next whole frames, from -1 to 1, and gives the number of samples. It is 0 at the end.
    virtual std::size_t read(std::span<float> samples) = 0;
    /// Whether the stream has its stated length or, with none, was read without an error. No `read` may follow.
    /// Throws if the sample rate changes within the stream.
    [[nodiscard]] virtual bool isComplete() = 0;

    std::string encoding;
    int channels = 0;
    int rate = 0;
    /// The length; nothing if the file does not state it.
    std::optional<std::int64_t> frames;
};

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

/// The fault of a sound that was joined from parts of two rates.
[[nodiscard]] Error rateChangeError(long from, long to);

/// The decoder for a stream, whatever its format. Throws if it is no sound.
[[nodiscard]] std::unique_ptr<Decoder> openDecoder(const Decoder::Bytes& bytes);

/// The decoder for the MPEG audio that starts at or soon after `start`; null if there is none.
[[nodiscard]] std::unique_ptr<Decoder> openMpegDecoder(const Decoder::Bytes& bytes, std::size_t start);

} // namespace weft::detail
