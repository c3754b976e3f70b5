// Asset types. A type is registered once, and a run and every tool load its assets through that entry.
#pragma once

#include <weft/core/state_visitor.hpp>
#include <weft/text/encoding.hpp>

#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace weft {

/// A URN in an asset, and where it stands.
struct AssetReference {
    std::string urn;
    Location where;
    /// For another tool's export, the file that it names. It decides only where the URN matches several assets.
    std::string file;
    /// Whether it is no error that nothing matches, since the asset's own check reports that.
    bool mayBeMissing = false;
};

/// What an asset loads to. `kAssetKind` identifies the type, and `describe` shows what was understood, with any totals
/// in an object called `counts`. It may also have `std::vector<AssetReference> references() const`.
template <class T>
concept AssetData = requires(const T data, StateVisitor& visitor) {
    { T::kAssetKind } -> std::convertible_to<std::string_view>;
    data.describe(visitor);
};

/// How to load the assets that have one tag.
struct AssetType {
    static constexpr std::string_view kTable = "asset type";

    /// The tag. An asset's subtype is tried before its type.
    std::string name;
    /// The `kAssetKind` of what it loads to. Several formats may load to one kind.
    std::string kind;
    std::function<std::shared_ptr<const void>(const Source&, Diagnostics&)> load;
    std::function<void(const void*, StateVisitor&)> describe;
    std::function<std::vector<AssetReference>(const void*)> references;

    /// The type for a tag. `loader` reports the faults that it finds; any error fails the load. It may be called on
    /// several threads at once.
    template <AssetData T>
    [[nodiscard]] static AssetType of(std::string tag, std::optional<T> (*loader)(const Source&, Diagnostics&)) {
        return {std::move(tag), std::string(T::kAssetKind),
                [loader](const Source& source, Diagnostics& diagnostics) -> std::shared_ptr<const void> {
                    std::optional<T> data = loader(source, diagnostics);
                    return data ? std::make_shared<const T>(std::move(*data)) : nullptr;
                },
                [](const void* data, StateVisitor& visitor) { static_cast<const T*>(data)->describe(visitor); },
                []([[maybe_unused]] const void* data) {
                    if constexpr (requires(const T asset) { asset.references(); }) {
                        return static_cast<const T*>(data)->references();
                    } else {
                        return std::vector<AssetReference>();
                    }
                }};
    }
};

} // namespace weft
