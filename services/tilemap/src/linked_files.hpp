// The files that Tiled's files name, and the values of custom properties, which may name files too.
#pragma once

#include "tiled_files.hpp"

namespace weft::tiled {

/// Loads the files that others name, and keeps them loaded, so that their changes are noticed.
class LinkedFiles {
public:
    LinkedFiles(AssetLibrary& library, Diagnostics& faults, bool checks = false)
        : assets(library), diagnostics(faults), isCheck(checks) {}
    /// The same files, whose faults go elsewhere.
    LinkedFiles(const LinkedFiles& other, Diagnostics& faults)
        : assets(other.assets), diagnostics(faults), isCheck(other.isCheck), retained_(other.retained_) {}

    /// Keeps an asset loaded, and watches it for `haveChanged`.
    template <class T>
    Asset<T> retain(const Asset<T>& asset) {
        retained_->watches.emplace_back([asset, seen = asset.revision()] { return asset.revision() != seen; });
        return asset;
    }
    /// The asset at a path. If that fails, there is an error and the handle is empty.
    template <class T>
    [[nodiscard]] Asset<T> load(const PathReference& path) {
        const AssetInfo* info = locate(path);
        const Asset<T> asset = info != nullptr ? assets.load<T>(*info) : Asset<T>();
        if (info != nullptr && !asset) {
            diagnostics.error(path.where, path.path + " did not load");
        }
        return retain(asset);
    }
    /// An image with its transparent colour cleared, or null.
    [[nodiscard]] std::shared_ptr<const Bitmap> bitmap(const ImageUse& image);
    /// The tileset of a map or a template, or null. Keep it no longer than the present step.
    [[nodiscard]] const Tileset* tileset(const TilesetUse& use);
    /// The template of an object, or null. Keep it no longer than the present step.
    [[nodiscard]] const Template* templateOf(const Object& object);
    /// The project among the assets that lies nearest to a file, or else an empty one. It lasts for the present step.
    [[nodiscard]] const Project& projectOf(const std::string& file);
    /// Whether any file that this has loaded has been reloaded since.
    [[nodiscard]] bool haveChanged() const;

    /// A property that is no class or list, with the type that Tiled gives it. A file is a URN, and an object its id.
    [[nodiscard]] Value plainValueOf(const CustomProperty& property) const;

    AssetLibrary& assets;
    Diagnostics& diagnostics;
    /// Whether it is for `weft check`, which fails on what a run can get past.
    bool isCheck;

private:
    struct Retained {
        std::vector<std::function<bool()>> watches;
        /// The templates, by the file that names each and the path there.
        std::map<std::pair<std::string, std::string>, Asset<Template>> templates;
        std::size_t embeddedTexels = 0;
    };

    [[nodiscard]] const AssetInfo* locate(const PathReference& path) const;
    [[nodiscard]] std::shared_ptr<const Bitmap> decode(const ImageUse& image);

    std::shared_ptr<Retained> retained_ = std::make_shared<Retained>();
};

/// Diagnostics that pass each error on to `target` as a warning.
[[nodiscard]] Diagnostics asWarnings(Diagnostics& target);

/// A URN that matches only this asset, if there is one.
[[nodiscard]] std::optional<std::string> uniqueUrnOf(const AssetInfo& asset, const AssetWeb& web);

} // namespace weft::tiled
