#pragma once

#include <weft/audio/audio.hpp>
#include <weft/check/check.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/testing/test_game.hpp>
#include <weft/tree_nodes/tree_nodes.hpp>
#include <weft/trees/thinkers.hpp>

#include <gmock/gmock.h>
#include <sndfile.h>

#include <cmath>
#include <numbers>

namespace weft::testing {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr int kToneRate = 44100;
constexpr int kWave = SF_FORMAT_WAV | SF_FORMAT_PCM_16;

/// A sine wave, as a file holds it.
struct Tone {
    /// One for each channel.
    std::vector<double> hertz{440};
    double seconds = 0.5;
    int format = kWave;
    double level = 0.25;
    int rate = kToneRate;

    [[nodiscard]] double at(int frame, std::size_t channel = 0) const {
        return level * std::sin(2 * std::numbers::pi * hertz[channel] * frame / rate);
    }

    [[nodiscard]] std::string bytes() const {
        const TemporaryFolder folder;
        SF_INFO info{.samplerate = rate, .channels = static_cast<int>(hertz.size()), .format = format};
        SNDFILE* file = sf_open(folder.path("tone").c_str(), SFM_WRITE, &info);
        std::vector<double> samples;
        for (int frame = 0; frame < seconds * rate; ++frame) {
            for (std::size_t channel = 0; channel < hertz.size(); ++channel) {
                samples.push_back(at(frame, channel));
            }
        }
        sf_write_double(file, samples.data(), std::ssize(samples));
        sf_close(file);
        return folder.read("tone");
    }
};

inline std::vector<std::int16_t> decodeAll(const Sound& sound, bool isMono = false) {
    SoundReader reader(sound, isMono);
    std::vector<std::int16_t> all;
    std::vector<std::int16_t> piece(1000);
    while (const std::size_t count = reader.read(piece)) {
        all.insert(all.end(), piece.begin(), piece.begin() + static_cast<std::ptrdiff_t>(count));
    }
    return all;
}

inline Sound soundOf(const Tone& tone) {
    Diagnostics faults;
    return Sound::load({tone.bytes(), "tone"}, faults).value();
}

inline std::string faultOfSound(const std::string& bytes) {
    Diagnostics faults;
    EXPECT_FALSE(Sound::load({bytes, "bad.wav"}, faults));
    return faults.text();
}

/// A game with a view of 200 by 100, ten steps a second, and the sounds `low` and `high`.
struct SoundGame : ::testing::Test, TestGame {
    SoundGame() : TestGame({registerGraphics, registerAudio, registerTrees, registerTreeNodes}) {
        folder.write("Config.ini", "[Game]\nViewSize = 200, 100\nStepRate = 10\n[Audio]\nPanWidth = 1\n");
        folder.write("low.wav", Tone{{440}}.bytes());
        folder.write("high.wav", Tone{{1000}}.bytes());
    }

    [[nodiscard]] Audio& audio() const { return service<Audio>(); }
    [[nodiscard]] World& world() const { return service<World>(); }
};

} // namespace weft::testing
