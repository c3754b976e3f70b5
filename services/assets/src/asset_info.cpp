#include "asset_traits.hpp"
#include "root_files.hpp"

#include <weft/assets/urn.hpp>
#include <weft/core/files.hpp>
#include <weft/core/names.hpp>

#include <algorithm>

namespace weft {
namespace {

/// The pack that a path leads into, and the rest of the path; null if it leads into none.
std::pair<std::shared_ptr<const detail::RootFiles>, std::string> placeInPack(const std::string& file) {
    const std::string whole = absolutePath(file);
    for (std::string above = folderOf(whole); !above.empty() && !isFolder(above); above = folderOf(above)) {
        if (isFile(above)) {
            Diagnostics ofOtherEntries;
            return {detail::openPack(above, ofOtherEntries), whole.substr(above.size() + 1)};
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
    // Said once, a name that is also its tag would match all assets with that tag.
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
        throw detail::absenceOf(*this);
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

bool AssetTraits::isGivenOneOf(const std::vector<std::string>& wanted) const {
    return wanted.empty() || std::ranges::find_first_of(given(), wanted) != given().end();
}

void AssetTraits::give(const std::string& tag) {
    if (std::ranges::find(given(), tag) == given().end()) {
        std::erase(tags, tag);
        tags.insert(tags.begin() + static_cast<std::ptrdiff_t>(givenTags++), tag);
    }
}

void setTraits(AssetInfo& asset, std::shared_ptr<const AssetTraits> traits) {
    asset.tags = traits->tags;
    asset.traits = std::move(traits);
}

Error absenceOf(const AssetInfo& asset) {
    return {asset.traits->listedAt, asset.path + " is listed here, but the file is absent",
            "restore it, or delete its statements"};
}

bool areNamesakes(const AssetInfo& a, const AssetInfo& b) {
    return a.traits->type == b.traits->type && sameName(a.name, b.name);
}

} // namespace detail
} // namespace weft
