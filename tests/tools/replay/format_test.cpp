// The file: cut off, damaged, forged and too large.
#include "record_coder.hpp"
#include "recorded_game.hpp"

#include <zlib.h>

#include <filesystem>
#include <fstream>

namespace weft::testing {

class Format : public RecordedGame {
protected:
    static constexpr std::size_t kPreamble = 16;

    std::string faultOf(const std::string& bytes) {
        overwrite(bytes);
        return errorOf([this] { return recording(); });
    }
    /// `TemporaryFolder::write` would wait for the disk, thousands of times.
    void overwrite(const std::string& bytes) const { std::ofstream(folder.path(file), std::ios::binary) << bytes; }
    /// The bytes of a run that was cut off after a few steps.
    std::string cutOffRun() {
        begin();
        play("1 down KEY_A\n2 move 3 4\n3 text \"hi\"\n4 axis GP_AXIS_LEFT_X 0.5\n5 move 3 4");
        host->run(6);
        abandon();
        return folder.read(file);
    }
    /// A block with good checksums.
    static std::string block(const std::string& content, std::uint32_t inflatedSize = 0) {
        const auto sum = [](const void* bytes, std::size_t size) {
            return static_cast<std::uint32_t>(crc32_z(0, static_cast<const Bytef*>(bytes), size));
        };
        std::array<std::uint32_t, 4> header{static_cast<std::uint32_t>(content.size()), inflatedSize,
                                            sum(content.data(), content.size())};
        header[3] = sum(header.data(), 12);
        return std::string(reinterpret_cast<const char*>(header.data()), sizeof(header)) + content;
    }
    static std::string blockOf(const detail::SubstreamViews& substreams) {
        std::string content;
        for (const std::string_view substream : substreams) {
            detail::putVarint(content, substream.size());
            content += substream;
        }
        return block(content);
    }
};

TEST_F(Format, AFileCutAtAnyByteIsRefusedOrHoldsTheStepsBeforeTheCut) {
    const std::string whole = cutOffRun();
    std::optional<std::uint64_t> steps;
    for (std::size_t size = 0; size <= whole.size(); ++size) {
        if (const std::string fault = faultOf(whole.substr(0, size)); !fault.empty()) {
            ASSERT_FALSE(steps) << size << ": " << fault;
        } else if (const std::uint64_t found = recording().steps(); found != steps) {
            EXPECT_EQ(found, steps ? *steps + 1 : 0);
            steps = found;
            const ReplayResult result = replayed();
            EXPECT_TRUE(result.isMatch && result.steps == found) << said;
            EXPECT_THAT(said, HasSubstr("note: the recorded run was cut off before step " + std::to_string(found)));
        }
    }
    EXPECT_EQ(steps, 6U);
    EXPECT_EQ(faultOf(whole + std::string(4096, '\0')), "");
}

TEST_F(Format, AChangeOfAnyByteIsRefused) {
    const std::string whole = cutOffRun();
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string damaged = whole;
        damaged[at] = static_cast<char>(damaged[at] ^ (1 << at % 8));
        ASSERT_THAT(faultOf(damaged), HasSubstr(at < kPreamble ? "run.weftrec: error: " : "fails its checksum")) << at;
    }
}

TEST_F(Format, ForgedContentWithGoodChecksumsIsReadOrRefusedAndNeverCrashes) {
    const std::string whole = cutOffRun();
    detail::Substreams substreams;
    detail::BlockReader reader(whole);
    for (detail::SubstreamViews next; reader.next(next);) {
        for (std::size_t substream = 0; substream < substreams.size(); ++substream) {
            substreams.at(substream) += next.at(substream);
        }
    }
    Random random(1, "forger");
    int refused = 0;
    for (int round = 0; round < 2000; ++round) {
        detail::Substreams forged = substreams;
        std::string& substream = forged.at(round % 2 == 0 ? 0 : random.below(detail::kSubstreamCount));
        substream.at(random.below(static_cast<std::uint32_t>(substream.size()))) = static_cast<char>(round / 2);
        refused +=
            faultOf(whole.substr(0, kPreamble) + blockOf({forged[0], forged[1], forged[2], forged[3], forged[4]}))
                    .empty()
                ? 0
                : 1;
    }
    EXPECT_GT(refused, 100);
    EXPECT_LT(refused, 2000);
}

TEST_F(Format, OtherFilesAndOtherVersionsAreToldApart) {
    const std::string whole = cutOffRun();
    EXPECT_THAT(faultOf(""), HasSubstr("this file is empty"));
    EXPECT_THAT(faultOf("0 down KEY_A\n"), HasSubstr("this is no recording; weft run --record FILE makes one"));
    EXPECT_THAT(faultOf(std::string(whole).erase(whole.find('\r'), 1)), HasSubstr("its line ends were converted"));
    EXPECT_THAT(faultOf(std::string(whole).replace(12, 1, "\3")),
                HasSubstr("has version 3, and this Weft reads up to version 2"));
}

