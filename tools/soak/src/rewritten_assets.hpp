#pragma once

#include <weft/assets/asset_tap.hpp>
#include <weft/assets/assets.hpp>

#include <mutex>

namespace weft::detail {

/// Simulates saves of assets, with no change to any file. An even version of an asset is the file itself. An odd one
/// has one more line break and, in a world, one entity moved a little, so it is as valid as the file. A version depends
/// only on the file and its number, so a recording need not hold it.
class RewrittenAssets {
public:
    /// The registry must outlive this.
    explicit RewrittenAssets(const Registry& registry) : registry_(registry) {}

    /// The tap to add to the registry. It reads through a recorder's or a replay's tap. This object must outlive it.
    [[nodiscard]] AssetTap tap();
    /// The path of each asset that the game has read, sorted.
    [[nodiscard]] std::vector<std::string> paths();
    /// Makes the next step reload an asset in its next version. An asset whose loader refuses that version is left as
    /// it is.
    void rewrite(const std::string& path, Assets& assets);

private:
    struct File {
        std::uint64_t version = 0;
        bool isDue = false;
    };

    [[nodiscard]] std::string read(const AssetInfo& asset);
    [[nodiscard]] bool hasChanged(const AssetInfo& asset);

    const Registry& registry_;
    std::mutex mutex_;
    /// The assets that have been read, by path.
    Assoc<File> files_;
};

} // namespace weft::detail
