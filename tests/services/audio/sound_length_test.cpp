// Files that state no length, or a wrong one, as programs write them to a pipe or record them from a broadcast.
#include "sound_game.hpp"

#include <weft/core/names.hpp>

#include <ogg/ogg.h>

namespace weft::testing {
namespace {

constexpr int kFlac = SF_FORMAT_FLAC | SF_FORMAT_PCM_16;
constexpr int kVorbis = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
constexpr int kMp3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;
constexpr std::int64_t kMp3Frame = 1152;

/// The pages of an Ogg file. Each holds at most a second of sound.
std::vector<std::string> pagesOf(const std::string& ogg) {
    std::vector<std::string> pages;
    for (std::size_t at = 0; at < ogg.size(); at += pages.back().size()) {
        pages.push_back(ogg.substr(at, ogg.find("OggS", at + 1) - at));
    }
    return pages;
}

/// A page with one packet.
std::string oggPage(char flags, char serial, char number, const std::string& packet) {
    std::string page = "OggS" + std::string(22, '\0');
    page[5] = flags;
    page[14] = serial;
    page[18] = number;
    page += static_cast<char>(packet.size() / 255 + 1) + std::string(packet.size() / 255, '\xFF') +
            static_cast<char>(packet.size() % 255) + packet;
    // The checksum runs over the header and then the body, so where they part does not matter.
    ogg_page whole{.header = reinterpret_cast<unsigned char*>(page.data()), .header_len = std::ssize(page)};
    ogg_page_checksum_set(&whole);
    return page;
}

/// With no count of samples in its STREAMINFO block.
std::string pipedFlac(const Tone& tone) {
    return tone.bytes().replace(22, 4, 4, '\0');
}

/// An MP3 file of varying rate, without the first frame, which holds its Xing header.
std::string pipedMp3(const Tone& tone) {
    const std::string whole = tone.bytes();
    return whole.substr(whole.find("\xFF\xFB", whole.find("Xing")));
}

/// Loads a sound, and holds its length against what it plays, twice.
Sound soundPlayedWhole(const std::string& bytes) {
    Diagnostics faults;
    const std::optional<Sound> sound = Sound::load({bytes, "a"}, faults);
    EXPECT_EQ(faults.text(), "");
    SoundReader reader(sound.value());
    std::vector<std::int16_t> first(static_cast<std::size_t>((sound->frames + 10) * sound->channels));
    std::vector<std::int16_t> second = first;
    EXPECT_EQ(reader.read(first), sound->frames * sound->channels);
    reader.rewind();
    EXPECT_EQ(reader.read(second), sound->frames * sound->channels);
    EXPECT_TRUE(first == second);
    return *sound;
}

} // namespace

TEST(SoundLengths, APipedWaveOrFlacFileGivesEverySample) {
    const Tone tone{{440, 660}, 1};
    const std::vector<std::int16_t> samples = decodeAll(soundOf(tone));
    for (const char* size : {"\xFF\xFF\xFF\xFF", "\xFF\xFF\xFF\x7F", "\0\0\0\0"}) {
        const std::string piped = tone.bytes().replace(4, 4, size, 4).replace(40, 4, size, 4);
        EXPECT_TRUE(decodeAll(soundPlayedWhole(piped)) == samples);
    }
    const Tone flac{{440, 660}, 1, kFlac};
    EXPECT_TRUE(decodeAll(soundPlayedWhole(pipedFlac(flac))) == decodeAll(soundOf(flac)));
}

TEST(SoundLengths, AnMp3FileIsCountedAndNotEstimated) {
    const Tone tone{{440, 660}, 3, kMp3};
    EXPECT_EQ(soundPlayedWhole(tone.bytes()).frames, 3 * kToneRate);
    // Only the header tells how much the encoder added at each end.
    const std::string piped = pipedMp3(tone);
    const std::int64_t frames = soundPlayedWhole(piped).frames;
    EXPECT_THAT(frames - std::int64_t{3} * kToneRate, ::testing::AllOf(::testing::Ge(0), ::testing::Lt(3 * kMp3Frame)));
    const std::string tag = std::string("ID3\3\0\0\0\0\x10\0", 10) + std::string(2048, '\0');
    EXPECT_EQ(soundPlayedWhole(tag + piped).frames, frames);
    EXPECT_EQ(soundPlayedWhole(piped.substr(7)).frames, frames - kMp3Frame);
    EXPECT_NEAR(soundPlayedWhole(tone.bytes() + tag + tone.bytes()).seconds(), 6, 0.2);
    EXPECT_NEAR(soundPlayedWhole(piped + pipedMp3({{440}, 1, kMp3})).seconds(), 4, 0.2);
    EXPECT_THAT(faultOfSound(piped + Tone{.format = kMp3, .rate = 32000}.bytes()),
                HasSubstr("from 44100 Hz to 32000 Hz"));
}

TEST(SoundLengths, TheLinksOfAChainedOggFilePlayInTurn) {
    const Tone mono{{440}, 0.5, kVorbis};
    const Tone stereo{{300, 500}, 1, kVorbis};
    const std::string link = mono.bytes();
    std::vector<std::int16_t> expected;
    for (int turn = 0; turn < 2; ++turn) {
        for (const std::int16_t sample : decodeAll(soundOf(mono))) {
            expected.insert(expected.end(), 2, sample);
        }
    }
    std::ranges::copy(decodeAll(soundOf(stereo)), std::back_inserter(expected));
    const Sound chain = soundPlayedWhole(link + link + stereo.bytes() + "TAG" + std::string(125, ' '));
    EXPECT_DOUBLE_EQ(chain.seconds(), 2);
    EXPECT_TRUE(decodeAll(chain) == expected);
    EXPECT_THAT(faultOfSound(link + Tone{.format = kVorbis, .rate = 22050}.bytes()),
                HasSubstr("rate changes from 44100 Hz to 22050 Hz"));
}

TEST(SoundLengths, ABroadcastOggStreamMayStartLateAndStopAnywhere) {
    std::vector<std::string> pages = pagesOf(Tone{{440, 555}, 10, kVorbis}.bytes());
    ASSERT_GE(pages.size(), 6);
    const auto granuleOf = [](const std::string& page) {
        std::int64_t granule = 0;
        std::copy_n(page.begin() + 6, 8, reinterpret_cast<char*>(&granule));
        return granule;
    };
    const std::string last = pages.back();
    pages.pop_back();
    EXPECT_EQ(soundPlayedWhole(join(pages, "")).frames, granuleOf(pages.back()));
    const std::int64_t heard = granuleOf(pages.back()) - granuleOf(pages[2]);
    pages.erase(pages.begin() + 2);
    // The first packet only starts the overlap, of at most half of Vorbis's long block.
    EXPECT_THAT(heard - soundPlayedWhole(join(pages, "") + last.substr(0, 40)).frames,
                ::testing::AllOf(::testing::Ge(0), ::testing::Le(2048)));
}

TEST(SoundLengths, AnOggFileMayHoldFlacOrASkeleton) {
    const Tone flac{{440}, 0.2, kFlac};
    const std::string bytes = flac.bytes();
    const std::string ogg =
        oggPage(2, 1, 0, std::string("\177FLAC\1\0\0\1", 9) + bytes.substr(0, 42)) + oggPage(4, 1, 1, bytes.substr(42));
    EXPECT_TRUE(decodeAll(soundPlayedWhole(ogg)) == decodeAll(soundOf(flac)));
    std::vector<std::string> pages = pagesOf(Tone{.format = kVorbis}.bytes());
    pages.insert(pages.begin() + 2, oggPage(4, 1, 1, "fisbone"));
    EXPECT_DOUBLE_EQ(soundPlayedWhole(oggPage(2, 1, 0, "fishead") + join(pages, "")).seconds(), 0.5);
}

TEST(SoundLengths, AFileThatIsCutShortIsRefused) {
    std::vector<std::string> files{pipedFlac({{440, 555}, 1, kFlac})};
    for (const int format : {kWave, SF_FORMAT_AIFF | SF_FORMAT_PCM_16, kFlac, kVorbis, kMp3}) {
        files.push_back(Tone{{440, 555}, 1, format}.bytes());
    }
    for (std::size_t file = 0; file < files.size(); ++file) {
        for (std::size_t share = 1; share < 23; ++share) {
            SCOPED_TRACE(std::to_string(file) + " at " + std::to_string(share));
            EXPECT_THAT(faultOfSound(files[file].substr(0, files[file].size() * share / 23)), HasSubstr("error"));
        }
    }
}

using SoundAssets = SoundGame;

TEST_F(SoundAssets, EachUsualExtensionIsASoundThatPassesCheck) {
    folder.write("a.opus", Tone{.format = SF_FORMAT_OGG | SF_FORMAT_OPUS, .rate = 48000}.bytes());
    folder.write("b.oga", Tone{.format = kVorbis}.bytes());
    folder.write("c.aif", Tone{.format = SF_FORMAT_AIFF | SF_FORMAT_PCM_16}.bytes());
    folder.write("d.flac", pipedFlac({.format = kFlac}));
    folder.write("e.mp3", pipedMp3({.format = kMp3}));
    start();
    for (const char* urn : {"urn:audio:a", "urn:audio:b", "urn:audio:c", "urn:audio:d", "urn:audio:e"}) {
        const Asset<Sound> sound = service<Assets>().load<Sound>(urn);
        ASSERT_TRUE(sound) << faults();
        EXPECT_NEAR(sound->seconds(), 0.5, 0.08) << urn;
    }
    checkGame(*game, service<Assets>());
    EXPECT_EQ(game->diagnostics().errorCount(), 0) << faults();
}

} // namespace weft::testing
