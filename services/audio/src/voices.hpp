// What each sound that was started should sound like now, and which of them get a voice.
#pragma once

#include <weft/audio/audio.hpp>

namespace weft::detail {

/// The slowest and the fastest playback, as factors of a sound's own rate.
inline constexpr float kMinPitch = 1 / 16.F;
inline constexpr float kMaxPitch = 8;

/// A sound that has started and not yet ended.
struct Playing {
    Asset<Sound> sound;
    SoundOptions options;
    /// The setting of its group.
    std::string setting;
    bool isMusic = false;
    bool ignoresPause = false;
    /// From 0 to 1, and its change a second.
    float fade = 1;
    float fadeRate = 0;

    /// Starts to fade in.
    void rise(float seconds);
    /// Starts to fade out.
    void fall(float seconds);
    [[nodiscard]] bool isFadingOut() const { return fadeRate < 0; }
};

/// The sounds that are playing.
class Voices {
public:
    /// The most sounds that are kept, with or without a voice.
    static constexpr std::size_t kMaxPlaying = 4096;

    Voices(Context& context, World& world, Cameras& cameras) : context_(context), world_(world), cameras_(cameras) {}

    /// Lets time pass, and tells the output, if there is one, what is to be heard.
    void mix(float seconds, SoundOutput* output);

    std::map<VoiceId, Playing> playing;

private:
    struct Candidate;

    void advance(Playing& sound, float seconds) const;
    [[nodiscard]] Candidate candidateOf(VoiceId id, const Playing& sound);
    [[nodiscard]] float setting(const std::string& name);
    void choose();

    Context& context_;
    World& world_;
    Cameras& cameras_;
    std::map<std::string, float> settings_;
    std::uint64_t revision_ = 0;
    std::vector<Voice> chosen_;
};

} // namespace weft::detail
