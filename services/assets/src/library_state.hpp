// A handle belongs to a request, by URN or by asset, and not to a file. So it can pass to another file when its asset
// moves, is overridden or first appears, and it can keep its data when that file is broken.
#pragma once

#include "preload_job.hpp"

#include <weft/assets/asset_library.hpp>

#include <map>

namespace weft {

struct AssetLibrary::State {
    /// What is known of one file.
    struct File {
        AssetInfo info;
        std::string type;
        /// The last version that loaded.
        std::shared_ptr<const void> data;
        /// The stamp and the hash of the last version that was tried.
        detail::FileStamp stamp;
        std::uint64_t hash = 0;
        /// The number of the refresh that last checked the file.
        std::uint64_t checked = 0;
    };

    struct Key {
        std::string kind;
        /// A request is by URN or by file, so one of these two is empty.
        std::string urn;
        std::string file;

        friend auto operator<=>(const Key&, const Key&) = default;
    };

    struct Request {
        std::shared_ptr<detail::AssetSlot> slot = std::make_shared<detail::AssetSlot>();
        Location where;
        /// The file that the request last resolved to, if any.
        std::shared_ptr<File> file;
        /// The type that made the slot's data.
        std::string dataType;
        /// Whether its file has gone, which is reported once.
        bool isLost = false;

        /// Points the slot at a file, and says whether the slot's data changed.
        bool bind(std::shared_ptr<File> source);
    };

    /// The type that loads a file. The subtype is tried first, then the type, then the other tags.
    [[nodiscard]] const AssetType* typeFor(const std::string& file, std::span<const std::string> tags,
                                           std::size_t mimeTags) const;
    [[nodiscard]] const AssetType* typeFor(const AssetInfo& asset) const;
    [[nodiscard]] std::vector<std::string> tagsOfKind(std::string_view kind) const;

    /// The file of an asset. If that is not loaded yet, it is read now, unless `attempt` has the result.
    std::shared_ptr<File> open(const AssetInfo& asset, const AssetType& type,
                               std::optional<detail::LoadAttempt> attempt = std::nullopt);
    /// The request for an asset, made now if there is none.
    Request& requestFor(const AssetInfo& asset, const AssetType& type,
                        std::optional<detail::LoadAttempt> attempt = std::nullopt);
    void takeNext(detail::PreloadJob& job);
    std::size_t dropUnusedFiles();
    void stopPreloads();

    AssetRefresh refresh(const FileChanges& changes);
    [[nodiscard]] const AssetInfo* locate(const Key& key, const Request& request, const AssetWeb& previous) const;
    std::shared_ptr<File> reopen(const AssetInfo& asset, const AssetType& type, bool hasGoodVersion);
    /// A vanished root that held a loaded asset for which `web` has no replacement; empty if there is none.
    [[nodiscard]] std::string lostRoot(const AssetWeb& previous) const;
    void reportLoss(const Key& key, Request& request, bool wantsHint);
    void reportFailedReload(const std::vector<Diagnostic>& messages, bool hasGoodVersion);

    AssetWeb web;
    TypeList types;
    Diagnostics& diagnostics;
    const AssetTap* tap = nullptr;
    std::map<std::string, std::shared_ptr<File>> files;
    /// Requests by asset share a key once their assets have become one file.
    std::multimap<Key, Request> requests;
    std::vector<std::weak_ptr<detail::PreloadJob>> preloads;
    std::uint64_t refreshes = 0;
    std::uint64_t failedReloads = 0;
    /// Whether `web` is the last that had all its roots, and so is out of date.
    bool awaitsRoot = false;
};

} // namespace weft
