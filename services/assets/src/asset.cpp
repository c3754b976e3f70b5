#include <weft/assets/asset.hpp>
#include <weft/core/diagnostics.hpp>

#include <fmt/core.h>

namespace weft::detail {

void failEmptyAsset(const AssetSlot* slot) {
    if (slot == nullptr) {
        failEmptyHandle("Asset");
    }
    const std::string name = slot->urn.empty() ? slot->info.path : slot->urn;
    throw Error(fmt::format("this Asset is empty: {} {}", name,
                            slot->revision > 0 ? "went with the plugin of its type" : "did not load"),
                "test the handle before you use it, as in `if (asset)`");
}

} // namespace weft::detail
