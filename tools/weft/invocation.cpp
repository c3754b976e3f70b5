#include "invocation.hpp"

#include <weft/assets/assets.hpp>
#include <weft/core/files.hpp>
#include <weft/standard/standard.hpp>

namespace weft::tool {

Game& Invocation::game(Severity pluginFailure) {
    if (!game_) {
        game_.emplace(options);
        addStandardPlugins(*game_);
        game_->loadPlugins(pluginFailure);
    }
    return *game_;
}

AssetLibrary& Invocation::assets() {
    if (!assets_) {
        game().config().validate(game().diagnostics());
        assets_.emplace(openAssets(game().folder(), game().config(), game().registry(), game().diagnostics()));
    }
    return *assets_;
}

std::string Invocation::inputPath(const std::string& path) const {
    const std::string inFolder = absolutePath(path, absolutePath(options.folder));
    return !isFile(path) && !isStream(path) && isFile(inFolder) ? inFolder : absolutePath(path);
}

int Invocation::status() {
    return status_ == 0 && game_ && game_->diagnostics().errorCount() > 0 ? 1 : status_;
}

} // namespace weft::tool
