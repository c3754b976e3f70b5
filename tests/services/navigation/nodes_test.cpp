#include "navigation_game.hpp"
#include "tree_game.hpp"

#include <weft/tree_nodes/tree_nodes.hpp>

namespace weft::testing {
namespace {

/// Rex, a solid ball of radius 5, in the left of two rooms. He runs a node, and keeps its result in `Mood`.
class NavigationNodes : public ::testing::Test, public TreeGame {
protected:
    NavigationNodes()
        : TreeGame({registerGraphics, registerCollision, registerCrowd, registerNavigation, registerTreeNodes}) {
        model("Wolf", R"(<mixin name="Pet"/><mixin name="Collider"/><property name="Shape" value="circle"/>
            <property name="ColliderSize" value="10, 10"/><property name="IsSolid" value="True"/>
            <property name="Left" type="Float32" value="-1"/>)");
    }

    void run(const std::string& node) {
        folder.write("main.btree", treeFile("<IfThenElse>" + node +
                                            "<Sequence><SetProperty property='Mood' value='success'/>"
                                            "<Constant status='running'/></Sequence>"
                                            "<SetProperty property='Mood' value='failure'/></IfThenElse>"));
        rooms.emplace(start({"Game.StepRate=10"}));
        prey = world().spawn("Placeable", {{"Position", Vec2(20, -80)}}, {"Prey"});
        step();
        rex = world().spawn("Wolf", {{"Position", Vec2(-20, -80)}}, {.name = "Rex"});
    }

    /// Steps until the node ends, and gives the number of steps.
    int finish() {
        int steps = 0;
        for (; steps < 200 && get<std::string>("Mood") == "calm"; ++steps) {
            step();
            EXPECT_FALSE(TwoRooms::isInWall(place(), 4.98F));
        }
        return steps;
    }

    [[nodiscard]] Vec2 place() const { return world().placement(rex).position; }

    std::optional<TwoRooms> rooms;
    Entity prey;
};

TEST_F(NavigationNodes, NavigateWalksRoundAWallAtItsSpeed) {
    run("<Navigate target='Prey' speed='50' distance='{.Left}'/>");
    step(2);
    // Up to the door and down again: twice 121.3, the wall's thickness, and half a turn round it.
    EXPECT_NEAR(get<float>("Left") + 10, 263, 12);
    EXPECT_NEAR(finish() + 2, 263 / 5., 5);
    EXPECT_EQ(get<std::string>("Mood"), "success");
    EXPECT_EQ(place(), Vec2(20, -80));
    EXPECT_EQ(get<float>("Left"), 0);
    EXPECT_EQ(faults(), "");
}

TEST_F(NavigationNodes, NavigateTakesTinyStridesUnderANegativeScale) {
    run("<Navigate position='-120, -80' speed='0.001'/>");
    world().setParent(rex, world().spawn("Placeable", {{"Position", Vec2(20'000, 0)}, {"Scale", -1}}));
    step(500);
    EXPECT_NEAR(place().x, -20.05, 0.002);
    EXPECT_NEAR(world().angleOf(rex).wrapped().inDegrees(), 90, 0.01);
}

TEST_F(NavigationNodes, NearnessCountsAlongTheWayAndNotThroughAWall) {
    run("<Navigate target='Prey' speed='50' within='50'/>");
    finish();
    EXPECT_GT(place().x, 0);
    EXPECT_NEAR(glm::distance(place(), {20, -80}), 50, 0.5);
}

TEST_F(NavigationNodes, NavigateFollowsATargetThatMoves) {
    run("<Navigate target='Prey' speed='80' within='6'/>");
    for (int count = 0; count < 100 && get<std::string>("Mood") == "calm"; ++count) {
        world().property<Vec3>("Position").edit(prey) += Vec3(2, 1, 0);
        step();
    }
    EXPECT_EQ(get<std::string>("Mood"), "success");
    EXPECT_LE(glm::distance(place(), Vec2(world().placement(prey).position)), 6.01);
}

TEST_F(NavigationNodes, NavigateFailsWhenTheDoorShuts) {
    run("<Navigate position='20, -80' speed='50'/>");
    step(10);
    world().set(rooms->door, "IsSolid", true);
    EXPECT_LE(finish(), 7);
    EXPECT_EQ(get<std::string>("Mood"), "failure");
}

TEST_F(NavigationNodes, CanReachMeasuresTheWayAndDoesNotMove) {
    run("<CanReach target='Prey' distance='{.Left}'/>");
    finish();
    EXPECT_EQ(get<std::string>("Mood"), "success");
    EXPECT_NEAR(get<float>("Left"), 263, 12);
    EXPECT_EQ(place(), Vec2(-20, -80));
}

TEST_F(NavigationNodes, CanReachFailsForABodyThatIsWiderThanTheDoor) {
    run("<CanReach position='100, 0' radius='21'/>");
    finish();
    EXPECT_EQ(get<std::string>("Mood"), "failure");
    EXPECT_EQ(faults(), "");
}

TEST_F(NavigationNodes, ARadiusBelowZeroFailsTheNodeAndNotTheGame) {
    run("<Fallback><CanReach target='Prey' radius='{.Left}'/><Navigate target='Prey' radius='{.Left}'/></Fallback>");
    finish();
    EXPECT_EQ(get<std::string>("Mood"), "failure");
    EXPECT_THAT(faults(), ::testing::HasSubstr(":2: error: CanReach: radius must be from 0 to 1e9"));
    EXPECT_THAT(faults(), ::testing::HasSubstr(":2: error: Navigate: radius must be from 0 to 1e9"));
}

TEST_F(NavigationNodes, ARadiusThatIsWrittenTooLargeIsRefused) {
    run("<CanReach target='Prey' radius='1e10'/>");
    step();
    EXPECT_EQ(get<std::string>("Mood"), "calm");
    EXPECT_THAT(faults(), ::testing::HasSubstr(":2: error: CanReach: radius must be from 0 to 1e9"));
}

} // namespace
} // namespace weft::testing
