// The entry of the built-in plugin, and what it adds to `weft check`.
#include "camera_check.hpp"
#include "renderable_words.hpp"
#include "sheets/multipack.hpp"

#include <weft/graphics/graphics.hpp>
#include <weft/graphics/picture.hpp>
#include <weft/world/checks.hpp>

#include <kGraphicsModels.inc>

namespace weft {
namespace {

void checkRenderable(const EntityPlan& plan, Checker& checker) {
    checkChoice(plan, "Anchor", detail::kAnchorWords, checker.diagnostics);
    checkChoice(plan, "Blend", detail::kBlendWords, checker.diagnostics);
    checkChoice(plan, "Filter", detail::kFilterWords, checker.diagnostics);
}

void checkText(const EntityPlan& plan, Checker& checker) {
    checkChoice(plan, "Align", detail::kAlignWords, checker.diagnostics);
    if (const std::string urn = plan.get<AssetId>("Font").urn; !urn.empty()) {
        static_cast<void>(checker.assets.load<Font>(urn, plan.origin("Font")));
    }
}

void checkSheet(const Sheet& sheet, Checker& checker) {
    if (sheet.image.urn.empty()) {
        return;
    }
    // Each file of a multipack is checked in its turn, so only this one's images are cut.
    std::vector<Asset<Sheet>> related;
    static_cast<void>(detail::joinMultipack(sheet, checker.assets, related, checker.diagnostics));
    Sheet own = sheet;
    own.relatedPacks.clear();
    static_cast<void>(Picture::ofSheet(own, checker.assets, checker.diagnostics));
}

} // namespace

void registerGraphics(Registry& registry) {
    constexpr double kSide = Image::kMaxSide;
    registry.add(
        ConfigKey{.name = "Game.ViewSize", .type = ValueType::Point2, .fallback = "1280, 720", .min = 1, .max = kSide});
    registry.add(ConfigKey{.name = "Graphics.Background", .type = ValueType::Color, .fallback = "0.09, 0.1, 0.13"});
    registry.add(ConfigKey{.name = "Graphics.PixelArt", .type = ValueType::Boolean, .fallback = "False"});
    // The window's keys are declared here, so that a run with no window checks them too.
    registry.add(ConfigKey{.name = "Window.Title", .fallback = "$(Game.Name)"});
    registry.add(ConfigKey{
        .name = "Window.Size", .type = ValueType::Point2, .fallback = "$(Game.ViewSize)", .min = 1, .max = kSide});
    registry.add(ConfigKey{.name = "Window.Fullscreen", .type = ValueType::Boolean, .fallback = "False"});
    registry.add(ConfigKey{.name = "Window.VSync", .type = ValueType::Boolean, .fallback = "True"});
    registry.add(ConfigKey{.name = "Window.MaxFrameRate", .type = ValueType::UInt16, .fallback = "240"});
    registry.add(ConfigKey{.name = "Window.KeyFont", .type = ValueType::AssetID});
    registry.add(AssetType::of("image", Image::load));
    registry.add(AssetType::of("font", Font::load));
    registry.add(AssetType::of("sprite-sheet", Sheet::load));
    registry.add(AssetType::of("json", Sheet::loadJson));
    addModels(registry, kGraphicsModels);
    registry.add(EntityCheck{"Renderable", checkRenderable});
    registry.add(EntityCheck{"Text", checkText});
    registry.add(EntityCheck{"Sprite", checkPicture});
    registry.add(EntityCheck{"Camera", detail::checkCamera});
    registry.add(AssetCheck::of(checkSheet));
    registry.addService<Sprites, World, Assets>();
    registry.addService<Cameras, World, Sprites>();
    registry.addService<Graphics, World, Assets, Sprites, Cameras>();
}

} // namespace weft
