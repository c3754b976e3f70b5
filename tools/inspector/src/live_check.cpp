#include "live_check.hpp"

#include <algorithm>
#include <utility>

namespace weft::inspector {

AssetLibrary openPrivateLibrary(const AssetWeb& web, const Registry& registry, Diagnostics& diagnostics) {
    std::vector<const AssetType*> types;
    std::ranges::transform(registry.names<AssetType>(), std::back_inserter(types),
                           [&registry](const std::string& name) { return registry.find<AssetType>(name); });
    return {web, [types] { return types; }, diagnostics};
}

LiveCheck::Pass::Pass(const Context& context, const AssetWeb& web)
    : library(openPrivateLibrary(web, context.registry(), diagnostics)),
      check(context.registry(), context.config(), library, diagnostics) {}

void LiveCheck::restart() {
    pass_.reset();
    isDue_ = true;
}

void LiveCheck::advance(int frame, std::chrono::milliseconds budget) {
    const std::pair now(assets_.revision(), context_.diagnostics().all().size());
    const bool hasChanged = std::exchange(seen_, now) != now || &web_.assets() != &assets_.web().assets();
    const bool wasHidden = std::exchange(lastFrame_, frame) < frame - 1;
    if (std::exchange(isDue_, false) || hasChanged || wasHidden) {
        web_ = assets_.web();
        pass_ = std::make_unique<Pass>(context_, web_);
        ++revision_;
    }
    const auto end = std::chrono::steady_clock::now() + budget;
    for (bool hasTime = true; pass_ && hasTime; hasTime = std::chrono::steady_clock::now() < end) {
        std::optional<CheckResult> result;
        try {
            result = pass_->check.advance();
        } catch (...) {
            pass_->diagnostics.report(currentError("").diagnostic());
            result.emplace();
        }
        if (result) {
            faults_ = pass_->diagnostics.all();
            references_ = std::move(result->references);
            pass_.reset();
        }
    }
}

} // namespace weft::inspector
