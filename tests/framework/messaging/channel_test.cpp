#include <weft/messaging/channel.hpp>

#include <gtest/gtest.h>

namespace weft {
namespace {

TEST(Channel, HexAndDecimalNameTheSameChannel) {
    const Channel channel{13835058055407359026U};
    EXPECT_EQ(Channel::parse("0xC000000007765432"), channel);
    EXPECT_EQ(Channel::parse(" 0Xc000000007765432 "), channel);
    EXPECT_EQ(Channel::parse("13835058055407359026"), channel);
    EXPECT_EQ(channel.text(), "0xC000000007765432");
    EXPECT_EQ(Channel{10}.text(), "0x000000000000000A");
}

TEST(Channel, ANameGivesItsFnv1aHash) {
    static_assert(Channel::named("foobar").id == 0x85944171f73967e8U);
    for (const char* name : {"foobar", "_hud", "Éclair", "face"}) {
        EXPECT_EQ(Channel::parse(name), Channel::named(name));
    }
    EXPECT_NE(Channel::named("Jump"), Channel::named("jump"));
}

TEST(Channel, AFaultyNumberIsNotTakenForAName) {
    for (const char* text : {"", "0x", "0xG", "12ab", "-1", "1.5", "18446744073709551616", "0x10000000000000000",
                             "C000000007765432", "{0x1}", "[1]", "1.38351E+19"}) {
        EXPECT_FALSE(Channel::parse(text).has_value()) << text;
    }
}

} // namespace
} // namespace weft
