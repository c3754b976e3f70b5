// What each sound that was started should sound like now, and which of them get a voice.
#pragma once

#include <weft/audio/audio.hpp>

namespace weft::detail {

/// The slowest and the fastest playback, as factors of a sound's own rate.
inline constexpr float kMinPitch = 1 / 16.F;
inline constexpr float kMaxPitch = 8;

/// A sound that has started and not yet ended.
struct SoundInstance {
    Asset<Sound> sound;
    SoundOptions options;
    /// The name of its volume group's setting, such as `Volume.Music`.
    std::string setting;
    bool isMusic = false;
    bool ignoresPause = false;
    /// The fade's gain, from 0 to 1, and its change per second.
    float fade = 1;
    float fadeRate = 0;

    void fadeIn(float seconds);
    void fadeOut(float seconds);
    [[nodiscard]] bool isFadingOut() const { return fadeRate < 0; }
};

/// The sounds that are playing. All of it is presentation: it reads the world, and is neither saved nor hashed.
class Mixer {
public:
    /// The most sounds that are kept, with or without a voice.
    static constexpr std::size_t kMaxInstances = 4096;

    Mixer(Context& context, World& world, Cameras& cameras) : context_(context), world_(world), cameras_(cameras) {}

    /// Advances the fades by `seconds`, and gives the output, if there is one, the voices to play.
    void mix(float seconds, SoundOutput* output);

    std::map<VoiceId, SoundInstance> instances;

private:
    struct Candidate;

    void advance(SoundInstance& sound, float seconds) const;
    [[nodiscard]] Candidate candidateOf(VoiceId id, const SoundInstance& sound);
    [[nodiscard]] float setting(const std::string& name);
    void assignVoices();

    Context& context_;
    World& world_;
    Cameras& cameras_;
    std::map<std::string, float> settingCache_;
    std::uint64_t configRevision_ = 0;
    std::vector<Voice> voices_;
};

} // namespace weft::detail
