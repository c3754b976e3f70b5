#include "sound_check.hpp"

#include <weft/audio/sound.hpp>

#include <fmt/core.h>
#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <mutex>

namespace weft {
namespace detail {

/// A sound file in memory, opened by libsndfile.
class MemoryFile {
public:
    explicit MemoryFile(std::shared_ptr<const std::string> bytes) : bytes_(std::move(bytes)) {
        if (!bytes_) {
            detail::failEmptyHandle("Sound");
        }
        SF_VIRTUAL_IO access{length, seek, read, nullptr, [](void* file) { return self(file).at_; }};
        // libsndfile keeps the reason for a failed open in a global.
        static std::mutex opening;
        const std::scoped_lock lock(opening);
        handle_.reset(sf_open_virtual(&access, SFM_READ, &info_, this));
        fault_ = handle_ ? "" : sf_strerror(nullptr);
    }
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile() = default;

    /// Null if it did not open.
    [[nodiscard]] SNDFILE* handle() const { return handle_.get(); }
    [[nodiscard]] const SF_INFO& info() const { return info_; }
    [[nodiscard]] const std::string& fault() const { return fault_; }

private:
    static MemoryFile& self(void* file) { return *static_cast<MemoryFile*>(file); }
    static sf_count_t length(void* file) { return std::ssize(*self(file).bytes_); }
    static sf_count_t seek(sf_count_t offset, int from, void* file) {
        const sf_count_t size = length(file);
        const sf_count_t start = from == SEEK_SET ? 0 : (from == SEEK_CUR ? self(file).at_ : size);
        return self(file).at_ = start + std::clamp(offset, -start, size - start);
    }
    static sf_count_t read(void* into, sf_count_t wanted, void* file) {
        MemoryFile& memory = self(file);
        const sf_count_t count = std::clamp<sf_count_t>(wanted, 0, length(file) - memory.at_);
        std::copy_n(memory.bytes_->begin() + memory.at_, count, static_cast<char*>(into));
        memory.at_ += count;
        return count;
    }

    std::shared_ptr<const std::string> bytes_;
    sf_count_t at_ = 0;
    SF_INFO info_{};
    std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> handle_{nullptr, sf_close};
    std::string fault_;
};

} // namespace detail

namespace {

using detail::MemoryFile;

std::string encodingOf(const SF_INFO& info) {
    SF_FORMAT_INFO format{.format = info.format & SF_FORMAT_SUBMASK};
    return sf_command(nullptr, SFC_GET_FORMAT_INFO, &format, sizeof format) == 0 ? format.name : "unknown";
}

/// Why a file cannot be played; empty if it can.
std::string faultOf(const MemoryFile& file) {
    const SF_INFO& info = file.info();
    if (file.handle() == nullptr) {
        return fmt::format("this cannot be read as a sound ({})", file.fault());
    }
    if (info.channels > 2) {
        return fmt::format("this sound has {} channels, and the limit is 2", info.channels);
    }
    if (info.samplerate < 1 || info.samplerate > Sound::kMaxRate) {
        return fmt::format("this sound's rate is {} Hz, and the limit is {}", info.samplerate, Sound::kMaxRate);
    }
    if (info.frames == SF_COUNT_MAX) {
        return "this sound has no end, so it is cut short or damaged";
    }
    // Silence packs to next to nothing, and `weft check` decodes all of it.
    if (constexpr sf_count_t kMaxFrames = 1 << 29; info.frames > kMaxFrames) {
        return fmt::format("this sound has {} samples a channel, and the limit is {}", info.frames, kMaxFrames);
    }
    return info.frames > 0 ? "" : "this sound has no samples";
}

/// libsndfile takes a WAV file's length from what is there.
bool isWaveCutShort(std::string_view bytes) {
    std::size_t stated = 0;
    for (std::size_t at = 8; bytes.starts_with("RIFF") && bytes.size() >= 8 && at-- > 4;) {
        stated = stated << 8U | static_cast<unsigned char>(bytes[at]);
    }
    // A program that writes to a pipe states a huge length instead.
    return stated > bytes.size() && stated < 0x7FFF'0000;
}

} // namespace

std::optional<Sound> Sound::load(const Source& source, Diagnostics& diagnostics) {
    auto bytes = std::make_shared<const std::string>(source.bytes);
    const MemoryFile file(bytes);
    if (const std::string fault = faultOf(file); !fault.empty()) {
        diagnostics.error({source.file}, fault, "save it as WAV, Ogg, FLAC or MP3, in mono or stereo");
        return std::nullopt;
    }
    const SF_INFO& info = file.info();
    return Sound{std::move(bytes), encodingOf(info), info.channels, info.samplerate, info.frames, source.file};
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
    MemoryFile file;
    int channels = 0;
    std::vector<float> decoded;
};

SoundReader::SoundReader(const Sound& sound, bool isMono)
    : state_(new State{MemoryFile(sound.bytes), isMono ? 1 : sound.channels}) {}

SoundReader::~SoundReader() = default;

int SoundReader::channels() const {
    return state_->channels;
}

std::size_t SoundReader::read(std::span<std::int16_t> samples) {
    auto& [file, channels, decoded] = *state_;
    if (file.handle() == nullptr) {
        return 0;
    }
    // Through floats, since libsndfile neither scales a float file to integers nor clips every codec's overshoot.
    const auto merged = static_cast<std::size_t>(file.info().channels / channels);
    decoded.resize(samples.size() * merged);
    const auto count = static_cast<std::size_t>(
        sf_readf_float(file.handle(), decoded.data(), std::ssize(samples) / channels) * channels);
    for (std::size_t index = 0; index < count; ++index) {
        const float level = (decoded[index * merged] + decoded[index * merged + merged - 1]) * 16384;
        samples[index] =
            static_cast<std::int16_t>(std::isnan(level) ? 0 : std::round(std::clamp(level, -32768.F, 32767.F)));
    }
    return count;
}

void SoundReader::rewind() {
    if (SNDFILE* handle = state_->file.handle()) {
        sf_seek(handle, 0, SEEK_SET);
    }
}

void detail::checkSound(const Sound& sound, Checker& checker) {
    SoundReader reader(sound, true);
    std::vector<std::int16_t> piece(16384);
    std::int64_t frames = 0;
    while (const std::size_t count = reader.read(piece)) {
        frames += static_cast<std::int64_t>(count);
    }
    // An MP3 file may only let its length be estimated.
    const std::int64_t slack = sound.encoding.starts_with("MPEG") ? sound.frames / 10 + 2304 : 0;
    if (frames + slack < sound.frames || isWaveCutShort(*sound.bytes)) {
        checker.diagnostics.error({sound.file},
                                  fmt::format("this sound is cut short or damaged: only {:.2f} s of it can be decoded",
                                              static_cast<double>(frames) / sound.rate));
    }
}

} // namespace weft
