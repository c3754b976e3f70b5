#pragma once

#include <weft/testing/errors.hpp>
#include <weft/testing/test_game.hpp>

#include <gmock/gmock.h>

namespace weft::testing {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// A game with the model Hero.
struct WorldTest : ::testing::Test, TestGame {
    WorldTest() {
        model("Hero", R"(<mixin name="Placeable"/>
            <property name="Health" type="Float32" value="10"/>
            <property name="Friend" type="EntityRef"/>)");
    }

    template <class T>
    [[nodiscard]] T valueOf(const std::string& entity, const std::string& property) const {
        return std::get<T>(service<World>().get(service<World>().find(entity), property));
    }
};

} // namespace weft::testing
