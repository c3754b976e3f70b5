#include "rig.hpp"

namespace weft::testing {
namespace {

TEST(SteeringFile, ReadsDesiresInputsAndModules) {
    Diagnostics diagnostics;
    const auto steering = Steering::load({R"(<Steering MaxForce="60">
      <Desire Type="PointArrival" DesiredSpeed="20" MaxForce="40" StoppingRange="15" InputSelection="Index" InputIndex="1">
        <Point Position="100, 0, 0"/><Point Entity="Jack"/>
      </Desire>
      <Desire Type="neighborseparation" SensorRange="3" SensorAngle="270" Priority="1" Weight="2" Inverse="true"/>
      <Desire Type="CurveFollowing" DesiredSpeed="10" SensorRange="1" TargetRadius="2">
        <Curve Degree="2" Points="0,0,0; 50,80,0; 100,0"/>
      </Desire>
      <Desire Type="SurfaceSeek" SubTargets="Knots"><Surface CountU="2" Points="0,0,0; 2,0,0; 0,3,0; 2,3,0"/></Desire>
      <Module Type="FollowTarget" targetPosition="0,0,0"><Override Agent="7" targetPosition="9,9,0"/></Module>
    </Steering>)",
                                          "a.steering"},
                                         diagnostics);
    ASSERT_EQ(diagnostics.text(), "");
    const std::vector<Desire>& desires = steering->desires;
    ASSERT_EQ(desires.size(), 4U);
    EXPECT_EQ(steering->maxForce, 60);
    EXPECT_EQ(std::tie(desires[0].desiredSpeed, desires[0].maxForce, desires[0].stoppingRange, desires[0].inputIndex),
              std::tuple(20.F, 40.F, 15.F, std::optional(1U)));
    EXPECT_EQ(desires[0].points.at(1).entity, "Jack");
    EXPECT_TRUE(desires[1].type == DesireType::NeighborSeparation && desires[1].isInverse && desires[1].priority == 1);
    EXPECT_TRUE(desires[1].sensorAngle == Angle::degrees(270) && desires[1].weight == 2);
    EXPECT_TRUE(isNear(desires[2].shapes.at(0).at(0.5), {50, 40, 0}));
    EXPECT_NEAR(desires[3].shapes.at(0).measure(), 6, 1e-6);
    EXPECT_EQ(desires[3].subTargets, SubTargets::Knots);
    const ModuleSetting& own = steering->modules.at(0).settings.at(1);
    EXPECT_TRUE(own.name == "targetPosition" && own.text == "9,9,0" && own.agent == 7U && own.where.line == 10);
}

TEST(SteeringFile, GivesTheLineAndTheCauseOfEachFault) {
    const auto curve = [](const std::string& attributes) {
        return "<Desire Type='CurveSeek'><Curve " + attributes + "/></Desire>";
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<Desire Type='PointSeak'/>", "there is no Type \"PointSeak\"; did you mean PointSeek"},
        {"<Desire Type='Wander' Wieght='2'/>", "did you mean Weight?"},
        {"<Desire Type='Wander' Weight='heavy'/>", "Weight must be a number"},
        {"<Desire Type='Wander' MaxForce='-1'/>", "MaxForce must be from 0"},
        {"<Desire Type='NeighborCohesion' SensorAngle='400'/>", "SensorAngle must be from 0 to 360, not 400"},
        {"<Desire Type='PointSeek'/>", "PointSeek has no target; put a <Point> inside it"},
        {"<Desire Type='PointSeek'><Point/></Desire>", "either a Position or an Entity"},
        {"<Desire Type='PointSeek'><Curve/></Desire>", "Curve"},
        {"<Desire Type='PointSeek' InputSelection='Index' InputIndex='1'><Point Entity='A'/></Desire>",
         "the inputs are 0 to 0"},
        {"<Desire Type='PointSeek' InputSelection='All' InputIndex='0'><Point Entity='A'/></Desire>", "chooses one"},
        {"<Desire Type='CurveFollowing' SensorAngle='90'><Curve Entity='A'/></Desire>", "SensorAngle"},
        {"<Desire Type='CurveFollowing' SubTargets='Knots'><Curve Entity='A'/></Desire>", "SubTargets"},
        {"<Desire Type='CurveSeek' Tolerance='1'><Curve Entity='A'/></Desire>", "Tolerance"},
        {"<Desire Type='Contain'/>", "Contain has no box"},
        {curve("Degree='2' Points='0,0,0; 1,1,1'"), "Degree 2 needs at least 3 points, not 2"},
        {curve("Degree='8' Points='0,0,0; 1,1,1'"), "Degree must be from 1 to 7"},
        {curve("Points='0,0,0; 1,x,1'"), "point 2 of Points must be"},
        {curve("Points='0,0,0; 1,1,1' Knots='0 0 1'"), "need 4 Knots, not 3"},
        {curve("Points='0,0,0; 1,1,1' Knots='0 2 1 3'"), "Knots must not fall"},
        {curve("Points='0,0,0; 1,1,1' Knots='1 1 1 1'"), "no span"},
        {curve("Points='0,0,0; 1,1,1' Weights='1 0'"), "a weight must be"},
        {"<Desire Type='SurfaceSeek'><Surface CountU='2' Points='0,0;1,0;0,1'/></Desire>", "whole rows"},
        {"<Module Type='A'><Override Agent='-1' a='1'/></Module>", "Agent must be a whole number"},
        {"<Module Type='A'><Override Agent='1' a='1'/><Override Agent='1' a='2'/></Module>", "twice for agent 1"}};
    for (const auto& [body, cause] : cases) {
        Diagnostics diagnostics;
        EXPECT_FALSE(Steering::load({"<Steering>\n" + body + "</Steering>", "a.steering"}, diagnostics)) << body;
        EXPECT_TRUE(diagnostics.text().starts_with("a.steering:2: error: ")) << diagnostics.text();
        EXPECT_NE(diagnostics.text().find(cause), std::string::npos) << diagnostics.text();
    }
}

TEST(SteeringFile, IsRefusedAtTheFirstShapePastTheLimit) {
    const auto faultsWith = [](int curves) {
        std::string text = "<Steering><Desire Type='SurfaceSeek'><Surface CountU='2' Points='0,0; 1,0; 0,1; 1,1'/>"
                           "</Desire><Desire Type='CurveSeek'>";
        for (; curves > 0; --curves) {
            text += "\n<Curve Entity='Road'/>";
        }
        text += "</Desire></Steering>";
        Diagnostics diagnostics;
        const bool isLoaded = Steering::load({text, "a.steering"}, diagnostics).has_value();
        EXPECT_EQ(isLoaded, diagnostics.errorCount() == 0);
        return diagnostics.text();
    };
    EXPECT_EQ(faultsWith(1023), "");
    EXPECT_TRUE(faultsWith(1024).starts_with(
        "a.steering:1025: error: this file has more than the limit of 1024 curves and surfaces"));
}

TEST(SteeringFile, AnInputIndexAloneChoosesThatInput) {
    Diagnostics diagnostics;
    const std::optional<Steering> steering = Steering::load({"<Steering><Desire Type='PointSeek' InputIndex='1'><Point "
                                                             "Entity='A'/><Point Entity='B'/></Desire></Steering>"},
                                                            diagnostics);
    EXPECT_EQ(steering.value().desires.at(0).inputIndex, 1U);
    EXPECT_EQ(diagnostics.text(), "");
}

} // namespace
} // namespace weft::testing
