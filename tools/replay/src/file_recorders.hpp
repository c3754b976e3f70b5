// Turns what a run reads from files into records.
#pragma once

#include "records.hpp"

#include <weft/assets/asset_library.hpp>

#include <mutex>

namespace weft::detail {

/// Records the player's store. It tracks what a replay's store will hold, and records only where the real one differs.
class StoreRecorder {
public:
    explicit StoreRecorder(std::function<void(Record)> sink) : sink_(std::move(sink)) {}

    /// The tap to set on the store. This object must outlive it.
    [[nodiscard]] StoreTap tap();

private:
    void noteContent(const std::string& name, const std::optional<std::string>& bytes);
    /// For a file of which the run has learned only whether it exists.
    void noteExistence(const std::string& name, bool exists);
    void noteListing(const std::vector<std::string>& names);

    std::function<void(Record)> sink_;
    /// The hash of each file that a replay's store will hold, by name.
    Assoc<std::uint64_t> known_;
};

/// Records the assets that a run loads. It keeps the small ones in memory, so that it has both versions of one that
/// changes.
class AssetRecorder {
public:
    /// The largest file that is kept, and the most that all may take.
    static constexpr std::size_t kMaxKeptFile = std::size_t{256} << 10U;
    static constexpr std::size_t kMaxKeptBytes = std::size_t{16} << 20U;

    /// The most assets that a recording names, and its longest URN.
    static constexpr std::size_t kMaxUses = 1'000'000;
    static constexpr std::size_t kMaxUrnBytes = 1000;

    /// Whether a recording may hold the text of an asset. Not a script's: a replay must run no stranger's code.
    [[nodiscard]] static bool mayEmbed(const AssetInfo& asset);
    /// Throws if a recording cannot name this asset as its `count`th.
    static void requireRoomFor(const AssetRead& use, std::size_t count);

    /// Reads an asset. Any thread may call it.
    [[nodiscard]] std::string read(const AssetInfo& asset);
    /// Notes a reload. If no `read` has recorded a change for it, the asset has moved or is new, and that is recorded.
    void reloaded(const AssetReloaded& reload);
    /// Notes that assets came, went or moved.
    void webChanged();
    /// The records since the last call.
    [[nodiscard]] std::vector<Record> take();

private:
    struct File {
        std::string urn;
        std::uint64_t hash = 0;
        /// The file's first version, until that is recorded.
        std::optional<std::string> original;
        bool isKept = false;
        /// Whether a change has been recorded since its last reload.
        bool isChangeRecorded = false;
    };

    std::mutex mutex_;
    Assoc<File> files_;
    std::size_t keptBytes_ = 0;
    std::vector<Record> records_;
};

} // namespace weft::detail
