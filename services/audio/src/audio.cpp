#include "audio_plugin.hpp"
#include "mixer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace weft {

struct Audio::State {
    void mix() {
        const std::uint64_t steps = context.step() - std::exchange(lastStep, context.step());
        const bool isOn = output != nullptr && context.config().get<bool>("Audio.Enabled");
        if (output != nullptr && !isOn) {
            output->update({});
        }
        mixer.mix(static_cast<float>(steps) * context.stepSeconds(), isOn ? output : nullptr);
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
        require("pitch", options.pitch, detail::kMinPitch, detail::kMaxPitch);
        require("pitch spread", options.pitchSpread, 0, 1);
        require("pan", options.pan.value_or(0), -1, 1);
        require("fade, in seconds,", options.fadeSeconds, 0, 3600);
        if (const Vec2 at = options.position.value_or(Vec2(0)); !std::isfinite(at.x) || !std::isfinite(at.y)) {
            diagnostics.error(where, "a sound's position must be finite");
        }
        return diagnostics.errorCount() == errorsBefore;
    }

    /// The sound to change; null if it has ended or `change` is refused. So errors do not depend on what is heard.
    [[nodiscard]] detail::SoundInstance* find(VoiceId voice, const SoundOptions& change, const Location& where) {
        const auto found = mixer.instances.find(voice);
        return accepts(change, where) && found != mixer.instances.end() ? &found->second : nullptr;
    }

    void trace(const std::string& urn, const SoundOptions& options) const {
        context.trace("sound", [&](StateVisitor& record) {
            record.field("urn", urn);
            record.field("group", options.group);
            if (options.position) {
                record.field("position", *options.position);
            }
        });
    }

    Context& context;
    World& world;
    Assets& assets;
    detail::Mixer mixer;
    /// For the pitch spread. No simulation code draws from it.
    Random random = context.random(kName);
    SoundOutput* output = nullptr;
    VoiceId lastVoice;
    VoiceId music;
    std::string musicUrn;
    std::uint64_t lastStep = context.step();
};

Audio::Audio(Context& context, World& world, Assets& assets, Cameras& cameras)
    : state_(new State{context, world, assets, {context, world, cameras}}) {
    context.addSystem(context.isHeadless() ? Phase::React : Phase::Draw, [this] { state_->mix(); });
}

Audio::~Audio() = default;

VoiceId Audio::play(const std::string& urn, const SoundOptions& options, const Location& where) {
    State& state = *state_;
    Context& context = state.context;
    const VoiceId id{++state.lastVoice.number};
    detail::SoundInstance sound{state.assets.load<Sound>(urn, where), options};
    const auto setting = detail::volumeSetting(options.group, context.registry(), where, context.diagnostics());
    if (!state.accepts(options, where) || !setting) {
        return id;
    }
    sound.setting = *setting;
    sound.isMusic = *setting == "Volume.Music";
    sound.ignoresPause = sound.isMusic || *setting == "Volume.Interface" || (context.isPaused() && !options.follows);
    sound.options.pitch = std::clamp(options.pitch * (1 + options.pitchSpread * state.random.between(-1, 1)),
                                     detail::kMinPitch, detail::kMaxPitch);
    sound.fadeIn(options.fadeSeconds);
    if (state.world.isAlive(options.follows)) {
        sound.options.position = Vec2(state.world.placement(options.follows).position);
    }
    state.trace(urn, sound.options);
    if (state.mixer.instances.size() < detail::Mixer::kMaxInstances || sound.isMusic) {
        state.mixer.instances.emplace(id, std::move(sound));
    } else if (options.loops) {
        context.diagnostics().warning(
            where, fmt::format("{} sounds are playing, so {} is left out", detail::Mixer::kMaxInstances, urn),
            "stop the loops that are no longer needed");
    }
    return id;
}

void Audio::stop(VoiceId voice, float fadeSeconds, const Location& where) {
    if (detail::SoundInstance* sound = state_->find(voice, {.fadeSeconds = fadeSeconds}, where)) {
        sound->fadeOut(fadeSeconds);
    }
}

void Audio::stopAll(std::string_view group, float fadeSeconds, const Location& where) {
    const Context& context = state_->context;
    const auto setting =
        group.empty() ? std::nullopt : detail::volumeSetting(group, context.registry(), where, context.diagnostics());
    const bool isAccepted = state_->accepts({.fadeSeconds = fadeSeconds}, where);
    for (auto& [id, sound] : state_->mixer.instances) {
        if (isAccepted && (group.empty() || sound.setting == setting)) {
            sound.fadeOut(fadeSeconds);
        }
    }
}

void Audio::setVolume(VoiceId voice, float volume, const Location& where) {
    if (detail::SoundInstance* sound = state_->find(voice, {.volume = volume}, where)) {
        sound->options.volume = volume;
    }
}

void Audio::setPitch(VoiceId voice, float pitch, const Location& where) {
    if (detail::SoundInstance* sound = state_->find(voice, {.pitch = pitch}, where)) {
        sound->options.pitch = pitch;
    }
}

void Audio::setPosition(VoiceId voice, Vec2 position, const Location& where) {
    detail::SoundInstance* sound = state_->find(voice, {.position = position}, where);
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
    detail::SoundInstance* current = state_->find(state_->music, {}, where);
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
