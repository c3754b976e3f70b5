#include "speakers.hpp"

#include "volume_groups.hpp"

#include <weft/audio/audio.hpp>
#include <weft/core/names.hpp>

#include <kAudioModels.inc>

namespace weft::detail {
namespace {

class Speakers final : public Service {
public:
    static constexpr std::string_view kName = "Speakers";

    Speakers(Context& context, World& world, Audio& audio) : world_(world), audio_(audio) {
        context.addSystem({.phase = Phase::React, .before = {std::string(Audio::kName)}, .run = [this] { follow(); }});
    }

private:
    /// What a sound is started again for.
    using Choice = std::tuple<std::string, std::string, bool, bool>;

    struct Started {
        Choice choice;
        VoiceId voice;
        float fadeSeconds = 0;
    };

    void follow() {
        std::erase_if(started_, [this](const auto& each) {
            const auto& [speaker, started] = each;
            const bool isGone = !world_.isAlive(speaker) || !mask_.test(speaker.index);
            // An effect plays out after its entity has gone.
            if (isGone && (std::get<2>(started.choice) || sameName(std::get<1>(started.choice), "Music"))) {
                audio_.stop(started.voice, started.fadeSeconds);
            }
            return isGone;
        });
        speakers_.each([this](Entity speaker) { follow(speaker, started_[speaker]); });
    }

    void follow(Entity speaker, Started& started) {
        const auto choice = std::tie(sound_[speaker].urn, group_[speaker], loops_[speaker], isPlaced_[speaker]);
        started.fadeSeconds = fadeSeconds_[speaker];
        if (choice != started.choice) {
            started.choice = choice;
            audio_.stop(started.voice, started.fadeSeconds);
            started.voice = sound_[speaker].urn.empty() ? VoiceId() : start(speaker);
        }
        audio_.setVolume(started.voice, volume_[speaker]);
        audio_.setPitch(started.voice, pitch_[speaker]);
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
    std::map<Entity, Started> started_;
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
