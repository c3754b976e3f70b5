// Worlds in other tools' formats. Their files load to a kind of their own, and become a WorldBlock only beside the
// game's other assets and its models.
#pragma once

#include <weft/world/model_library.hpp>
#include <weft/world/world_block.hpp>

namespace weft {

/// What a conversion may use.
struct WorldConversion {
    const Registry& registry;
    AssetLibrary& assets;
    ModelLibrary& models;
    Diagnostics& diagnostics;
    /// Whether the conversion is for `weft check`, which reports as errors some faults that a run tolerates.
    bool isCheck = false;
};

/// Makes the assets of one kind worlds, for loading, hot reload and `weft check`.
struct WorldFormat {
    static constexpr std::string_view kTable = "world format";

    /// The `kAssetKind`.
    std::string name;
    /// The other kinds that a conversion reads. When one of them is saved, the worlds are converted again.
    std::vector<std::string> parts;
    /// Reports faults, and gives as much as it can despite them; nothing if the asset itself does not load.
    std::function<std::optional<WorldBlock>(const AssetInfo&, const WorldConversion&)> convert;
    /// Whether an asset is meant as a world, and does not only serve its editor. Without this, every one is.
    std::function<bool(const AssetInfo&, AssetLibrary&)> isWorld;
};

/// The tags of every asset that is a world, for resolving a URN.
[[nodiscard]] std::vector<std::string> worldTags(const Registry& registry, const AssetLibrary& assets);

/// The format of an asset; null for an `.xblock` file, and for one that is no world.
[[nodiscard]] const WorldFormat* worldFormatOf(const AssetInfo& asset, const Registry& registry,
                                               const AssetLibrary& assets);

/// Whether loaded worlds may change when an asset of this kind does.
[[nodiscard]] bool isPartOfWorlds(const std::string& kind, const Registry& registry);

} // namespace weft
