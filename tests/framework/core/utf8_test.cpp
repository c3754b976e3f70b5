#include <weft/core/utf8.hpp>

#include <gtest/gtest.h>

namespace weft {
namespace {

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
