// Loads assets through their registered types, each file once. A fault is reported once and gives an empty handle,
// which fills if a later refresh finds the fault fixed. Data changes only in `refresh`, `advancePreloads`,
// `forgetType` and `reloadTypes`. The library belongs to one thread.
#pragma once

#include <weft/assets/asset.hpp>
#include <weft/assets/asset_type.hpp>
#include <weft/assets/asset_web.hpp>
#include <weft/assets/preload.hpp>
#include <weft/core/checked_pointer.hpp>

#include <memory>
#include <string>

namespace weft {

struct AssetTap;
struct FileChanges;
struct WatchList;

/// Handles now show a new version of this asset, or their first.
struct AssetReloaded {
    static constexpr std::string_view kName = "weft.AssetReloaded";

    /// The `kAssetKind` of its data.
    std::string kind;
    std::string name;
    std::string file;
};

/// What a refresh did.
struct AssetRefresh {
    /// Each file once, ordered by name.
    std::vector<AssetReloaded> reloaded;
    /// Whether the roots were scanned again, which ends the life of pointers into the web.
    bool wasRescanned = false;
    /// Whether assets came, went or moved, or their tags or ids changed.
    bool hasWebChanged = false;
};

/// A loaded asset of any type, for tools.
struct AnyAsset {
    /// Null if no registered type loads the file.
    const AssetType* type = nullptr;
    /// Null if it did not load.
    std::shared_ptr<const void> data;

    /// The references to other assets that it holds.
    [[nodiscard]] std::vector<AssetReference> references() const {
        return data ? type->references(data.get()) : std::vector<AssetReference>();
    }
    /// The data, if it loaded and is a T; else null.
    template <AssetData T>
    [[nodiscard]] const T* as() const {
        return data && type->kind == T::kAssetKind ? static_cast<const T*>(data.get()) : nullptr;
    }
};

/// The loaded assets of a web.
class AssetLibrary {
public:
    /// Gives the types that exist at the moment. They must last until `forgetType`.
    using TypeList = std::function<std::vector<const AssetType*>()>;
    /// How many assets of a preload appear at a time, unless it says otherwise.
    static constexpr std::size_t kPreloadsPerStep = 4;

    AssetLibrary(AssetWeb web, TypeList types, Diagnostics& diagnostics);
    AssetLibrary(AssetLibrary&& other) noexcept;
    ~AssetLibrary();

    /// The index of the assets.
    [[nodiscard]] const AssetWeb& web() const;

    /// The one asset that matches `urn` and loads to a T. `where` is the place of the URN, for messages.
    template <AssetData T>
    [[nodiscard]] Asset<T> load(const std::string& urn, const Location& where = {}) {
        return Asset<T>(loadSlot(T::kAssetKind, urn, where));
    }
    /// An asset that the web gave. The handle follows it when it moves.
    template <AssetData T>
    [[nodiscard]] Asset<T> load(const AssetInfo& asset) {
        return Asset<T>(loadSlot(T::kAssetKind, asset));
    }
    /// The asset that a reference in another asset means.
    template <AssetData T>
    [[nodiscard]] Asset<T> load(const AssetReference& reference) {
        const AssetInfo* named = namedFile(reference);
        return named != nullptr ? load<T>(*named) : load<T>(reference.urn, reference.where);
    }
    /// Where a reference's URN matches several assets, the one at its `file`, or else the only one of that file name;
    /// or null.
    [[nodiscard]] const AssetInfo* namedFile(const AssetReference& reference) const;
    /// An asset that the web gave, through whichever type is registered for it. To have none is no fault.
    [[nodiscard]] AnyAsset loadAny(const AssetInfo& asset);
    /// The tags of the types that load to a kind: what `load` passes to the web with a URN.
    [[nodiscard]] std::vector<std::string> tagsOfKind(std::string_view kind) const;

    /// What the type of a file makes of it: `kind`, what it describes, and `references`. Says whether it loaded. A file
    /// of no registered type shows only its tags. The file may lie in a pack, or outside every root.
    bool describe(const std::string& file, StateVisitor& visitor);
    /// Describes an asset that the web gave.
    bool describe(const AssetInfo& asset, StateVisitor& visitor);

    /// Starts to load the best variant of each asset that matches `urn` and has a registered type.
    [[nodiscard]] Preload preload(const std::string& urn, const Location& where = {},
                                  std::size_t perStep = kPreloadsPerStep);
    /// Makes the next assets of each preload appear, and waits for them. The service does it each step.
    void advancePreloads();
    /// Drops the assets that no handle and no preload holds, and says how many files that were.
    std::size_t releaseUnused();

    /// Scans the roots again, resolves every URN again, and reloads what has changed. A reload that fails keeps the
    /// last good version and reports one error.
    AssetRefresh refresh();
    /// `refresh`, but with no scan if `changes` are only saves of assets.
    AssetRefresh refresh(const FileChanges& changes);
    /// A number that rises whenever handles may have come to show other data or other files. One refresh can post many
    /// messages; with this, whoever looks over all its handles does so once.
    [[nodiscard]] std::uint64_t revision() const;
    /// What a watcher must follow to know when to refresh.
    [[nodiscard]] const WatchList& watchList() const;

    /// Reads assets through `tap` from now on. It must outlive the library.
    void setTap(const AssetTap* tap);
    /// Drops all that a type has loaded, before the code of that type goes.
    void forgetType(const std::string& name);
    /// Loads again all that these types had loaded, now that their code has been replaced; handles stay valid. Throws
    /// if an asset no longer loads. First adds to `undo` a function that brings the old data back. Gives each file
    /// once.
    std::vector<AssetReloaded> reloadTypes(const std::vector<std::string>& names,
                                           std::vector<std::function<void()>>& undo);

private:
    using Slot = std::shared_ptr<const detail::AssetSlot>;

    Slot loadSlot(std::string_view kind, const std::string& urn, const Location& where);
    Slot loadSlot(std::string_view kind, const AssetInfo& asset);

    /// Keeps the private headers, and <thread> with them, out of this widely included one.
    struct State;
    detail::Checked<std::unique_ptr<State>, "AssetLibrary"> state_;
};

} // namespace weft
