#include "game_folder.hpp"

#include <random>

namespace weft::testing {

TEST(Urn, IsUrnAndOneOrMoreSpecifiers) {
    EXPECT_THAT(Urn::parse("urn:hero")->specifiers, ElementsAre("hero"));
    EXPECT_THAT(Urn::parse(" URN:image:png:Old Oak\r\n")->specifiers, ElementsAre("image", "png", "Old Oak"));
}

TEST(Urn, RefusesTextWithNoSchemeOrAnEmptySpecifier) {
    for (const char* text : {"", "urn", "urn:", "urn::hero", "urn:hero:", "urn: :hero", "image:hero", "hero.png"}) {
        EXPECT_FALSE(Urn::parse(text)) << text;
    }
}

TEST(Urn, DecodesPercentEscapesAndKeepsALonePercentSign) {
    EXPECT_THAT(Urn::parse("urn:act%3a1%20b%3A:100%:%zz:%4")->specifiers, ElementsAre("act:1 b:", "100%", "%zz", "%4"));
}

TEST(Urn, ReadsBackWhatItWritesForAnyName) {
    const Strings pieces{"a", "B", ":", "%", "3A", " ", "\t", "\n", "\xC2\xA0", "é", "森", "\xFF"};
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        std::string name;
        for (auto count = 1 + random() % 4; count > 0; --count) {
            name += pieces[random() % pieces.size()];
        }
        const std::optional<Urn> read = Urn::parse(Urn{{"image", name}}.text());
        ASSERT_TRUE(read) << name;
        ASSERT_THAT(read->specifiers, ElementsAre("image", name));
    }
}

} // namespace weft::testing
