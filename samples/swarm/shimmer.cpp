#include "shimmer.hpp"

#include <algorithm>
#include <cmath>

namespace swarm {
namespace {

/// One part of a soft colour on the wheel, where a hue of 0 is that part's own.
float partOf(float hue) {
    const float away = std::abs(hue - std::floor(hue) - 0.5F);
    return 0.16F + 0.84F * std::clamp(4 * away - 0.6F, 0.F, 1.F);
}

} // namespace

Shimmer::Shimmer(const weft::ModuleContext& context)
    : group_(context.group()), hue_(context.attribute<float>("hue")), spread_(context.attribute<float>("spread")),
      opacity_(context.attribute<float>("opacity")) {}

void Shimmer::preDraw() {
    const auto headings = group_.agents().headings();
    const auto tints = group_.editTints();
    group_.forEachRange([&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            const float hue = hue_.value() + spread_.value() * glm::dot(headings[index], weft::Vec3(0.8F, 0.6F, 0));
            tints[index] = {partOf(hue), partOf(hue - 1.F / 3), partOf(hue - 2.F / 3), opacity_.value()};
        }
    });
}

} // namespace swarm
