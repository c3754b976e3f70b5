#include "map_game.hpp"

namespace weft::testing {

struct Objects : MapTest {
    static std::string object(const std::string& attributes, const std::string& properties,
                              const std::string& shape = "") {
        return fmt::format("<object {}><properties>{}</properties>{}</object>\n", attributes, properties, shape);
    }
};

TEST_F(Objects, AClassIsAModelAndCustomPropertiesAreTheEntitys) {
    model("Guard", R"(<mixin name="Sprite"/><property name="Health" type="Float32" value="1"/>
        <property name="Foe" type="EntityRef"/><property name="Home" type="Point3"/><property name="Eye" type="Point2"/>
        <property name="Cape" type="Color"/><property name="Posts" type="AssocEntityRef"/>)");
    playObjects(object("id='1' name='Ann' type='Guard' x='3' y='5'",
                       propertyText("Health", "int", "7") + propertyText("Foe", "object", "2") +
                           propertyText("Home", "string", "1, 2") + propertyText("Cape", "color", "#80ff0000") +
                           propertyText("Image", "file", "land.png") +
                           "<property name='Eye' type='class'><properties>" + propertyText("y", "float", "4") +
                           "</properties></property><property name='Posts' type='class'><properties>" +
                           propertyText("gate", "object", "1") + "</properties></property>",
                       "<point/>") +
                "<object id='2' name='Bob' class='guard' x='0' y='0'/>");
    const Entity ann = world().find("Ann");
    EXPECT_EQ(world().modelOf(world().find("Bob")), "Guard");
    EXPECT_EQ(get<Vec3>("Ann", "Position"), Vec3(3, -5, 0));
    EXPECT_EQ(get<float>("Ann", "Health"), 7);
    EXPECT_EQ(get<Entity>("Ann", "Foe"), world().find("Bob"));
    EXPECT_EQ(get<Vec3>("Ann", "Home"), Vec3(1, 2, 0));
    EXPECT_EQ(get<Vec2>("Ann", "Eye"), Vec2(0, 4));
    EXPECT_EQ(get<Color>("Ann", "Cape"), (Color{1, 0, 0}));
    EXPECT_EQ(get<AssetId>("Ann", "Image").urn, "urn:png:land");
    EXPECT_EQ(get<Assoc<Entity>>("Ann", "Posts"), (Assoc<Entity>{{"gate", ann}}));
    EXPECT_THAT(world().members("Things"), ElementsAre(world().find("Bob"), ann));
    EXPECT_EQ(faults(), "");
}

TEST_F(Objects, OneWithNoClassTakesAnyPropertyAndKeepsItThroughASave) {
    playObjects(
        object("id='1' name='Exit' x='2' y='2' width='4' height='6'",
               propertyText("Keys", "int", "0") + propertyText("Next", "object", "1") +
                   "<property name='Note'>two\nlines</property><property name='Lock' type='class'><properties>" +
                   propertyText("open", "bool", "true") + "</properties></property>"));
    world().save("game.xblock");
    world().restore("game.xblock");
    step();
    EXPECT_EQ(get<Vec3>("Exit", "Position"), Vec3(4, -5, 0));
    EXPECT_EQ(get<Vec2>("Exit", "Size"), Vec2(4, 6));
    EXPECT_EQ(get<std::int32_t>("Exit", "Keys"), 0);
    EXPECT_EQ(get<Entity>("Exit", "Next"), world().find("Exit"));
    EXPECT_EQ(get<std::string>("Exit", "Note"), "two\nlines");
    EXPECT_TRUE(get<bool>("Exit", "Lock.open"));
    EXPECT_EQ(faults(), "");
}

TEST_F(Objects, ShapesTurnClockwiseAboutTheirAnchors) {
    play({8, 8}, R"(<group offsetx="100"><objectgroup offsety="10">
        <object name="Bar" type="Collider" x="8" y="4" width="6" height="2" rotation="90"/>
        <object name="Ball" type="Collider" x="0" y="0" width="6" height="6"><ellipse/></object>
        <object name="Path" x="1" y="2" rotation="180"><polyline points="0,0 4,0 4,3"/></object>
        <object name="Tile" gid="2" x="8" y="4" width="6" height="2" rotation="90"/></objectgroup></group>)");
    EXPECT_EQ(get<Vec3>("Bar", "Position"), Vec3(107, -17, 0));
    EXPECT_EQ(get<Vec3>("Bar", "Rotation"), Vec3(0, 0, -90));
    EXPECT_EQ(get<Vec2>("Bar", "ColliderSize"), Vec2(6, 2));
    EXPECT_EQ(get<Vec3>("Ball", "Position"), Vec3(103, -13, 0));
    EXPECT_EQ(get<std::string>("Ball", "Shape"), "circle");
    EXPECT_EQ(get<Vec2>("Ball", "ColliderSize"), Vec2(6));
    EXPECT_THAT(maps().pointsOf(world().find("Path")), ElementsAre(Vec2(101, -12), Vec2(97, -12), Vec2(97, -9)));
    EXPECT_EQ(get<Vec3>("Tile", "Position"), Vec3(109, -17, 0));
}

TEST_F(Objects, AnIsometricMapProjectsThem) {
    folder.write("level.tmx", R"(<map orientation="isometric" width="4" height="3" tilewidth="32" tileheight="16">
        <objectgroup><object name="Spot" x="40" y="8"><point/></object>
        <object name="Cell" x="32" y="0" width="16" height="16"/></objectgroup>)" +
                                  layerText("0,0,0,0,0,0,0,0,0,0,0,0") + "</map>");
    playFile({8, 8});
    // The top of cell (0, 0) is at x = 48, and each column leads 16 to the right and 8 down.
    EXPECT_EQ(get<Vec3>("Spot", "Position"), Vec3(80, -24, 0));
    EXPECT_EQ(get<Vec3>("Cell", "Position"), Vec3(80, -24, 0));
    EXPECT_EQ(maps().centerOf(ground(), {2, 0}), Vec2(80, -24));
}

