#pragma once

#include "plugin_library.hpp"

#include <weft/host/game.hpp>

namespace weft::detail {

/// A second version of some of a game's plugins. One version is in the game and the other is kept aside, open, so that
/// they can change places as often as need be. Whichever is aside at the end is closed.
class PluginSwap {
public:
    /// Loads the plugins' files again, and keeps what they register aside. Throws if one is refused or its entry fails.
    PluginSwap(Game& game, const std::set<std::string>& plugins);
    PluginSwap(const PluginSwap&) = delete;
    PluginSwap& operator=(const PluginSwap&) = delete;
    ~PluginSwap();

    /// Makes the versions change places: libraries, descriptors and declared settings.
    void swap();
    /// The descriptors that are out of the game.
    [[nodiscard]] const Registry& aside() const { return descriptors_; }

private:
    Game& game_;
    std::map<std::string, std::unique_ptr<PluginLibrary>> libraries_;
    Registry descriptors_;
};

} // namespace weft::detail
