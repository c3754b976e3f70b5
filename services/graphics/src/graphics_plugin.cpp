// The entry of the built-in plugin, and what it adds to `weft check`.
#include "sheets/export_reader.hpp"

#include <weft/graphics/graphics.hpp>
#include <weft/graphics/picture_format.hpp>
#include <weft/world/checks.hpp>

#include <kGraphicsModels.inc>

#include <algorithm>

namespace weft {
namespace {

std::vector<std::string> pictureTags(const Registry& registry, const AssetLibrary& assets) {
    std::vector<std::string> tags = assets.tagsOfKind(Image::kAssetKind);
    std::ranges::copy(assets.tagsOfKind(Sheet::kAssetKind), std::back_inserter(tags));
    std::ranges::copy(registry.names<PictureFormat>(), std::back_inserter(tags));
    return tags;
}

} // namespace

void registerGraphics(Registry& registry) {
    constexpr double kSide = Image::kMaxSide;
    registry.add(ConfigKey{.name = "Game.ViewSize",
                           .type = ValueType::Point2,
                           .fallback = "1280, 720",
                           .min = 1,
                           .max = kSide,
                           .isReadAtStart = true});
    registry.add(ConfigKey{
        .name = "Graphics.Background", .type = ValueType::Color, .fallback = "0.09, 0.1, 0.13", .min = 0, .max = 1});
    registry.add(ConfigKey{.name = "Graphics.PixelArt", .type = ValueType::Boolean, .fallback = "False"});
    // The window's keys are declared here, so that a run with no window checks them too.
    registry.add(ConfigKey{.name = "Window.Title", .fallback = "$(Game.Name)"});
    registry.add(ConfigKey{
        .name = "Window.Size", .type = ValueType::Point2, .fallback = "$(Game.ViewSize)", .min = 1, .max = kSide});
    registry.add(ConfigKey{.name = "Window.Fullscreen", .type = ValueType::Boolean, .fallback = "False"});
    registry.add(ConfigKey{.name = "Window.VSync", .type = ValueType::Boolean, .fallback = "True"});
    registry.add(ConfigKey{.name = "Window.MaxFrameRate", .type = ValueType::UInt16, .fallback = "240"});
    registry.add(
        ConfigKey{.name = "Window.KeyFont", .type = ValueType::AssetID, .kind = "font", .isReadAtStart = true});
    registry.add(AssetType::of("image", Image::load));
    registry.add(AssetType::of("font", Font::load));
    registry.add(AssetType::of("sprite-sheet", Sheet::load));
    registry.add(AssetType::of("json", Sheet::loadJson));
    addModels(registry, kGraphicsModels);
    registry.add(AssetFamily{"picture", pictureTags});
    registry.add(EntityCheck{"Sprite", checkPicture});
    registry.add(AssetCheck::of(detail::checkSheet));
    registry.addService<Sprites, World, Assets>();
    registry.addService<Cameras, World, Sprites>();
    registry.addService<Graphics, World, Assets, Sprites, Cameras>();
}

} // namespace weft
