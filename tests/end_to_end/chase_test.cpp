// The Chase sample, played headless. The numbers come from its world and models, and from the rules of motion.
#include <weft/core/files.hpp>
#include <weft/graphics/image.hpp>
#include <weft/testing/weft_command.hpp>

#include <gtest/gtest.h>

#include <complex>
#include <numbers>

namespace weft::testing {
namespace {

/// A point of the plane; multiplying turns it.
using Spot = std::complex<double>;

const std::string kChase = WEFT_SOURCE_FOLDER "/samples/chase";
/// The hero waits here, facing east, until it is stung.
constexpr Spot kHeroStart(-280, -100);

/// The records of a run's trace, and then its state.
std::vector<Json> playChase(int steps, const std::vector<std::string>& options = {"--input", kChase + "/demo.input"}) {
    const TemporaryFolder folder;
    std::vector<std::string> arguments{"-C",      kChase, "run",     "--headless", "--steps", std::to_string(steps),
                                       "--trace", "-",    "--state", "-"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    const Outcome outcome = runWeft(folder.path(), arguments);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    return jsonLines(outcome.out);
}

/// The state after a run with this input. Given entities, they stand beside a hero at the origin, in place of the
/// trench.
Json chaseStateAfter(int steps, const std::string& input, const std::string& entities = "") {
    const TemporaryFolder folder;
    folder.write("keys.input", input);
    std::vector<std::string> options{"--input", folder.path("keys.input")};
    if (!entities.empty()) {
        folder.write("assets/Lane.xblock", R"(<game><entitySet name="All"><entity modelName="Hero" name="Hero"/>)" +
                                               entities + "</entitySet></game>");
        options.insert(options.end(), {"--set", "AssetWeb.Path=" + kChase + "/assets", "--set",
                                       "AssetWeb.Path=" + folder.path("assets"), "--world", "urn:emergent-world:Lane"});
    }
    return playChase(steps, options).back();
}

/// An entity that is named for its model, and stands still on the hero's way north.
std::string inLane(const std::string& model, int y) {
    return "<entity modelName='" + model + "' name='" + model + "'><property name='Position' value='0, " +
           std::to_string(y) + ", 0'/>" + (model == "Minion" ? "<property name='Speed' value='0'/>" : "") + "</entity>";
}

Spot spotOf(const Json& vector) {
    return {vector.at(0).get<double>(), vector.at(1).get<double>()};
}

/// The direction of something whose front is up.
Spot facingOf(const Json& properties) {
    return std::polar(1.0, (properties.at("Rotation").at(2).get<double>() + 90) * std::numbers::pi / 180);
}

/// A plain model of the Brain: in each step it turns by a share of the angle that remains, and then moves.
struct ModelBrain {
    Spot position{420, 140};
    Spot facing{0, 1};

    void step(Spot wanted, double share, double speed) {
        facing *= std::polar(1.0, std::arg(wanted / facing) * share);
        position += facing * speed / 60.0;
    }

    /// Follows demo.input.
    static ModelBrain after(int steps) {
        ModelBrain brain;
        for (int step = 0; step < steps; ++step) {
            if (step < 60) {
                brain.step(kHeroStart - brain.position, 0.02, 150);
            } else if (step >= 70 && step < 130) {
                brain.step({-1, 0}, 0.1, 150);
            } else if (step >= 150) {
                brain.step(kHeroStart - brain.position, 1, 150 + 2 * 30);
            }
        }
        return brain;
    }
};

void expectBrainAsModelled(int steps, const std::string& mode, const Json& target) {
    const Json brain = propertiesIn(playChase(steps).back(), "Brain");
    const ModelBrain model = ModelBrain::after(steps);
    EXPECT_EQ(brain.at("Mode"), mode);
    EXPECT_EQ(brain.at("Target"), target);
    EXPECT_LT(std::abs(spotOf(brain.at("Position")) - model.position), 0.01) << brain.at("Position");
    EXPECT_LT(std::abs(facingOf(brain) - model.facing), 1e-4) << brain.at("Rotation");
}

Json firstSting() {
    for (const Json& record : playChase(300)) {
        if (record.value("type", "") == "contact") {
            return record;
        }
    }
    return nullptr;
}

TEST(Chase, HasNoFaultyOrUnusedAsset) {
    const TemporaryFolder folder;
    const Outcome outcome = runWeft(folder.path(), {"-C", kChase, "check", "--strict", "--unused"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.out, "");
}

TEST(Chase, AGradualBrainTurnsAFiftiethOfTheWayInEachStep) {
    expectBrainAsModelled(60, "Gradual", "Hero");
}

TEST(Chase, ADrivenBrainMovesOnlyWhileAKeyIsHeld) {
    expectBrainAsModelled(70, "Driven", nullptr);
    expectBrainAsModelled(150, "Driven", nullptr);
}

TEST(Chase, ALockedBrainGoesStraightForTheHeroAtItsNewSpeed) {
    expectBrainAsModelled(151, "Locked", "Hero");
    expectBrainAsModelled(250, "Locked", "Hero");
}

TEST(Chase, TheBrainStingsAtAnOpaqueTexelOnTheHerosEdge) {
    const Json sting = firstSting();
    ASSERT_FALSE(sting.is_null());
    EXPECT_EQ(sting.at("a"), "Brain");
    EXPECT_EQ(sting.at("b"), "Hero");
    const int step = sting.at("step");
    const Spot point = spotOf(sting.at("point"));

    // The hero has the finer texels, two to a unit, in cells of 160 by 224 whose top faces east.
    const int cell = propertiesIn(playChase(step + 1).back(), "Hero").at("Frame");
    const double column = cell % 6 * 160 + 80 - 2 * (point - kHeroStart).imag();
    const double row = (cell < 6 ? 0 : 224) + 112 - 2 * (point - kHeroStart).real();
    EXPECT_NEAR(column - std::floor(column), 0.5, 0.01);
    EXPECT_NEAR(row - std::floor(row), 0.5, 0.01);
    Diagnostics diagnostics;
    const std::string file = kChase + "/assets/images/submarine.png";
    const auto sheet = Image::load({readFile(file), file}, diagnostics);
    ASSERT_TRUE(sheet);
    EXPECT_GT(sheet->bitmap->at(static_cast<int>(column), static_cast<int>(row)).a, 0);
    // The Brain comes from ahead, by 7 texels a step and up to 4 more as its bell swells.
    EXPECT_EQ(sheet->bitmap->at(static_cast<int>(column), static_cast<int>(row) - 11).a, 0);

    // Boxes would have met sooner: the Brain's frame, which reaches 60 ahead and 85 aside, held the point already.
    const ModelBrain earlier = ModelBrain::after(step - 1);
    const Spot seen = (point - earlier.position) / earlier.facing;
    EXPECT_LT(seen.real(), 60);
    EXPECT_LT(std::abs(seen.imag()), 85);
}

TEST(Chase, TheMarkerAppearsAtTheTouchingPoint) {
    const Json sting = firstSting();
    ASSERT_FALSE(sting.is_null());
    const int step = sting.at("step");
    EXPECT_EQ(propertiesIn(playChase(step).back(), "Marker").at("Tint").at(3), 0);
    const Json marker = propertiesIn(playChase(step + 1).back(), "Marker");
    EXPECT_EQ(marker.at("Tint").at(3), 1);
    EXPECT_EQ(spotOf(marker.at("Position")), spotOf(sting.at("point")));
}

TEST(Chase, AMinionOrbitsItsClam) {
    // In an orbit the clam is always a quarter turn aside, so a step of 170 / 60 units turns by 0.011 of that.
    const double radius = 170.0 / 60 / (0.011 * std::numbers::pi / 2);
    const Json state = chaseStateAfter(600, "0 down KEY_1");
    const Spot minion = spotOf(propertiesIn(state, "Minion1").at("Position"));
    EXPECT_NEAR(std::abs(minion - spotOf(propertiesIn(state, "Clam1").at("Position"))), radius, 2);
}

TEST(Chase, InASecondThePortalTurnsByItsSpinAndAHeldKeyDoublesTheZoom) {
    const Json state = chaseStateAfter(60, "0 down KEY_X");
    EXPECT_NEAR(propertiesIn(state, "Portal").at("Rotation").at(2).get<double>(), 14, 0.01);
    EXPECT_NEAR(propertiesIn(state, "Camera").at("Zoom").get<double>(), 2, 0.01);
}

TEST(Chase, ThePortalTakesOnlyAHeroWithEveryPearl) {
    const auto isHome = [](int pearlY) {
        const Json state = chaseStateAfter(180, "0 down KEY_UP", inLane("Pearl", pearlY) + inLane("Vortex", 400));
        return propertiesIn(state, "Hero").at("IsHome").get<bool>();
    };
    EXPECT_TRUE(isHome(200));
    EXPECT_FALSE(isHome(-200));
}

TEST(Chase, AStingSendsAPearlBackAndShutsThePortal) {
    const std::string lane = inLane("Pearl", 100) + inLane("Minion", 400) + inLane("Vortex", -400);
    const Json before = chaseStateAfter(50, "0 down KEY_UP", lane);
    EXPECT_EQ(propertiesIn(before, "Pearl").at("IsVisible"), false);
    EXPECT_EQ(propertiesIn(before, "Vortex").at("IsVisible"), true);
    const Json after = chaseStateAfter(120, "0 down KEY_UP", lane);
    EXPECT_EQ(propertiesIn(after, "Hero").at("Stings"), 1);
    EXPECT_EQ(propertiesIn(after, "Pearl").at("IsVisible"), true);
    EXPECT_EQ(propertiesIn(after, "Vortex").at("IsVisible"), false);
}

TEST(Chase, RestartingPutsTheHeroBack) {
    const Json state = chaseStateAfter(70, "0 down KEY_UP\n50 up KEY_UP\n60 down KEY_R");
    EXPECT_EQ(spotOf(propertiesIn(state, "Hero").at("Position")), kHeroStart);
}

} // namespace
} // namespace weft::testing
