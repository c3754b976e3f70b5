// What a run is made from, besides its input: settings, plugins and assets. Where two runs differ, these say why.
#pragma once

#include "state_dump.hpp"

#include <weft/assets/asset_info.hpp>

#include <set>

namespace weft::detail {

/// What a run read under one URN.
struct UsedAsset {
    /// The hash of each file, since several files may share a URN.
    std::set<std::uint64_t> hashes;
    /// The number of the segment in which the run first read one of them.
    std::uint64_t segment = 0;
};

struct RunDependencies {
    RunSetup setup;
    Assoc<UsedAsset> assets;

    void add(const AssetRead& use, std::uint64_t segment);
};

/// The most assets that a recording names, and its longest URN.
inline constexpr std::size_t kMaxUses = 1'000'000;
inline constexpr std::size_t kMaxUrnBytes = 1000;

/// Whether a recording may hold the text of an asset. Not a script's: a replay must run no stranger's code.
[[nodiscard]] bool mayEmbed(const AssetInfo& asset);
/// Throws if a recording cannot name this asset as its `count`th.
void requireRoomFor(const AssetRead& use, std::size_t count);

/// The setup of a game that is about to start.
[[nodiscard]] RunSetup setupOf(Game& game, const std::vector<std::string>& overrides);
/// The hash of a plugin's file; 0 if it has none that can be read.
[[nodiscard]] std::uint64_t hashPlugin(const Game& game, const std::string& name);
/// The hash of an asset's bytes, whichever line ends a checkout gave it.
[[nodiscard]] std::uint64_t hashAsset(std::string bytes);

/// The overrides that repeat a recorded run's: its seed and its own, unless `own` sets the same key, and then `own`.
[[nodiscard]] std::vector<std::string> overridesFor(const RunSetup& recorded, const std::vector<std::string>& own);

/// A sentence for each asset, setting and plugin in which two runs differ, up to the end of a segment.
[[nodiscard]] std::vector<std::string> describeDifferences(const RunDependencies& first, const RunDependencies& second,
                                                           std::uint64_t segment, const RunNames& names);

} // namespace weft::detail
