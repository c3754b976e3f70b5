#include "mixer.hpp"

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

/// A longer sound is streamed.
constexpr double kMaxBufferedSeconds = 10;

/// Clamps a value. NaN, which an entity's position can be, gives 0.
float clampOrZero(float value, float low, float high) {
    return std::isnan(value) ? 0 : std::clamp(value, low, high);
}

} // namespace

void SoundInstance::fadeIn(float seconds) {
    fade = seconds > 0 ? 0 : 1;
    fadeRate = seconds > 0 ? 1 / seconds : 0;
}

void SoundInstance::fadeOut(float seconds) {
    fade = seconds > 0 ? fade : 0;
    fadeRate = std::min(fadeRate, seconds > 0 ? -1 / seconds : -1);
}

struct Mixer::Candidate {
    Voice voice;
    /// Voices go to the highest ranks: music first, then by priority, by loudness before any fade, and the newest.
    std::tuple<bool, int, float, VoiceId> rank;
};

float Mixer::setting(const std::string& name) {
    const Config& config = context_.config();
    if (std::exchange(configRevision_, config.revision()) != config.revision()) {
        settingCache_.clear();
    }
    const auto [found, isNew] = settingCache_.try_emplace(name);
    return isNew ? found->second = config.getOr<float>(name, 1) : found->second;
}

void Mixer::advance(SoundInstance& sound, float seconds) const {
    SoundOptions& options = sound.options;
    if (world_.isAlive(options.follows)) {
        options.position = Vec2(world_.placement(options.follows).position);
    } else if (std::exchange(options.follows, Entity()) && options.loops) {
        sound.fadeOut(0.1F);
    }
    if (seconds > 0) {
        sound.fade = std::clamp(sound.fade + sound.fadeRate * seconds, 0.F, 1.F);
    }
}

Mixer::Candidate Mixer::candidateOf(VoiceId id, const SoundInstance& sound) {
    const SoundOptions& options = sound.options;
    float loudness = options.volume * setting("Audio.Volume") * setting(sound.setting);
    float pan = options.pan.value_or(0);
    if (options.position) {
        const Vec2 half = cameras_.viewSize() / 2.F;
        const Vec2 offset = cameras_.toView(*options.position) - half;
        const float outside = glm::length(glm::max(glm::abs(offset) - half, 0.F)) / (2 * half.x);
        loudness *= outside == 0 ? 1 : clampOrZero(1 - outside / setting("Audio.Reach"), 0, 1);
        pan = clampOrZero(offset.x / half.x, -1, 1) * setting("Audio.PanWidth");
    }
    const bool runs = sound.ignoresPause || world_.isRunning(options.follows);
    return {{.id = id,
             .sound = sound.sound.get(),
             .gain = loudness * sound.fade,
             .pan = pan,
             .pitch = options.pitch,
             .loops = options.loops,
             .isPanned = options.position || options.pan,
             .isStreamed = sound.isMusic || sound.sound->seconds() > kMaxBufferedSeconds,
             .isHeld = context_.isPaused() && !runs},
            {sound.isMusic, options.priority, loudness, id}};
}

void Mixer::assignVoices() {
    std::vector<Candidate> candidates;
    for (const auto& [id, sound] : instances) {
        // A loop whose file is missing or broken gets no voice until the file loads.
        if (sound.sound) {
            candidates.push_back(candidateOf(id, sound));
        }
    }
    std::ranges::sort(candidates, std::greater(), &Candidate::rank);
    const auto limit = static_cast<std::size_t>(setting("Audio.MaxVoices"));
    voices_.clear();
    for (const Candidate& each : candidates) {
        if (voices_.size() < limit) {
            voices_.push_back(each.voice);
        } else if (!each.voice.loops) {
            instances.erase(each.voice.id);
        }
    }
}

void Mixer::mix(float seconds, SoundOutput* output) {
    for (auto& [id, sound] : instances) {
        advance(sound, seconds);
    }
    std::erase_if(instances, [output](const auto& each) {
        const SoundInstance& sound = each.second;
        return (sound.isFadingOut() && sound.fade <= 0) ||
               (!sound.options.loops && (output == nullptr || !sound.sound));
    });
    if (output != nullptr) {
        assignVoices();
        for (const VoiceId ended : output->update(voices_)) {
            instances.erase(ended);
        }
    }
}

} // namespace weft::detail
