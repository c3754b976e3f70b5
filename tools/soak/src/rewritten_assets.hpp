#pragma once

#include <weft/assets/asset_tap.hpp>
#include <weft/assets/assets.hpp>

#include <mutex>

namespace weft::detail {

/// Makes a game see its assets being saved again, while no file changes. Every other version is the file itself. Those
/// between end in a line break more and, in a world, have one entity moved a little, so each is as sound as the file. A
/// version depends only on the file and its number, so a recording need not hold it.
class RewrittenAssets {
public:
    /// The registry must outlive this.
    explicit RewrittenAssets(const Registry& registry) : registry_(registry) {}

    /// For that registry. It reads through a recorder's or a replay's tap. This must outlive its use.
    [[nodiscard]] AssetTap tap();
    /// The path of each asset that the game has read, sorted.
    [[nodiscard]] std::vector<std::string> paths();
    /// Has the next step reload an asset in its next version. One whose loader refuses that is left as it is.
    void rewrite(const std::string& path, Assets& assets);

private:
    struct File {
        std::uint64_t version = 0;
        bool isDue = false;
    };

    [[nodiscard]] const AssetTap* innerTap() const;
    [[nodiscard]] std::string read(const AssetInfo& asset);
    [[nodiscard]] bool hasChanged(const AssetInfo& asset);

    const Registry& registry_;
    std::mutex mutex_;
    /// By path.
    Assoc<File> files_;
};

} // namespace weft::detail
