#pragma once

#include <weft/assets/asset_info.hpp>
#include <weft/assets/glob.hpp>
#include <weft/config/config.hpp>

namespace weft::detail {

/// The globs of `[Export] Include` or `Exclude`. Each counts from an asset's root, and also from the game's folder.
class ShippingGlobs {
public:
    /// How closely a glob singles a file out, loosest first.
    enum class Fit {
        None,
        /// As `*.txt` does, in whatever folder.
        Anywhere,
        /// As `data/*.txt` and `data` do.
        InFolder,
        /// With the whole of its name.
        ByName
    };

    ShippingGlobs(const Config& config, std::string key, const std::string& gameFolder);

    /// The closest fit of any glob.
    [[nodiscard]] Fit fitOf(const AssetInfo& asset);
    /// Warns of each glob that has fitted nothing, for a misspelt one would leak a file or lose it.
    void reportIdle(Diagnostics& diagnostics) const;

private:
    struct Rule {
        Setting setting;
        Glob glob;
        bool hasFitted = false;
    };

    std::string key_;
    std::string gameFolder_;
    std::vector<Rule> rules_;
};

} // namespace weft::detail
