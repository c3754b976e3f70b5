#include "picture_check.hpp"

#include <weft/graphics/picture.hpp>

namespace weft {
namespace {

/// By URN, the pictures that have loaded, without their texels.
using SoundPictures = std::map<std::string, Picture>;

void checkClipOrFrame(const Picture& picture, const EntityPlan& plan, Diagnostics& diagnostics) {
    if (const auto clip = plan.get<std::string>("Clip"); !clip.empty()) {
        static_cast<void>(picture.clip(clip, plan.origin("Clip"), diagnostics));
    } else {
        static_cast<void>(picture.frame(plan.get<std::uint32_t>("Frame"), plan.origin("Frame"), diagnostics));
    }
}

void checkPictureOnce(const EntityPlan& plan, Checker& checker, SoundPictures& sound) {
    const std::string urn = plan.get<AssetId>("Image").urn;
    if (urn.empty() && !plan.id) {
        return;
    }
    if (const auto known = sound.find(urn); known != sound.end()) {
        checkClipOrFrame(known->second, plan, checker.diagnostics);
        return;
    }
    Picture picture = Picture::load(urn, plan.origin("Image"), checker.registry, checker.assets, checker.diagnostics);
    checkClipOrFrame(picture, plan, checker.diagnostics);
    // One that failed is loaded again, so that each place that names it is reported.
    if (!picture.isPlaceholder) {
        sound[urn] = {urn, std::vector<Frame>(picture.frames.size()), std::move(picture.clips)};
    }
}

} // namespace

void checkPicture(const EntityPlan& plan, Checker& checker) {
    SoundPictures none;
    checkPictureOnce(plan, checker, none);
}

void detail::addSpriteCheck(Registry& registry) {
    const auto sound = std::make_shared<SoundPictures>();
    registry.add(EntityCheck{
        "Sprite", [sound](const EntityPlan& plan, Checker& checker) { checkPictureOnce(plan, checker, *sound); }});
    // It runs after the last entity. The files may have changed by the next check.
    registry.add(GameCheck{"pictures", [sound](Checker& /*checker*/) {
                               sound->clear();
                               return std::vector<std::string>();
                           }});
}

} // namespace weft
