#include <weft/audio/sound.hpp>
#include <weft/collision/collision.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/navigation/navigation.hpp>
#include <weft/standard/headless_game.hpp>
#include <weft/steering/nurbs.hpp>
#include <weft/testing/errors.hpp>
#include <weft/testing/temporary_folder.hpp>
#include <weft/world/world_plan.hpp>

#include <gmock/gmock.h>

namespace weft::testing {

class EmptyHandles : public ::testing::Test {
protected:
    /// What is left of a value once it has been moved from.
    template <class T>
    // NOLINTNEXTLINE(performance-unnecessary-value-param): the move is a copy for only some of the types
    static std::unique_ptr<T> movedFrom(T value) {
        auto left = std::make_unique<T>(std::move(value));
        [[maybe_unused]] const T taken = std::move(*left);
        return left;
    }

    template <class Use>
    static void expectEmpty(const std::string& type, const Use& use) {
        EXPECT_THAT(errorOf(use), ::testing::HasSubstr("this " + type + " is empty"));
    }

    TemporaryFolder folder;
};

TEST_F(EmptyHandles, ThoseThatWereNeverGivenAValueThrow) {
    expectEmpty("Asset", [] { return Asset<Image>()->bitmap; });
    expectEmpty("Asset", [] { return *Asset<Image>(); });
    expectEmpty("Asset", [] { return Asset<Image>().info(); });
    expectEmpty("AssetInfo", [] { return AssetInfo().read(); });
    expectEmpty("AssetInfo", [] { return AssetInfo().urn(); });
    expectEmpty("Preload", [] { return Preload().isDone(); });
    expectEmpty("Preload", [] { return Preload().fraction(); });
    expectEmpty("Image", [] { return Image().bitmap->width; });
    expectEmpty("Frame", [] { return Frame().kept(); });
    expectEmpty("Frame", [] { return Frame::of(nullptr); });
    expectEmpty("PlacedFrame", [] { return PlacedFrame().bounds(); });
    expectEmpty("PlacedFrame", [] { Canvas().sprite({}); });
    expectEmpty("PlacedMask", [] { return pixelContact(PlacedMask(), PlacedMask()); });
    expectEmpty("PlacedMask", [] { return pixelContact(Shape::circle({}, 1), PlacedMask()); });
    expectEmpty("PlacedMask", [] { return sweep(Shape(), {1, 0}, PlacedMask()); });
    expectEmpty("Clip", [] { return Clip().frameAt(0); });
    expectEmpty("Sound", [] { return SoundReader(Sound()).channels(); });
    expectEmpty("EntityPlan", [] { return EntityPlan().get<float>("Scale"); });
    Diagnostics diagnostics;
    expectEmpty("Picture", [&] { return Picture().frame(0, {}, diagnostics); });
    EXPECT_THAT(errorOf([] { return FlowField(nullptr, {}); }), ::testing::HasSubstr("needs a grid"));
}

TEST_F(EmptyHandles, AnAssetThatDidNotLoadIsNamed) {
    folder.write("broken.png", "no picture");
    HeadlessGame game({.folder = folder.path(), .sink = {}});
    auto& assets = game.service<Assets>();
    const Asset<Image> missing = assets.load<Image>("urn:image:lost");
    const Asset<Image> broken = assets.load<Image>("urn:image:broken");
    EXPECT_THAT(errorOf([&] { return missing->bitmap; }), ::testing::HasSubstr("urn:image:lost did not load"));
    EXPECT_THAT(errorOf([&] { return missing.info(); }), ::testing::HasSubstr("urn:image:lost did not load"));
    EXPECT_THAT(errorOf([&] { return *broken; }), ::testing::HasSubstr("urn:image:broken did not load"));
}

TEST_F(EmptyHandles, ThoseThatWereMovedFromThrow) {
    HeadlessGame game(folder.path());
    const std::array goals{Vec2(0)};
    const FlowField field = game.service<Navigation>().flowTo(goals);
    const AssetWeb& web = game.service<Assets>().web();
    Diagnostics diagnostics;
    expectEmpty("FlowField", [&] { return movedFrom(field)->wayFrom({}); });
    expectEmpty("Terrain", [] { return movedFrom(Terrain())->isFree({}, 1); });
    expectEmpty("Font", [] { return movedFrom(Font::builtIn())->layout("a", {}); });
    expectEmpty("Nurbs", [] { return movedFrom(Nurbs::curve({1, {Vec3(0), Vec3(1)}}))->measure(); });
    expectEmpty("AssetWeb", [&] { return movedFrom(web)->assets().size(); });
    expectEmpty("AssetLibrary", [&] { return movedFrom(AssetLibrary(web, {}, diagnostics))->revision(); });
}

TEST_F(EmptyHandles, QueriesAndGridsStillWorkOnceMovedFrom) {
    HeadlessGame game(folder.path());
    World& world = game.world();
    world.spawn("Mover");
    world.spawn("Placeable");
    EXPECT_EQ(movedFrom(world.query().where(world.ofModel("Mover")))->count(), 1U);
    EXPECT_TRUE(movedFrom(NavigationGrid({}, 1))->isClear({0, 0}, {1, 1}));
    EXPECT_EQ(movedFrom(TerrainLayer({{Shape::circle({}, 1)}}))->pieces().size(), 1U);
}

} // namespace weft::testing
