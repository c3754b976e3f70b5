#include "plugin_swap.hpp"

namespace weft::detail {
namespace {

std::unique_ptr<PluginLibrary> openAgain(const PluginLibrary& running) {
    const std::string& path = running.path();
    if (running.isLoadedInPlace()) {
        throw Error({path}, "this plugin could not be loaded from a private copy, so it cannot be replaced",
                    "let TMPDIR allow code, and let the plugin find its libraries without $ORIGIN");
    }
    if (platform::isBeingWritten(path)) {
        throw Error({path}, "a program is still writing this plugin", "let its build finish");
    }
    return std::make_unique<PluginLibrary>(path);
}

} // namespace

PluginSwap::PluginSwap(Game& game, const std::set<std::string>& plugins) : game_(game) {
    for (const std::string& name : plugins) {
        libraries_[name] = openAgain(*game.plugins_.at(name));
    }
    // The entries get the game's own registry, so that a name which another plugin has is refused as at the start.
    swap();
    const Registration swapBack([this] { swap(); });
    for (const std::string& name : plugins) {
        game.runEntry(name, game.plugins_.at(name)->entry());
    }
}

PluginSwap::~PluginSwap() {
    descriptors_.entries_.clear();
    for (const auto& [name, library] : libraries_) {
        library->close(game_.diagnostics());
    }
}

void PluginSwap::swap() {
    auto& entries = game_.registry_.entries_;
    auto arriving = std::exchange(descriptors_.entries_, {});
    for (auto& [name, library] : libraries_) {
        game_.undeclareKeysOf(name);
        std::swap(library, game_.plugins_.at(name));
    }
    for (auto entry = entries.begin(); entry != entries.end();) {
        if (const auto current = entry++; libraries_.contains(current->second.plugin)) {
            descriptors_.entries_.insert(entries.extract(current));
        }
    }
    entries.merge(arriving);
    game_.declareKeys();
}

} // namespace weft::detail
