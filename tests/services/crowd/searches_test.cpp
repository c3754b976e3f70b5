#include "crowd_game.hpp"

#include <gmock/gmock.h>

#include <numeric>

namespace weft::testing {

class Searches : public ::testing::TestWithParam<int> {
protected:
    static constexpr std::uint32_t kCount = 4200;
    static constexpr float kReach = 12;

    struct Answer {
        std::optional<AgentId> nearest;
        std::vector<AgentId> within;
        bool operator==(const Answer&) const = default;
    };

    /// By id.
    static std::vector<Vec3> placesOf(const AgentGroup& group) {
        std::vector<Vec3> places(group.agents().size());
        std::ranges::generate(places, [&group, id = AgentId()]() mutable { return group.get(id++).position; });
        return places;
    }

    static Answer byBruteForce(const std::vector<Vec3>& places, Vec3 point) {
        Answer answer;
        float least = kUnlimited;
        for (AgentId id = 0; id < places.size(); ++id) {
            const float square = glm::dot(point - places[id], point - places[id]);
            if (square < least) {
                least = square;
                answer.nearest = id;
            }
            if (square <= kReach * kReach) {
                answer.within.push_back(id);
            }
        }
        return answer;
    }

    static Answer ask(AgentGroup& group, Vec3 point) { return {group.nearest(point), group.within(point, kReach)}; }

    CrowdGame game{"<Desire Type='Wander'/>", [](Registry&) {}, {"Game.Threads=" + std::to_string(GetParam())}};
    AgentGroup& herd = game.group({{"Count", kCount}, {"Area", Vec3(400)}});
};

TEST_P(Searches, InALoopSeeEveryGroupAsItWasWhenTheLoopBegan) {
    AgentGroup& prey = game.group({{"Count", 9000U}, {"Area", Vec3(400)}, {"Dimensions", 3U}}, "Prey");
    for (int round = 0; round < 2; ++round) {
        game.step();
        const std::vector<Vec3> own = placesOf(herd);
        const std::vector<Vec3> others = placesOf(prey);
        const VectorSpan<float> positions = herd.editPositions();
        std::vector<std::pair<Answer, Answer>> answers(kCount);
        herd.forEachRange([&](std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index) {
                positions.set(index, -positions[index]);
                answers[index] = {ask(herd, positions[index]), ask(prey, positions[index])};
            }
        });
        for (std::size_t index = 0; index < kCount; index += 7) {
            ASSERT_TRUE(answers[index].first == byBruteForce(own, positions[index])) << index;
            ASSERT_TRUE(answers[index].second == byBruteForce(others, positions[index])) << index;
        }
        EXPECT_TRUE(ask(herd, Vec3(0)) == byBruteForce(placesOf(herd), Vec3(0)));
    }
}

TEST_P(Searches, InALoopThatOnlyReadsAreRightAfterEachStep) {
    for (int round = 0; round < 5; ++round) {
        game.step();
        std::vector<AgentId> found(kCount);
        herd.forEachRange([&](std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index) {
                found[index] = herd.nearest(herd.agents().positions()[index]).value_or(kCount);
            }
        });
        ASSERT_TRUE(std::ranges::equal(found, herd.agents().ids()));
    }
}

TEST_P(Searches, OutsideALoopSeeEachWriteAtOnce) {
    const VectorSpan<float> positions = herd.editPositions();
    Random random(1, "places");
    for (std::size_t index = 0; index < 20; ++index) {
        const Vec3 point(random.between(-200, 200), 0, 0);
        positions.set(index, point);
        ASSERT_TRUE(ask(herd, point) == byBruteForce(placesOf(herd), point));
    }
    herd.remove(19);
    EXPECT_NE(herd.nearest(positions[19]), 19U);
    EXPECT_THAT(herd.within(positions[19], 1), ::testing::Not(::testing::Contains(19U)));
}

TEST_P(Searches, ALoopCannotChangeTheGroupButThroughSpans) {
    const auto inLoop = [this](const std::function<void()>& work) {
        return errorOf([&] { herd.forEachRange([&work](std::size_t /*begin*/, std::size_t /*end*/) { work(); }); });
    };
    EXPECT_THAT(inLoop([this] { herd.remove(1); }), ::testing::HasSubstr("within forEachRange"));
    EXPECT_THAT(inLoop([this] { herd.spawn(); }), ::testing::HasSubstr("within forEachRange"));
    EXPECT_THAT(inLoop([this] { static_cast<void>(herd.editHeadings()); }), ::testing::HasSubstr("take spans before"));
    EXPECT_EQ(herd.spawn(), kCount);
}

INSTANTIATE_TEST_SUITE_P(Threads, Searches, ::testing::Values(1, 2));

} // namespace weft::testing
