// Sound files. They stay encoded in memory, so one in a pack streams as any other does.
#pragma once

#include <weft/assets/asset_type.hpp>
#include <weft/core/checked_pointer.hpp>

#include <span>

namespace weft {

/// A WAV, AIFF, Ogg, Opus, FLAC or MP3 file, in mono or stereo. Copies share their bytes.
struct Sound {
    static constexpr std::string_view kAssetKind = "sound";
    /// The highest sample rate, in Hz.
    static constexpr int kMaxRate = 384'000;

    detail::CheckedShared<const std::string, "Sound"> bytes;
    /// Such as `Vorbis` or `Signed 16 bit PCM`.
    std::string encoding;
    int channels = 0;
    /// Frames a second. A frame has a sample for each channel.
    int rate = 0;
    std::int64_t frames = 0;
    std::string file;

    /// Reads a file's header, whatever its extension says, and measures a sound that states no length.
    [[nodiscard]] static std::optional<Sound> load(const Source& source, Diagnostics& diagnostics);
    /// Its duration.
    [[nodiscard]] double seconds() const { return static_cast<double>(frames) / rate; }
    /// Shows its format and length.
    void describe(StateVisitor& visitor) const;
};

namespace detail {
class Decoder;
} // namespace detail

/// Decodes a sound, a chunk at a time. Any one thread may use it.
class SoundReader {
public:
    /// With `isMono`, the channels are averaged.
    explicit SoundReader(const Sound& sound, bool isMono = false);
    SoundReader(const SoundReader&) = delete;
    SoundReader& operator=(const SoundReader&) = delete;
    ~SoundReader();

    /// How many samples each frame that it gives has.
    [[nodiscard]] int channels() const { return static_cast<int>(channels_); }
    /// Writes the next whole frames, and gives the number of samples. It fills `samples` except at the end.
    std::size_t read(std::span<std::int16_t> samples);
    /// Goes back to the start.
    void rewind();

private:
    std::size_t readStream(std::span<std::int16_t> samples);

    std::vector<std::shared_ptr<const std::string>> streams_;
    std::size_t channels_;
    std::size_t nextStream_ = 0;
    /// Null between two streams.
    std::unique_ptr<detail::Decoder> decoder_;
    std::vector<float> decoded_;
};

} // namespace weft
