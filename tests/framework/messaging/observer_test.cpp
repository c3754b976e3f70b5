#include "messages.hpp"

#include <weft/core/state_visitor.hpp>

#include <gmock/gmock.h>

namespace weft::testing {
namespace {

struct Described {
    static constexpr std::string_view kName = "Described";
    int number = 0;
    void describe(StateVisitor& visitor) const { visitor.field("number", number); }
};

TEST(BusObserver, SeesEveryMessageInOrderAndIsNotHeard) {
    Bus bus;
    std::string log;
    Subscription observer = bus.observe([&log](const AnyMessage& message) {
        const Ping* ping = message.as<Ping>();
        log += std::string(message.name()) + (ping != nullptr ? std::to_string(ping->number) : "") + '@' +
               std::to_string(message.channel().id) + ' ';
    });
    bus.post(Ping{1});
    bus.post(Ping{2});
    bus.post(Channel{7}, Described{3});
    EXPECT_FALSE(bus.isHeard<Ping>({}));
    bus.deliver();
    observer.reset();
    bus.post(Ping{4});
    bus.deliver();
    EXPECT_EQ(log, "Ping1@0 Ping2@0 Described@7 ");
}

TEST(BusObserver, AMessageShowsItsFieldsIfItHasDescribe) {
    Bus bus;
    StateHasher seen;
    const Subscription observer = bus.observe([&seen](const AnyMessage& message) { message.describe(seen); });
    bus.post(Ping{1});
    bus.post(Described{3});
    bus.deliver();
    StateHasher expected;
    expected.field("number", 3);
    EXPECT_EQ(seen.digest(), expected.digest());
}

} // namespace
} // namespace weft::testing
