// The sound card, as a plugin. It plays what the Audio service lists, and opens the device for the first sound.
#include "device.hpp"

#include <weft/audio/audio.hpp>
#include <weft/host/plugin.hpp>

#include <algorithm>

namespace weft::audio {
namespace {

// SFML 2 queues three chunks, so a third of a second each outlasts a long stall. SFML 3 asks for a chunk while the
// device waits, so there it must be short.
constexpr int kChunksPerSecond = SFML_VERSION_MAJOR >= 3 ? 20 : 3;

/// A voice that is decoded as it plays, on a thread of SFML's.
class Stream final : public SampleStream {
public:
    explicit Stream(const Voice& voice)
        : reader_(*voice.sound, voice.isPanned), loops_(voice.loops),
          samples_(static_cast<std::size_t>(voice.sound->rate / kChunksPerSecond + 1) *
                   static_cast<std::size_t>(reader_.channels())) {
        setFormat(static_cast<unsigned>(reader_.channels()), static_cast<unsigned>(voice.sound->rate));
    }

    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream() override {
        // The thread must end before the members that it uses.
        stop();
    }

private:
    bool onGetData(Chunk& chunk) override {
        std::size_t count = reader_.read(samples_);
        // Looping within a chunk leaves no gap, however short the sound.
        for (std::size_t more = 1; loops_ && more > 0 && count < samples_.size(); count += more) {
            reader_.rewind();
            more = reader_.read(std::span(samples_).subspan(count));
        }
        // SFML 3.1 drops the last few milliseconds of what it plays, so the last chunk is silence.
        std::ranges::fill(std::span(samples_).subspan(count), 0);
        chunk = {samples_.data(), samples_.size()};
        return count > 0;
    }

    void onSeek(sf::Time /*time*/) override {
        // Weft never seeks, so SFML calls this only to go back to the start.
        reader_.rewind();
    }

    SoundReader reader_;
    bool loops_;
    std::vector<std::int16_t> samples_;
};

class SoundCard final : public Service, public SoundOutput {
public:
    static constexpr std::string_view kName = "SoundCard";

    SoundCard(Context& context, Audio& audio) : context_(context), connection_(audio.connect(*this)) {}

    std::vector<VoiceId> update(std::span<const Voice> voices) override {
        std::erase_if(channels_, [voices](const auto& each) {
            const auto voice = std::ranges::find(voices, each.first, &Voice::id);
            // A loop starts again with a file that was reloaded.
            return voice == voices.end() || (voice->loops && voice->sound->bytes != each.second.bytes);
        });
        std::erase_if(buffers_, [](const auto& each) { return each.first.bytes.expired(); });
        std::vector<VoiceId> ended;
        for (const Voice& voice : voices) {
            if (hasDevice() ? !updateChannel(voice) : !voice.loops) {
                ended.push_back(voice.id);
            }
        }
        return ended;
    }

private:
    struct Channel {
        /// Keeps the entry in `buffers_`, which `source` plays, from expiring.
        std::shared_ptr<const std::string> bytes;
        std::unique_ptr<sf::SoundSource> source;
        bool isRunning = false;
    };
    /// A file's bytes, and how they were decoded.
    struct BufferKey {
        std::weak_ptr<const std::string> bytes;
        bool isMono = false;
        bool loops = false;

        bool operator<(const BufferKey& other) const {
            const auto order = std::pair(isMono, loops) <=> std::pair(other.isMono, other.loops);
            return std::is_eq(order) ? bytes.owner_before(other.bytes) : std::is_lt(order);
        }
    };

    static bool isMono(const Voice& voice) { return voice.isPanned || voice.sound->channels == 1; }

    bool hasDevice() {
        if (!std::exchange(hasTriedDevice_, true)) {
            device_ = openDevice();
            if (!device_) {
                context_.diagnostics().note({}, "there is no sound device, so the game is silent");
            }
        }
        return device_ != nullptr;
    }

    const sf::SoundBuffer& decode(const Voice& voice) {
        const Sound& sound = *voice.sound;
        const auto [found, isNew] = buffers_.try_emplace({sound.bytes, isMono(voice), voice.loops});
        if (isNew) {
            SoundReader reader(sound, voice.isPanned);
            const auto channels = static_cast<unsigned>(reader.channels());
            // SFML 3.1 drops the last few milliseconds of what it plays, so a twentieth of a second of silence follows.
            const auto frames = static_cast<std::size_t>(sound.frames + (voice.loops ? 0 : sound.rate / 20));
            std::vector<std::int16_t> samples(frames * channels);
            // What a damaged file lacks stays silent.
            reader.read(samples);
            load(found->second, samples, channels, static_cast<unsigned>(sound.rate));
        }
        return found->second;
    }

    Channel open(const Voice& voice) {
        Channel channel{voice.sound->bytes};
        if (voice.isStreamed) {
            channel.source = std::make_unique<Stream>(voice);
        } else {
            auto effect = std::make_unique<sf::Sound>(decode(voice));
            setLooping(*effect, voice.loops);
            channel.source = std::move(effect);
        }
        return channel;
    }

    /// Brings a voice's channel up to date, and gives false once it has ended.
    bool updateChannel(const Voice& voice) {
        Channel& channel = channels_[voice.id];
        if (!channel.source) {
            channel = open(voice);
        }
        sf::SoundSource& source = *channel.source;
        if (channel.isRunning && source.getStatus() == sf::SoundSource::Status::Stopped) {
            return false;
        }
        setLevels(source, voice.gain, voice.pan, isMono(voice));
        source.setPitch(voice.pitch);
        if (channel.isRunning == voice.isHeld) {
            voice.isHeld ? source.pause() : source.play();
            channel.isRunning = !voice.isHeld;
        }
        return true;
    }

    Context& context_;
    bool hasTriedDevice_ = false;
    std::shared_ptr<const void> device_;
    std::map<BufferKey, sf::SoundBuffer> buffers_;
    std::map<VoiceId, Channel> channels_;
    Registration connection_;
};

} // namespace
} // namespace weft::audio

WEFT_PLUGIN(registry) {
    registry.addService<weft::audio::SoundCard, weft::Audio>();
}
