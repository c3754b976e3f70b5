// A negative scale is a half turn. Each scene is made both ways, and what the services make of it is compared.
#include "map_game.hpp"

#include <weft/core/names.hpp>
#include <weft/crowd/crowd.hpp>
#include <weft/particles/particles.hpp>

namespace weft::testing {

struct NegativeScale : MapTest {
    NegativeScale() {
        plugins.insert(plugins.end(), {registerCrowd, registerParticles});
        model("Figure",
              "<mixin name='Sprite'/><mixin name='Collider'/><property name='Image' value='urn:image:land'/>");
        folder.write("flag.png", bitmapOf({"rg..", "bbbw"}).png());
    }

    /// What is drawn, where bodies are, and what rays from all round meet.
    [[nodiscard]] std::string survey() const {
        std::string text = join(seen(), "\n") + '\n';
        for (int cell = 0; cell < 32 * 32; ++cell) {
            const Vec2 point = Vec2(Cell(cell % 32, cell / 32)) * 2.F - 31.3F;
            text += std::string(collision().at(point).empty() ? "." : "#") + (cell % 32 == 31 ? "\n" : "");
        }
        for (int degrees = 1; degrees < 360; degrees += 7) {
            const Vec2 from = directionOf(Angle::degrees(degrees)) * 60.F;
            if (const auto hit = collision().raycast(from, {-3.3F, 1.7F})) {
                const Cell normal(glm::round(hit->normal * 20.F));
                text += fmt::format("{}: {:.2f} {} {}\n", degrees, hit->fraction, normal.x, normal.y);
            }
        }
        return text;
    }

    /// Surveys the scene under a parent, which gets the map and its outlines too.
    std::string surveyUnder(float scale, float degrees, const std::string& map, const std::string& kind,
                            std::vector<NamedValue> values) {
        folder.write("level.tmx", mapText({3, 2}, map));
        playFile({64, 64});
        world().spawn("Camera");
        const Entity parent = world().spawn("Placeable", {{"Scale", scale}, {"Rotation", Vec3(0, 0, degrees)}});
        world().set(maps().map(), "Parent", parent);
        for (const Entity outline : world().query().where(world().ofModel("SolidOutline")).entities()) {
            world().set(outline, "Parent", parent);
        }
        values.push_back({"Parent", parent});
        world().spawn(kind, values);
        step(3);
        EXPECT_THAT(faults(), Not(HasSubstr("error")));
        return survey();
    }

    void expectAHalfTurn(const std::string& map, const std::string& kind, const std::vector<NamedValue>& values) {
        const std::string turned = surveyUnder(2, 180, map, kind, values);
        EXPECT_EQ(surveyUnder(-2, 0, map, kind, values), turned) << kind;
        EXPECT_NE(surveyUnder(2, 0, map, kind, values), turned) << kind;
    }
};

TEST_F(NegativeScale, IsAHalfTurnForSpritesTextAndEveryShape) {
    for (const char* shape : {"box", "circle", "pixels"}) {
        for (const bool isFlipped : {false, true}) {
            expectAHalfTurn("", "Figure",
                            {{"Image", AssetId{"urn:image:flag"}},
                             {"Shape", shape},
                             {"FlipX", isFlipped},
                             {"Size", Vec2(8, 4)},
                             {"Position", Vec2(2, -1)},
                             {"ColliderOffset", Vec2(1, 0)}});
        }
    }
    expectAHalfTurn("", "Text", {{"Text", "F"}, {"FontSize", 16}});
}

TEST_F(NegativeScale, IsAHalfTurnForLayersAndOutlines) {
    expectAHalfTurn(layerText("1,3,2,2147483651,1,0"), "Placeable", {});
    expectAHalfTurn("<objectgroup><object type='SolidOutline'><polygon points='0,0 9,0 9,2 2,2 2,7 0,7'/></object>"
                    "<object type='SolidOutline' x='-9' width='6' height='6'><ellipse/></object>"
                    "<object type='SolidOutline' y='-5'><polyline points='0,0 7,-3'/></object></objectgroup>",
                    "Placeable", {});
}

TEST_F(NegativeScale, IsAHalfTurnForParticlesAndWhereAgentsAppear) {
    for (const bool facesMotion : {false, true}) {
        expectAHalfTurn("", "Emitter",
                        {{"Burst", 1},
                         {"Arc", 0},
                         {"Speed", 20},
                         {"Image", AssetId{"urn:image:flag"}},
                         {"EndColor", ColorA{1, 1, 1, 1}},
                         {"FacesMotion", facesMotion}});
    }
    expectAHalfTurn("", "AgentGroup", {{"Count", 5}, {"Area", Vec3(20, 20, 0)}, {"Position", Vec2(3, 0)}});
}

TEST_F(NegativeScale, AnObjectOfAMapStillLiesAsTheEditorShowsIt) {
    const auto surveyAt = [this](const std::string& scale) {
        const std::string given = "<properties>" + propertyText("Scale", "float", scale) + "</properties>";
        playObjects("<object gid='3' x='2' y='10' width='8' height='8'>" + given + "</object>" +
                    "<object type='Collider' x='20' y='2' width='6' height='4'>" + given + "</object>" +
                    "<object y='12' width='30' height='20'>" + given + "<text color='#ffffff'>F</text></object>");
        step();
        EXPECT_THAT(faults(), Not(HasSubstr("error")));
        return survey();
    };
    EXPECT_EQ(surveyAt("-2"), surveyAt("2"));
}

} // namespace weft::testing
