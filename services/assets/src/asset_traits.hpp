#pragma once

#include <weft/assets/asset_info.hpp>
#include <weft/core/diagnostics.hpp>

#include <algorithm>
#include <vector>

namespace weft::detail {

class RootFiles;

/// The fields of an asset that take few distinct values. They are shared, so a million assets need only a handful.
struct AssetTraits {
    std::shared_ptr<const RootFiles> root;
    std::vector<std::string> tags;
    /// How many of `tags` come from the extension: two or none.
    std::size_t mimeTags = 0;
    /// How many of `tags` are explicit. Only those choose a loader, since a folder may well be called `image`.
    std::size_t explicitTagCount = 0;
    std::vector<std::string> variants;
    /// Its type and subtype or, with none, its extension.
    std::string type;
    /// Among files of one name and type in several formats, such as a map and its export, a URN means the lowest rank.
    int formatRank = 0;

    /// What it was called before it was renamed.
    std::vector<std::string> oldNames;
    /// The names and ids of the assets that it overrides.
    std::vector<std::string> otherNames;
    std::vector<Guid> otherIds;
    /// Where metadata lists it; no place if none does.
    Location listedAt;
    /// Whether the record should give it an id.
    bool wantsId = false;
    bool isAbsent = false;

    [[nodiscard]] std::span<const std::string> explicitTags() const { return std::span(tags).first(explicitTagCount); }
    /// Whether one of `wanted` is an explicit tag of the asset, or `wanted` is empty.
    [[nodiscard]] bool hasExplicitTag(const std::vector<std::string>& wanted) const;
    /// Adds a tag that may choose a loader.
    void addExplicitTag(const std::string& tag);
};

void setTraits(AssetInfo& asset, std::shared_ptr<const AssetTraits> traits);

/// Gives an asset traits of its own, as `edit` leaves them.
template <class Edit>
void editTraits(AssetInfo& asset, const Edit& edit) {
    auto own = std::make_shared<AssetTraits>(*asset.traits);
    edit(*own);
    setTraits(asset, std::move(own));
}

/// The fault of a listed asset that has no file.
[[nodiscard]] Error absentFileError(const AssetInfo& asset);

/// Whether two files are of one name and type, so that they are variants of one asset or collide for its URN.
[[nodiscard]] bool haveSameNameAndType(const AssetInfo& a, const AssetInfo& b);

/// Adds a value to a list that does not have it.
template <class T>
void addOnce(std::vector<T>& list, const T& value) {
    if (std::ranges::find(list, value) == list.end()) {
        list.push_back(value);
    }
}

/// Whether an asset with these tags is code.
[[nodiscard]] inline bool isScript(std::span<const std::string> tags) {
    return std::ranges::find(tags, "python-behavior") != tags.end();
}

} // namespace weft::detail
