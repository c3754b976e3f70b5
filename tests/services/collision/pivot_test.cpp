#include "collision_fixture.hpp"

namespace weft::testing {

using Pivots = CollisionTest;

TEST_F(Pivots, MoveAColliderWithItsSprite) {
    folder.write("ring.json", R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "pivot": {"x": 0, "y": 1}}],
                                  "meta": {"image": "ring.png"}})");
    reload();
    body("Box", {0, 0}, Vec2(0), {{"Image", "urn:json:ring"}});
    body("Mask", {10, 0}, Vec2(0), {{"Image", "urn:json:ring"}, {"Shape", "pixels"}});
    step();
    const auto isCovered = [this](Vec2 point) { return !collision().at(point).empty(); };
    EXPECT_TRUE(isCovered({3.5, 3.5}));
    EXPECT_FALSE(isCovered({-0.5, 0.5}));
    EXPECT_TRUE(isCovered({13.5, 3.5}));
    EXPECT_FALSE(isCovered({11.5, 1.5}));
}

} // namespace weft::testing
