#include "asset_traits.hpp"
#include "root_files.hpp"

#include <weft/assets/asset.hpp>
#include <weft/assets/urn.hpp>
#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>
#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

/// The pack that a path leads into, and the rest of the path; null if it leads into none.
std::pair<std::shared_ptr<const detail::RootFiles>, std::string> placeInPack(const std::string& file) {
    const std::string whole = absolutePath(file);
    for (std::string above = folderOf(whole); !above.empty() && !isFolder(above); above = folderOf(above)) {
        if (isFile(above)) {
            Diagnostics otherEntryFaults;
            return {detail::openPack(above, otherEntryFaults), whole.substr(above.size() + 1)};
        }
    }
    return {};
}

} // namespace

const std::string& AssetInfo::root() const {
    return traits->root->location();
}

std::string AssetInfo::urn() const {
    Urn urn;
    if (traits->mimeTags > 0) {
        urn.specifiers.push_back(tags[1]);
    }
    urn.specifiers.push_back(name);
    // A name that is also one of the asset's tags is written twice, or it would match all assets with that tag.
    if (const auto tag = std::ranges::find(tags, foldCase(name));
        tag != tags.end() && !sameName(urn.specifiers.size() > 1 ? urn.specifiers.front() : "", name)) {
        urn.specifiers.push_back(name);
    }
    std::ranges::copy(variants(), std::back_inserter(urn.specifiers));
    return urn.text();
}

std::span<const std::string> AssetInfo::variants() const {
    return traits->variants;
}

bool AssetInfo::isAbsent() const {
    return traits->isAbsent;
}

std::string AssetInfo::read() const {
    if (isAbsent()) {
        throw detail::absentFileError(*this);
    }
    return traits->root->read(path);
}

bool isAssetFile(const std::string& file) {
    const auto [pack, path] = placeInPack(file);
    return pack ? pack->stampOf(path).value != 0 : isFile(file);
}

std::string readAssetFile(const std::string& file) {
    const auto [pack, path] = placeInPack(file);
    return pack ? pack->read(path) : readFile(file);
}

namespace detail {

void failEmptyAsset(const AssetSlot* slot) {
    if (slot == nullptr) {
        failEmptyHandle("Asset");
    }
    const std::string name = slot->urn.empty() ? slot->info.path : slot->urn;
    throw Error(fmt::format("this Asset is empty: {} {}", name,
                            slot->revision > 0 ? "went with the plugin of its type" : "did not load"),
                "test the handle before you use it, as in `if (asset)`");
}

bool AssetTraits::hasExplicitTag(const std::vector<std::string>& wanted) const {
    return wanted.empty() || std::ranges::find_first_of(explicitTags(), wanted) != explicitTags().end();
}

void AssetTraits::addExplicitTag(const std::string& tag) {
    if (std::ranges::find(explicitTags(), tag) == explicitTags().end()) {
        std::erase(tags, tag);
        tags.insert(tags.begin() + static_cast<std::ptrdiff_t>(explicitTagCount++), tag);
    }
}

void setTraits(AssetInfo& asset, std::shared_ptr<const AssetTraits> traits) {
    asset.tags = traits->tags;
    asset.traits = std::move(traits);
}

Error absentFileError(const AssetInfo& asset) {
    return {asset.traits->listedAt, asset.path + " is listed here, but the file is absent",
            "restore it, or delete its statements"};
}

bool haveSameNameAndType(const AssetInfo& a, const AssetInfo& b) {
    return a.traits->type == b.traits->type && sameName(a.name, b.name);
}

} // namespace detail
} // namespace weft
