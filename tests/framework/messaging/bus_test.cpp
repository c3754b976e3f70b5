#include "messages.hpp"

#include <weft/testing/errors.hpp>

#include <gmock/gmock.h>

namespace weft::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Delivery : public ::testing::Test {
protected:
    /// A handler that records a message's number, plus `offset`.
    auto recorder(int offset = 0) {
        return [this, offset](const auto& message) { heard.push_back(message.number + offset); };
    }

    Bus bus;
    std::vector<int> heard;
};

TEST_F(Delivery, PostingOnlyQueuesAndOrderHoldsAcrossTypes) {
    const Subscription pings = bus.subscribe<Ping>(recorder());
    const Subscription parcels = bus.subscribe<Parcel>(recorder());
    bus.post(Ping{1});
    bus.post(Parcel{2});
    bus.post(Channel{7}, Ping{3});
    EXPECT_TRUE(bus.hasQueued());
    EXPECT_THAT(heard, IsEmpty());
    bus.deliver();
    EXPECT_THAT(heard, ElementsAre(1, 2, 3));
    EXPECT_FALSE(bus.hasQueued());
}

TEST_F(Delivery, EachMessageReachesItsSubscribersInSubscriptionOrder) {
    const Subscription first = bus.subscribe<Ping>(Channel{7}, recorder(10));
    const Subscription all = bus.subscribe<Ping>(recorder(20));
    const Subscription last = bus.subscribe<Ping>(Channel{7}, recorder(30));
    bus.post(Channel{7}, Ping{1});
    bus.post(Channel{7}, Ping{2});
    bus.post(Channel{8}, Ping{3});
    bus.deliver();
    EXPECT_THAT(heard, ElementsAre(11, 21, 31, 12, 22, 32, 23));
}

TEST_F(Delivery, AHandlerMayAskForTheChannel) {
    std::vector<std::uint64_t> channels;
    const Subscription all = bus.subscribe<Ping>([&](const Ping&, Channel channel) { channels.push_back(channel.id); });
    bus.post(Channel{0xC000000007765432}, Ping{});
    bus.post(Ping{});
    bus.deliver();
    EXPECT_THAT(channels, ElementsAre(13835058055407359026U, 0));
}

TEST_F(Delivery, ASubscriptionEndsWithItsHandle) {
    {
        const Subscription brief = bus.subscribe<Ping>(Channel{7}, recorder());
        EXPECT_TRUE(bus.isHeard<Ping>(Channel{7}));
        EXPECT_FALSE(bus.isHeard<Ping>(Channel{8}));
        EXPECT_FALSE(bus.isHeard<Parcel>(Channel{7}));
        bus.post(Channel{7}, Ping{});
    }
    EXPECT_FALSE(bus.isHeard<Ping>(Channel{7}));
    bus.deliver();
    EXPECT_THAT(heard, IsEmpty());
}

TEST_F(Delivery, AHandlerMayEndItsOwnSubscriptionAndGoOnRunning) {
    Subscription once;
    const auto token = std::make_shared<int>(5);
    once = bus.subscribe<Ping>([this, &once, token](const Ping&) {
        once.reset();
        heard.push_back(*token);
    });
    bus.post(Ping{});
    bus.post(Ping{});
    bus.deliver();
    EXPECT_THAT(heard, ElementsAre(5));
    EXPECT_EQ(token.use_count(), 1);
}

TEST_F(Delivery, AHandlerMayOwnOtherSubscriptions) {
    Subscription outer;
    outer = bus.subscribe<Ping>([&outer, inner = bus.subscribe<Parcel>(recorder())](const Ping&) { outer.reset(); });
    bus.post(Parcel{1});
    bus.post(Ping{});
    bus.post(Parcel{2});
    bus.deliver();
    EXPECT_THAT(heard, ElementsAre(1));
}

TEST_F(Delivery, ADelayedMessageArrivesThatManyStepsLaterInPostingOrder) {
    const Subscription pings = bus.subscribe<Ping>(recorder());
    bus.postAfter(2, Ping{1});
    bus.postAfter(0, Ping{2});
    bus.postAfter(std::numeric_limits<std::uint64_t>::max(), Ping{3});
    bus.deliver();
    bus.advance();
    bus.postAfter(1, Ping{4});
    bus.postAfter(std::numeric_limits<std::uint64_t>::max(), Ping{5});
    bus.deliver();
    EXPECT_THAT(heard, ElementsAre(2));
    bus.advance();
    bus.deliver();
    EXPECT_THAT(heard, ElementsAre(2, 1, 4));
    EXPECT_EQ(bus.delayedCount(), 2U);
}

