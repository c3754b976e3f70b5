// Effects and music, by URN. The service is there in every run, and does the same whether or not anything can be
// heard. It has no state in the hash, and tells a game nothing of what is playing, so sound cannot change a run.
// Playback is left to a SoundOutput.
#pragma once

#include <weft/audio/sound_output.hpp>
#include <weft/graphics/cameras.hpp>

namespace weft {

/// The plugin that plays through the sound card. A run in a window loads it.
inline constexpr std::string_view kAudioPlugin = "weft_audio";

/// How to play a sound.
struct SoundOptions {
    /// From 0 to 1.
    float volume = 1;
    /// From 1/16 to 8. 2 is an octave up, and twice as fast.
    float pitch = 1;
    /// From 0 to 1: the largest random change of the pitch, as a fraction of it.
    float pitchSpread = 0;
    /// A position in the world. It sets the pan, and the sound fades as it leaves the view.
    std::optional<Vec2> position;
    /// An entity that the sound follows. When that is destroyed, a loop stops, and any other sound plays to its end.
    Entity follows;
    /// For a sound with no position: from -1, at the left, to 1. With none, stereo stays stereo.
    std::optional<float> pan;
    bool loops = false;
    /// The length of its fade-in, from 0 to 3,600 seconds.
    float fadeSeconds = 0;
    /// When there are too many voices, the sounds of the lowest priority lose theirs.
    int priority = 0;
    /// A key of the section `[Volume]`.
    std::string group = "Effects";
};

/// How to play music.
struct MusicOptions {
    /// From 0 to 1.
    float volume = 1;
    /// The length of the cross-fade from the previous music, from 0 to 3,600 seconds.
    float fadeSeconds = 1;
    bool loops = true;
};

/// The game's sound. A call with a voice that has ended does nothing. A call with a number that is out of its range is
/// reported as an error at `where`, and does nothing.
class Audio final : public Service {
public:
    static constexpr std::string_view kName = "Audio";

    Audio(Context& context, World& world, Assets& assets, Cameras& cameras);
    ~Audio() override;

    /// Starts a sound. A URN or a group that is at fault is reported once, at `where`, and nothing plays.
    VoiceId play(const std::string& urn, const SoundOptions& options = {}, const Location& where = {});
    /// Ends a sound, at once or with a fade.
    void stop(VoiceId voice, float fadeSeconds = 0, const Location& where = {});
    /// Ends every sound of a group or, with none, every sound.
    void stopAll(std::string_view group = {}, float fadeSeconds = 0, const Location& where = {});
    /// Changes a sound's volume.
    void setVolume(VoiceId voice, float volume, const Location& where = {});
    /// Changes a sound's pitch.
    void setPitch(VoiceId voice, float pitch, const Location& where = {});
    /// Moves a sound that was given a position.
    void setPosition(VoiceId voice, Vec2 position, const Location& where = {});

    /// Cross-fades to this music, which is streamed. If it is looping already, only its volume changes.
    void playMusic(const std::string& urn, const MusicOptions& options = {}, const Location& where = {});
    /// Ends the music.
    void stopMusic(float fadeSeconds = 1, const Location& where = {});

    /// Sends the voices to an output for as long as the result lives. A later output replaces it.
    Registration connect(SoundOutput& output);

private:
    /// Shared, so that a connection may outlive the service.
    struct State;
    std::shared_ptr<State> state_;
};

/// Adds a volume group, and its setting `Volume.NAME`.
void addVolumeGroup(Registry& registry, const std::string& name);

/// The entry of the built-in plugin.
void registerAudio(Registry& registry);

} // namespace weft
