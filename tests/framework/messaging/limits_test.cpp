#include "messages.hpp"

#include <weft/testing/errors.hpp>

#include <gmock/gmock.h>

namespace weft::testing {
namespace {

using ::testing::HasSubstr;

TEST(BusLimits, AnEndlessPingPongEndsInAnErrorThatNamesTheMessage) {
    Bus bus;
    const Subscription ping = bus.subscribe<Ping>([&bus](const Ping&) { bus.post(Parcel{}); });
    const Subscription pong = bus.subscribe<Parcel>([&bus](const Parcel&) { bus.post(Channel{7}, Ping{}); });
    bus.post(Ping{});
    EXPECT_THAT(errorOf([&] { bus.deliver(); }),
                HasSubstr("handlers keep answering each other: Ping on channel 0x0000000000000007"));
    EXPECT_FALSE(bus.hasQueued());
}

TEST(BusLimits, SoDoesOneThroughTheQuietHook) {
    Bus bus;
    EXPECT_THAT(errorOf([&] { bus.deliver([&bus] { bus.post(Ping{}); }); }), HasSubstr("each other: Ping on channel"));
}

TEST(BusLimits, TheLongestAllowedChainIsDelivered) {
    Bus bus;
    const Subscription countdown = bus.subscribe<Ping>([&bus](const Ping& ping) {
        if (ping.number > 1) {
            bus.post(Ping{ping.number - 1});
        }
    });
    bus.post(Ping{Bus::kMaxChain});
    EXPECT_EQ(errorOf([&] { bus.deliver(); }), "");
    bus.post(Ping{Bus::kMaxChain + 1});
    EXPECT_THAT(errorOf([&] { bus.deliver(); }), HasSubstr("a chain of 1000 messages"));
}

TEST(BusLimits, AnExchangeThatMultipliesEndsAtTheLimitOfMemory) {
    for (const std::uint64_t delay : {0U, 1U}) {
        Bus bus;
        const Subscription flood = bus.subscribe<Freight>([&bus, delay](const Freight&) {
            for (int copy = 0; copy < 5000; ++copy) {
                bus.postAfter(delay, Freight{});
            }
        });
        bus.post(Freight{});
        EXPECT_THAT(errorOf([&] { bus.deliver(); }), HasSubstr("messages passed the limit of 256 MB at a Freight"));
    }
}

} // namespace
} // namespace weft::testing
