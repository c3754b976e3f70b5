// What a recording holds. It is a series of segments. Each lists the input of the run, and ends in a StateChecksum: the
// first for the state before step 0, and each later one for a step. What follows the last checksum is the ending.
#pragma once

#include <weft/host/edit.hpp>
#include <weft/host/host.hpp>
#include <weft/input/device_event.hpp>

#include <map>

namespace weft::detail {

/// The first record: how the game was opened.
struct RunSetup {
    std::string weftVersion;
    /// The overrides of settings, as `--set` takes them.
    std::vector<std::string> overrides;
    /// The value of each setting that affects the simulation, from whichever layer it came.
    Assoc<std::string> settings;
    /// The hash of each plugin's file, by the plugin's name.
    Assoc<std::uint64_t> plugins;
    bool isDetailed = false;
    bool isSoak = false;
};

/// The run read a file of the player's store that it had not written itself, or found that one had gone.
struct StoreFile {
    std::string name;
    /// Nothing if the file was absent.
    std::optional<std::string> bytes;
};

/// The run read an asset for the first time.
struct AssetRead {
    std::string urn;
    std::uint64_t hash = 0;
};

/// An asset changed while the game ran. With no `urn`, assets came, went or moved.
struct AssetChange {
    std::string urn;
    std::string path;
    /// What the file held at first, in its first change only.
    std::optional<std::string> original;
    /// What the file holds after the change, if the recording embeds it.
    std::optional<std::string> bytes;
};

/// A plugin was unloaded or reloaded, between steps.
struct PluginChange {
    std::string name;
    /// The hash of the plugin's file at that time.
    std::uint64_t hash = 0;
};

/// Marks that the step has taken all of its input.
struct StepBegun {};

/// How the state differs from the last StateDump. A field that has gone has no value.
struct StateDumpDelta {
    Assoc<std::optional<std::string>> fields;
};

/// Short hashes of the state.
struct StateChecksum {
    static constexpr std::size_t kHashBytes = 3;
    /// Two states of a service that share a byte by chance get other bytes after this many steps.
    static constexpr std::uint64_t kSaltSteps = 64;

    /// The checksum of a host's state after `steps` steps.
    [[nodiscard]] static StateChecksum of(const std::vector<StatePart>& parts, std::uint64_t steps);
    /// The services whose bytes differ.
    [[nodiscard]] std::vector<std::string> differingServices(const StateChecksum& other) const;
    friend bool operator==(const StateChecksum&, const StateChecksum&) = default;

    std::uint32_t hash = 0;
    /// One byte of hash for each service that has state; never 0.
    Assoc<std::uint8_t> services;
};

/// The last record of a run that was not cut off.
struct RunEnd {
    /// The error that ended it, if one did.
    std::string failure;
};

/// Files store an alternative's index, so the order is part of the format.
using Record = std::variant<RunSetup, StoreFile, AssetRead, AssetChange, PluginChange, Edit, DeviceEvent, StepBegun,
                            StateDumpDelta, StateChecksum, RunEnd>;

} // namespace weft::detail
