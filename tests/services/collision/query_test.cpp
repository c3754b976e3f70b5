#include "collision_fixture.hpp"

namespace weft::testing {

struct Queries : CollisionTest {
    Queries() {
        body("Box", {10, 0}, {4, 4}, {{"Group", "crate"}});
        body("Ball", {13, 0}, {4, 4}, {{"Shape", "circle"}, {"IsSolid", true}});
        body("Ring", {20, 0}, {0, 0}, {{"Shape", "pixels"}});
        step();
    }
    static std::vector<std::string> namesOf(const std::vector<BodyName>& bodies) {
        std::vector<std::string> names;
        std::ranges::transform(bodies, std::back_inserter(names), &BodyName::name);
        return names;
    }

    Registration hill = collision().addStatic(std::vector<Vec2>{{30, -5}, {40, -5}, {40, 5}}, {.name = "Hill"});
};

TEST_F(Queries, PointsAndAreasFindTheExactShapes) {
    EXPECT_THAT(namesOf(collision().at({11.5, 0})), ElementsAre("Box", "Ball"));
    EXPECT_THAT(namesOf(collision().at({14.9, 1.9})), IsEmpty());
    EXPECT_THAT(namesOf(collision().at({20, 0})), IsEmpty());
    EXPECT_THAT(namesOf(collision().at({21.5, 0})), ElementsAre("Ring"));
    const Shape everywhere = Shape::box({{0, -9}, {50, 9}});
    EXPECT_THAT(namesOf(collision().within(everywhere)), ElementsAre("Box", "Ball", "Ring", "Hill"));
    EXPECT_THAT(namesOf(collision().within(everywhere, {.groups = "Crate"})), ElementsAre("Box"));
    EXPECT_THAT(namesOf(collision().within(everywhere, {.except = world().find("Ball"), .onlySolids = true})),
                ElementsAre("Hill"));
    EXPECT_THAT(namesOf(collision().within(Shape::circle({32, 3}, 2))), IsEmpty());
    EXPECT_EQ(collision().solidsNear({{0, -9}, {20, 9}}).size(), 1);
}

TEST_F(Queries, ARayStopsAtTheFirstBodyThatItEnters) {
    const std::vector<std::tuple<float, std::string, float>> cases{
        {0, "Box", 8}, {9, "Ball", 11}, {16, "Ring", 18}, {20, "Ring", 21}, {25, "Hill", 35}};
    for (const auto& [from, name, x] : cases) {
        const RayHit hit = collision().raycast({from, 0}, {50, 0}).value();
        EXPECT_EQ(hit.body.name, name);
        EXPECT_NEAR(hit.point.x, x, 1e-3);
        EXPECT_NEAR(hit.normal.x, name == "Hill" ? -0.7071 : -1, 1e-3);
        EXPECT_NEAR(hit.fraction, (x - from) / (50 - from), 1e-4);
    }
    EXPECT_FALSE(collision().raycast({0, 0}, {7.9, 0}));
    EXPECT_FALSE(collision().raycast({0, 0}, {0, 0}));
}

TEST_F(Queries, SeeNewBodiesAndNotDeadOnes) {
    world().destroy(world().find("Box"));
    body("New", {9, 0}, {1, 1});
    std::vector<std::string> seen;
    host->context().addSystem(Phase::Think, [&] { seen = namesOf(collision().at({9, 0})); });
    step();
    EXPECT_THAT(seen, ElementsAre("New"));
}

} // namespace weft::testing
