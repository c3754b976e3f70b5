#include <weft/collision/broad_phase.hpp>
#include <weft/core/random.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace weft::testing {
namespace {

using PairList = std::vector<std::pair<std::uint32_t, std::uint32_t>>;
using Scatter = std::function<Box(Random&)>;

bool meet(const Box& a, const Box& b) {
    return a.intersects(a) && b.intersects(b) && a.intersects(b);
}

PairList everyPair(const std::vector<Box>& boxes) {
    PairList pairs;
    for (std::uint32_t a = 0; a < boxes.size(); ++a) {
        for (std::uint32_t b = a + 1; b < boxes.size(); ++b) {
            if (meet(boxes[a], boxes[b])) {
                pairs.emplace_back(a, b);
            }
        }
    }
    return pairs;
}

Vec2 anyPoint(Random& random, float reach) {
    return {random.between(-reach, reach), random.between(-reach, reach)};
}

const std::vector<std::pair<const char*, Scatter>> kScenes{
    {"even", [](Random& r) { return Affine{anyPoint(r, 15)}.boundsOf({Vec2(0), anyPoint(r, 0.5) + 1.F}); }},
    {"mixed sizes",
     [](Random& r) { return Affine{anyPoint(r, 200)}.boundsOf({Vec2(0), Vec2(std::pow(10.F, r.between(-2, 2.5)))}); }},
    {"tall",
     [](Random& r) { return Affine{anyPoint(r, 100)}.boundsOf({Vec2(0), {0.5, r.below(30) == 0 ? 1e6 : 0.01}}); }},
    {"one spot", [](Random& /*r*/) { return Box{Vec2(3), Vec2(4)}; }},
    {"points on a lattice", [](Random& r) { return Box::around(glm::round(anyPoint(r, 8)), Vec2(0)); }},
    {"tiles that share edges", [](Random& r) { return Box::around(glm::round(anyPoint(r, 12)), Vec2(1)); }},
    {"a tower", [](Random& r) { return Box::around({0, r.between(0, 300)}, Vec2(1)); }},
    {"far clusters",
     [](Random& r) {
         return Affine{anyPoint(r, 10)}.boundsOf(Box::around(Vec2(static_cast<float>(r.below(3))) * 4e6F, Vec2(1)));
     }},
    {"no numbers", [](Random& r) {
         constexpr std::array kOdd{NAN, INFINITY, -INFINITY, 3e38F, -3e38F, 0.F, 1e-44F};
         Box box = Box::around(anyPoint(r, 10), Vec2(1));
         float& part = (r.below(2) == 0 ? box.min : box.max)[static_cast<int>(r.below(2))];
         part = r.below(3) == 0 ? kOdd.at(r.below(kOdd.size())) : part;
         return box;
     }}};

void expectExact(BroadPhase& index, const std::vector<Box>& boxes, const Box& probe) {
    index.update(boxes);
    PairList found;
    for (const BoxPair pair : index.pairs()) {
        found.emplace_back(std::minmax(pair.a, pair.b));
    }
    std::ranges::sort(found);
    ASSERT_TRUE(found == everyPair(boxes));
    std::vector<std::uint32_t> matches;
    std::vector<std::uint32_t> expected;
    index.query(probe, matches);
    std::ranges::sort(matches);
    for (std::uint32_t each = 0; each < boxes.size(); ++each) {
        if (meet(boxes[each], probe)) {
            expected.push_back(each);
        }
    }
    ASSERT_EQ(matches, expected);
}

} // namespace

TEST(BroadPhases, FindEachPairOnceInEverySceneWhileAllFewOrNoneMove) {
    BroadPhase index;
    for (const auto& [name, scatter] : kScenes) {
        Random random(1, name);
        for (const std::size_t count : {0U, 1U, 2U, 9U, 70U, 500U}) {
            std::vector<Box> boxes(count);
            for (const std::uint64_t percent : {100U, 100U, 3U, 0U, 3U, 3U, 10U, 3U}) {
                SCOPED_TRACE(std::string(name) + ", " + std::to_string(count) + " boxes, " + std::to_string(percent) +
                             "% move");
                for (Box& box : boxes) {
                    box = random.below(100) < percent ? scatter(random) : box;
                }
                const Box probe = scatter(random);
                ASSERT_NO_FATAL_FAILURE(
                    expectExact(index, boxes, percent == 3 ? probe : probe.joined(scatter(random))));
            }
        }
    }
}

} // namespace weft::testing
