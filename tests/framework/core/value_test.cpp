#include <weft/core/value.hpp>

#include <gtest/gtest.h>

namespace weft {
namespace {

TEST(Value, EachTypeHasItsNameAndADefaultOfThatType) {
    ASSERT_EQ(typeNames().size(), std::variant_size_v<Value>);
    for (const std::string& name : typeNames()) {
        EXPECT_EQ(typeName(typeOf(defaultValue(typeNamed(name).value()))), name);
    }
    EXPECT_EQ(typeNamed("sint32"), kTypeOf<std::int32_t>);
    EXPECT_EQ(typeNamed("EntityRef"), kTypeOf<Entity>);
    EXPECT_EQ(typeNamed("AssocPoint3"), kTypeOf<Assoc<Vec3>>);
    EXPECT_EQ(typeNamed("AssocAttachedNifAsset"), ValueType::AssocAttachedNifAsset);
    EXPECT_FALSE(typeNamed("Float").has_value());
    EXPECT_TRUE(defaultValue(ValueType::Point3) == Value(Vec3(0)));
    EXPECT_TRUE(defaultValue(ValueType::ColorA) == Value(ColorA{1, 1, 1, 1}));
}

TEST(Value, ConvertsOnlyWhereNothingIsLost) {
    EXPECT_TRUE(convertValue(65535.0, ValueType::UInt16) == Value(std::uint16_t{65535}));
    EXPECT_TRUE(convertValue(-3, ValueType::Float32) == Value(-3.0F));
    EXPECT_TRUE(convertValue(Vec2(1, 2), ValueType::Point3) == Value(Vec3(1, 2, 0)));
    EXPECT_TRUE(convertValue(Color{0, 1, 0}, ValueType::ColorA) == Value(ColorA{0, 1, 0, 1}));
    EXPECT_TRUE(convertValue(std::string("urn:a"), ValueType::AssetID) == Value(AssetId{"urn:a"}));
    EXPECT_FALSE(convertValue(65536, ValueType::UInt16).has_value());
    EXPECT_FALSE(convertValue(-1, ValueType::UInt32).has_value());
    EXPECT_FALSE(convertValue(1.5, ValueType::SInt32).has_value());
    EXPECT_FALSE(convertValue(1e39, ValueType::Float32).has_value());
    EXPECT_FALSE(convertValue(true, ValueType::SInt32).has_value());
    EXPECT_FALSE(convertValue(Vec3(1), ValueType::Point2).has_value());
}

} // namespace
} // namespace weft
