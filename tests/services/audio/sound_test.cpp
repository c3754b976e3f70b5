#include "sound_game.hpp"

#include <weft/text/json_writer.hpp>

namespace weft::testing {

TEST(SoundFiles, EachEncodingDecodesToTheWaveThatWasWritten) {
    const std::map<int, double> tolerances{{kWave, 2},
                                           {SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 300},
                                           {SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, 1},
                                           {SF_FORMAT_WAV | SF_FORMAT_FLOAT, 1},
                                           {SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 2},
                                           {SF_FORMAT_OGG | SF_FORMAT_VORBIS, 800}};
    for (const auto& [format, tolerance] : tolerances) {
        const Tone tone{{440, 660}, 0.2, format};
        const Sound sound = soundOf(tone);
        SCOPED_TRACE(sound.encoding);
        EXPECT_DOUBLE_EQ(sound.seconds(), 0.2);
        const std::vector<std::int16_t> samples = decodeAll(sound);
        ASSERT_EQ(samples.size(), 2 * 8820);
        for (std::size_t index = 2000; index < 16000; index += 7) {
            ASSERT_NEAR(samples[index], 32768 * tone.at(static_cast<int>(index / 2), index % 2), tolerance);
        }
    }
}

TEST(SoundFiles, MonoIsTheMeanAndWhatIsTooLoudIsClipped) {
    const Tone tone{{440, 660}, 0.01, SF_FORMAT_WAV | SF_FORMAT_FLOAT, 1.5};
    const std::vector<std::int16_t> samples = decodeAll(soundOf(tone), true);
    ASSERT_EQ(samples.size(), 441);
    for (int frame = 0; frame < 441; ++frame) {
        const double mean = (tone.at(frame, 0) + tone.at(frame, 1)) / 2;
        EXPECT_NEAR(samples[static_cast<std::size_t>(frame)], std::clamp(32768 * mean, -32768.0, 32767.0), 1);
    }
}

TEST(SoundFiles, WhatCannotBePlayedIsRefusedWithItsCause) {
    EXPECT_THAT(faultOfSound(""), HasSubstr("bad.wav: error: this cannot be read as a sound"));
    EXPECT_THAT(faultOfSound("version https://git-lfs"), HasSubstr("save it as WAV"));
    EXPECT_THAT(faultOfSound(Tone{{1, 2, 3}}.bytes()), HasSubstr("3 channels"));
    EXPECT_THAT(faultOfSound(Tone{.seconds = 0}.bytes()), HasSubstr("no samples"));
}

using SoundChecks = SoundGame;

TEST_F(SoundChecks, FindFilesThatAreCutShortAndFaultySpeakers) {
    for (const auto& [name, format] : std::map<std::string, int>{{"cut.wav", kWave},
                                                                 {"cut.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16},
                                                                 {"cut.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS}}) {
        const std::string whole = Tone{{440, 555}, 2, format}.bytes();
        folder.write("whole" + name.substr(3), whole);
        folder.write(name, whole.substr(0, whole.size() * 3 / 4));
    }
    std::string holed = Tone{{440, 555}, 2, SF_FORMAT_FLAC | SF_FORMAT_PCM_16}.bytes();
    folder.write("holed.flac", holed.replace(holed.size() / 3, 50, 50, '\0'));
    if (const std::string mp3 = Tone{.format = 0x230082}.bytes(); !mp3.empty()) {
        folder.write("whole.mp3", mp3);
    }
    folder.write("bank.bnk", "no sound");
    model("Brook", "<mixin name='Speaker'/><property name='Sound' value='urn:audio:hihg'/>\n"
                   "<property name='VolumeGroup' value='Musik'/>\n<property name='Volume' value='80'/>");
    start();
    checkGame(*game, service<Assets>());
    for (const char* fault : {"cut.wav: error: this sound is cut short", "cut.flac: error", "cut.ogg: error",
                              "holed.flac: error: this sound is cut short or damaged",
                              "Brook.flat:2: error: no asset matches urn:audio:hihg",
                              "Brook.flat:3: error: there is no volume group Musik; did you mean Music?",
                              "Brook.flat:4: error: Volume must be from 0 to 1"}) {
        EXPECT_THAT(faults(), HasSubstr(fault));
    }
    EXPECT_THAT(faults(), Not(AnyOf(HasSubstr("/whole"), HasSubstr("/bank"))));
}

TEST(SoundFiles, ShowGivesTheFormatAndTheLength) {
    const Sound sound = soundOf({{440, 660}, 0.5});
    EXPECT_EQ(toJson([&](StateVisitor& visitor) { sound.describe(visitor); }),
              R"({"encoding":"Signed 16 bit PCM","rate":44100,"seconds":0.5,"counts":{"channels":2,"frames":22050}})");
}

} // namespace weft::testing
