// Tiled saves only the members of a class that were set.
#include "map_game.hpp"

namespace weft::testing {

struct Classes : MapTest {
    static std::string classText(const std::string& name, const std::string& members, const std::string& type = "") {
        return fmt::format("<property name='{}' type='class' propertytype='{}'><properties>{}</properties></property>",
                           name, type, members);
    }
    static std::string objectText(const std::string& attributes, const std::string& properties) {
        return fmt::format("<object {}><properties>{}</properties></object>\n", attributes, properties);
    }
    void writeProject(int hp) const {
        folder.write("game.tiled-project", R"({"folders": ["."], "propertyTypes": [
            {"name": "Foe", "type": "class", "members": [
                {"name": "Stats", "type": "class", "propertyType": "Stats", "value": {"speed": 3}},
                {"name": "Image", "type": "file", "value": ""}, {"name": "Note", "type": "string", "value": "hi"}]},
            {"name": "Mood", "type": "enum", "values": ["calm"]},
            {"name": "Wall", "type": "class", "members": [{"name": "Height", "type": "int", "value": 2}]},
            {"name": "Stats", "type": "class", "members": [{"name": "speed", "type": "float", "value": 1.5},
                {"name": "hp", "type": "int", "value": )" +
                                               std::to_string(hp) + "}]}]}");
    }
};

TEST_F(Classes, AMemberThatWasNotSetKeepsTheModelsValueAtAnyDepth) {
    model("Gun", R"(<mixin name="Placeable"/><property name="Muzzle" type="Point2" value="3, 4"/>
        <property name="Stats" type="AssocSInt32"><set index="hp" value="10"/><set index="armour" value="2"/></property>
        <property name="Posts" type="AssocPoint3"><set index="a" value="1, 2, 3"/><set index="b" value="4, 5, 6"/></property>
        <property name="Body.centre" type="Point3" value="7, 8, 9"/><property name="Body.mass" type="Float32" value="5"/>
        <property name="Loot" type="AssocString"><set index="0000" value="gem"/><set index="0001" value="key"/></property>)");
    const std::string y = propertyText("y", "float", "-1");
    playObjects(objectText("name='G' type='Gun'",
                           classText("Muzzle", y) + classText("Stats", propertyText("hp", "int", "50")) +
                               classText("Posts", classText("a", y)) + classText("Body", classText("centre", y)) +
                               "<property name='Loot' type='list'><item value='map'/></property>"));
    EXPECT_EQ(get<Vec2>("G", "Muzzle"), Vec2(3, -1));
    EXPECT_EQ(get<Assoc<std::int32_t>>("G", "Stats"), (Assoc<std::int32_t>{{"armour", 2}, {"hp", 50}}));
    EXPECT_EQ(get<Assoc<Vec3>>("G", "Posts"), (Assoc<Vec3>{{"a", {1, -1, 3}}, {"b", {4, 5, 6}}}));
    EXPECT_EQ(get<Vec3>("G", "Body.centre"), Vec3(7, -1, 9));
    EXPECT_EQ(get<float>("G", "Body.mass"), 5);
    EXPECT_EQ(get<Assoc<std::string>>("G", "Loot"), (Assoc<std::string>{{"0000", "map"}}));
    EXPECT_EQ(faults(), "");
}

TEST_F(Classes, AnObjectsValueReplacesAllOfItsTemplatesAndALayersReachesItsModel) {
    model("Foe", R"(<mixin name="Placeable"/><property name="Stats.hp" type="SInt32" value="1"/>
        <property name="Stats.armour" type="SInt32" value="2"/><property name="Eyes.range" type="SInt32"/>)");
    folder.write("foe.tx", "<template>" + objectText("type='Foe'", classText("Stats", propertyText("hp", "int", "9"))) +
                               "</template>");
    playObjects("<properties>" + classText("Eyes", propertyText("range", "int", "4")) + "</properties>" +
                objectText("name='A' template='foe.tx'", "") +
                objectText("name='B' template='foe.tx'", classText("Stats", propertyText("armour", "int", "7"))));
    EXPECT_EQ(get<std::int32_t>("A", "Stats.hp"), 9);
    EXPECT_EQ(get<std::int32_t>("A", "Eyes.range"), 4);
    EXPECT_EQ(get<std::int32_t>("B", "Stats.hp"), 1);
    EXPECT_EQ(get<std::int32_t>("B", "Stats.armour"), 7);
}

TEST_F(Classes, AProjectGivesTheDefaultsThatTheEditorShowsAndReloads) {
    writeProject(10);
    model("Foe", R"(<mixin name="Sprite"/><property name="Image" value="urn:image:land"/>
        <property name="Stats.hp" type="SInt32"/><property name="Stats.speed" type="Float32"/>)");
    play({1, 1}, layerText("1") + "<objectgroup>" + objectText("id='1' name='A' type='Foe'", "") +
                     objectText("id='2' name='B'", classText("Own", propertyText("hp", "int", "4"), "Stats")) +
                     "</objectgroup>");
    EXPECT_EQ(get<std::int32_t>("A", "Stats.hp"), 10);
    EXPECT_EQ(get<float>("A", "Stats.speed"), 3);
    EXPECT_EQ(get<AssetId>("A", "Image").urn, "urn:image:land");
    EXPECT_EQ(get<std::int32_t>("B", "Own.hp"), 4);
    EXPECT_EQ(get<float>("B", "Own.speed"), 1.5F);
    EXPECT_EQ(maps().infoOf(ground(), {1})->get<std::int32_t>("Height"), 2);
    writeProject(20);
    reload();
    EXPECT_EQ(get<std::int32_t>("A", "Stats.hp"), 20);
    EXPECT_EQ(faults(), "");
}

TEST_F(Classes, ThoseThatLoopOrDoubleAtEachLevelAreNeverExpanded) {
    std::string types =
        R"({"name": "Loop", "members": [{"name": "a", "type": "class", "propertyType": "Loop", "value": {}}]})";
    for (int level = 0; level < 80; ++level) {
        types += fmt::format(R"(, {{"name": "C{0}", "members": [
            {{"name": "a", "type": "class", "propertyType": "C{1}", "value": {{}}}},
            {{"name": "b", "type": "class", "propertyType": "C{1}", "value": {{}}}}]}})",
                             level, level + 1);
    }
    folder.write("game.tiled-project", R"({"propertyTypes": [)" + types + "]}");
    playObjects(objectText("", classText("One", "", "C0") + classText("Two", "", "Loop")));
    EXPECT_THAT(faults(), HasSubstr("is past the limit of 1000 members or of 32 deep"));
    EXPECT_EQ(game->diagnostics().errorCount(), 0);
}

} // namespace weft::testing
