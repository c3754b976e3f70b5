#include "world_fixture.hpp"

#include <weft/world/model_library.hpp>

namespace weft::testing {

struct Models : WorldTest {
    /// The faults of spawning a model that must fail.
    std::string faultsOf(const std::string& name) {
        World& world = start();
        EXPECT_THAT(errorOf([&] { world.spawn(name); }), HasSubstr("cannot be spawned"));
        return faults();
    }
};

TEST_F(Models, TheFormatsOwnExampleLoads) {
    folder.write("any/where.flat", R"(<model name="Lantern" id="1001">
        <trait value="Active"/>
        <mixin name="placeable" id="1002" type="Active"/>
        <property type="Point3" name="Position" id="2001" source="Placeable"><trait value="x"/><set value="0, 0, 2"/></property>
        <property type="AssocEntityRef" name="Links" id="2002"/></model>)");
    World& world = start();
    const Entity lantern = world.spawn("LANTERN");
    EXPECT_EQ(world.modelOf(lantern), "Lantern");
    EXPECT_EQ(world.get(lantern, "Position"), Value(Vec3(0, 0, 2)));
    EXPECT_EQ(world.get(lantern, "Scale"), Value(1.F));
    EXPECT_EQ(world.get(lantern, "Links"), Value(Assoc<Entity>()));
    EXPECT_TRUE(world.isA(lantern, "Placeable"));
    EXPECT_FALSE(world.isA(lantern, "Hero"));
    EXPECT_EQ(faults(), "");
}

TEST_F(Models, LookupIsOwnThenMixinsFromLastToFirstDepthFirst) {
    const auto has = [](const std::string& owner, const std::string& names) {
        std::string text;
        for (const char name : names) {
            text += "<property type='String' name='" + std::string(1, name) + "' value='" + owner + "'/>";
        }
        return text;
    };
    model("Deep", has("Deep", "abc"));
    model("First", has("First", "abcd"));
    model("Last", "<mixin name='Deep'/>" + has("Last", "ab"));
    model("Own", "<mixin name='First'/><mixin name='Last'/>" + has("Own", "a"));
    World& world = start();
    const Entity entity = world.spawn("Own");
    EXPECT_EQ(world.get(entity, "a"), Value("Own"));
    EXPECT_EQ(world.get(entity, "b"), Value("Last"));
    EXPECT_EQ(world.get(entity, "c"), Value("Deep"));
    EXPECT_EQ(world.get(entity, "d"), Value("First"));
}

TEST_F(Models, ARestatedPropertyWithNoValueKeepsTheInheritedOne) {
    model("Twin", "<mixin name='Hero'/><property name='Health' type='Float32'/>");
    World& world = start();
    EXPECT_EQ(world.get(world.spawn("Twin"), "Health"), Value(10.F));
}

TEST_F(Models, AGamesModelWithABuiltInNameExtendsIt) {
    model("Placeable",
          "<property name='Scale' type='Float64' value='2'/><property name='Tag' type='String' value='x'/>");
    World& world = start();
    const Entity hero = world.spawn("Hero");
    EXPECT_EQ(world.get(hero, "Scale"), Value(2.F));
    EXPECT_EQ(world.get(hero, "Tag"), Value("x"));
    EXPECT_EQ(world.get(hero, "Position"), Value(Vec3(0)));
}

TEST_F(Models, ABuiltInPropertyCannotChangeItsType) {
    model("Odd", "<mixin name='Placeable'/>\n<property name='Scale' type='String' value='big'/>");
    EXPECT_THAT(faultsOf("Odd"), HasSubstr("Odd.flat:3: error: Scale has the type Float32"));
}

TEST_F(Models, EveryFaultOfAFileIsReportedWithItsLineAndASuggestion) {
    model("Odd", "<mixin name='Hero'/>\n<property name='Helth' value='3'/>\n<property name='Scale' "
                 "value='big'/>\n<behavior name='Nope'/>");
    const std::string text = faultsOf("Odd");
    EXPECT_THAT(text, HasSubstr("Odd.flat:3: error: Odd inherits no property Helth; did you mean Health?"));
    EXPECT_THAT(text, HasSubstr("Odd.flat:4: error: Scale must be a number"));
    EXPECT_THAT(text, HasSubstr("Odd.flat:5: error: no plugin or script has a behavior Nope"));
}

TEST_F(Models, AMixinLoopIsNamed) {
    model("A", "<mixin name='B'/>");
    model("B", "<mixin name='a'/>");
    EXPECT_THAT(faultsOf("A"), HasSubstr("B.flat:2: error: the mixins form a loop: A -> B -> a"));
}

TEST_F(Models, AnUnknownMixinIsOneFault) {
    model("Odd", "<mixin name='Hreo'/><property name='Health' value='3'/>");
    EXPECT_THAT(faultsOf("Odd"), HasSubstr("there is no model Hreo; did you mean Hero?"));
    EXPECT_EQ(game->diagnostics().all().size(), 1);
}

TEST_F(Models, TwoFilesWithOneModelAreNeverGuessedBetween) {
    folder.write("copy/hero.flat", "<model name='Hero'/>");
    EXPECT_THAT(faultsOf("Hero"), HasSubstr("has a model Hero already"));
}

TEST_F(Models, MixinsNestToTheLimitAndALatticeOfThemIsQuick) {
    model("M0", "");
    for (std::size_t level = 1; level <= ModelLibrary::kMaxDepth + 1; ++level) {
        const std::string mixin = "<mixin name='M" + std::to_string(level - 1) + "'/>";
        model("M" + std::to_string(level), mixin + mixin);
    }
    EXPECT_THAT(faultsOf("M65"), HasSubstr("nest more than 64 deep"));
    host.reset();
    EXPECT_TRUE(start().spawn("M64"));
}

TEST(ModelFiles, MalformedPropertiesAreRefused) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<property name='A' type='Flaot32'/>", "did you mean Float32"},
        {"<property name='A' type='UInt16' value='65536'/>", "from 0 to 65535"},
        {"<property name='A' type='AssocString' value='x'/>", "needs an index"},
        {"<property name='A' type='AssocUInt32'><set index='k' value='1'/><set index='k' value='2'/></property>",
         "twice"},
        {"<property name='A' type='String' value='x'><set value='y'/></property>", "not a map"},
        {"<property name='A' type='String'><set/></property>", "needs the attribute value"},
        {"<property name='A' type='String'>text</property>", "values go in attributes"},
        {"<property name='A' type='AssetID' value='images/a.png'/>", "must be a URN"},
        {"<property name='A' type='String'/><property name='A' type='String'/>", "already"},
        {"<propety name='A'/>", "did you mean property"}};
    for (const auto& [body, message] : cases) {
        Diagnostics diagnostics;
        EXPECT_FALSE(ModelFile::load({"<model name='M'>" + body + "</model>", "m.flat"}, diagnostics)) << body;
        EXPECT_THAT(diagnostics.text(), HasSubstr(message));
    }
}

} // namespace weft::testing
