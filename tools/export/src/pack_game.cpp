#include "shipment.hpp"

#include <weft/assets/assets.hpp>
#include <weft/assets/write_pack.hpp>
#include <weft/core/files.hpp>
#include <weft/export/pack_game.hpp>
#include <weft/host/preparation.hpp>

#include <algorithm>

namespace weft {

std::optional<std::size_t> packGame(Game& game, const PackOptions& options) {
    const WebSettings settings = webSettings(game.folder(), game.config(), game.registry());
    requirePackTarget(settings, options.file);
    // This throws if the game's scripts cannot be read, since the assets that they refer to are then unknown.
    prepareGame(game);
    detail::Shipment shipment = detail::planShipment(game);
    std::erase_if(shipment.leftOut, [&options](const detail::LeftOutFile& each) {
        return fileNameOf(each.file) == fileNameOf(options.file) && realPath(each.file) == realPath(options.file);
    });
    if (std::ranges::count(shipment.leftOut, detail::LeftOutReason::Unreferenced, &detail::LeftOutFile::reason) > 0) {
        // A plugin that did not load may be what refers to them.
        game.loadPlugins(Severity::Error);
    }
    if (game.diagnostics().errorCount() > 0) {
        return std::nullopt;
    }
    const auto count = writePack(settings, options.file, game.diagnostics(),
                                 [&shipment](const AssetInfo& asset) { return shipment.carries(asset); });
    if (count) {
        detail::reportShipment(shipment, options.listsAll, game.diagnostics());
    }
    return count;
}

} // namespace weft
