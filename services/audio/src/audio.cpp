#include "audio_plugin.hpp"

#include <weft/audio/audio.hpp>
#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace weft {
namespace {

/// The slowest and the fastest playback, as factors of a sound's own rate.
constexpr float kMinPitch = 1 / 16.F;
constexpr float kMaxPitch = 8;
/// The most sounds that are kept, with or without a voice.
constexpr std::size_t kMaxInstances = 4096;
/// A longer sound is streamed.
constexpr double kMaxBufferedSeconds = 10;
constexpr std::string_view kVolumeSection = "Volume.";

/// Clamps a value. NaN, which an entity's position can be, gives 0.
float clampOrZero(float value, float low, float high) {
    return std::isnan(value) ? 0 : std::clamp(value, low, high);
}

struct Candidate {
    Voice voice;
    /// Voices go to the highest ranks: music first, then by priority, by loudness before any fade, and the newest.
    std::tuple<bool, int, float, VoiceId> rank;
};

} // namespace

/// The sounds that are playing. All of it is presentation: it reads the world, and is neither saved nor hashed.
struct Audio::State {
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

        void fadeOut(float seconds) {
            fade = seconds > 0 ? fade : 0;
            fadeRate = std::min(fadeRate, seconds > 0 ? -1 / seconds : -1);
        }

        [[nodiscard]] bool isFadingOut() const { return fadeRate < 0; }
    };

    float setting(const std::string& name) {
        const Config& config = context.config();
        if (std::exchange(configRevision, config.revision()) != config.revision()) {
            settingCache.clear();
        }
        const auto [found, isNew] = settingCache.try_emplace(name);
        return isNew ? found->second = config.getOr<float>(name, 1) : found->second;
    }

    void advance(SoundInstance& sound, float seconds) const {
        SoundOptions& options = sound.options;
        if (world.isAlive(options.follows)) {
            options.position = Vec2(world.placement(options.follows).position);
        } else if (std::exchange(options.follows, Entity()) && options.loops) {
            sound.fadeOut(0.1F);
        }
        if (seconds > 0) {
            sound.fade = std::clamp(sound.fade + sound.fadeRate * seconds, 0.F, 1.F);
        }
    }

    Candidate candidateOf(VoiceId id, const SoundInstance& sound) {
        const SoundOptions& options = sound.options;
        float loudness = options.volume * setting("Audio.Volume") * setting(sound.setting);
        float pan = options.pan.value_or(0);
        if (options.position) {
            const Vec2 half = cameras.viewSize() / 2.F;
            const Vec2 offset = cameras.toView(*options.position) - half;
            const float outside = glm::length(glm::max(glm::abs(offset) - half, 0.F)) / (2 * half.x);
            loudness *= outside == 0 ? 1 : clampOrZero(1 - outside / setting("Audio.Reach"), 0, 1);
            pan = clampOrZero(offset.x / half.x, -1, 1) * setting("Audio.PanWidth");
        }
        const bool runs = sound.ignoresPause || world.isRunning(options.follows);
        return {{.id = id,
                 .sound = sound.sound.get(),
                 .gain = loudness * sound.fade,
                 .pan = pan,
                 .pitch = options.pitch,
                 .loops = options.loops,
                 .isPanned = options.position || options.pan,
                 .isStreamed = sound.isMusic || sound.sound->seconds() > kMaxBufferedSeconds,
                 .isHeld = context.isPaused() && !runs},
                {sound.isMusic, options.priority, loudness, id}};
    }

    /// Gives voices to the sounds of the highest rank. Of the rest, only loops are kept.
    [[nodiscard]] std::vector<Voice> assignVoices() {
        std::vector<Candidate> candidates;
        for (const auto& [id, sound] : instances) {
            // A loop whose file is missing or broken gets no voice until the file loads.
            if (sound.sound) {
                candidates.push_back(candidateOf(id, sound));
            }
        }
        std::ranges::sort(candidates, std::greater(), &Candidate::rank);
        const auto limit = static_cast<std::size_t>(setting("Audio.MaxVoices"));
        std::vector<Voice> voices;
        for (const Candidate& each : candidates) {
            if (voices.size() < limit) {
                voices.push_back(each.voice);
            } else if (!each.voice.loops) {
                instances.erase(each.voice.id);
            }
        }
        return voices;
    }

    /// Advances the fades, and gives the output, if it is on, the voices to play.
    void mix() {
        const std::uint64_t steps = context.step() - std::exchange(lastStep, context.step());
        const bool isOn = output != nullptr && context.config().get<bool>("Audio.Enabled");
        for (auto& [id, sound] : instances) {
            advance(sound, static_cast<float>(steps) * context.stepSeconds());
        }
        std::erase_if(instances, [isOn](const auto& each) {
            const SoundInstance& sound = each.second;
            return (sound.isFadingOut() && sound.fade <= 0) || (!sound.options.loops && (!isOn || !sound.sound));
        });
        if (isOn) {
            for (const VoiceId ended : output->update(assignVoices())) {
                instances.erase(ended);
            }
        } else if (output != nullptr) {
            output->update({});
        }
    }

    /// Reports each number of `options` that is out of its range, and says whether there was none. The message leaves
    /// out the value, so that a call in every step is reported once.
    [[nodiscard]] bool accepts(const SoundOptions& options, const Location& where) const {
        Diagnostics& diagnostics = context.diagnostics();
        const std::size_t errorsBefore = diagnostics.errorCount();
        const auto require = [&](std::string_view name, float value, float min, float max) {
            if (std::isnan(value) || value < min || value > max) {
                diagnostics.error(where, fmt::format("a sound's {} must be from {} to {}", name, min, max));
            }
        };
        require("volume", options.volume, 0, 1);
        require("pitch", options.pitch, kMinPitch, kMaxPitch);
        require("pitch spread", options.pitchSpread, 0, 1);
        require("pan", options.pan.value_or(0), -1, 1);
        require("fade, in seconds,", options.fadeSeconds, 0, 3600);
        if (const Vec2 at = options.position.value_or(Vec2(0)); !std::isfinite(at.x) || !std::isfinite(at.y)) {
            diagnostics.error(where, "a sound's position must be finite");
        }
        return diagnostics.errorCount() == errorsBefore;
    }

    /// The sound to change; null if it has ended or `change` is refused. So errors do not depend on what is heard.
    [[nodiscard]] SoundInstance* find(VoiceId voice, const SoundOptions& change, const Location& where) {
        const auto found = instances.find(voice);
        return accepts(change, where) && found != instances.end() ? &found->second : nullptr;
    }

    Context& context;
    World& world;
    Assets& assets;
    Cameras& cameras;
    std::map<VoiceId, SoundInstance> instances;
    std::map<std::string, float> settingCache;
    std::uint64_t configRevision = 0;
    /// For the pitch spread. No simulation code draws from it.
    Random random = context.random(kName);
    SoundOutput* output = nullptr;
    VoiceId lastVoice;
    VoiceId music;
    std::string musicUrn;
    std::uint64_t lastStep = context.step();
};

