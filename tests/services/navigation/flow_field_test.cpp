#include "maps.hpp"

namespace weft::testing {
namespace {

FlowField flowOn(const Terrain& terrain, float radius, float cellSize, const std::vector<Vec2>& goals) {
    return {std::make_shared<NavigationGrid>(terrain, radius, cellSize), goals};
}

TEST(FlowFields, CostWhatPlainDijkstraFindsInEveryCell) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random(seed, "goals");
        const auto grid = seed % 5 == 0 ? std::make_shared<NavigationGrid>(randomShapes(random, true), 1, 4)
                                        : std::make_shared<NavigationGrid>(randomTiles(seed), 0.4F, 1);
        std::vector<GridCell> cells = openCells(*grid);
        // From a cell with no open neighbour, a way is sought by the shapes, which the reference does not know.
        std::erase_if(cells, [&](GridCell cell) { return grid->cells().steps[grid->cells().indexOf(cell)] == 0; });
        std::vector<GridCell> goals(1 + random.below(4));
        std::ranges::generate(goals, [&] { return cells[random.below(cells.size())]; });
        std::vector<Vec2> points(goals.size());
        std::ranges::transform(goals, points.begin(), [&](GridCell cell) { return grid->centerOf(cell); });
        const FlowField field(grid, points);
        const Dijkstra reference(*grid, goals);
        for (const GridCell cell : cells) {
            const std::optional<float> cost = field.costFrom(grid->centerOf(cell));
            ASSERT_EQ(cost.has_value(), reference.costOf(cell) != kNoWay) << seed;
            ASSERT_TRUE(!cost || std::abs(*cost - reference.costOf(cell)) <= 1e-5 * *cost) << seed;
        }
        const GridCell start = cells[random.below(cells.size())];
        if (const std::optional<std::size_t> goal = field.goalFrom(grid->centerOf(start))) {
            ASSERT_NEAR(Dijkstra(*grid, {goals[*goal]}).costOf(start), reference.costOf(start), 1e-3) << seed;
        }
    }
}

TEST(FlowFields, LeadFromAnyFreePointToAGoalInAboutTheDistanceThatTheyGive) {
    int walks = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Random random(seed, "walks");
        const Terrain terrain = randomShapes(random, seed % 4 == 1);
        const float radius = random.between(0.2F, 3);
        const Box area = seed % 3 == 0 ? Box{Vec2(-120), Vec2(120)} : kField;
        const std::vector goals{freePoint(terrain, area, radius, random), freePoint(terrain, area, radius, random)};
        const FlowField field = flowOn(terrain, radius, random.between(1, 3), goals);
        for (int count = 0; count < 25; ++count) {
            Vec2 at = freePoint(terrain, area, radius, random);
            const std::optional<float> promised = field.distanceFrom(at);
            if (!promised) {
                continue;
            }
            constexpr float kStride = 0.25F;
            const auto gap = [&] { return std::min(glm::distance(at, goals[0]), glm::distance(at, goals[1])); };
            for (int step = 0; field.distanceFrom(at).value() > kStride; ++step) {
                ASSERT_LE(static_cast<float>(step) * kStride, *promised * 1.2F + 8) << seed << ' ' << count;
                at = terrain.slide(at, at + field.wayFrom(at).value().direction * kStride, radius).position;
            }
            ASSERT_LE(gap(), radius + kStride);
            ++walks;
        }
    }
    EXPECT_GT(walks, 900);
}

TEST(FlowFields, TheNearestGoalIsTheNearestByTheWay) {
    const FlowField field = flowOn(tilesOf({".......", ".#####.", "..#...."}), 0.3F, 1, {{3.5F, 0.5F}, {2.5F, 2.5F}});
    EXPECT_EQ(field.goalFrom({1.5F, 0.5F}), 1);
    EXPECT_EQ(field.goalFrom({6.5F, 0.5F}), 0);
    EXPECT_EQ(field.wayFrom({1.5F, 0.5F}).value().direction, Vec2(-1, 0));
    EXPECT_EQ(field.distanceFrom({1.5F, 0.5F}), 5);
}

TEST(FlowFields, PointStraightAtAGoalInPlainSight) {
    const FlowField field = flowOn(terrainOf({}, Box{{0, 0}, {50, 50}}), 0.5F, 1, {{40.5F, 30.5F}});
    const WayAhead way = field.wayFrom({0.5F, 0.5F}).value();
    EXPECT_NEAR(glm::distance(way.direction, {0.8F, 0.6F}), 0, 1e-5);
    EXPECT_NEAR(way.distance, 50, 1e-4);
}

TEST(FlowFields, DistanceIsALengthWhateverTheGroundCosts) {
    const FlowField field = flowOn(tilesOf({std::string(100, '3')}), 0.3F, 1, {{99.5F, 0.5F}});
    EXPECT_EQ(field.distanceFrom({0.5F, 0.5F}), 99);
    EXPECT_EQ(field.costFrom({0.5F, 0.5F}), 297);
}

TEST(FlowFields, SayWhereNoGoalCanBeReached) {
    const Terrain terrain = tilesOf({"..#..", "..#.."});
    const FlowField field = flowOn(terrain, 0.3F, 1, {{0.5F, 0.5F}, {50, 0}});
    EXPECT_TRUE(field.wayFrom({1.5F, 1.5F}));
    EXPECT_FALSE(field.wayFrom({3.5F, 1.5F}));
    EXPECT_FALSE(field.goalFrom({3.5F, 1.5F}));
    EXPECT_FALSE(flowOn(terrain, 0.3F, 1, {}).wayFrom({1.5F, 1.5F}));
}

} // namespace
} // namespace weft::testing
