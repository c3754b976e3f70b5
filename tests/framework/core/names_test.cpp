#include <weft/core/names.hpp>
#include <weft/core/random.hpp>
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

TEST(Names, AShellReadsAQuotedWordBackAsItWas) {
    EXPECT_EQ(quoteShell("art/hérø-2.png"), "art/hérø-2.png");
    EXPECT_EQ(quoteShell(""), "''");
    EXPECT_EQ(quoteShell("a\nb"), "'a\nb'");
    EXPECT_EQ(quoteShell("it's $HOME"), "'it'\\''s $HOME'");
}

TEST(Names, OnlyTheSchemeMakesTextLookLikeAUrn) {
    EXPECT_TRUE(looksLikeUrn("URN:image:hero"));
    EXPECT_FALSE(looksLikeUrn("urn"));
    EXPECT_FALSE(looksLikeUrn("art/urn:a"));
}

TEST(Names, CaseFoldsAsTheCLibraryDoesInTheAlphabetsOfLivingLanguages) {
    const std::locale unicode("C.UTF-8");
    const auto blocks = {std::pair(0x1, 0x17F),    std::pair(0x1CD, 0x1EF), std::pair(0x1F8, 0x21F),
                         std::pair(0x386, 0x3CE),  std::pair(0x400, 0x52F), std::pair(0x1E00, 0x1E95),
                         std::pair(0x1EA0, 0x1EFF)};
    for (const auto& [first, last] : blocks) {
        for (auto letter = static_cast<wchar_t>(first); letter <= static_cast<wchar_t>(last); ++letter) {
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

/// The textbook's whole table.
std::size_t slipsBetween(const std::string& a, const std::string& b) {
    std::vector table(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            table[i][j] = i == 0 || j == 0 ? i + j
                                           : std::min({table[i - 1][j] + 1, table[i][j - 1] + 1,
                                                       table[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                table[i][j] = std::min(table[i][j], table[i - 2][j - 2] + 1);
            }
        }
    }
    return table.back().back();
}

TEST(Names, TheShortCutsOfTheSearchLoseNoNearName) {
    Random random(1, "names");
    const auto word = [&random](std::size_t length) {
        std::string text(length, 'a');
        std::ranges::generate(text, [&random] { return static_cast<char>('a' + random.below(3)); });
        return text;
    };
    for (int round = 0; round < 3000; ++round) {
        // A name of six letters may have two slips.
        const std::string name = word(6);
        const std::string other = word(random.below(10));
        ASSERT_EQ(nearestNames(name, {other}).size(), slipsBetween(name, other) <= 2 ? 1 : 0) << name << ' ' << other;
    }
}

TEST(Names, AHintListsTheChoicesWhenNoneIsNearAndTheyAreFew) {
    EXPECT_EQ(suggest("bix", {"box", "circle"}), "did you mean box?");
    EXPECT_EQ(suggest("star", {"box", "circle"}), "the choices are box, circle");
    EXPECT_EQ(suggest("star", std::vector<std::string>(21, "circle")), "");
}

} // namespace
} // namespace weft
