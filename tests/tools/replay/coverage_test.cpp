// The hash covers state that would otherwise show only steps later.
#include <weft/core/hash.hpp>
#include <weft/crowd/crowd.hpp>
#include <weft/standard/headless_game.hpp>
#include <weft/testing/temporary_folder.hpp>
#include <weft/trees/thinkers.hpp>

#include <gtest/gtest.h>
#include <xxhash.h>

namespace weft::testing {

class HashCoverage : public ::testing::Test {
protected:
    using Change = std::function<void(HeadlessGame&)>;

    HashCoverage() {
        folder.write("Config.ini", "");
        for (const std::string name : {"Jump", "Duck"}) {
            folder.write(name + ".actionmap", "<ActionMap><Event EventName='" + name +
                                                  "'><ActionsList><Action Flags='ON_ACTIVATE' ActionClsID='ACTION' "
                                                  "Semantic='KEY_A'/></ActionsList></Event></ActionMap>");
        }
    }

    /// Makes each change in a game of its own, and expects as many hashes of the service.
    void expectAllDistinct(const std::string& service, const std::vector<Change>& changes) {
        std::set<std::uint64_t> hashes;
        for (const Change& change : changes) {
            HeadlessGame game(folder.path());
            change(game);
            StateHasher hasher;
            game.host().visitState(service, hasher);
            EXPECT_TRUE(hashes.insert(hasher.digest()).second) << "change " << &change - changes.data();
        }
    }

    TemporaryFolder folder;
    ActiveMap map;
};

TEST_F(HashCoverage, OfInputTakesInItsMapsItsSeatsItsCaptureAndWhatWasTyped) {
    const auto activating = [this](const std::string& urn, const ActionMapOptions& options) {
        return [this, urn, options](HeadlessGame& game) { map = game.service<Input>().activate(urn, options); };
    };
    expectAllDistinct("Input", {[](auto&) {}, activating("urn:Jump", {}), activating("urn:Duck", {}),
                                activating("urn:Jump", {.player = 1}), activating("urn:Jump", {.priority = 5}),
                                [](HeadlessGame& game) { game.service<Input>().allowJoining(2); },
                                [](HeadlessGame& game) { game.service<Input>().startCapture(1); },
                                [](HeadlessGame& game) { game.service<Input>().startCapture(2); },
                                [](HeadlessGame& game) {
                                    game.play("0 text \"a\"");
                                    game.step();
                                }});
}

TEST_F(HashCoverage, OfTheWorldTakesInEntitiesThatHaveGoneEmptyWorldsAndTeleports) {
    expectAllDistinct("World",
                      {[](auto&) {},
                       [](HeadlessGame& game) {
                           game.world().destroy(game.world().spawn("Placeable"));
                           game.step();
                       },
                       [](HeadlessGame& game) { game.world().load(WorldBlock()); },
                       [](HeadlessGame& game) { game.world().spawn("Placeable"); },
                       [](HeadlessGame& game) { game.world().teleport(game.world().spawn("Placeable"), Vec3(0)); }});
}

TEST_F(HashCoverage, OfEventsThatWaitForATreeTakesInTheirValues) {
    const auto sending = [](float damage) {
        return [damage](HeadlessGame& game) {
            game.host().context().setPaused(true);
            game.world().send(game.world().spawn("Thinker"), "Hit", {{"damage", damage}});
            game.step();
        };
    };
    expectAllDistinct("TreeEvents", {sending(1), sending(2)});
}

TEST_F(HashCoverage, OfALargeGroupTakesInEveryNumberOfItsLastAgent) {
    static constexpr AgentId kCount = 10'001;
    std::vector<Change> changes;
    for (std::size_t number = 0; number <= 12; ++number) {
        changes.emplace_back([number](HeadlessGame& game) {
            AgentGroup& group = game.service<Crowd>().group(game.world().spawn("AgentGroup", {{"Dimensions", 3U}}));
            for (AgentId id = 1; id < kCount; ++id) {
                group.add({});
            }
            AgentState last;
            const std::array numbers{&last.position.x, &last.position.y, &last.position.z, &last.velocity.x,
                                     &last.velocity.y, &last.velocity.z, &last.heading.x,  &last.heading.z,
                                     &last.mass,       &last.radius,     &last.maxSpeed};
            if (number < numbers.size()) {
                *numbers.at(number) += 0.5F;
            }
            last.heading.y = number == numbers.size() ? -1 : 1;
            group.add(last);
        });
    }
    expectAllDistinct("Crowd", changes);
}

TEST_F(HashCoverage, OfAGroupLeavesOutAColumnThatWasOnlyAskedFor) {
    HeadlessGame game(folder.path());
    AgentGroup& group = game.service<Crowd>().group(game.world().spawn("AgentGroup", {{"Count", 3U}}));
    const std::uint64_t before = game.host().stateHash();
    const std::span<float> fear = group.column<float>("fear", 0.5F);
    ASSERT_EQ(fear.size(), 3U);
    EXPECT_EQ(game.host().stateHash(), before);
    for (float& each : fear) {
        each = 1;
        EXPECT_NE(game.host().stateHash(), before);
        each = 0.5F;
    }
    std::ranges::fill(fear, 1);
    EXPECT_NE(game.host().stateHash(), before);
}

TEST(HashBytes, IsPlainXxh3AtEveryLengthWhicheverInstructionsComputeIt) {
    Random random(4, "bytes");
    std::string bytes;
    while (bytes.size() < 5000) {
        const std::uint64_t seed = bytes.size() % 2 == 0 ? 0 : random.bits();
        ASSERT_EQ(hashBytes(bytes, seed), XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed)) << bytes.size();
        bytes += static_cast<char>(random.bits());
    }
}

} // namespace weft::testing
