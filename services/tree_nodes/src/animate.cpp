#include "node_groups.hpp"
#include "node_ownership.hpp"

#include <weft/core/names.hpp>
#include <weft/graphics/sprites.hpp>
#include <weft/text/name_lists.hpp>

#include <fmt/core.h>

#include <cmath>

namespace weft::detail {
namespace {

class Animate {
public:
    static constexpr InputPort<std::string> kClip{"name", "The clip."};
    static constexpr OptionalPort<bool> kLoop{"loop", "Whether it repeats; by default, as its sheet says."};
    static constexpr InputPort<float> kSpeed{"speed", "1", "How fast it plays."};
    static constexpr std::array<Port, 3> kPorts{kClip, kLoop, kSpeed};

    struct State {
        double played = 0;
        double duration = 0;
        std::uint32_t lastFrame = 0;
        bool loops = false;
        bool stopsByItself = false;
    };

    Animate(World& world, Sprites& sprites) : world_(world), sprites_(sprites) {}

    static std::string check(const NodeUse& use) {
        return use.literal(kSpeed).value_or(0) < 0 ? "speed cannot be below 0" : "";
    }

    NodeStatus tick(NodeTick tick, State& state) {
        const float speed = std::max(0.F, tick.get(kSpeed));
        if (!sprites_.isSprite(tick.entity()) || (tick.isStarting() && !start(tick, state))) {
            return NodeStatus::Failure;
        }
        // Time is a sum of rounded steps, so it can fall just short of the end.
        if (!tick.isStarting() && state.played + 1e-5 >= state.duration) {
            if (!state.loops) {
                // The last frame may have been shorter than a step.
                if (state.stopsByItself && ownership_.isOwner(tick)) {
                    frame_.set(tick.entity(), state.lastFrame);
                }
                halt(tick);
                return NodeStatus::Success;
            }
            state.played = std::max(0.0, state.played - state.duration);
            if (state.stopsByItself && ownership_.isOwner(tick)) {
                time_.set(tick.entity(), state.played = std::fmod(state.played, state.duration));
            }
        }
        if (ownership_.isOwner(tick)) {
            speed_.set(tick.entity(), speed);
        }
        state.played += static_cast<double>(tick.stepSeconds()) * speed;
        return NodeStatus::Running;
    }

    void halt(NodeTick tick) {
        if (ownership_.isOwner(tick) && sprites_.isSprite(tick.entity())) {
            clip_.set(tick.entity(), "");
            speed_.set(tick.entity(), 1);
        }
    }

private:
    bool start(NodeTick tick, State& state) {
        const std::string name = tick.get(kClip);
        const Picture& picture = sprites_.pictureOf(tick.entity());
        const auto found = picture.clips.find(name);
        if (found == picture.clips.end()) {
            // A tree may try a clip that only some of its entities have, so this is no error.
            const auto names = collectNames(picture.clips, [](const auto& clip) { return clip.first; });
            world_.context().diagnostics().warning(
                tick.where(), fmt::format("Animate fails, since {} has no clip {}", picture.urn, name),
                suggest(name, names));
            return false;
        }
        state.duration = found->second.duration();
        state.lastFrame = found->second.frames.back();
        state.stopsByItself = found->second.mode == Clip::Mode::Once;
        state.loops = tick.get(kLoop).value_or(!state.stopsByItself);
        ownership_.acquire(tick);
        sprites_.play(tick.entity(), name);
        return true;
    }

    World& world_;
    Sprites& sprites_;
    Property<std::string> clip_ = world_.property<std::string>("Clip");
    Property<double> time_ = world_.property<double>("ClipTime");
    Property<float> speed_ = world_.property<float>("ClipSpeed");
    Property<std::uint32_t> frame_ = world_.property<std::uint32_t>("Frame");
    NodeOwnership ownership_;
};

} // namespace

void addAnimate(Registry& registry) {
    addTreeNode<Animate, World, Sprites>(registry, "Animate", "Plays the clip that the node's name gives.");
}

} // namespace weft::detail
