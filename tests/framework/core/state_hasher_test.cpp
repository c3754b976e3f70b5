#include <weft/core/state_visitor.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <functional>
#include <set>

namespace weft {
namespace {

using ShowState = std::function<void(StateVisitor&)>;

std::uint64_t digestOf(const ShowState& show) {
    StateHasher hasher;
    show(hasher);
    return hasher.digest();
}

template <class... Values>
ShowState showing(std::string_view name, Values... values) {
    return [=](StateVisitor& state) { (state.field(name, values), ...); };
}

TEST(StateHasher, NamesValuesTypesOrderAndNestingAllCount) {
    const std::vector<ShowState> states{
        showing("a", 1),
        showing("b", 1),
        showing("a", 2),
        showing("a", 1U),
        showing("a", 1.0F),
        showing("a", 1.0),
        showing("a", true),
        showing("a", 1, 2),
        showing("a", 2, 1),
        showing("a", "bc"),
        showing("ab", "c"),
        showing("a", Vec2(1, 2)),
        showing("a", Vec3(1, 2, 0)),
        [](StateVisitor& state) { state.null("a"); },
        [](StateVisitor& state) { state.list("a", [&] { state.null("a"); }); },
        [](StateVisitor& state) { state.object("a", [&] { state.null("a"); }); },
        [](StateVisitor& state) {
            state.object("a", [] {});
            state.null("a");
        },
        [](StateVisitor& state) { state.block<int>("a", std::array{1, 2}); },
        [](StateVisitor& state) { state.block<int>("a", std::array{1, 3}); },
    };
    std::set<std::uint64_t> digests{0};
    for (const ShowState& state : states) {
        EXPECT_TRUE(digests.insert(digestOf(state)).second) << digests.size();
        EXPECT_EQ(digestOf(state), digestOf(state));
    }
    EXPECT_EQ(StateHasher().digest(), 0U);
}

TEST(StateHasher, EveryNotANumberHashesAlike) {
    EXPECT_EQ(digestOf(showing("a", std::nanf("1"), std::nan("2"))),
              digestOf(showing("a", -std::nanf(""), -std::nan(""))));
}

} // namespace
} // namespace weft
