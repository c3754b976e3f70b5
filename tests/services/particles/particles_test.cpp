#include "graphics_fixture.hpp"

#include <weft/check/check.hpp>
#include <weft/particles/particles.hpp>

#include <glm/ext/vector_double2.hpp>

namespace weft::testing {
namespace {

/// A particle as it is drawn, from the middle of the view.
struct Drawn {
    Vec2 center;
    float size;
    Texel color;
};

/// Its view is 1000 by 1000, and a step is an eighth of a second.
struct ParticlesTest : GraphicsTest {
    ParticlesTest() { plugins.emplace_back(registerParticles); }

    World& begin() { return start({"Game.ViewSize=1000, 1000", "Game.StepRate=8"}); }
    [[nodiscard]] Particles& particles() const { return service<Particles>(); }

    [[nodiscard]] std::vector<Drawn> drawn(float fraction = 1) const {
        std::vector<Drawn> all;
        for (const DrawBatch& batch : service<Graphics>().draw(fraction).batches) {
            for (std::size_t at = 0; at < batch.vertices.size(); at += 4) {
                const auto quad = batch.vertices.subspan(at, 4);
                all.push_back({(quad[0].position + quad[2].position) / 2.F - 500.F,
                               glm::distance(quad[0].position, quad[1].position), quad[0].color});
            }
        }
        return all;
    }
};

TEST_F(ParticlesTest, AnEmitterWithNoClipNeedsEveryPageOfAMultipack) {
    folder.write("pages.json", R"({"textures": [
        {"image": "quad.png", "frames": {"a": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}},
        {"image": "lost.png", "frames": {"b": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}}]})");
    World& world = begin();
    world.spawn("Emitter", {{"Image", "urn:json:pages"}, {"Clip", "a"}});
    step();
    checkGame(*game, service<Assets>());
    EXPECT_EQ(game->diagnostics().errorCount(), 0) << faults();
    world.spawn("Emitter", {{"Image", "urn:json:pages"}});
    step();
    EXPECT_THAT(faults(), HasSubstr("error: urn:json:pages has no frame 1: the multipack's file lost.png is missing"));
}

TEST_F(ParticlesTest, TheRateAndTheLifeSetHowManyThereAre) {
    const Entity emitter = begin().spawn("Emitter", {{"Rate", 20}, {"Life", 2}});
    step(8);
    EXPECT_EQ(particles().count(), 20);
    step(40);
    EXPECT_NEAR(static_cast<double>(particles().count()), 40, 1);
    service<World>().set(emitter, "MaxParticles", 7);
    service<World>().set(emitter, "Rate", 1e30F);
    step(20);
    EXPECT_EQ(particles().count(), 7);
}

TEST_F(ParticlesTest, MotionMatchesSmallStepsOfItsEquation) {
    World& world = begin();
    for (const float drag : {0.F, 1.5F}) {
        particles().clear();
        world.spawn("Emitter", {{"Burst", 1},
                                {"Life", 5},
                                {"Speed", 200},
                                {"Arc", 0},
                                {"Direction", 30},
                                {"Rotation", Vec3(0, 0, 60)},
                                {"Position", Vec2(10, 20)},
                                {"Gravity", Vec2(40, -90)},
                                {"Drag", drag}});
        step(8);
        glm::dvec2 position(10, 20);
        glm::dvec2 velocity(0, 200);
        for (int tick = 0; tick < 93750; ++tick) {
            velocity += (glm::dvec2(40, -90) - velocity * double{drag}) * 1e-5;
            position += velocity * 1e-5;
        }
        EXPECT_LT(glm::distance(drawn(0.5F).at(0).center, Vec2(position)), 0.02F) << drag;
    }
}

TEST_F(ParticlesTest, ColourAndSizeChangeOverALife) {
    begin().spawn("Emitter", {{"Burst", 1},
                              {"StartSize", 10},
                              {"EndSize", 50},
                              {"StartColor", ColorA{1, 0, 0, 1}},
                              {"EndColor", ColorA{0, 0, 1, 1}},
                              {"FadeOut", 0.5}});
    step(2);
    EXPECT_NEAR(drawn().at(0).size, 20, 1e-3);
    EXPECT_EQ(drawn().at(0).color, (Texel{191, 0, 64, 255}));
    step(4);
    EXPECT_NEAR(drawn().at(0).color.a, 127.5, 1);
    step(2);
    EXPECT_TRUE(drawn().empty());
}

