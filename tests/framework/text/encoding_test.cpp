#include <weft/core/files.hpp>
#include <weft/testing/process.hpp>
#include <weft/text/encoding.hpp>
#include <weft/text/limits.hpp>

#include <gmock/gmock.h>

namespace weft {
namespace {

using namespace std::string_view_literals;
using ::testing::StartsWith;

/// The text or, if there is none, the diagnostics.
std::string decoded(std::string_view bytes) {
    Diagnostics diagnostics;
    const auto text = decodeText({bytes, "f"}, diagnostics);
    return text.value_or("") + diagnostics.text();
}

template <class Unit>
std::string unitsAsBytes(std::basic_string_view<Unit> units, bool isBigEndian) {
    std::string bytes;
    for (const Unit unit : units) {
        for (std::size_t index = 0; index < sizeof(Unit); ++index) {
            bytes += static_cast<char>(unit >> (8 * (isBigEndian ? sizeof(Unit) - 1 - index : index)));
        }
    }
    return bytes;
}

TEST(Encoding, EveryUnicodeFormReadsAsTheSameText) {
    const std::string text = "a é€😀\n";
    EXPECT_EQ(decoded(text), text);
    EXPECT_EQ(decoded("\uFEFF" + text), text);
    for (const bool isBigEndian : {false, true}) {
        EXPECT_EQ(decoded(unitsAsBytes(u"\uFEFFa é€😀\r\n"sv, isBigEndian)), text);
        EXPECT_EQ(decoded(unitsAsBytes(U"\uFEFFa é€😀\r\n"sv, isBigEndian)), text);
    }
}

TEST(Encoding, WhatIsNeitherMarkedNorUtf8IsRefused) {
    EXPECT_EQ(decoded("a\ncaf\xE9"), "f:2: error: this line cannot be read as UTF-8; save it as UTF-8\n");
    for (const bool isBigEndian : {false, true}) {
        EXPECT_EQ(decoded(unitsAsBytes(u"a é\r\n"sv, isBigEndian)),
                  "f:1: error: this is not text: it holds a zero byte; save it as UTF-8\n");
    }
}

TEST(Encoding, TheCommandInTheRefusalConvertsTheFile) {
    const testing::TemporaryFolder folder;
    const std::string name = "-Ann's $HOME; *.ini";
    const std::string polish = "[Game]\r\nName = \xA3\xF3\x64\x9F\r\n";
    folder.write(name, polish);
    Diagnostics diagnostics;
    ASSERT_FALSE(decodeText({polish, folder.path(name)}, diagnostics));
    const std::string message = diagnostics.text();
    EXPECT_THAT(message, ::testing::HasSubstr(":2: error: this line cannot be read as UTF-8; save it as UTF-8"));
    EXPECT_THAT(message, ::testing::HasSubstr("WINDOWS-1250 (central European)"));

    std::string command = message.substr(message.find('`') + 1, message.rfind('`') - message.find('`') - 1);
    EXPECT_NE(testing::run({{"/bin/sh", "-c", command}}).status, 0) << "no encoding has been chosen";
    EXPECT_EQ(folder.read(name), polish);
    command.replace(command.find("ENCODING"), "ENCODING"sv.size(), "WINDOWS-1250");
    EXPECT_EQ(testing::run({{"/bin/sh", "-c", command}}).status, 0);
    EXPECT_EQ(folder.read(name), "[Game]\r\nName = Łódź\r\n");
    EXPECT_FALSE(isFile(folder.path(name + ".utf8")));
}

TEST(Encoding, ALastLetterThatAnAccentCouldFollowIsKept) {
    Diagnostics diagnostics;
    EXPECT_EQ(decodeText({"Ha", "f"}, diagnostics, "WINDOWS-1258"), "Ha");
}

TEST(Encoding, LineEndsBecomeLineFeeds) {
    EXPECT_EQ(decoded("a\r\nb\rc\n\r\nd"), "a\nb\nc\n\nd");
    EXPECT_EQ(decoded(""), "");
}

TEST(Encoding, TheMarksThatJoiningFilesLeavesAreDropped) {
    EXPECT_EQ(decoded("\uFEFF\uFEFFa\r\n\uFEFFb\r\n\x1A"), "a\nb\n");
}

TEST(Encoding, WhatCannotBeReadIsReportedAtItsLine) {
    EXPECT_THAT(decoded("ab\nc\0d"sv), StartsWith("f:2: error: this is not text"));
    EXPECT_THAT(decoded("\uFEFFa\r\nb\r\n\xE9"), StartsWith("f:3: error: this line cannot be read as UTF-8"));
    EXPECT_THAT(decoded(unitsAsBytes(u"\uFEFFa\nb"sv, false) + 'c'),
                StartsWith("f:2: error: this line cannot be read"));
}

TEST(Encoding, OneForeignLineDoesNotGarbleAUtf8File) {
    EXPECT_THAT(decoded("é\n\ncaf\xE9\n"), StartsWith("f:3: error: this line cannot be read as UTF-8"));
}

TEST(Encoding, TooManyLinesAreReportedBeforeAMalformedByte) {
    for (const char end : {'\n', '\r'}) {
        const std::string most(kMaxTextLines - 1, end);
        EXPECT_EQ(decoded("abc" + most + end).size(), kMaxTextLines + 3);
        EXPECT_EQ(decoded("\x81" + most + end + end), "f: error: this file has more than the limit of 4000000 lines\n");
    }
}

} // namespace
} // namespace weft