TEST_F(Objects, AreStackedByTheirHeightOnTheScreen) {
    // Blue is written higher than green. It is lower on the screen of an isometric map, and of this oblique one.
    const std::string objects = R"(<object gid="2" x="5" y="3" width="64" height="64"/>
                                   <object gid="1" x="1" y="4" width="64" height="64"/></objectgroup>)";
    const auto colorInFront = [&](const std::string& attributes, const std::string& order = "topdown") {
        play({1, 1}, "<objectgroup draworder='" + order + "'>" + objects, attributes);
        world().spawn("Camera", {{"Position", Vec2(16, 16)}});
        step();
        return seen().front().front();
    };
    EXPECT_EQ(colorInFront("orientation='isometric'"), 'b');
    EXPECT_EQ(colorInFront("orientation='oblique' skewy='2'"), 'b');
    EXPECT_EQ(colorInFront("orientation='isometric'", "index"), 'g');
    for (const char* orientation : {"orthogonal", "staggered", "hexagonal"}) {
        EXPECT_EQ(colorInFront(fmt::format("orientation='{}'", orientation)), 'g') << orientation;
    }
}

TEST_F(Objects, ABlendModeIsALayersOwnAndOnlyForTiles) {
    play({1, 1}, "<group mode='add'>" + layerText("1") + R"(</group><objectgroup mode="multiply">
        <object name="Tile" gid="2" opacity="0.5"/><object name="Sign"><text>Hi</text></object></objectgroup>)");
    EXPECT_THAT(get<std::string>("Ground", "Blend"), ::testing::AnyOf("", "alpha"));
    EXPECT_EQ(get<std::string>("Tile", "Blend"), "multiply");
    EXPECT_THAT(get<std::string>("Sign", "Blend"), ::testing::AnyOf("", "alpha"));
    EXPECT_EQ(get<ColorA>("Tile", "Tint").a, 0.5F);
}

// By the CSS compositing standard, screen is s + d - s d, and exclusion is s + d - 2 s d.
TEST_F(Objects, ScreenAndExclusionFollowTheirFormulas) {
    for (const auto& [mode, green] : {std::pair("screen", 0.2 + 0.4 - 0.08), {"exclusion", 0.2 + 0.4 - 0.16}}) {
        play({1, 1},
             layerText("1", "tintcolor='#666666'") + layerText("1", fmt::format("opacity='0.2' mode='{}'", mode)));
        EXPECT_NEAR(service<Graphics>().screenshot().at(1, 1).g, green * 255, 1) << mode;
        EXPECT_EQ(faults(), "");
    }
}

TEST_F(Objects, AnEmptyNameOrSideIsTheTemplatesOrTheTiles) {
    folder.write("box.tx", "<template><object name='Box' width='6' height='2'/></template>");
    playObjects("<object template='box.tx' name='' width='9'/><object name='Wide' gid='2' width='8'/>");
    EXPECT_EQ(get<Vec2>("Box", "Size"), Vec2(6, 2));
    EXPECT_EQ(get<Vec2>("Wide", "Size"), Vec2(8, 4));
}

TEST_F(Objects, ATemplateMayBeATilesCollisionShape) {
    folder.write("half.tx", "<template><object width='2' height='4'/></template>");
    folder.write("land.tsx", R"(<tileset tilewidth="4" tileheight="4"><image source="land.png"/>
        <tile id="0"><objectgroup><object id="1" template="half.tx" x="2" y="0"/></objectgroup></tile></tileset>)");
    play({2, 1}, layerText("1,0") + "<objectgroup><object gid='1' x='4' y='4'/></objectgroup>");
    step();
    EXPECT_THAT((std::vector{isSolid({1, -2}), isSolid({3, -2}), isSolid({5, -2}), isSolid({7, -2})}),
                ElementsAre(false, true, false, true));
    EXPECT_EQ(faults(), "");
}

