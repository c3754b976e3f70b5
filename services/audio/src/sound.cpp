#include "containers.hpp"
#include "sound_check.hpp"

#include <weft/audio/sound.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace weft {
namespace {

using detail::Decoder;

/// Silence packs to next to nothing, and `weft check` decodes all of it.
constexpr std::int64_t kMaxSoundFrames = 1 << 29;

/// Decodes to the end, or to just past the limit, and gives the number of frames.
std::int64_t countFrames(Decoder& decoder, std::int64_t limit) {
    std::vector<float> piece(16384);
    std::int64_t frames = 0;
    for (std::size_t count = 1; count > 0 && frames <= limit;) {
        count = decoder.read(piece);
        frames += static_cast<std::int64_t>(count) / decoder.channels;
    }
    return frames;
}

Error cutShortSound() {
    return Error("this sound is cut short or damaged", "copy or save it again");
}

/// Adds a stream to the end of a sound. Throws if it cannot be played.
void appendStream(Sound& sound, Decoder& stream) {
    if (stream.channels > 2) {
        throw Error(fmt::format("this sound has {} channels, and the limit is 2", stream.channels));
    }
    if (stream.rate < 1 || stream.rate > Sound::kMaxRate) {
        throw Error(fmt::format("this sound's rate is {} Hz, and the limit is {}", stream.rate, Sound::kMaxRate));
    }
    if (sound.rate == 0) {
        sound.rate = stream.rate;
        sound.encoding = stream.encoding;
    } else if (stream.rate != sound.rate) {
        throw detail::changeOfRate(sound.rate, stream.rate);
    }
    const std::int64_t room = kMaxSoundFrames - sound.frames;
    const std::int64_t frames = stream.frames ? *stream.frames : countFrames(stream, room);
    if (frames > room) {
        throw Error(fmt::format("this sound has {}{} samples a channel, and the limit is {}",
                                stream.frames && sound.frames == 0 ? "" : "at least ",
                                std::max(frames, kMaxSoundFrames + 1), kMaxSoundFrames));
    }
    if (!stream.isWhole()) {
        throw cutShortSound();
    }
    sound.channels = std::max(sound.channels, stream.channels);
    sound.frames += std::max<std::int64_t>(frames, 0);
}

std::int16_t toSample(float level) {
    return static_cast<std::int16_t>(std::isnan(level) ? 0 : std::round(std::clamp(level * 32768, -32768.F, 32767.F)));
}

} // namespace

std::optional<Sound> Sound::load(const Source& source, Diagnostics& diagnostics) {
    Sound sound{.bytes = std::make_shared<const std::string>(source.bytes), .file = source.file};
    try {
        const detail::Streams streams = detail::streamsIn(sound.bytes);
        if (streams.isCutShort) {
            throw cutShortSound();
        }
        for (const Decoder::Bytes& stream : streams.files) {
            appendStream(sound, *detail::openDecoder(stream));
        }
        if (sound.frames == 0) {
            throw Error("this sound has no samples");
        }
        return sound;
    } catch (const Error& error) {
        const Diagnostic& fault = error.diagnostic();
        diagnostics.error({source.file}, fault.message,
                          fault.hint.empty() ? "save it as WAV, Ogg, FLAC or MP3, in mono or stereo" : fault.hint);
        return std::nullopt;
    }
}

void Sound::describe(StateVisitor& visitor) const {
    visitor.field("encoding", encoding);
    visitor.field("rate", rate);
    visitor.field("seconds", seconds());
    visitor.object("counts", [&] {
        visitor.field("channels", channels);
        visitor.field("frames", frames);
    });
}

struct SoundReader::State {
    std::vector<Decoder::Bytes> streams;
    std::size_t channels = 0;
    std::size_t nextStream = 0;
    /// Null between two streams.
    std::unique_ptr<Decoder> decoder;
    std::vector<float> decoded;

    /// Writes frames of the present stream, and gives the number of samples.
    std::size_t readStream(std::span<std::int16_t> samples) {
        // Through floats, since libsndfile neither scales a float file to integers nor clips every codec's overshoot.
        const auto stored = static_cast<std::size_t>(decoder->channels);
        decoded.resize(samples.size() / channels * stored);
        const std::size_t frames = decoder->read(decoded) / stored;
        for (std::size_t frame = 0; frame < frames; ++frame) {
            const float left = decoded[frame * stored];
            const float right = decoded[frame * stored + stored - 1];
            if (channels == 1) {
                samples[frame] = toSample((left + right) / 2);
            } else {
                samples[2 * frame] = toSample(left);
                samples[2 * frame + 1] = toSample(right);
            }
        }
        return frames * channels;
    }
};

SoundReader::SoundReader(const Sound& sound, bool isMono) {
    if (!sound.bytes) {
        detail::failEmptyHandle("Sound");
    }
    state_ =
        std::make_unique<State>(State{detail::streamsIn(sound.bytes).files, isMono || sound.channels == 1 ? 1U : 2U});
}

SoundReader::~SoundReader() = default;

int SoundReader::channels() const {
    return static_cast<int>(state_->channels);
}

std::size_t SoundReader::read(std::span<std::int16_t> samples) {
    State& state = *state_;
    std::size_t written = 0;
    while (samples.size() - written >= state.channels && (state.decoder || state.nextStream < state.streams.size())) {
        if (!state.decoder) {
            state.decoder = detail::openDecoder(state.streams[state.nextStream++]);
        }
        const std::size_t count = state.readStream(samples.subspan(written));
        written += count;
        if (count == 0) {
            state.decoder.reset();
        }
    }
    return written;
}

void SoundReader::rewind() {
    // A stream of unknown length cannot seek, so it is opened again.
    state_->decoder.reset();
    state_->nextStream = 0;
}

void detail::checkSound(const Sound& sound, Checker& checker) {
    std::int64_t frames = 0;
    for (const Decoder::Bytes& stream : streamsIn(sound.bytes).files) {
        frames += countFrames(*openDecoder(stream), sound.frames - frames);
    }
    if (frames < sound.frames) {
        checker.diagnostics.error({sound.file},
                                  fmt::format("this sound is cut short or damaged: only {:.2f} s of it can be decoded",
                                              static_cast<double>(frames) / sound.rate),
                                  "copy or save it again");
    }
}

} // namespace weft
