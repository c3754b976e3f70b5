#include "maps.hpp"

#include <weft/testing/errors.hpp>

namespace weft::testing {
namespace {

using ::testing::HasSubstr;

/// The cells inside the rim, as `tilesOf` takes them.
std::vector<std::string> pictureOf(const NavigationGrid& grid) {
    std::vector<std::string> rows;
    for (int y = grid.size().y - 2; y >= 1; --y) {
        std::string& row = rows.emplace_back();
        for (int x = 1; x < grid.size().x - 1; ++x) {
            const float cost = grid.costOf({x, y});
            row += grid.isOpen({x, y}) ? (cost == 1 ? '.' : static_cast<char>('0' + cost)) : '#';
        }
    }
    return rows;
}

TEST(Grid, TilesCloseOnlyTheirOwnCellsForABodyThatFitsACell) {
    const std::vector<std::string> rows{"#..3.", ".#.#.", "..5.#"};
    for (const float radius : {0.F, 0.2F, 0.5F}) {
        EXPECT_EQ(pictureOf(NavigationGrid(tilesOf(rows), radius, 1)), rows);
    }
}

TEST(Grid, ALargerBodyKeepsFartherOff) {
    const Terrain post = tilesOf({".......", ".......", ".......", "...#...", ".......", ".......", "......."});
    EXPECT_THAT(pictureOf(NavigationGrid(post, 1.5F, 1)),
                ::testing::ElementsAre(".......", ".......", "..###..", "..###..", "..###..", ".......", "......."));
    // Cells two away along an axis are 1 from the post, and those two away along both are 1.41.
    EXPECT_THAT(pictureOf(NavigationGrid(post, 1.7F, 1)),
                ::testing::ElementsAre(".......", "..###..", ".#####.", ".#####.", ".#####.", "..###..", "......."));
}

TEST(Grid, TheHighestLayerOfGroundCountsAndThenTheHighestCost) {
    const auto ground = [](float left, float right, float cost, int layer) {
        return TerrainPiece{Shape::box({{left, 0}, {right, 1}}), 0, false, cost, layer};
    };
    const Terrain terrain =
        terrainOf({ground(2, 3, 2, 1), ground(1, 4, 5, 0), ground(0, 2, 3, 0)}, Box{{0, 0}, {5, 1}});
    EXPECT_THAT(pictureOf(NavigationGrid(terrain, 0, 1)), ::testing::ElementsAre("3525."));
}

TEST(Grid, AnUpdateEndsAsANewGridWould) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        Random random(seed, "updates");
        const float radius = random.between(0, 4);
        const std::optional<Box> bounds = seed % 3 != 0 ? std::optional(kField) : std::nullopt;
        std::vector<TerrainPiece> pieces;
        NavigationGrid grid(terrainOf(pieces, bounds), radius, 2);
        for (std::uint64_t change = 1; change <= 30; ++change) {
            if (!pieces.empty() && random.below(3) == 0) {
                pieces.erase(pieces.begin() + static_cast<std::ptrdiff_t>(random.below(pieces.size())));
            } else {
                pieces.emplace_back(randomPiece(random, seed % 2 == 0)).id = change;
            }
            grid.update(terrainOf(pieces, bounds));
            const NavigationGrid fresh(terrainOf(pieces, bounds), radius, 2);
            ASSERT_EQ(grid.cells().steps, fresh.cells().steps) << seed << ' ' << change;
            ASSERT_EQ(grid.cells().costs, fresh.cells().costs) << seed << ' ' << change;
        }
    }
}

TEST(Grid, ALineThatIsClearKeepsTheBodyOffEverySolid) {
    int clear = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Random random(seed, "sight");
        const Terrain terrain = randomShapes(random);
        const float radius = random.between(0.1F, 3);
        const NavigationGrid grid(terrain, radius, random.between(1, 4));
        for (int line = 0; line < 200; ++line) {
            const Vec2 from = pointIn(kField, random);
            const Vec2 to = from + pointIn({Vec2(-25), Vec2(25)}, random);
            if (grid.isClear(from, to)) {
                ++clear;
                ASSERT_FALSE(touchesSolid(terrain, from, to, radius - 0.003F * grid.cellSize())) << seed << ' ' << line;
            }
        }
    }
    EXPECT_GT(clear, 600);
}

TEST(Grid, ALineCostsItsLengthTimesTheCostOfEachCell) {
    const NavigationGrid grid(tilesOf({".3..", "..5."}), 0, 1);
    EXPECT_NEAR(grid.costAlong({0, 1.5F}, {4, 1.5F}), 6, 1e-6);
    EXPECT_NEAR(grid.costAlong({2.5F, 0.5F}, {1.5F, 1.5F}), 4 * std::numbers::sqrt2, 1e-6);
    EXPECT_NEAR(grid.costAlong({2.5F, 100}, {2.5F, -100}), 204, 1e-4);
}

TEST(Grid, ChoosesAPowerOfTwoWithinTheRadiusAndRefusesTooManyCells) {
    const Terrain small = terrainOf({}, Box{{0, 0}, {100, 100}});
    const Terrain vast = terrainOf({}, Box{{0, 0}, {1e5, 1e5}});
    EXPECT_EQ(NavigationGrid(small, 7).cellSize(), 4);
    EXPECT_EQ(NavigationGrid(small, 8).cellSize(), 8);
    EXPECT_EQ(NavigationGrid(vast, 8).cellSize(), 64);
    EXPECT_THAT(errorOf([&] { NavigationGrid(vast, 8, 1); }), HasSubstr("raise [Navigation] CellSize"));
    EXPECT_THAT(errorOf([&] { NavigationGrid(small, -1); }), HasSubstr("radius must be from 0"));
    EXPECT_THAT(errorOf([&] { NavigationGrid(small, std::nanf("")); }), HasSubstr("radius must be from 0"));
}

} // namespace
} // namespace weft::testing