TEST_F(ParticlesTest, AMovingEmitterLeavesAnEvenTrailAndATeleportNone) {
    World& world = begin();
    const Entity rocket = world.spawn("Emitter", {{"Rate", 32}, {"Speed", 0}});
    step();
    world.set(rocket, "Position", Vec2(40, 0));
    step();
    world.teleport(rocket, {400, 0, 0});
    step();
    std::vector<float> places;
    std::ranges::transform(drawn(), std::back_inserter(places), [](const Drawn& each) { return each.center.x; });
    EXPECT_THAT(places, ElementsAre(0, 0, 0, 0, 10, 20, 30, 40, 400, 400, 400, 400));
}

TEST_F(ParticlesTest, TheyOutliveTheirEmitterButNotItsWorldAndWaitOutAPause) {
    level("Cave", "<entity name='Torch' modelName='Emitter'><property name='Burst' value='5'/></entity>");
    World& world = begin();
    const WorldId cave = world.load("urn:Cave");
    step();
    world.send(world.find("Torch"), "Burst", {{"value", 2}});
    step();
    world.destroy(world.find("Torch"));
    host->context().setPaused(true);
    step(20);
    EXPECT_EQ(drawn().size(), 7);
    EXPECT_EQ(drawn(0.3F).at(0).center, drawn().at(0).center);
    world.unload(cave);
    step();
    EXPECT_EQ(particles().count(), 0);
}

TEST_F(ParticlesTest, AModelBurstsWithNoEntityAndFollowsItsFile) {
    const std::string puff = "<mixin name='Emitter'/><property name='Burst' value='3'/><property name='EndSize' value=";
    model("Puff", puff + "'8'/>");
    begin();
    const std::uint64_t hash = host->stateHash();
    particles().burst("Puff", {.position = {70, 0, 0}});
    EXPECT_EQ(host->stateHash(), hash);
    ASSERT_EQ(drawn().size(), 3);
    EXPECT_EQ(drawn()[0].center, Vec2(70, 0));
    model("Puff", puff + "'88'/>");
    reload();
    EXPECT_NEAR(drawn()[0].size, 18, 1e-3);
    particles().burst("Pufff", {});
    particles().burst("Sprite", {});
    EXPECT_THAT(faults(), AllOf(HasSubstr("did you mean Puff?"), HasSubstr("the model Sprite has no particles")));
}

TEST_F(ParticlesTest, AScreenshotShowsThemAndIsTheSameEachTime) {
    const auto shoot = [this](const std::vector<NamedValue>& values) {
        host.reset();
        start().spawn("Emitter", values);
        step(3);
        return service<Graphics>().screenshot();
    };
    EXPECT_THAT(lettersOf(shoot({{"Burst", 1},
                                 {"Speed", 0},
                                 {"Image", "urn:image:quad"},
                                 {"StartSize", 2},
                                 {"EndSize", 2},
                                 {"EndColor", ColorA()}})),
                ElementsAre("kkkk", "krgk", "kbwk", "kkkk"));
    const std::vector<NamedValue> random{{"Burst", 9}, {"Speed", 30}, {"StartSize", 1}, {"SpeedSpread", 1}};
    EXPECT_EQ(shoot(random).texels, shoot(random).texels);
    EXPECT_NE(shoot(random).texels, shoot({}).texels);
}

TEST_F(ParticlesTest, CheckFindsValuesThatCannotWork) {
    model("Fog", "<mixin name='Emitter'/><property name='Image' value='urn:sprite-sheet:quad'/>\n"
                 "<property name='Clip' value='spim'/>\n<property name='LifeSpread' value='30'/>\n"
                 "<property name='Rate' value='9000'/><property name='MaxParticles' value='10'/>");
    begin();
    checkGame(*game, service<Assets>());
    EXPECT_THAT(faults(),
                AllOf(HasSubstr("Fog.flat:3: error"), HasSubstr("Fog.flat:4: error: LifeSpread must be from 0 to 1"),
                      HasSubstr("Fog.flat:5: warning: MaxParticles is 10, but")));
}

} // namespace
} // namespace weft::testing
