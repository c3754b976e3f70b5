#include "collision_fixture.hpp"

#include <list>

namespace weft::testing {

using Statics = CollisionTest;

TEST_F(Statics, ThatComeAndGoInLargeAndSmallBatchesAreFoundAsByAPlainLoop) {
    Random random(5, "statics");
    const auto anyBox = [&random](float side) {
        const float x = random.between(0, 300);
        const float y = random.between(0, 300);
        return Box{{x, y}, {x + side, y + side}};
    };
    std::list<std::pair<Box, Registration>> present;
    std::size_t foundCount = 0;
    for (int round = 0; round < 300; ++round) {
        for (int count = round % 50 == 0 ? 600 : 4; count > 0; --count) {
            const Box box = anyBox(5);
            present.emplace_back(box, collision().addStatic(std::vector{Shape::box(box)}, {}));
        }
        const float leaving = round % 70 == 69 ? 0.9F : 0.005F;
        present.remove_if([&](const auto& /*each*/) { return random.between(0, 1) < leaving; });
        if (round % 3 == 0 && !present.empty()) {
            present.pop_back();
        }

        const Box area = anyBox(90);
        std::vector<std::pair<float, float>> expected;
        for (const auto& [box, registration] : present) {
            if (box.intersects(area)) {
                expected.emplace_back(box.min.x, box.min.y);
            }
        }
        std::vector<std::pair<float, float>> found;
        for (const Shape& shape : collision().solidsNear(area)) {
            found.emplace_back(shape.bounds().min.x, shape.bounds().min.y);
        }
        ASSERT_EQ(found, expected) << "in round " << round;
        foundCount += found.size();
    }
    EXPECT_GT(foundCount, 5000);
}

} // namespace weft::testing
