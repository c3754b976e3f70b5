// What lies between the Audio service and a sound card. The plugin `weft_audio` is one output, and a program that
// embeds Weft can bring another.
#pragma once

#include <weft/audio/sound.hpp>

namespace weft {

/// Identifies one playback of a sound. Numbers are never used twice, and 0 is none.
struct VoiceId {
    std::uint64_t number = 0;
    friend auto operator<=>(VoiceId, VoiceId) = default;
};

/// A sound that is to be heard now.
struct Voice {
    VoiceId id;
    /// Valid until `update` returns. Its `bytes` change when the file is reloaded.
    const Sound* sound = nullptr;
    /// From 0 to 1, after groups, fades and distance.
    float gain = 1;
    /// From -1, at the left, to 1.
    float pan = 0;
    float pitch = 1;
    bool loops = false;
    /// Whether it has a position or a pan, and so plays in mono.
    bool isPanned = false;
    /// Whether to decode it as it plays.
    bool isStreamed = false;
    /// Whether it is paused, since the game is.
    bool isHeld = false;
};

/// Plays voices.
class SoundOutput {
public:
    SoundOutput() = default;
    SoundOutput(const SoundOutput&) = delete;
    SoundOutput& operator=(const SoundOutput&) = delete;
    virtual ~SoundOutput() = default;

    /// Starts the voices that are new, adjusts the rest, and stops any that is no longer listed. Gives those that have
    /// reached their end.
    virtual std::vector<VoiceId> update(std::span<const Voice> voices) = 0;
};

} // namespace weft
