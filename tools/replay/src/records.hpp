// What a recording holds. It is a series of moments. Each lists what entered the run, and ends in a StateCheck: the
// first for the state before step 0, and each later one for a step. What follows the last check is the ending.
#pragma once

#include <weft/host/edit.hpp>
#include <weft/host/host.hpp>
#include <weft/input/device_event.hpp>

#include <map>

namespace weft::detail {

/// The first record.
struct RunSetup {
    std::string weftVersion;
    /// As `--set` takes them.
    std::vector<std::string> overrides;
    /// The values of those that affect the simulation, wherever they came from.
    Assoc<std::string> settings;
    /// The hash of each one's file.
    Assoc<std::uint64_t> plugins;
    bool isDetailed = false;
    bool isSoak = false;
};

/// The run found a file of the player's store to be other than it had left it.
struct StoreFile {
    std::string name;
    /// Nothing if it was absent.
    std::optional<std::string> bytes;
};

/// The run read an asset for the first time.
struct AssetUse {
    std::string urn;
    std::uint64_t hash = 0;
};

/// An asset changed while the game ran. With no `urn`, assets came, went or moved.
struct AssetChange {
    std::string urn;
    std::string path;
    /// What the file held at first, in its first change only.
    std::optional<std::string> original;
    /// What it holds now, if it was kept.
    std::optional<std::string> bytes;
};

/// A plugin was unloaded or reloaded, between steps.
struct PluginChange {
    std::string name;
    /// Of its file, by then.
    std::uint64_t hash = 0;
};

/// The step has all its input.
struct StepBegun {};

/// How the fields of the state differ from those of the last snapshot. One that has gone has no value.
struct SnapshotChange {
    Assoc<std::optional<std::string>> fields;
};

/// Short hashes of the state.
struct StateCheck {
    static constexpr std::size_t kHashBytes = 3;
    /// Two states of a service that share a byte by chance get other bytes after this many steps.
    static constexpr std::uint64_t kSaltSteps = 64;

    /// For a host's parts, after so many steps.
    [[nodiscard]] static StateCheck of(const std::vector<StatePart>& parts, std::uint64_t steps);
    /// The services whose bytes differ.
    [[nodiscard]] std::vector<std::string> differingServices(const StateCheck& other) const;
    friend bool operator==(const StateCheck&, const StateCheck&) = default;

    std::uint32_t hash = 0;
    /// For each service that has state; never 0.
    Assoc<std::uint8_t> services;
};

/// The last record of a run that was not cut off.
struct RunEnd {
    /// The error that ended it, if one did.
    std::string failure;
};

/// Files store an alternative's place, so the order is part of the format.
using Record = std::variant<RunSetup, StoreFile, AssetUse, AssetChange, PluginChange, Edit, DeviceEvent, StepBegun,
                            SnapshotChange, StateCheck, RunEnd>;

} // namespace weft::detail