TEST_F(Format, WhatPassesALimitIsRefusedBeforeItIsInflatedOrAllocated) {
    const std::string whole = cutOffRun();
    EXPECT_THAT(faultOf(whole + block("x", 65U << 20U)), HasSubstr("passes the limit of 64 MB a block"));
    std::string many = whole;
    for (int count = 0; count < 17; ++count) {
        many += block("x", 64U << 20U);
    }
    EXPECT_THAT(faultOf(many), HasSubstr("1024 MB in all"));
    std::string edit{static_cast<char>(detail::Record(Edit()).index()), '\0'};
    detail::putVarint(edit, 100'000'000);
    EXPECT_THAT(faultOf(whole + blockOf({edit})), HasSubstr("one step passes the limit of 256 MB in memory"));
    std::filesystem::resize_file(folder.path(file), Recording::kMaxBytes + 1);
    EXPECT_THAT(errorOf([this] { return recording(); }), HasSubstr("256 MB"));
}

TEST_F(Format, ARunThatIsCutOffAfterTheFileWasCompactedLosesNoStep) {
    begin();
    std::uintmax_t size = 0;
    while (std::exchange(size, std::filesystem::file_size(folder.path(file))) <= size) {
        host->step();
    }
    host->run(3);
    const std::uint64_t steps = host->context().step();
    abandon();
    EXPECT_EQ(replayed().steps, steps);
    EXPECT_EQ(replayedState, lastState);
    EXPECT_THAT(listFolder(folder.path()), ::testing::ElementsAre("Config.ini", "assets", "run.weftrec"));
}

TEST_F(Format, WhenTheFileCannotTakeMoreTheRunGoesOnAndTheRecordingStaysGood) {
    begin();
    host->run(3);
    host->service<Input>().push({.type = DeviceEvent::Type::Text, .text = std::string(33U << 20U, 'a')});
    host->run(3);
    EXPECT_THAT(game->diagnostics().text(),
                HasSubstr("more than 32 MB to record; the recording ends after 3 steps, and the run goes on"));
    EXPECT_EQ(host->context().step(), 6U);
    recorder->finish();
    abandon();
    EXPECT_EQ(replayed().steps, 3U);
}

TEST_F(Format, AUrnThatCouldNotBeReadBackIsNotWritten) {
    const std::string about = "<a> <http://emergent.net/aweb/1.0/";
    folder.write("assets/asset-web-metadata/a.nt", about + "relpath> \"/Yard.xblock\".\n" + about + "name> \"" +
                                                       std::string(1000, 'y') + "\".\n" + about + "name> \"Yard\".\n");
    begin();
    EXPECT_THAT(game->diagnostics().text(), HasSubstr("a URN of over 1000 bytes; the recording ends after 0 steps"));
    EXPECT_FALSE(isFile(folder.path(file)));
}

TEST_F(Format, NoScriptIsWrittenThatHasTooManyLinesToBeRead) {
    std::string bytes = cutOffRun().substr(0, kPreamble);
    detail::RecordCoder coder;
    coder.write(detail::RunSetup());
    // With the script's first line, that is one more than a text file may have.
    for (const int events : {0, 800'000, 800'000, 800'000, 800'000, 800'000}) {
        for (int count = 0; count < events; ++count) {
            coder.write(DeviceEvent{.type = DeviceEvent::Type::Focus});
        }
        coder.write(detail::StateChecksum());
        const detail::Substreams substreams = coder.takeWritten();
        bytes += blockOf({substreams[0], substreams[1]});
    }
    overwrite(bytes);
    EXPECT_THAT(errorOf([this] { return script(); }), HasSubstr("4000000 lines that a script may have"));
}

TEST(FloatTracks, GiveBackEveryBitOfAnyNumbersAlsoWhenTheirGridStartsAgain) {
    Random random(2, "numbers");
    std::vector<std::uint32_t> numbers{0, 0x80000000, 0x7F7FFFFF, 0xFF7FFFFF, 1};
    while (numbers.size() < 180'000) {
        // Rising numbers join the end of the grid, which keeps the test quick.
        const auto count = static_cast<std::uint32_t>(numbers.size());
        const std::uint32_t fresh = count % 100 == 1 ? static_cast<std::uint32_t>(random.bits()) : count * 9973;
        numbers.push_back(count % 5 == 0 ? numbers[random.below(count)] : fresh);
    }
    std::string indices;
    std::string newNumbers;
    detail::FloatCoder writer;
    detail::FloatDictionary dictionary;
    for (const std::uint32_t bits : numbers) {
        writer.put(std::bit_cast<float>(bits), dictionary, indices, newNumbers);
    }
    EXPECT_LT(dictionary.size(), 100'000U);
    dictionary.clear();
    std::string_view indicesLeft = indices;
    std::string_view newNumbersLeft = newNumbers;
    detail::FloatCoder reader;
    for (const std::uint32_t bits : numbers) {
        ASSERT_EQ(std::bit_cast<std::uint32_t>(reader.take(dictionary, indicesLeft, newNumbersLeft)), bits);
    }
}

} // namespace weft::testing
