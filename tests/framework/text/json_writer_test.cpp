#include <weft/text/json_writer.hpp>

#include <gtest/gtest.h>

#include <limits>

namespace weft {
namespace {

void showCrates(StateVisitor& state) {
    state.field("kind", "world");
    state.list("crates", [&] {
        for (const int id : {1, 2}) {
            state.object("", [&] {
                state.field("id", id);
                state.field("at", Vec2(0.5F, 2));
            });
        }
    });
    state.object("counts", [&] { state.null("lost"); });
}

TEST(Json, KeepsOrderAndNestingOnOneLine) {
    EXPECT_EQ(toJson(showCrates),
              R"({"kind":"world","crates":[{"id":1,"at":[0.5,2.0]},{"id":2,"at":[0.5,2.0]}],"counts":{"lost":null}})");
}

TEST(Json, NumbersAreShortAndExactAndThoseThatJsonLacksAreNull) {
    const std::string json = toJsonList([](StateVisitor& list) {
        list.field("", 0.1F);
        list.field("", std::numeric_limits<std::uint64_t>::max());
        list.field("", -7);
        list.field("", true);
        list.field("", std::numeric_limits<float>::infinity());
        list.field("", std::numeric_limits<double>::quiet_NaN());
    });
    EXPECT_EQ(json, "[0.1,18446744073709551615,-7,true,null,null]");
}

TEST(Json, AnObjectOfAnySizeKeepsItsOrderAndEachNameOnce) {
    std::string wanted;
    for (int key = 99; key >= 0; --key) {
        wanted += (wanted.empty() ? "{\"" : ",\"") + std::to_string(key) + "\":2";
    }
    const auto showTwice = [](StateVisitor& visitor) {
        for (const int value : {1, 2}) {
            for (int key = 99; key >= 0; --key) {
                visitor.field(std::to_string(key), value);
            }
        }
    };
    EXPECT_EQ(toJson(showTwice), wanted + '}');
}

TEST(Json, TextIsEscapedAndMended) {
    EXPECT_EQ(toJson([](StateVisitor& state) { state.field("a\"", "é\\\n\x01\xFF"); }),
              "{\"a\\\"\":\"é\\\\\\n\\u0001\uFFFD\"}");
}

TEST(Outline, IndentsObjectsAndListsOfThem) {
    EXPECT_EQ(toOutline(showCrates), "kind: world\n"
                                     "crates:\n"
                                     "  - id: 1\n"
                                     "    at: [0.5,2.0]\n"
                                     "  - id: 2\n"
                                     "    at: [0.5,2.0]\n"
                                     "counts:\n"
                                     "  lost: null\n");
}

} // namespace
} // namespace weft