Audio::Audio(Context& context, World& world, Assets& assets, Cameras& cameras)
    : state_(new State{context, world, assets, cameras}) {
    context.addSystem(context.isHeadless() ? Phase::React : Phase::Draw, [this] { state_->mix(); });
}

Audio::~Audio() = default;

VoiceId Audio::play(const std::string& urn, const SoundOptions& options, const Location& where) {
    State& state = *state_;
    Context& context = state.context;
    const VoiceId id{++state.lastVoice.number};
    State::SoundInstance sound{state.assets.load<Sound>(urn, where), options};
    const auto setting = detail::volumeSetting(options.group, context.registry(), where, context.diagnostics());
    if (!state.accepts(options, where) || !setting) {
        return id;
    }
    sound.setting = *setting;
    sound.isMusic = *setting == "Volume.Music";
    sound.ignoresPause = sound.isMusic || *setting == "Volume.Interface" || (context.isPaused() && !options.follows);
    sound.options.pitch =
        std::clamp(options.pitch * (1 + options.pitchSpread * state.random.between(-1, 1)), kMinPitch, kMaxPitch);
    if (options.fadeSeconds > 0) {
        sound.fade = 0;
        sound.fadeRate = 1 / options.fadeSeconds;
    }
    if (state.world.isAlive(options.follows)) {
        sound.options.position = Vec2(state.world.placement(options.follows).position);
    }
    context.trace("sound", [&](StateVisitor& record) {
        record.field("urn", urn);
        record.field("group", options.group);
        if (sound.options.position) {
            record.field("position", *sound.options.position);
        }
    });
    if (state.instances.size() < kMaxInstances || sound.isMusic) {
        state.instances.emplace(id, std::move(sound));
    } else if (options.loops) {
        context.diagnostics().warning(where,
                                      fmt::format("{} sounds are playing, so {} is left out", kMaxInstances, urn),
                                      "stop the loops that are no longer needed");
    }
    return id;
}

void Audio::stop(VoiceId voice, float fadeSeconds, const Location& where) {
    if (State::SoundInstance* sound = state_->find(voice, {.fadeSeconds = fadeSeconds}, where)) {
        sound->fadeOut(fadeSeconds);
    }
}

