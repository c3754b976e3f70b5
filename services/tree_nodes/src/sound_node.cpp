#include "node_groups.hpp"

#include <weft/audio/audio.hpp>

namespace weft::detail {
namespace {

class PlaySound {
public:
    static constexpr InputPort<AssetId> kSound{"sound", "The sound's URN."};
    static constexpr InputPort<float> kVolume{"volume", "1", "From 0 to 1."};
    static constexpr InputPort<float> kPitch{"pitch", "1", "2 is an octave up."};
    static constexpr InputPort<float> kSpread{"pitch_spread", "0", "The share by which chance changes the pitch."};
    static constexpr InputPort<std::string> kGroup{"group", "Effects", "The volume group."};
    static constexpr InputPort<bool> kIsPlaced{"placed", "true", "Whether it comes from where the entity is."};
    static constexpr InputPort<bool> kLoops{"loop", "false", "Whether it repeats until the node is halted."};
    static constexpr std::array<Port, 7> kPorts{kSound, kVolume, kPitch, kSpread, kGroup, kIsPlaced, kLoops};

    PlaySound(Audio& audio, World& world) : audio_(audio), position_(world.property<Vec3>("Position")) {}

    static std::string check(const NodeUse& use) {
        if (const float volume = use.literal(kVolume).value_or(1); volume < 0 || volume > 1) {
            return "volume runs from 0 to 1";
        }
        if (const float spread = use.literal(kSpread).value_or(0); spread < 0 || spread > 1) {
            return "pitch_spread runs from 0 to 1";
        }
        const float pitch = use.literal(kPitch).value_or(1);
        return pitch < 1 / 16.F || pitch > 8 ? "pitch runs from 1/16 to 8" : "";
    }

    NodeStatus tick(NodeTick tick) {
        if (!tick.isStarting()) {
            return NodeStatus::Running;
        }
        const SoundOptions options{.volume = tick.get(kVolume),
                                   .pitch = tick.get(kPitch),
                                   .pitchSpread = tick.get(kSpread),
                                   .follows =
                                       tick.get(kIsPlaced) && position_.has(tick.entity()) ? tick.entity() : Entity(),
                                   .loops = tick.get(kLoops),
                                   .group = tick.get(kGroup)};
        const VoiceId voice = audio_.play(tick.get(kSound).urn, options, tick.where());
        if (!options.loops) {
            return NodeStatus::Success;
        }
        loops_[{tick.entity(), tick.number()}] = voice;
        return NodeStatus::Running;
    }

    void halt(NodeTick tick) {
        if (const auto loop = loops_.extract({tick.entity(), tick.number()})) {
            audio_.stop(loop.mapped(), 0.1F);
        }
    }

private:
    Audio& audio_;
    Property<Vec3> position_;
    /// The looping voices, by entity and node. They are presentation, so they stay out of the hashed State.
    std::map<std::pair<Entity, std::uint32_t>, VoiceId> loops_;
};

} // namespace

void addSoundNode(Registry& registry) {
    addTreeNode<PlaySound, Audio, World>(registry, "PlaySound", "Starts a sound, or repeats one until it is halted.");
}

} // namespace weft::detail
