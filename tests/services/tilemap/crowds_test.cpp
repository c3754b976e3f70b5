#include "map_game.hpp"

#include <weft/crowd/crowd.hpp>
#include <weft/particles/particles.hpp>

namespace weft::testing {

struct Crowds : MapTest {
    Crowds() {
        plugins.emplace_back(registerCrowd);
        model("Herd",
              "<mixin name='AgentGroup'/><property name='Count' value='20'/><property name='Radius' value='0.1'/>"
              "<property name='MaxSpeed' value='10'/><property name='Steering' value='urn:steering:mind'/>");
    }
    void think(const std::string& mind) const { folder.write("mind.steering", "<Steering>" + mind + "</Steering>"); }
    [[nodiscard]] Box herdBounds() const {
        const Agents& agents = service<Crowd>().group(world().find("Herd")).agents();
        Box box{Vec2(agents.positions()[0]), Vec2(agents.positions()[0])};
        for (std::size_t index = 0; index < agents.size(); ++index) {
            box = box.joined({Vec2(agents.positions()[index]), Vec2(agents.positions()[index])});
        }
        return box;
    }
};

TEST_F(Crowds, APolylineIsACurveThatFollowsItsEntity) {
    think(R"(<Desire Type="CurveArrival" StoppingRange="2" InputSelection="Index" InputIndex="1">
        <Curve Points="0,50; 9,50"/><Curve Entity="Fence" Degree="3"/><Curve Points="0,90; 9,90"/></Desire>)");
    playObjects("<object name='Herd' type='Herd' width='4' height='4'/>"
                "<object name='Fence' x='10' y='8'><polyline points='0,0 20,0'/></object>");
    step(80);
    EXPECT_LT(glm::distance(herdBounds().min, Vec2(10.5F, -8)) + glm::distance(herdBounds().max, Vec2(29.5F, -8)),
              0.1F);
    world().set(world().find("Fence"), "Position", Vec2(10, -20));
    step(80);
    EXPECT_NEAR(herdBounds().center().y, -20, 0.1);
    world().destroy(world().find("Fence"));
    step(5);
    EXPECT_NEAR(herdBounds().center().y, -20, 0.1);
    EXPECT_EQ(faults(), "");
}

TEST_F(Crowds, ARectangleIsTheAreaOfAGroupOrAnEmitterAndAPointKeepsTheModels) {
    plugins.emplace_back(registerParticles);
    think("");
    model("Rain", "<mixin name='Emitter'/><property name='Area' value='9, 9, 0'/>");
    playObjects("<object name='Herd' type='Herd' width='8' height='4'/>"
                "<object name='Shower' type='Rain' width='6' height='2'/><object name='Storm' type='Rain'/>");
    EXPECT_EQ(get<Vec3>("Herd", "Area"), Vec3(8, 4, 0));
    EXPECT_EQ(get<Vec3>("Shower", "Area"), Vec3(6, 2, 0));
    EXPECT_EQ(get<Vec3>("Storm", "Area"), Vec3(9, 9, 0));
}

TEST_F(Crowds, AgentsOfTheFirstWorldArePlacedOutsideItsWalls) {
    think("<Desire Type='AvoidObstacles'/>");
    play({2, 1},
         layerText("1,2") + "<objectgroup><object name='Herd' type='Herd' width='8' height='4'/></objectgroup>");
    EXPECT_GE(herdBounds().min.x, 4);
}

} // namespace weft::testing
