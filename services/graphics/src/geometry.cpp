#include <weft/graphics/geometry.hpp>

namespace weft {

unsigned Box::statusOf(const Box& other) const {
    if (!intersects(other)) {
        return BoxStatus::kOutside;
    }
    const unsigned crossed =
        (other.min.x < min.x ? BoxStatus::kCrossesLeft : 0U) | (other.max.x > max.x ? BoxStatus::kCrossesRight : 0U) |
        (other.max.y > max.y ? BoxStatus::kCrossesTop : 0U) | (other.min.y < min.y ? BoxStatus::kCrossesBottom : 0U);
    return crossed != 0 ? crossed : BoxStatus::kInside;
}

Vec2 Box::shiftToHold(const Box& other) const {
    Vec2 shift = glm::max(min - other.min, 0.F) + glm::min(max - other.max, 0.F);
    for (int axis = 0; axis < 2; ++axis) {
        if (other.size()[axis] > size()[axis]) {
            shift[axis] = center()[axis] - other.center()[axis];
        }
    }
    return shift;
}

} // namespace weft
