#include "audio_plugin.hpp"
#include "decoder.hpp"

#include <weft/audio/sound.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace weft {
namespace {

using detail::Decoder;

/// A small file can hold hours of compressed silence, and `weft check` decodes all of it.
constexpr std::int64_t kMaxSoundFrames = 1 << 29;

/// Decodes to the end, or to just past the limit, and gives the number of frames.
std::int64_t countFrames(Decoder& decoder, std::int64_t limit) {
    std::vector<float> chunk(16384);
    std::int64_t frames = 0;
    for (std::size_t count = 1; count > 0 && frames <= limit;) {
        count = decoder.read(chunk);
        frames += static_cast<std::int64_t>(count) / decoder.channels;
    }
    return frames;
}

Error truncatedSoundError() {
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
        throw detail::rateChangeError(sound.rate, stream.rate);
    }
    const std::int64_t framesLeft = kMaxSoundFrames - sound.frames;
    const std::int64_t frames = stream.frames ? *stream.frames : countFrames(stream, framesLeft);
    if (frames > framesLeft) {
        throw Error(fmt::format("this sound has {}{} samples a channel, and the limit is {}",
                                stream.frames && sound.frames == 0 ? "" : "at least ",
                                std::max(frames, kMaxSoundFrames + 1), kMaxSoundFrames));
    }
    if (!stream.isComplete()) {
        throw truncatedSoundError();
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
            throw truncatedSoundError();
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

SoundReader::SoundReader(const Sound& sound, bool isMono) : channels_(isMono || sound.channels == 1 ? 1 : 2) {
    if (!sound.bytes) {
        detail::failEmptyHandle("Sound");
    }
    streams_ = detail::streamsIn(sound.bytes).files;
}

SoundReader::~SoundReader() = default;

/// Writes frames of the present stream, and gives the number of samples.
std::size_t SoundReader::readStream(std::span<std::int16_t> samples) {
    // Through floats, since libsndfile neither scales a float file to integers nor clips every codec's overshoot.
    const auto stored = static_cast<std::size_t>(decoder_->channels);
    decoded_.resize(samples.size() / channels_ * stored);
    const std::size_t frames = decoder_->read(decoded_) / stored;
    for (std::size_t frame = 0; frame < frames; ++frame) {
        const float left = decoded_[frame * stored];
        const float right = decoded_[frame * stored + stored - 1];
        if (channels_ == 1) {
            samples[frame] = toSample((left + right) / 2);
        } else {
            samples[2 * frame] = toSample(left);
            samples[2 * frame + 1] = toSample(right);
        }
    }
    return frames * channels_;
}

std::size_t SoundReader::read(std::span<std::int16_t> samples) {
    std::size_t written = 0;
    while (samples.size() - written >= channels_ && (decoder_ || nextStream_ < streams_.size())) {
        if (!decoder_) {
            decoder_ = detail::openDecoder(streams_[nextStream_++]);
        }
        const std::size_t count = readStream(samples.subspan(written));
        written += count;
        if (count == 0) {
            decoder_.reset();
        }
    }
    return written;
}

void SoundReader::rewind() {
    // A stream of unknown length cannot seek, so it is opened again.
    decoder_.reset();
    nextStream_ = 0;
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
