#include "audio_plugin.hpp"

#include <weft/audio/audio.hpp>
#include <weft/core/names.hpp>

#include <kAudioModels.inc>

namespace weft::detail {
namespace {

class Speakers final : public Service {
public:
    static constexpr std::string_view kName = "Speakers";

    Speakers(Context& context, World& world, Audio& audio) : world_(world), audio_(audio) {
        context.addSystem({.phase = Phase::React, .before = {std::string(Audio::kName)}, .run = [this] { update(); }});
    }

private:
    /// A Speaker's voice, and the properties whose change restarts it.
    struct Playback {
        std::string urn;
        std::string group;
        bool loops = false;
        bool isPlaced = false;
        VoiceId voice;
        float fadeSeconds = 0;
    };

    void update() {
        std::erase_if(playbacks_, [this](const auto& each) {
            const auto& [speaker, playback] = each;
            const bool isGone = !world_.isAlive(speaker) || !mask_.test(speaker.index);
            // An effect plays to its end after its entity is destroyed.
            if (isGone && (playback.loops || sameName(playback.group, "Music"))) {
                audio_.stop(playback.voice, playback.fadeSeconds);
            }
            return isGone;
        });
        speakers_.each([this](Entity speaker) { update(speaker, playbacks_[speaker]); });
    }

    void update(Entity speaker, Playback& playback) {
        const auto wanted = std::tie(sound_[speaker].urn, group_[speaker], loops_[speaker], isPlaced_[speaker]);
        playback.fadeSeconds = fadeSeconds_[speaker];
        if (auto started = std::tie(playback.urn, playback.group, playback.loops, playback.isPlaced);
            started != wanted) {
            started = wanted;
            audio_.stop(playback.voice, playback.fadeSeconds);
            playback.voice = playback.urn.empty() ? VoiceId() : start(speaker);
        }
        audio_.setVolume(playback.voice, volume_[speaker]);
        audio_.setPitch(playback.voice, pitch_[speaker]);
    }

    VoiceId start(Entity speaker) {
        return audio_.play(sound_[speaker].urn,
                           {.follows = isPlaced_[speaker] ? speaker : Entity(),
                            .loops = loops_[speaker],
                            .fadeSeconds = loops_[speaker] ? fadeSeconds_[speaker] : 0,
                            .group = group_[speaker]},
                           world_.origin(speaker, "Sound"));
    }

    World& world_;
    Audio& audio_;
    const EntityMask& mask_ = world_.ofModel("Speaker");
    Query<> speakers_ = world_.query().where(mask_);
    Property<AssetId> sound_ = world_.property<AssetId>("Sound");
    Property<float> volume_ = world_.property<float>("Volume");
    Property<float> pitch_ = world_.property<float>("Pitch");
    Property<bool> loops_ = world_.property<bool>("Loops");
    Property<bool> isPlaced_ = world_.property<bool>("IsPlaced");
    Property<std::string> group_ = world_.property<std::string>("VolumeGroup");
    Property<float> fadeSeconds_ = world_.property<float>("FadeSeconds");
    std::map<Entity, Playback> playbacks_;
};

void checkSpeaker(const EntityPlan& plan, Checker& checker) {
    static_cast<void>(volumeSetting(plan.get<std::string>("VolumeGroup"), checker.registry, plan.origin("VolumeGroup"),
                                    checker.diagnostics));
}

} // namespace

void addSpeakers(Registry& registry) {
    addModels(registry, kAudioModels);
    registry.add(EntityCheck{"Speaker", checkSpeaker});
    registry.addService<Speakers, World, Audio>();
}

} // namespace weft::detail
