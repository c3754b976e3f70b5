#include <weft/graphics/picture.hpp>

namespace weft {
namespace {

/// The pictures so far, without their texels. Cutting a sheet again for each entity would be slow.
struct LoadedPictures {
    std::map<std::string, Picture> byUrn;
};

} // namespace

const Picture* detail::checkedPicture(const EntityPlan& plan, Checker& checker) {
    std::map<std::string, Picture>& loaded = checker.memo<LoadedPictures>().byUrn;
    const std::string urn = plan.get<AssetId>("Image").urn;
    if (urn.empty() && !plan.id) {
        return nullptr;
    }
    const auto [known, isNew] = loaded.try_emplace(urn);
    Picture& picture = known->second;
    // A picture that failed is loaded again, so that each place that names it is reported.
    if (isNew || picture.isPlaceholder) {
        Picture whole = Picture::load(urn, plan.origin("Image"), checker.registry, checker.assets, checker.diagnostics);
        picture = {.urn = urn,
                   .frames = std::vector<Frame>(whole.frames.size()),
                   .clips = std::move(whole.clips),
                   .isPlaceholder = whole.isPlaceholder,
                   .clipsLeftOut = std::move(whole.clipsLeftOut),
                   .missingParts = std::move(whole.missingParts)};
    }
    if (const auto clip = plan.get<std::string>("Clip"); !clip.empty()) {
        static_cast<void>(picture.clip(clip, plan.origin("Clip"), checker.diagnostics));
    } else {
        static_cast<void>(picture.frame(plan.get<std::uint32_t>("Frame"), plan.origin("Frame"), checker.diagnostics));
    }
    return picture.isPlaceholder ? nullptr : &picture;
}

void checkPicture(const EntityPlan& plan, Checker& checker) {
    detail::checkedPicture(plan, checker);
}

} // namespace weft
