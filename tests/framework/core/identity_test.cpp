#include <weft/core/guid.hpp>
#include <weft/core/hash.hpp>

#include <gtest/gtest.h>

namespace weft {
namespace {

TEST(Hash, NamesHashAsThePublishedVectorsOfFnv1a) {
    EXPECT_EQ(hashName(""), 0xcbf29ce484222325U);
    EXPECT_EQ(hashName("a"), 0xaf63dc4c8601ec8cU);
    EXPECT_EQ(hashName("foobar"), 0x85944171f73967e8U);
}

TEST(Hash, BytesHashAsThePublishedVectorOfXxh3) {
    EXPECT_EQ(hashBytes(""), 0x2D06800538D394C2U);
    EXPECT_NE(hashBytes("", 1), hashBytes(""));
}

TEST(Guid, ReadsEverySpellingAndWritesBothForms) {
    const Guid guid{0x0123456789abcdefU, 0x00dcba9876543210U};
    EXPECT_EQ(guid.hex(), "0123456789abcdef00dcba9876543210");
    EXPECT_EQ(guid.dashed(), "01234567-89ab-cdef-00dc-ba9876543210");
    EXPECT_EQ(Guid::parse(guid.hex()), guid);
    EXPECT_EQ(Guid::parse(" {01234567-89AB-CDEF-00DC-BA9876543210} "), guid);
}

TEST(Guid, RefusesAnythingElse) {
    for (const char* text : {"", "{}", "0123456789abcdef00dcba987654321", "0123456789abcdef00dcba98765432100",
                             "0123456789abcdeg00dcba9876543210", "-123456789abcdef00dcba9876543210",
                             "0123456-789ab-cdef-00dc-ba9876543210", "{0123456789abcdef00dcba9876543210"}) {
        EXPECT_FALSE(Guid::parse(text).has_value()) << text;
    }
}

TEST(Guid, AKeyAlwaysDerivesItsOwnId) {
    EXPECT_EQ(Guid::derive("Jack"), Guid::derive(std::string("Ja") + "ck"));
    EXPECT_NE(Guid::derive("Jack"), Guid::derive("jack"));
    EXPECT_TRUE(Guid::derive(""));
    EXPECT_FALSE(Guid());
}

} // namespace
} // namespace weft
