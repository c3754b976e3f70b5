#include "maps.hpp"

#include <weft/testing/errors.hpp>

namespace weft::testing {
namespace {

TEST(Paths, CostWhatPlainDijkstraFinds) {
    PathFinder finder;
    std::array<int, 2> outcomes{};
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
        Random random(seed, "ends");
        const NavigationGrid grid(randomTiles(seed), 0.4F, 1);
        const std::vector<GridCell> cells = openCells(grid);
        const GridCell start = cells[random.below(cells.size())];
        const Dijkstra reference(grid, {start});
        for (int count = 0; count < 25; ++count) {
            const GridCell goal = cells[random.below(cells.size())];
            const std::optional<Path> path = finder.find(grid, grid.centerOf(start), grid.centerOf(goal));
            ASSERT_EQ(path.has_value(), reference.costOf(goal) != kNoWay) << seed;
            ++outcomes.at(path ? 1 : 0);
            if (path) {
                ASSERT_NEAR(path->gridCost, reference.costOf(goal), 1e-3) << seed;
                ASSERT_LE(path->cost, path->gridCost * 1.0001F) << seed;
                ASSERT_EQ(path->points.back(), grid.centerOf(goal));
            }
        }
    }
    EXPECT_GT(outcomes[0], 100);
    EXPECT_GT(outcomes[1], 2000);
}

TEST(Paths, KeepTheBodyOffEverySolidFromAnyFreePointToAnyOther) {
    PathFinder finder;
    int found = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Random random(seed, "shapes");
        const Terrain terrain = randomShapes(random, seed % 2 == 1);
        const float radius = random.between(0.1F, 3);
        const NavigationGrid grid(terrain, radius, random.between(1, 3));
        for (int count = 0; count < 25; ++count) {
            const Box area = count % 5 == 0 ? Box{Vec2(-120), Vec2(120)} : kField;
            const Vec2 from = freePoint(terrain, area, radius, random);
            const Vec2 to = freePoint(terrain, area, radius, random);
            const std::optional<Path> path = finder.find(grid, from, to);
            for (std::size_t leg = 1; path && leg < path->points.size(); ++leg) {
                ASSERT_FALSE(touchesSolid(terrain, path->points[leg - 1], path->points[leg], radius * 0.998F - 0.01F))
                    << seed << ' ' << count << " leg " << leg << " of " << path->points.size();
            }
            found += path && path->points.front() == from && path->points.back() == to ? 1 : 0;
        }
    }
    EXPECT_GT(found, 900);
}

TEST(Paths, AreStraightInTheOpenAndTautAroundAWall) {
    const NavigationGrid grid(terrainOf({{Shape::box({{-1, -100}, {1, 40}})}}), 1, 0.5F);
    PathFinder finder;
    EXPECT_THAT(finder.find(grid, {-50, 3}, {-9, 31}).value().points,
                ::testing::ElementsAre(Vec2(-50, 3), Vec2(-9, 31)));
    // A string drawn over the wall's top is 50 + 2 + 50 long, and each of its turns of 53 degrees adds 0.93 radii.
    const Path path = finder.find(grid, {-31, 0}, {31, 0}).value();
    EXPECT_GE(path.length, 103.8);
    EXPECT_LE(path.length, 103.9 * 1.015);
    EXPECT_LE(path.points.size(), 6);
}

TEST(Paths, DoNotSlipBetweenTilesThatMeetAtACorner) {
    const NavigationGrid grid(tilesOf({"#.", ".#"}), 0, 1);
    EXPECT_FALSE(PathFinder().find(grid, {0.5F, 0.5F}, {1.5F, 1.5F}));
    EXPECT_FALSE(grid.isClear({0.5F, 0.5F}, {1.5F, 1.5F}));
}

TEST(Paths, TakeADoorOnlyIfTheBodyFits) {
    const Terrain terrain = tilesOf({".......", ".......", "###.###", ".......", "......."});
    EXPECT_TRUE(PathFinder().find(NavigationGrid(terrain, 0.5F, 1), {0.5F, 0.5F}, {0.5F, 4.5F}));
    EXPECT_FALSE(PathFinder().find(NavigationGrid(terrain, 0.55F, 1), {0.5F, 0.5F}, {0.5F, 4.5F}));
}

TEST(Paths, GoRoundDearGroundOnlyWhereThatIsCheaper) {
    const auto across = [](const std::string& row) {
        const NavigationGrid grid(tilesOf({".....", row, row, row, row}), 0.2F, 1);
        return PathFinder().find(grid, {0.5F, 0.5F}, {4.5F, 0.5F}).value();
    };
    EXPECT_FLOAT_EQ(across("..2..").length, 4);
    EXPECT_FLOAT_EQ(across("..2..").cost, 5);
    EXPECT_GT(across("..9..").length, 8);
    EXPECT_NEAR(across("..9..").cost, across("..9..").length, 1e-3);
}

TEST(Paths, StayOnTheirOwnSideOfAFenceThatIsThinnerThanACell) {
    // The centre nearest to both points lies to the right of the fence.
    const NavigationGrid grid(terrainOf({{Shape::box({{19, 0}, {19.1F, 30}})}}, Box{{0, 0}, {40, 30}}), 0.5F, 10);
    EXPECT_FALSE(PathFinder().find(grid, {18, 15}, {35, 15}));
    EXPECT_FALSE(PathFinder().find(grid, {35, 15}, {18, 15}));
    EXPECT_FLOAT_EQ(PathFinder().find(grid, {18, 15}, {2, 15}).value().length, 16);
}

TEST(Paths, EndAsNearAsTheBodyFitsIfThatIsNearEnough) {
    const NavigationGrid grid(terrainOf({{Shape::box({{-5, -5}, {5, 5}})}}), 2, 1);
    PathFinder finder;
    EXPECT_NEAR(glm::distance(finder.find(grid, {30, 0}, {5.5F, 0}).value().points.back(), {7, 0}), 0, 0.01);
    EXPECT_FALSE(finder.find(grid, {30, 0}, {0, 0}));
    EXPECT_FALSE(finder.find(grid, {30, 0}, {0, 0}, 4));
    EXPECT_NEAR(glm::length(finder.find(grid, {30, 0}, {0, 0}, 5.1F).value().points.back()), 7, 0.01);
}

TEST(Paths, HandleOddEnds) {
    const NavigationGrid bounded(tilesOf({"...", "..."}), 0.2F, 1);
    PathFinder finder;
    EXPECT_THAT(finder.find(bounded, {1, 1}, {1, 1}).value().points, ::testing::ElementsAre(Vec2(1, 1)));
    EXPECT_FALSE(finder.find(bounded, {1, 1}, {9, 1}));
    EXPECT_FLOAT_EQ(finder.find(bounded, {9, 1}, {1, 1}).value().length, 8);
    EXPECT_FLOAT_EQ(finder.find(NavigationGrid({}, 0), {-1e9, 0}, {1e9, 0}).value().length, 2e9);
    EXPECT_THAT(errorOf([&] { static_cast<void>(finder.find(bounded, {std::nanf(""), 0}, {1, 1})); }),
                ::testing::HasSubstr("not a finite number"));
}

} // namespace
} // namespace weft::testing
