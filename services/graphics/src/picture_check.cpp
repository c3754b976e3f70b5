#include <weft/graphics/picture.hpp>

namespace weft {
namespace {

/// The pictures that have loaded, without their texels. Cutting a sheet again for each entity would be slow.
struct LoadedPictures {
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

const Picture* detail::checkedPicture(const EntityPlan& plan, Checker& checker) {
    std::map<std::string, Picture>& loaded = checker.memo<LoadedPictures>().byUrn;
    const std::string urn = plan.get<AssetId>("Image").urn;
    if (urn.empty() && !plan.id) {
        return nullptr;
    }
    if (const auto known = loaded.find(urn); known != loaded.end()) {
        checkClipOrFrame(known->second, plan, checker.diagnostics);
        return &known->second;
    }
    Picture picture = Picture::load(urn, plan.origin("Image"), checker.registry, checker.assets, checker.diagnostics);
    checkClipOrFrame(picture, plan, checker.diagnostics);
    // A picture that failed is loaded again, so that each place that names it is reported.
    if (picture.isPlaceholder) {
        return nullptr;
    }
    return &(loaded[urn] = {.urn = urn,
                            .frames = std::vector<Frame>(picture.frames.size()),
                            .clips = std::move(picture.clips),
                            .clipsLeftOut = std::move(picture.clipsLeftOut),
                            .missingParts = std::move(picture.missingParts)});
}

void checkPicture(const EntityPlan& plan, Checker& checker) {
    detail::checkedPicture(plan, checker);
}

} // namespace weft
