// Listens to what SFML really mixes.
#include "fake_sound_card.hpp"
#include "sound_game.hpp"

#include <weft/testing/weft_command.hpp>

#include <complex>
#include <filesystem>

namespace weft::testing {
namespace {

/// A tenth of a second, which holds whole periods of each tone.
constexpr std::size_t kWindowFrames = kToneRate / 10;

struct Mixer : SoundGame {
    ~Mixer() override { host.reset(); }

    void open(std::vector<std::string> settings = {}) {
        start(std::move(settings));
        game->loadPlugin(WEFT_BINARY_FOLDER "/bin/weft_audio.so");
        host->start();
    }

    [[nodiscard]] std::vector<std::int16_t> mix() const { return card.samples(); }

    /// The amplitude of one frequency at the left and the right, in the last window of the mix.
    [[nodiscard]] Vec2 levelOf(double hertz) const {
        const std::vector<std::int16_t> samples = mix();
        if (samples.size() < 2 * kWindowFrames) {
            return Vec2(-1);
        }
        std::array<std::complex<double>, 2> sums;
        for (std::size_t frame = 0; frame < kWindowFrames; ++frame) {
            const auto turn = std::polar(1.0, 2 * std::numbers::pi * hertz * static_cast<double>(frame) / kToneRate);
            for (const std::size_t side : {0U, 1U}) {
                sums[side] += turn * static_cast<double>(samples[samples.size() - 2 * (kWindowFrames - frame) + side]);
            }
        }
        return Vec2(std::abs(sums[0]), std::abs(sums[1])) / (16384.F * kWindowFrames);
    }

    /// Steps until the mix holds a frequency at these levels.
    ::testing::AssertionResult reaches(double hertz, Vec2 wanted, float tolerance = 0.004F) {
        Vec2 level(-1);
        const bool isReached = eventually([&] {
            step();
            level = levelOf(hertz);
            return glm::length(level - wanted) < tolerance;
        });
        return ::testing::AssertionResult(isReached) << hertz << " Hz is at " << level.x << ", " << level.y;
    }

    /// The level at each side of a mono tone in the middle, which the mixer's panning law decides.
    float calibrate() {
        const VoiceId voice = audio().play("urn:high", {.loops = true});
        Vec2 level(0);
        EXPECT_TRUE(eventually([&] {
            step();
            const std::vector<std::int16_t> samples = mix();
            level = levelOf(1000);
            return std::ranges::count_if(samples, [](int sample) { return std::abs(sample) > 1000; }) > kToneRate / 2;
        }));
        EXPECT_NEAR(level.x, level.y, 1e-3);
        EXPECT_GT(level.x, 0.125);
        EXPECT_LT(level.x, 0.25);
        audio().stop(voice);
        return level.x;
    }

