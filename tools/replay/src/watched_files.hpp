// Turns what a run reads from files into records.
#pragma once

#include "records.hpp"

#include <weft/assets/asset_library.hpp>

#include <mutex>

namespace weft::detail {

/// Takes each record.
using RecordSink = std::function<void(Record)>;

/// Follows the player's store. It knows what a replay's store will hold, and records only where the real one differs.
class WatchedStore {
public:
    explicit WatchedStore(RecordSink sink) : sink_(std::move(sink)) {}

    /// For the store. This must outlive its use.
    [[nodiscard]] StoreTap watcher();

private:
    void found(const std::string& name, const std::optional<std::string>& bytes);
    /// For a file of which the run has learned only whether it exists.
    void foundToExist(const std::string& name, bool exists);
    void listed(const std::vector<std::string>& names);

    RecordSink sink_;
    /// The hash of each file.
    Assoc<std::uint64_t> known_;
};

/// Follows the assets that a run loads. It keeps the small ones, so that it has both versions of one that changes.
class WatchedAssets {
public:
    /// The largest file that is kept, and the most that all may take.
    static constexpr std::size_t kMaxKeptFile = std::size_t{256} << 10U;
    static constexpr std::size_t kMaxKeptBytes = std::size_t{16} << 20U;

    /// The most assets that a recording names, and its longest URN.
    static constexpr std::size_t kMaxUses = 1'000'000;
    static constexpr std::size_t kMaxUrnBytes = 1000;

    /// Whether a recording may hold the text of an asset. Not a script's: a replay must run no stranger's code.
    [[nodiscard]] static bool mayHold(const AssetInfo& asset);
    /// Throws if a recording cannot name this asset as its `count`th.
    static void requireRoomFor(const AssetUse& use, std::size_t count);

    /// Reads an asset. Any thread may call it.
    [[nodiscard]] std::string read(const AssetInfo& asset);
    /// Notes a reload, which no read has explained if the asset moved or is new.
    void reloaded(const AssetReloaded& reload);
    /// Notes that assets came, went or moved.
    void webChanged();
    /// The records since the last call.
    [[nodiscard]] std::vector<Record> take();

private:
    struct File {
        std::string urn;
        std::uint64_t hash = 0;
        /// Its first version, until that is recorded.
        std::optional<std::string> original;
        bool isKept = false;
        /// Whether a change has been recorded since its last reload.
        bool isExplained = false;
    };

    std::mutex mutex_;
    Assoc<File> files_;
    std::size_t keptBytes_ = 0;
    std::vector<Record> records_;
};

} // namespace weft::detail
