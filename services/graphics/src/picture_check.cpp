#include <weft/graphics/picture.hpp>

namespace weft {
namespace {

/// The pictures that have loaded, without their texels. Cutting a sheet again for each entity would be slow.
struct SoundPictures {
    std::map<std::string, Picture> byUrn;
};

void checkClipOrFrame(const Picture& picture, const EntityPlan& plan, Diagnostics& diagnostics) {
    if (const auto clip = plan.get<std::string>("Clip"); !clip.empty()) {
        static_cast<void>(picture.clip(clip, plan.origin("Clip"), diagnostics));
    } else {
        static_cast<void>(picture.frame(plan.get<std::uint32_t>("Frame"), plan.origin("Frame"), diagnostics));
    }
}

} // namespace

void checkPicture(const EntityPlan& plan, Checker& checker) {
    std::map<std::string, Picture>& sound = checker.memo<SoundPictures>().byUrn;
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
        sound[urn] = {.urn = urn,
                      .frames = std::vector<Frame>(picture.frames.size()),
                      .clips = std::move(picture.clips),
                      .clipsLeftOut = std::move(picture.clipsLeftOut)};
    }
}

} // namespace weft
