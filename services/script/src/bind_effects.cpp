// `weft.sound` and `weft.particles`. Neither tells a script anything, so neither can change a run.
#include "bindings.hpp"
#include "scripts.hpp"

#include <weft/audio/audio.hpp>
#include <weft/particles/particles.hpp>

namespace weft::script {
namespace {

using Count = std::optional<std::uint32_t>;

Audio& runningAudio() {
    return runningService<Audio>();
}

std::uint64_t playSound(const std::string& urn, float volume, float pitch, float pitchSpread,
                        std::optional<Vec2> position, std::optional<Entity> follows, std::optional<float> pan,
                        bool loops, float fade, int priority, const std::string& group) {
    const SoundOptions options{volume, pitch, pitchSpread, position, follows.value_or(Entity()),
                               pan,    loops, fade,        priority, group};
    return runningAudio().play(urn, options, callingLine()).number;
}

void changeSound(std::uint64_t voice, std::optional<float> volume, std::optional<float> pitch,
                 std::optional<Vec2> position) {
    if (volume) {
        runningAudio().setVolume({voice}, *volume, callingLine());
    }
    if (pitch) {
        runningAudio().setPitch({voice}, *pitch, callingLine());
    }
    if (position) {
        runningAudio().setPosition({voice}, *position, callingLine());
    }
}

void burstAt(const std::string& model, Vec3 position, float angle, float scale, Count count) {
    runningService<Particles>().burst(Scripts::running().model(model)->name, {position, Angle::degrees(angle), scale},
                                      count);
}

} // namespace

void bindEffects(py::module_& weft) {
    py::module_ sound = weft.def_submodule("sound");
    const py::none none;
    sound.def("play", playSound, "urn"_a, py::kw_only(), "volume"_a = 1.0, "pitch"_a = 1.0, "pitch_spread"_a = 0.0,
              "position"_a = none, "follows"_a = none, "pan"_a = none, "loops"_a = false, "fade_seconds"_a = 0.0,
              "priority"_a = 0, "group"_a = "Effects");
    sound.def("change", changeSound, "voice"_a, py::kw_only(), "volume"_a = none, "pitch"_a = none,
              "position"_a = none);
    sound.def(
        "stop", [](std::uint64_t voice, float fade) { runningAudio().stop({voice}, fade, callingLine()); }, "voice"_a,
        "fade_seconds"_a = 0.0);
    sound.def(
        "stop_all", [](const std::string& group, float fade) { runningAudio().stopAll(group, fade, callingLine()); },
        "group"_a = "", "fade_seconds"_a = 0.0);
    sound.def(
        "play_music",
        [](const std::string& urn, float volume, float fade, bool loops) {
            runningAudio().playMusic(urn, {volume, fade, loops}, callingLine());
        },
        "urn"_a, py::kw_only(), "volume"_a = 1.0, "fade_seconds"_a = 1.0, "loops"_a = true);
    sound.def("stop_music", [](float fade) { runningAudio().stopMusic(fade, callingLine()); }, "fade_seconds"_a = 1.0);

    py::module_ particles = weft.def_submodule("particles");
    particles.def(
        "burst", [](Entity emitter, Count count) { runningService<Particles>().burst(emitter, count); }, "emitter"_a,
        "count"_a = py::none());
    particles.def("burst_at", burstAt, "model"_a, "position"_a, py::kw_only(), "angle"_a = 0.0, "scale"_a = 1.0,
                  "count"_a = py::none());
    particles.def("clear", [] { runningService<Particles>().clear(); });
}

} // namespace weft::script