TEST_F(Objects, ASpriteCoversItsBoxWhateverItsOriginScaleAndFlip) {
    model("Tree", "<mixin name='Sprite'/><property name='Origin' value='0.25, 0'/><property name='Scale' value='2'/>");
    playObjects("<object name='Oak' type='Tree' gid='2147483651' x='4' y='20' width='8' height='12'/>");
    const PlacedFrame placed = service<Sprites>().placed(world().find("Oak"));
    EXPECT_EQ(placed.bounds(), (Box{{4, -20}, {12, -8}}));
    EXPECT_EQ(placed.toWorld({0, 4}), Vec2(12, -8));
    EXPECT_EQ(lettersOf(*placed.frame->bitmap).front(), "rrww");
}

TEST_F(Objects, ATemplateNumbersTilesInItsOwnWayAndGivesWayToItsObjects) {
    folder.write("other.tsx",
                 "<tileset name='other' tilewidth='2' tileheight='2'><image source='land.png'/></tileset>");
    folder.write("parts/gem.tx", "<template><tileset firstgid='10' source='../other.tsx'/>" +
                                     object("name='Gem' gid='12' width='2' height='2'",
                                            propertyText("Worth", "int", "5") + propertyText("Shine", "int", "1")) +
                                     "</template>");
    playObjects("<object id='1' template='parts/gem.tx' x='0' y='2'/>" +
                object("id='2' template='parts/gem.tx' name='Big' gid='1' x='4' y='4' width='4' height='4'",
                       propertyText("Worth", "int", "9")));
    EXPECT_EQ(seen().front().substr(0, 8), "bbkkgggg");
    EXPECT_EQ(get<std::int32_t>("Gem", "Worth"), 5);
    EXPECT_EQ(get<std::int32_t>("Big", "Worth"), 9);
    EXPECT_EQ(get<std::int32_t>("Big", "Shine"), 1);
}

TEST_F(Objects, ATileObjectHasItsTilesClassPropertiesAndAnimation) {
    model("Mud", "<mixin name='Sprite'/><property name='Splash' type='ColorA'/>");
    playObjects("<object name='Pool' gid='2' x='8' y='4'/><object name='Lamp' gid='4' x='0' y='4'/>");
    EXPECT_EQ(world().modelOf(world().find("Pool")), "Mud");
    EXPECT_EQ(get<ColorA>("Pool", "Splash"), (ColorA{0, 0, 1, 1}));
    EXPECT_EQ(seen().front().substr(0, 12), "ggggkkkkbbbb");
    step(2);
    EXPECT_EQ(seen().front().substr(0, 4), "bbbb");
    EXPECT_EQ(faults(), "");
}

TEST_F(Objects, TextLiesInItsBox) {
    playObjects(R"(<object name="Sign" x="10" y="20" width="200" height="80">
        <text pixelsize="20" color="#ff0000" halign="right" valign="bottom" wrap="1">Keep out</text></object>)");
    const Box lines = service<Graphics>().layoutOf(world().find("Sign")).bounds;
    EXPECT_NEAR(get<Vec3>("Sign", "Position").x + lines.max.x, 210, 1e-3);
    EXPECT_NEAR(get<Vec3>("Sign", "Position").y + lines.min.y, -100, 1e-3);
    EXPECT_EQ(get<std::string>("Sign", "Text"), "Keep out");
    EXPECT_EQ(get<ColorA>("Sign", "Tint"), (ColorA{1, 0, 0, 1}));
}

TEST_F(Objects, DrawingLayersCountFromTheFirstObjectLayerUnlessTheyAreGiven) {
    model("Bird", "<mixin name='Sprite'/><property name='Layer' value='50'/>");
    play({1, 1}, layerText("1") +
                     "<objectgroup><object name='A' gid='2'/><object name='B' type='Bird'/></objectgroup>" +
                     layerText("1", "name='Roof'") + "<objectgroup><properties>" + propertyText("Layer", "int", "7") +
                     "</properties><object name='C' gid='2'/></objectgroup>");
    const auto layerOf = [this](const char* name) { return get<std::int32_t>(name, "Layer"); };
    EXPECT_THAT((std::vector{layerOf("Ground"), layerOf("A"), layerOf("B"), layerOf("Roof"), layerOf("C")}),
                ElementsAre(-1, 0, 50, 1, 7));
}

TEST_F(Objects, AnUnknownClassWarnsAndAnUnknownPropertyStopsTheLoad) {
    model("Guard", "<mixin name='Placeable'/><property name='Health' type='Float32'/>");
    playObjects("<object name='Ann' type='Gaurd'/>");
    EXPECT_THAT(
        faults(),
        HasSubstr("level.tmx:3: warning: there is no model Gaurd, so this is a MapObject; did you mean Guard?"));
    EXPECT_NE(errorOf([this] { playObjects(object("type='Guard'", "\n" + propertyText("Helth", "int", "1"))); }), "");
    EXPECT_THAT(faults(), HasSubstr("level.tmx:4: error: the model Guard has no property Helth; did you mean Health?"));
}

} // namespace weft::testing
