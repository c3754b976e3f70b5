#include <weft/core/utf8.hpp>

#include <gtest/gtest.h>

namespace weft {
namespace {

TEST(Printable, WritesOutWhatATerminalWouldActOnAndNothingElse) {
    EXPECT_EQ(printable("a\x1B[2J\x07\r\n\x7F"), "a\\u001B[2J\\u0007\\u000D\\u000A\\u007F");
    // CSI as a character and as a lone byte, and the override that reverses a line.
    EXPECT_EQ(printable("\xC2\x9B \x9B \xE2\x80\xAE"), "\\u009B \\u009B \\u202E");
    EXPECT_EQ(printableLines("a\nb\r"), "a\nb\\u000D");
    // The last two are a letter that holds the byte 9B, and a name in Latin-1.
    for (const char* text : {"", "a\\b\tc", "Grüß 羊", "\xC4\x9B", "caf\xE9"}) {
        EXPECT_EQ(printable(text), text);
    }
}

TEST(Utf8, TheFirstAndLastCharacterOfEachLengthEncodeAsTheCompilerDoes) {
    const std::u32string characters = U"\u007F\u0080\u07FF\u0800\uD7FF\uE000\uFFFF\U00010000\U0010FFFF";
    std::string text;
    for (const char32_t character : characters) {
        appendCharacter(text, character);
    }
    EXPECT_EQ(text, "\u007F\u0080\u07FF\u0800\uD7FF\uE000\uFFFF\U00010000\U0010FFFF");
    std::string_view rest = text;
    for (const char32_t character : characters) {
        EXPECT_EQ(takeCharacter(rest), character);
    }
    EXPECT_TRUE(rest.empty());
}

TEST(Utf8, MalformedSequencesAreRefusedOneByteAtATime) {
    for (const std::string_view bytes :
         {"\x80", "\xC0\x80", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82", "\xC3z", "\xFF"}) {
        EXPECT_FALSE(isUtf8(bytes));
        std::string_view rest = bytes;
        EXPECT_FALSE(takeCharacter(rest).has_value());
        EXPECT_EQ(rest, bytes.substr(1));
    }
}

TEST(Utf8, ANumberThatIsNoCharacterIsWrittenAsTheReplacement) {
    std::string text;
    appendCharacter(text, 0xD800);
    appendCharacter(text, 0x110000);
    EXPECT_EQ(text, "\uFFFD\uFFFD");
}

TEST(Utf8, AnExcerptIsOneLineAndNeverEndsInsideACharacter) {
    EXPECT_EQ(excerpt("ééé", 3), "ééé");
    EXPECT_EQ(excerpt("ééé", 2), "éé...");
    EXPECT_EQ(excerpt("a\nb\xFF"), "a b\uFFFD");
}

} // namespace
} // namespace weft
