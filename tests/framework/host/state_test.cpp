#include "test_game.hpp"

#include <fmt/core.h>

namespace weft::testing {
namespace {

/// Rolls a die in each step.
class Dice final : public Service {
public:
    static constexpr std::string_view kName = "Dice";

    explicit Dice(Context& context) : random_(context.random("Dice")) {
        context.addSystem(Phase::Think, [this] { total += 1 + random_.below(6); });
    }
    void visitState(StateVisitor& state) const override { state.field("total", total); }

    std::uint64_t total = 0;

private:
    Random random_;
};

void registerDice(Registry& registry) {
    registry.addService<Dice>();
}

using State = TestGame;

TEST_F(State, IsShownByServiceAfterTheStepAndTheHash) {
    game().addPlugin("dice", registerDice);
    game().addPlugin("top", [](Registry& registry) { registry.addService<Dice>("Top").hasTopLevelState = true; });
    addService("Stateless");
    host().start();
    host().service<Dice>().total = 7;
    EXPECT_EQ(
        host().stateJson(),
        fmt::format(R"({{"step":0,"hash":"{:016x}","paused":false,"total":0,"services":{{"Dice":{{"total":7}}}}}})",
                    host().stateHash()));
}

TEST_F(State, TheHashFollowsServicesTheStepThePauseAndDelayedMessages) {
    host().start();
    std::set hashes{host().stateHash()};
    const auto hasChanged = [&] { return hashes.insert(host().stateHash()).second; };
    host().step();
    EXPECT_TRUE(hasChanged());
    context().setPaused(true);
    EXPECT_TRUE(hasChanged());
    context().bus().postAfter(5, Knock{});
    EXPECT_TRUE(hasChanged());
    addService("Stateless");
    host().start();
    EXPECT_FALSE(hasChanged());
    game().addPlugin("dice", registerDice);
    host().start();
    EXPECT_TRUE(hasChanged());
    ++host().service<Dice>().total;
    EXPECT_TRUE(hasChanged());
}

struct Parcel {
    static constexpr std::string_view kName = "Parcel";
    int weight = 0;

    void describe(StateVisitor& fields) const { fields.field("weight", weight); }
};

TEST_F(State, TheHashCoversTheTypeChannelTimeAndFieldsOfAMessageThatWaits) {
    std::set<std::uint64_t> hashes;
    const auto isNew = [&](std::uint64_t steps, Channel channel, auto message) {
        close();
        host().start();
        context().bus().postAfter(steps + 1, channel, message);
        host().step();
        return hashes.insert(host().stateHash()).second;
    };
    for (const std::uint64_t steps : {0U, 1U, 2U}) {
        EXPECT_TRUE(isNew(steps, {}, Knock{}));
        EXPECT_TRUE(isNew(steps, {7}, Knock{}));
        EXPECT_TRUE(isNew(steps, {}, Parcel{1}));
        EXPECT_TRUE(isNew(steps, {}, Parcel{2}));
        EXPECT_FALSE(isNew(steps, {}, Parcel{2}));
    }
    EXPECT_THAT(host().stateJson(),
                HasSubstr(R"("messages":[{"type":"Parcel","channel":0,"step":3,"fields":{"weight":2}}])"));
}

TEST_F(State, TheSeedChoosesTheStreams) {
    options.settings = {"Game.Seed=18446744073709551615"};
    EXPECT_THAT(errorOf([this] { return context().random("a"); }), HasSubstr("no seed until it has started"));
    host().start();
    EXPECT_EQ(context().random("a").bits(), Random(18446744073709551615U, "a").bits());
}

TEST_F(State, TwoHostsInOneProcessShareNothingAndAgreeOnTheSameRun) {
    Game otherGame(options);
    otherGame.addPlugin("dice", registerDice);
    game().addPlugin("dice", registerDice);
    Host other(otherGame);
    const Subscription door = other.context().bus().subscribe<Knock>([this](const Knock&) { log += "knock"; });
    host().start();
    other.start();
    context().bus().post(Knock{});
    host().run(20);
    context().quit(1);
    EXPECT_EQ(other.service<Dice>().total, 0U);
    EXPECT_EQ(other.run(20), 0);
    EXPECT_EQ(other.stateJson(), host().stateJson());
    EXPECT_EQ(log, "");
}

TEST_F(State, ATraceRecordIsOneLineOfJsonThatStartsWithStepAndType) {
    hostOptions.trace = [this](std::string_view line) { log += line; };
    host().run(2);
    context().trace("event", [](StateVisitor& record) { record.field("name", "Moo"); });
    EXPECT_EQ(log, R"({"step":2,"type":"event","name":"Moo"})");
}

TEST_F(State, ATraceRecordThatNobodyWantsIsNotMade) {
    context().trace("event", [this](StateVisitor&) { log += "made"; });
    EXPECT_EQ(log, "");
}

} // namespace
} // namespace weft::testing
