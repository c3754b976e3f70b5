#include "script_game.hpp"

#include <weft/audio/audio.hpp>
#include <weft/core/files.hpp>
#include <weft/particles/particles.hpp>

namespace weft::testing {

TEST(ScriptEffects, ASpritesSlicesAreGivenInTheWorld) {
    ScriptGame rig;
    rig.folder.write("hero.png", Bitmap::filled(4, 4).png());
    rig.folder.write("hero.json", R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 4, "h": 4}},
        {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}], "meta": {"slices": [{"name": "hit", "data": "sharp",
        "keys": [{"frame": 1, "bounds": {"x": 2, "y": 0, "w": 2, "h": 1}}]}]}})");
    EXPECT_EQ(rig.run(R"(
        hero = weft.spawn("Sprite", Image="urn:json:hero", Position=(10, 0))
        assert hero.slice("hit") is None and hero.slices == []
        hero.Frame = 1
        hit = hero.slice("hit")
        assert isinstance(hit, weft.Slice) and hero.slices == [hit]
        assert (hit.name, hit.data, hit.center, hit.size) == ("hit", "sharp", (11, 1.5), (2, 1)), hit
        assert hit.pivot == hit.center and hit.corners == [(10, 1), (12, 1), (12, 2), (10, 2)], hit)"),
              "done");
}

TEST(ScriptEffects, SoundsReachTheOutput) {
    struct Listener final : SoundOutput {
        std::vector<VoiceId> update(std::span<const Voice> voices) override {
            heard.clear();
            for (const Voice& voice : voices) {
                heard.emplace_back(voice.gain, voice.pitch);
            }
            return {};
        }
        std::vector<std::pair<float, float>> heard;
    };
    ScriptGame rig;
    rig.behavior("Band", R"(
        def on_create(self):
            from weft import sound
            yield
            voice = sound.play("urn:zap", volume=0.5, pitch=2, loops=True)
            yield
            sound.change(voice, volume=0.25, pitch=0.5)
            yield
            sound.stop(voice)
            sound.play_music("urn:zap", volume=0.75, fade_seconds=0)
            yield
            sound.stop_music(0)
            sound.play("urn:zap", loops=True)
            sound.stop_all()
            sound.play("urn:zip"))");
    rig.folder.write("zap.wav", readFile(WEFT_SOURCE_FOLDER "/samples/asteroids/assets/sounds/shot.wav"));
    rig.place({"Band"});
    HeadlessGame& game = rig.start();
    Listener listener;
    const Registration connection = game.service<Audio>().connect(listener);
    using Heard = std::vector<std::pair<float, float>>;
    for (const Heard& expected : {Heard{}, Heard{{0.5, 2}}, Heard{{0.25, 0.5}}, Heard{{0.75, 1}}, Heard{}}) {
        game.step();
        EXPECT_EQ(listener.heard, expected);
    }
    EXPECT_THAT(rig.faults(), HasSubstr("Band.py:17: error: no asset matches urn:zip"));
}

TEST(ScriptEffects, ParticlesBurst) {
    ScriptGame rig;
    rig.model("Sparks", "<mixin name='Emitter'/><property name='Burst' value='7'/>");
    rig.behavior("Smith", R"(
        def on_create(self):
            weft.particles.burst_at("Sparks", (1, 2), angle=90)
            weft.particles.burst(weft.spawn("Emitter"), 30)
            raises(weft.Error, "did you mean Sparks?", weft.particles.burst_at, "Spark", (0, 0))
            yield 2
            weft.particles.clear())");
    rig.place({"Smith"});
    HeadlessGame& game = rig.start();
    game.step();
    EXPECT_EQ(game.service<Particles>().count(), 37);
    game.step(2);
    EXPECT_EQ(game.service<Particles>().count(), 0);
    EXPECT_EQ(rig.faults(), "");
}

} // namespace weft::testing
