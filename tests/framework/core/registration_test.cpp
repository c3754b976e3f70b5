#include <weft/core/registration.hpp>

#include <gtest/gtest.h>

#include <string>

namespace weft {
namespace {

TEST(Registration, ReleasesOnceWhenResetReplacedOrDestroyed) {
    std::string released;
    {
        Registration first([&released] { released += 'a'; });
        Registration moved(std::move(first));
        EXPECT_EQ(released, "");
        moved = Registration([&released] { released += 'b'; });
        EXPECT_EQ(released, "a");
        moved.reset();
        EXPECT_FALSE(moved);
        const Registration last([&released] { released += 'c'; });
    }
    EXPECT_EQ(released, "abc");
}

} // namespace
} // namespace weft
