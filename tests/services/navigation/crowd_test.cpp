#include "navigation_game.hpp"

namespace weft::testing {
namespace {

const std::string kToTheRight = "<Desire Type='Navigate' TargetRadius='50'><Point Position='120, -20'/></Desire>"
                                "<Desire Type='NeighborSeparation' SensorRange='6' Weight='0.3'/>";

/// Steps, and fails as soon as an agent overlaps a wall.
void stepOutOfWalls(NavigationGame& game, const AgentGroup& group, int steps) {
    for (int step = 0; step < steps; ++step) {
        game.step();
        const VectorSpan<const float> positions = group.agents().positions();
        for (std::size_t index = 0; index < group.agents().size(); ++index) {
            ASSERT_FALSE(TwoRooms::isInWall(positions[index], group.agents().radii()[index])) << "step " << step;
        }
    }
}

auto countOnTheRight(const AgentGroup& group) {
    return std::ranges::count_if(group.agents().positions().x, [](float x) { return x > 0; });
}

TEST(NavigateDesire, LeadsACrowdThroughADoorWithNoneInAWall) {
    NavigationGame game;
    const AgentGroup& group = game.herd(kToTheRight, {{"Count", 200U}, {"RadiusRange", Vec2(2, 3)}});
    stepOutOfWalls(game, group, 360);
    EXPECT_EQ(countOnTheRight(group), 200);
    EXPECT_EQ(game.faults(), "");
}

TEST(NavigateDesire, EachAgentArrivesAtTheGoalThatIsNearestByTheWay) {
    NavigationGame game;
    game.world.spawn("Placeable", {{"Position", Vec2(-150, 0)}}, {"Far"});
    AgentGroup& group = game.herd(
        "<Desire Type='Navigate' StoppingRange='10'><Point Position='20, -80'/><Point Entity='Far'/></Desire>", {});
    const AgentId behindWall = group.add({.position = {-20, -80, 0}});
    const AgentId byDoor = group.add({.position = {20, 60, 0}});
    game.step(180);
    EXPECT_NEAR(glm::distance(group.get(behindWall).position, {-150, 0, 0}), 0, 0.01);
    EXPECT_NEAR(glm::distance(group.get(byDoor).position, {20, -80, 0}), 0, 0.01);
    game.world.set(game.world.find("Far"), "Position", Vec3(-120, 30, 0));
    game.step(90);
    EXPECT_NEAR(glm::distance(group.get(behindWall).position, {-120, 30, 0}), 0, 0.01);
}

TEST(NavigateDesire, AGroupWaitsAtAShutDoorAndSaysSo) {
    NavigationGame game;
    game.setDoor(true);
    std::string heard;
    const auto note = [&heard](const EntityEvent& event) { heard += event.name + ' '; };
    const Subscription lost = game.bus().subscribe<EntityEvent>(Channel::named("GoalUnreachable"), note);
    const Subscription found = game.bus().subscribe<EntityEvent>(Channel::named("GoalReachable"), note);
    const AgentGroup& group = game.herd(kToTheRight, {{"Count", 1U}, {"InitialSpeed", 20.F}});
    game.step(30);
    EXPECT_EQ(heard, "GoalUnreachable ");
    EXPECT_EQ(group.get(0).velocity, Vec3(0));
    EXPECT_THAT(game.host->stateJson(), ::testing::ContainsRegex(R"("stranded": ?\["Herd"\])"));
    game.setDoor(false);
    game.step(240);
    EXPECT_EQ(heard, "GoalUnreachable GoalReachable ");
    EXPECT_EQ(countOnTheRight(group), 1);
}

TEST(NavigateDesire, GivesTheSameRunOnAnyThreadsAndWhateverElseIsAsked) {
    const auto run = [](const std::string& threads, const std::string& simd, bool asks) {
        NavigationGame game({"Game.Threads=" + threads, "Game.Simd=" + simd});
        game.herd(kToTheRight, {{"Count", 5000U}, {"Radius", 1.F}});
        for (int round = 0; round < 8; ++round) {
            game.setDoor(round % 4 == 1);
            game.step(4);
            for (int other = 0; asks && other < 6; ++other) {
                const Vec2 goal(10 * other + 20, round);
                static_cast<void>(game.navigation.flowTo({&goal, 1}, {1.F + static_cast<float>(other)}));
            }
        }
        return game.host->stateJson();
    };
    EXPECT_TRUE(run("1", "scalar", false) == run("0", "auto", true));
}

/// Throws every agent far to the right, after the desires and the move.
class Gale final : public CrowdModule {
public:
    explicit Gale(const ModuleContext& context) : group_(context.group()) {}
    void endFrame(float /*seconds*/) override {
        for (float& x : group_.editPositions().x) {
            x += 500;
        }
    }

private:
    AgentGroup& group_;
};

TEST(KeepingOutOfSolids, HoldsAgainstAnyDesireSpeedOrModule) {
    const std::string flee = "<Desire Type='PointSeek' Inverse='True'><Point Position='-190, 0'/></Desire>"
                             "<Desire Type='NeighborSeparation' SensorRange='12' Weight='5'/>";
    for (const std::string& desires : {flee, flee + "<Module Type='Gale'/>"}) {
        for (const float speed : {100.F, 100'000.F}) {
            NavigationGame game({}, [](Registry& registry) { addCrowdModule<Gale>(registry, "Gale"); });
            game.setDoor(true);
            const AgentGroup& group =
                game.herd(desires, {{"Count", 150U}, {"MaxSpeed", speed}, {"KeepsOutOfSolids", true}});
            stepOutOfWalls(game, group, 120);
            EXPECT_EQ(countOnTheRight(group), 0);
            EXPECT_GT(std::ranges::max(group.agents().positions().x), -6.1F);
            game.world.set(group.entity(), "KeepsOutOfSolids", false);
            game.step(60);
            EXPECT_GT(countOnTheRight(group), 0);
        }
    }
}

TEST(KeepingOutOfSolids, AnAgentEntitySlidesAlongAWallAndPassesItsOwnBody) {
    NavigationGame game;
    game.model("Cow", "<mixin name='Agent'/><mixin name='Collider'/><property name='IsSolid' value='True'/>"
                      "<property name='ColliderSize' value='2, 2'/>");
    const AgentGroup& group = game.herd("", {{"KeepsOutOfSolids", true}});
    const Entity cow = game.world.spawn(
        "Cow", {{"AgentGroup", group.entity()}, {"Position", Vec2(-20, -80)}, {"Velocity", Vec3(60, 60, 0)}});
    game.step(60);
    EXPECT_NEAR(glm::distance(game.world.placement(cow).position, {-6, -20, 0}), 0, 0.01);
    EXPECT_EQ(std::get<Vec3>(game.world.get(cow, "Velocity")), Vec3(0, 60, 0));
}

TEST(KeepingOutOfSolids, ADoorThatShutsOnAgentsPutsThemBesideIt) {
    NavigationGame game;
    AgentGroup& group = game.herd("", {{"KeepsOutOfSolids", true}});
    for (const float x : {-3.F, 0.F, 1.F}) {
        group.add({.position = {x, 60, 0}});
    }
    game.setDoor(true);
    game.step(3);
    for (const float x : group.agents().positions().x) {
        EXPECT_THAT(std::abs(x), ::testing::AllOf(::testing::Ge(6), ::testing::Le(9)));
    }
}

} // namespace
} // namespace weft::testing
