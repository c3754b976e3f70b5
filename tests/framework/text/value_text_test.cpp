#include <weft/core/random.hpp>
#include <weft/testing/errors.hpp>
#include <weft/text/value_text.hpp>

#include <gmock/gmock.h>

#include <bit>
#include <cmath>

namespace weft {
namespace {

TEST(ValueText, ReadsNumbersAsPeopleAndToolsWriteThem) {
    EXPECT_EQ(parse<std::int32_t>(" +12 "), 12);
    EXPECT_EQ(parse<std::int32_t>("-3.000000"), -3);
    EXPECT_EQ(parse<std::int32_t>("010"), 10);
    EXPECT_EQ(parse<std::uint64_t>("0xC000000007765432"), 13835058055407359026U);
    EXPECT_EQ(parse<std::int32_t>("\u22122.5E+03"), -2500);
    EXPECT_EQ(parse<float>("1.5f"), 1.5F);
    EXPECT_EQ(parse<float>(".5"), 0.5F);
    EXPECT_EQ(parse<float>("-2.5E+002"), -250.0F);
    EXPECT_EQ(parse<float>("1e-50"), 0.0F);
}

TEST(ValueText, RefusesNumbersThatArePartialAmbiguousOrOutOfRange) {
    for (const char* text :
         {"", "12abc", "1.5", "3.000", "1,000", "1 000", "-1", "65536", "0x", "0x-1", "+-1", "1e5", "1e-1", "e"}) {
        EXPECT_FALSE(parse<std::uint16_t>(text).has_value()) << text;
    }
    for (const char* text : {"", "f", "1,5", "1.5x", "nan", "inf", "infinity", "1e39", "50%", "--1"}) {
        EXPECT_FALSE(parse<float>(text).has_value()) << text;
    }
}

TEST(ValueText, ReadsTruthInAnyCase) {
    for (const auto& [yes, no] : {std::pair("True", "FALSE"), {"yes", "No"}, {" on ", "off"}, {"1", "0"}}) {
        EXPECT_EQ(parse<bool>(yes), true);
        EXPECT_EQ(parse<bool>(no), false);
    }
    EXPECT_FALSE(parse<bool>("2").has_value());
    EXPECT_FALSE(parse<bool>("").has_value());
}

TEST(ValueText, APointNeedsExactlyItsComponents) {
    for (const char* text : {"1, -2, 3", "1 -2\t3", "(1,-2,3)"}) {
        EXPECT_EQ(parse<Vec3>(text), Vec3(1, -2, 3)) << text;
    }
    for (const char* text :
         {"1, 2", "1,2,3,4", "1,,2,3", "1,2,3,", "1, 2 3", "1,5 2,5 3,5", "1;2;3", "1,5, 2", "0 0 2e9"}) {
        EXPECT_FALSE(parse<Vec3>(text).has_value()) << text;
    }
    EXPECT_EQ(parse<ColorA>("0, 0.5, 1"), (ColorA{0, 0.5F, 1, 1}));
}

TEST(ValueText, AnAssetIsAUrnOrNothing) {
    EXPECT_EQ(parse<AssetId>(" URN:image:hero "), AssetId{"URN:image:hero"});
    EXPECT_EQ(parse<AssetId>(""), AssetId{});
    EXPECT_FALSE(parse<AssetId>("hero.png").has_value());
}

TEST(ValueText, EveryFiniteNumberReadsBackBitForBit) {
    Random random(1, "numbers");
    for (int trial = 0; trial < 20000; ++trial) {
        // Shifting brings subnormal numbers, which a uniform draw would hardly reach.
        const std::uint64_t bits = random.bits() >> (trial % 4 == 0 ? trial % 61 : 0);
        const auto shortBits = static_cast<std::uint32_t>(bits);
        if (const auto number = std::bit_cast<double>(bits); std::isfinite(number)) {
            ASSERT_EQ(std::bit_cast<std::uint64_t>(parse<double>(formatValue(number)).value()), bits);
        }
        if (const auto number = std::bit_cast<float>(shortBits); std::isfinite(number)) {
            ASSERT_EQ(std::bit_cast<std::uint32_t>(parse<float>(formatValue(number)).value()), shortBits);
        }
    }
}

TEST(ValueText, EachTypeWithTextIsWrittenShortAndReadsBack) {
    const std::vector<std::pair<Value, std::string>> cases{
        {true, "True"},
        {std::uint16_t{65535}, "65535"},
        {4294967295U, "4294967295"},
        {-2147483647 - 1, "-2147483648"},
        {0.1F, "0.1"},
        {0.1, "0.1"},
        {Vec2(1, -2.5F), "1, -2.5"},
        {Vec3(1, 2, 3), "1, 2, 3"},
        {Color{1, 0.5F, 0}, "1, 0.5, 0"},
        {ColorA{1, 0.5F, 0, 0.25F}, "1, 0.5, 0, 0.25"},
        {std::string(" a "), " a "},
        {AssetId{"urn:a"}, "urn:a"},
    };
    for (const auto& [value, text] : cases) {
        EXPECT_EQ(formatValue(value), text);
        EXPECT_TRUE(parseValue(typeOf(value), text) == value) << text;
    }
}

TEST(ValueText, ReferencesAndMapsHaveNoText) {
    EXPECT_FALSE(parseValue(ValueType::EntityRef, "Jack").has_value());
    EXPECT_THAT(testing::errorOf([] { return formatValue(Assoc<Vec3>()); }), ::testing::HasSubstr("AssocPoint3"));
}

TEST(ValueText, TheMessageSaysWhatWasExpectedAndFoundOnOneLine) {
    EXPECT_EQ(wrongValueMessage("Count", expectedText(ValueType::UInt16), "too\nmany"),
              "Count must be a whole number from 0 to 65535, not \"too many\"");
}

} // namespace
} // namespace weft
