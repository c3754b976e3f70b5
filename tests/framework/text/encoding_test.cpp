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
        EXPECT_EQ(decoded(unitsAsBytes(u"a é€😀\r\n"sv, isBigEndian)), text);
        EXPECT_EQ(decoded(unitsAsBytes(U"\uFEFFa é€😀\r\n"sv, isBigEndian)), text);
    }
}

TEST(Encoding, WhatIsNotUnicodeIsWindows1252) {
    EXPECT_EQ(decoded("caf\xE9 \x80"), "café €");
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
    EXPECT_THAT(decoded("é\n\ncaf\xE9\n"), StartsWith("f:3: error: this line is not UTF-8"));
}

TEST(Encoding, LinesAreCountedBeforeTheyAreDecoded) {
    for (const char end : {'\n', '\r'}) {
        const std::string most(kMaxTextLines - 1, end);
        EXPECT_EQ(decoded("abc" + most + end).size(), kMaxTextLines + 3);
        // Decoding would stop at this byte, which Windows-1252 lacks.
        EXPECT_EQ(decoded("\x81" + most + end + end), "f: error: this file has more than the limit of 4000000 lines\n");
    }
}

} // namespace
} // namespace weft