TEST_F(Delivery, WhatIsPostedWhenQuietJoinsTheSameDelivery) {
    const Subscription pings = bus.subscribe<Ping>(recorder());
    bus.post(Ping{1});
    bus.deliver([this] {
        heard.push_back(0);
        if (heard.size() == 2) {
            bus.post(Ping{2});
        }
    });
    EXPECT_THAT(heard, ElementsAre(1, 0, 2, 0));
}

TEST_F(Delivery, ManyMessagesKeepTheirOrderAcrossBlocks) {
    const Subscription pings = bus.subscribe<Ping>(recorder());
    std::vector<int> posted;
    for (int number = 0; number < 100000; ++number) {
        bus.post(Ping{number});
        posted.push_back(number);
    }
    bus.deliver();
    EXPECT_EQ(heard, posted);
}

TEST_F(Delivery, AHandlersExceptionIsNamedAndDropsTheQueueButNotTheBus) {
    const auto token = std::make_shared<int>();
    const Subscription parcels = bus.subscribe<Parcel>(recorder());
    const Subscription failing = bus.subscribe<Ping>([&](const Ping&) {
        bus.post(parcelOf(token));
        throw std::runtime_error("broken");
    });
    bus.post(Ping{});
    bus.post(parcelOf(token));
    EXPECT_EQ(errorOf([this] { bus.deliver(); }), "weft: error: while delivering Ping: broken");
    EXPECT_EQ(token.use_count(), 1);
    bus.post(Parcel{1});
    bus.deliver();
    EXPECT_THAT(heard, ElementsAre(1));
}

TEST_F(Delivery, AHandlerCannotDeliver) {
    const Subscription nested = bus.subscribe<Ping>([this](const Ping&) { bus.deliver(); });
    bus.post(Ping{});
    EXPECT_THAT(errorOf([this] { bus.deliver(); }), HasSubstr("a handler cannot deliver"));
}

struct PingTwin {
    static constexpr std::string_view kName = "Ping";
    int number = 0;
};

struct PingImpostor {
    static constexpr std::string_view kName = "Ping";
    double weight = 0;
};

TEST_F(Delivery, TheNameIdentifiesATypeAndAClashOfLayoutsIsAnError) {
    const Subscription pings = bus.subscribe<Ping>(recorder());
    bus.post(PingTwin{1});
    bus.post(PingImpostor{});
    EXPECT_THAT(errorOf([this] { bus.deliver(); }), HasSubstr("Ping: two different types have this name"));
    EXPECT_THAT(heard, ElementsAre(1));
}

TEST_F(Delivery, ForgettingALibraryDropsOnlyItsMessagesAndSubscriptions) {
    const auto token = std::make_shared<int>();
    const auto isParcel = [](const void* address) { return address == &detail::kMessageType<Parcel>; };
    const Subscription pings = bus.subscribe<Ping>(recorder());
    const Subscription parcels = bus.subscribe<Parcel>([token](const Parcel&) {});
    bus.post(Ping{1});
    bus.post(parcelOf(token));
    bus.postAfter(1, parcelOf(token));
    bus.postAfter(1, Ping{3});
    detail::forgetLibrary(bus, isParcel);
    EXPECT_EQ(token.use_count(), 1);
    bus.post(Ping{2});
    bus.advance();
    bus.deliver();
    EXPECT_THAT(heard, ElementsAre(1, 2, 3));
    bus.post(Parcel{});
    detail::forgetLibrary(bus, isParcel);
    EXPECT_FALSE(bus.hasQueued());
}

TEST(Bus, DestroysWhatItHoldsAndASubscriptionMayOutliveIt) {
    const auto token = std::make_shared<int>();
    Subscription survivor;
    {
        Bus bus;
        survivor = bus.subscribe<Ping>([token](const Ping&) {});
        bus.post(parcelOf(token));
        bus.postAfter(9, parcelOf(token));
        EXPECT_EQ(token.use_count(), 4);
    }
    EXPECT_EQ(token.use_count(), 1);
}

} // namespace
} // namespace weft::testing
