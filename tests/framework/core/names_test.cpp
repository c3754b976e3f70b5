#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>

#include <gmock/gmock.h>

#include <locale>

namespace weft {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::string asUtf8(wchar_t character) {
    std::string text;
    appendCharacter(text, static_cast<char32_t>(character));
    return text;
}

TEST(Names, CaseFoldsAsTheCLibraryDoesInTheAlphabetsOfLivingLanguages) {
    const std::locale unicode("C.UTF-8");
    const auto blocks = {std::pair(0x1, 0x17F),    std::pair(0x1CD, 0x1EF), std::pair(0x1F8, 0x21F),
                         std::pair(0x386, 0x3CE),  std::pair(0x400, 0x52F), std::pair(0x1E00, 0x1E95),
                         std::pair(0x1EA0, 0x1EFF)};
    for (const auto& [first, last] : blocks) {
        for (wchar_t letter = first; letter <= last; ++letter) {
            // Turkish pairs the dotted I differently, and a final sigma folds to the plain one.
            if (letter != L'İ' && letter != L'ς') {
                EXPECT_EQ(foldCase(asUtf8(letter)), asUtf8(std::tolower(letter, unicode))) << asUtf8(letter);
            }
        }
    }
}

TEST(Names, DifferOnlyWhereMoreThanCaseDoes) {
    EXPECT_TRUE(sameName("AssetWeb", "ASSETweb"));
    EXPECT_TRUE(sameName("ΉΡΩΑΣ", "ήρωας"));
    EXPECT_FALSE(sameName("é", "è"));
    EXPECT_EQ(foldCase("A\xFF"), "a\xFF");
}

TEST(Names, AreTrimmedSplitAndJoined) {
    EXPECT_EQ(trim("\u00A0 \ta b\r\n\u00A0"), "a b");
    EXPECT_EQ(trim("à"), "à");
    EXPECT_THAT(split(" a, b c;;,d ", ",;"), ElementsAre("a", "b c", "d"));
    EXPECT_EQ(join({"", "a", "b"}, "-"), "-a-b");
}

TEST(Names, EachKindOfTypingSlipFindsItsName) {
    for (const char* slip : {"heor", "her", "heroo", "hera", "HERO"}) {
        EXPECT_THAT(nearestNames(slip, {"villain", "Hero", "crate"}), ElementsAre("Hero")) << slip;
    }
    EXPECT_THAT(nearestNames("tree", {"villain", "Hero"}), IsEmpty());
    EXPECT_THAT(nearestNames("bat", {"rat", "cat", "cat", "hat", "mat"}), ElementsAre("cat", "hat", "mat"));
}

TEST(Names, AHintListsTheChoicesWhenNoneIsNearAndTheyAreFew) {
    EXPECT_EQ(suggest("bix", {"box", "circle"}), "did you mean box?");
    EXPECT_EQ(suggest("star", {"box", "circle"}), "the choices are box, circle");
    EXPECT_EQ(suggest("star", std::vector<std::string>(21, "circle")), "");
}

} // namespace
} // namespace weft
