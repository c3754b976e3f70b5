// What a run is made from, besides its input: settings, plugins and assets. Where two runs differ, these say why.
#pragma once

#include "snapshot.hpp"

#include <set>

namespace weft::detail {

/// What a run read under one URN.
struct UsedAsset {
    /// Several files may share a URN.
    std::set<std::uint64_t> hashes;
    /// The number of the moment in which it first did.
    std::uint64_t moment = 0;
};

struct RunSources {
    RunSetup setup;
    Assoc<UsedAsset> assets;

    void add(const AssetUse& use, std::uint64_t moment);
};

/// The setup of a game that is about to start.
[[nodiscard]] RunSetup setupOf(Game& game, const std::vector<std::string>& overrides);
/// The hash of a plugin's file; 0 if it has none that can be read.
[[nodiscard]] std::uint64_t hashPlugin(const Game& game, const std::string& name);
/// The hash of an asset's bytes, whichever line ends a checkout gave it.
[[nodiscard]] std::uint64_t hashAsset(std::string bytes);

/// The overrides that repeat a recorded run's: its seed and its own, unless `own` sets the same key, and then `own`.
[[nodiscard]] std::vector<std::string> overridesFor(const RunSetup& recorded, const std::vector<std::string>& own);

/// A sentence for each thing in which two runs differ, by the end of a moment.
[[nodiscard]] std::vector<std::string> describeDifferences(const RunSources& first, const RunSources& second,
                                                           std::uint64_t moment, const RunNames& names);

} // namespace weft::detail
