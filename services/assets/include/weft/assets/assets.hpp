// The asset web as a service. Its roots are the setting `[AssetWeb] Path`, and its types are those that plugins
// register. At the start of each step, before Input, its system applies reloads and advances preloads. It then posts,
// on channel 0, AssetWebChanged and each AssetReloaded.
#pragma once

#include <weft/assets/asset_library.hpp>
#include <weft/core/file_watcher.hpp>
#include <weft/host/context.hpp>

namespace weft {

/// Assets came, went or moved, or their tags or ids changed.
struct AssetWebChanged {
    static constexpr std::string_view kName = "weft.AssetWebChanged";
};

/// What the settings and the registered types ask of a scan. It shows progress if stderr is a terminal.
[[nodiscard]] WebSettings webSettings(const std::string& gameFolder, const Config& config, const Registry& registry);

/// Scans the roots that the settings name. Tools use it to read a game's assets without starting the game.
[[nodiscard]] AssetLibrary openAssets(const std::string& gameFolder, const Config& config, const Registry& registry,
                                      Diagnostics& diagnostics);

/// For a Preparation that must see the assets: scans, and keeps the result and its messages for the service, which then
/// need not scan again. `settings` may have the tags of types that the Preparation is about to register.
[[nodiscard]] AssetWeb scanBeforeStart(const Registry& registry, WebSettings settings);

/// For a tool that has scanned already: while the result lives, `scanBeforeStart` gives `web` and does not scan.
Registration reuseScan(const Registry& registry, const AssetWeb& web);

/// The game's assets.
class Assets final : public Service, public AssetLibrary {
public:
    static constexpr std::string_view kName = "Assets";

    explicit Assets(Context& context);
    ~Assets() override;

    /// Makes the next step look for changes, whether or not files are watched.
    void refreshAtNextStep() { isRefreshDue_ = true; }

private:
    void update();
    void afterDeparture(const Departure& leaving) override;
    void beforeRestart(Restart& restart) override;

    Context& context_;
    /// Null unless files are watched.
    std::unique_ptr<FileWatcher> watcher_;
    bool isRefreshDue_ = false;
};

/// The entry of the built-in plugin.
void registerAssets(Registry& registry);

} // namespace weft
