#include <weft/text/json_reader.hpp>

#include <gmock/gmock.h>

namespace weft {

TEST(JsonReader, KeepsTheOrderOfMembersAndTheLineOfEachValue) {
    Diagnostics diagnostics;
    const std::string text = "\xEF\xBB\xBF{\"z\": 12\r\n, // why\r\n\"a\": [true,\r\nnull, \"\\u00e9\", -2.5e1]}";
    const JsonValue root = parseJson({text, "a.json"}, diagnostics).value();
    ASSERT_EQ(root.items.size(), 2);
    EXPECT_EQ(root.items[0].key, "z");
    EXPECT_EQ(root.items[0].number, 12);
    EXPECT_EQ(root.items[0].line, 1);
    const auto list = root.itemsOf("a");
    ASSERT_EQ(list.size(), 4);
    EXPECT_TRUE(list[0].isTrue);
    EXPECT_EQ(list[0].line, 3);
    EXPECT_EQ(list[1].kind, JsonValue::Kind::Null);
    EXPECT_EQ(list[2].text, "é");
    EXPECT_EQ(list[3].number, -25);
    EXPECT_EQ(list[3].line, 4);
    EXPECT_EQ(root.find("A"), root.find("a"));
    EXPECT_EQ(root.find("b"), nullptr);
}

TEST(JsonReader, RefusesMalformedTextAndNestingPastTheLimit) {
    const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
    Diagnostics diagnostics;
    EXPECT_TRUE(parseJson({nested(JsonValue::kMaxDepth), "a.json"}, diagnostics));
    for (const std::string& text :
         {nested(JsonValue::kMaxDepth + 1), std::string("{} {}"), std::string("[1e999]"), std::string()}) {
        Diagnostics faults;
        EXPECT_FALSE(parseJson({text, "a.json"}, faults)) << text;
        EXPECT_THAT(faults.text(), ::testing::StartsWith("a.json:1: error: "));
    }
}

} // namespace weft