    FakeSoundCard card{kToneRate};
};

TEST_F(Mixer, VolumePitchAndPlaceAreHeard) {
    open();
    const float middle = calibrate();
    const VoiceId voice = audio().play("urn:low", {.volume = 0.5F, .position = Vec2(0), .loops = true});
    EXPECT_TRUE(reaches(440, Vec2(middle / 2)));
    game->config().set("Volume.Effects", "0.5");
    audio().setPitch(voice, 1.5F);
    EXPECT_TRUE(reaches(660, Vec2(middle / 4)));
    game->config().set("Volume.Effects", "1");
    audio().setPosition(voice, {-100, 0});
    EXPECT_TRUE(reaches(660, {0.125F, 0}, 0.015F));
    audio().setPosition(voice, {100, 0});
    EXPECT_TRUE(reaches(660, {0, 0.125F}, 0.015F));
    host->context().setPaused(true);
    EXPECT_TRUE(reaches(660, Vec2(0)));
    host->context().setPaused(false);
    EXPECT_TRUE(reaches(660, {0, 0.125F}, 0.015F));
}

TEST_F(Mixer, AnEffectPlaysOnceAndWhole) {
    folder.write("beep.wav", Tone{{1000}, 0.2}.bytes());
    open();
    audio().play("urn:beep");
    std::ptrdiff_t frames = 0;
    ASSERT_TRUE(eventually([&] {
        step();
        const std::vector<std::int16_t> samples = mix();
        const auto isLoud = [](int sample) { return std::abs(sample) > 300; };
        const auto last = std::find_if(samples.rbegin(), samples.rend(), isLoud);
        frames = (last.base() - std::ranges::find_if(samples, isLoud)) / 2;
        return frames > 0 && last - samples.rbegin() > kToneRate / 2;
    }));
    EXPECT_NEAR(static_cast<double>(frames), 0.2 * kToneRate, 50);
}

TEST_F(Mixer, MusicStreamsInStereoFromAPackAndLoops) {
    folder.write("source/tune.ogg", Tone{{300, 500}, 0.2, SF_FORMAT_OGG | SF_FORMAT_VORBIS}.bytes());
    ASSERT_EQ(runWeft(folder.path(), {"pack", "game.zip", "--set", "AssetWeb.Path=source"}).status, 0);
    std::filesystem::remove_all(folder.path("source"));
    open({"AssetWeb.Path=game.zip"});
    audio().playMusic("urn:audio:tune", {.fadeSeconds = 0});
    ASSERT_TRUE(reaches(300, {0.25F, 0}, 0.02F));
    const std::size_t start = mix().size();
    ASSERT_TRUE(eventually([&] { return mix().size() > start + std::size_t{3} * kToneRate; }));
    EXPECT_TRUE(reaches(500, {0, 0.25F}, 0.02F));
    audio().stopMusic(0.3F);
    EXPECT_TRUE(reaches(500, Vec2(0)));
}

TEST_F(Mixer, MusicStreamsThroughEveryLinkOfAChain) {
    constexpr int kFormat = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
    folder.write("tune.ogg", Tone{{300, 300}, 0.01, kFormat}.bytes() + Tone{{300, 500}, 20, kFormat}.bytes());
    open();
    audio().playMusic("urn:audio:tune", {.fadeSeconds = 0});
    EXPECT_TRUE(reaches(500, {0, 0.25F}, 0.02F));
}

TEST_F(Mixer, TheCapLeavesOutTheQuietestAndAReloadIsHeard) {
    open({"Audio.MaxVoices=1"});
    const float middle = calibrate();
    audio().play("urn:high", {.volume = 0.5F, .loops = true});
    const VoiceId loud = audio().play("urn:low", {.loops = true});
    EXPECT_TRUE(reaches(440, Vec2(middle)));
    EXPECT_LT(levelOf(1000).x, 0.004);
    folder.write("low.wav", Tone{{700}}.bytes());
    reload();
    EXPECT_TRUE(reaches(700, Vec2(middle)));
    audio().stop(loud);
    EXPECT_TRUE(reaches(1000, Vec2(middle / 2)));
}

TEST_F(Mixer, NoDeviceIsOneNoteAndTheSameRun) {
    level("Start", "<entity name='A' modelName='Speaker'><property name='Sound' value='urn:low'/></entity>"
                   "<entity name='B' modelName='Speaker'><property name='Sound' value='urn:high'/></entity>");
    const auto runWith = [&](bool hasCard, const std::string& plugin) {
        Command command = weftCommand(folder.path(), {"run", "--headless", "--steps", "20", "--world", "urn:Start",
                                                      "--state", "-", "--set", "Game.Plugins=" + plugin});
        if (!hasCard) {
            command.environment.insert(command.environment.end(),
                                       {"ALSOFT_DRIVERS=alsa", "ALSA_CONFIG_PATH=/dev/null"});
        }
        return run(command);
    };
    const Outcome deaf = runWith(false, "weft_audio");
    EXPECT_EQ(deaf.status, 0);
    EXPECT_THAT(split(deaf.err, "\n"), ElementsAre(HasSubstr("note: there is no sound device")));
    const Outcome hearing = runWith(true, "weft_audio");
    EXPECT_EQ(hearing.err, "");
    EXPECT_EQ(hearing.out, deaf.out);
    EXPECT_EQ(runWith(true, "").out, deaf.out);
}

} // namespace
} // namespace weft::testing