void Audio::stopAll(std::string_view group, float fadeSeconds, const Location& where) {
    const Context& context = state_->context;
    const auto setting =
        group.empty() ? std::nullopt : detail::volumeSetting(group, context.registry(), where, context.diagnostics());
    const bool isAccepted = state_->accepts({.fadeSeconds = fadeSeconds}, where);
    for (auto& [id, sound] : state_->instances) {
        if (isAccepted && (group.empty() || sound.setting == setting)) {
            sound.fadeOut(fadeSeconds);
        }
    }
}

void Audio::setVolume(VoiceId voice, float volume, const Location& where) {
    if (State::SoundInstance* sound = state_->find(voice, {.volume = volume}, where)) {
        sound->options.volume = volume;
    }
}

void Audio::setPitch(VoiceId voice, float pitch, const Location& where) {
    if (State::SoundInstance* sound = state_->find(voice, {.pitch = pitch}, where)) {
        sound->options.pitch = pitch;
    }
}

void Audio::setPosition(VoiceId voice, Vec2 position, const Location& where) {
    State::SoundInstance* sound = state_->find(voice, {.position = position}, where);
    if (sound != nullptr && sound->options.position) {
        sound->options.position = position;
        sound->options.follows = {};
    }
}

void Audio::playMusic(const std::string& urn, const MusicOptions& options, const Location& where) {
    const SoundOptions asSound{
        .volume = options.volume, .loops = options.loops, .fadeSeconds = options.fadeSeconds, .group = "Music"};
    if (!state_->accepts(asSound, where)) {
        return;
    }
    State::SoundInstance* current = state_->find(state_->music, {}, where);
    if (current != nullptr && !current->isFadingOut() && current->options.loops && options.loops && !urn.empty() &&
        urn == state_->musicUrn) {
        current->options.volume = options.volume;
        return;
    }
    stopMusic(options.fadeSeconds);
    state_->music = play(urn, asSound, where);
    state_->musicUrn = urn;
}

void Audio::stopMusic(float fadeSeconds, const Location& where) {
    stop(state_->music, fadeSeconds, where);
}

Registration Audio::connect(SoundOutput& output) {
    if (state_->output != nullptr) {
        state_->output->update({});
    }
    state_->output = &output;
    return whileAlive(state_, [&output](State& state) {
        if (state.output == &output) {
            state.output = nullptr;
        }
    });
}

void addVolumeGroup(Registry& registry, const std::string& name) {
    registry.add(ConfigKey{
        .name = std::string(kVolumeSection) + name, .type = ValueType::Float32, .fallback = "1", .min = 0, .max = 1});
}

std::optional<std::string> detail::volumeSetting(std::string_view group, const Registry& registry,
                                                 const Location& where, Diagnostics& diagnostics) {
    std::string setting = std::string(kVolumeSection).append(group);
    if (registry.find<ConfigKey>(setting) != nullptr) {
        return setting;
    }
    std::vector<std::string> groups;
    for (const std::string& name : registry.names<ConfigKey>()) {
        if (sameName(name, setting)) {
            return name;
        }
        if (name.starts_with(kVolumeSection)) {
            groups.push_back(name.substr(kVolumeSection.size()));
        }
    }
    diagnostics.error(where, fmt::format("there is no volume group {}", group), suggest(group, groups));
    return std::nullopt;
}

void registerAudio(Registry& registry) {
    const auto addNumber = [&registry](const char* name, const char* fallback, double max) {
        registry.add(ConfigKey{.name = name, .type = ValueType::Float32, .fallback = fallback, .min = 0, .max = max});
    };
    addNumber("Audio.Volume", "1", 1);
    addNumber("Audio.PanWidth", "0.7", 1);
    addNumber("Audio.Reach", "0.5", 1000);
    registry.add(ConfigKey{.name = "Audio.Enabled", .type = ValueType::Boolean, .fallback = "True"});
    // OpenAL Soft has 256 sources, and fails without a word past them.
    registry.add(
        ConfigKey{.name = "Audio.MaxVoices", .type = ValueType::UInt16, .fallback = "32", .min = 1, .max = 240});
    for (const char* group : {"Ambience", "Effects", "Interface", "Music", "Speech"}) {
        addVolumeGroup(registry, group);
    }
    // Not every file with the tag `audio` is a sound: Wwise's banks have it too.
    for (const char* tag : {"aiff", "flac", "mp2", "mp3", "ogg", "opus", "wav"}) {
        registry.add(AssetType::of(tag, Sound::load));
    }
    registry.add(AssetCheck::of(detail::checkSound));
    registry.addService<Audio, World, Assets, Cameras>();
    detail::addSpeakers(registry);
}

} // namespace weft
