#include "shipping_globs.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {

ShippingGlobs::ShippingGlobs(const Config& config, std::string key, const std::string& gameFolder)
    : key_(std::move(key)), gameFolder_(gameFolder + '/') {
    for (const Setting& setting : config.list(key_)) {
        // $(SourceBaseDir) makes a path absolute.
        const bool isAbsolute = setting.text.starts_with(gameFolder_);
        rules_.push_back({setting, Glob(setting.text.substr(isAbsolute ? gameFolder.size() : 0))});
    }
}

ShippingGlobs::Fit ShippingGlobs::fitOf(const AssetInfo& asset) {
    Fit best = Fit::None;
    for (Rule& rule : rules_) {
        const std::string file = asset.file();
        if (!rule.glob.covers(foldCase(asset.path)) &&
            !(file.starts_with(gameFolder_) && rule.glob.covers(foldCase(file.substr(gameFolder_.size()))))) {
            continue;
        }
        rule.hasFitted = true;
        const std::vector<std::string_view> parts = split(rule.setting.text, "/\\");
        const bool isByName = !parts.empty() && sameName(parts.back(), fileNameOf(asset.path));
        best = std::max(best, isByName                             ? Fit::ByName
                              : rule.setting.text.starts_with('*') ? Fit::Anywhere
                                                                   : Fit::InFolder);
    }
    return best;
}

void ShippingGlobs::reportIdle(Diagnostics& diagnostics) const {
    for (const Rule& rule : rules_) {
        if (!rule.hasFitted) {
            diagnostics.warning(rule.setting.where, fmt::format("{} = {} matches no asset", key_, rule.setting.text),
                                "a file must lie in a root, and be neither hidden nor under [PathTagger.Ignore]");
        }
    }
}

} // namespace weft::detail
