#include "asset_traits.hpp"
#include "folded_text.hpp"
#include "position_table.hpp"
#include "root_files.hpp"
#include "root_scan.hpp"

#include <weft/assets/ntriples.hpp>
#include <weft/assets/web_metadata.hpp>
#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/text/name_lists.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace weft {
namespace detail {
namespace {

constexpr std::string_view kVocabulary = "http://emergent.net/aweb/";
constexpr std::string_view kVocabularyVersion = "1.0";

/// Says whether an asset's names, tags and ids are within their limit, and reports it if not. Adding them is quadratic.
bool checkListedSize(const ListedAsset& asset, Diagnostics& diagnostics) {
    constexpr std::size_t kMaxWords = 1000;
    const bool isWithin = asset.names.size() + asset.tags.size() + asset.ids.size() <= kMaxWords;
    if (!isWithin) {
        diagnostics.error(asset.where,
                          fmt::format("this asset has more than the limit of {} names, tags and ids", kMaxWords));
    }
    return isWithin;
}

void takeRelpath(ListedAsset& asset, const Triple& triple, const Location& where, Diagnostics& diagnostics) {
    // In a Windows path that nobody escaped, \t and \n are a folder's end and a letter.
    const bool isMisread = std::ranges::any_of(triple.object, [](unsigned char letter) { return letter < ' '; });
    const std::optional<std::string> path = pathInsideRoot(isMisread ? triple.writtenObject : triple.object);
    if (!path || path->empty()) {
        diagnostics.error(where, fmt::format("\"{}\" is no file inside the root", triple.writtenObject));
    } else if (!asset.path.empty() && asset.path != *path) {
        diagnostics.error(where, fmt::format("this asset already has the relpath /{}", asset.path),
                          "give each file a subject of its own");
    } else {
        asset.path = *path;
        asset.where = where;
    }
}

void takeStatement(ListedAsset& asset, const Triple& triple, const Location& where, Diagnostics& diagnostics) {
    const std::string predicate = foldCase(triple.predicate);
    if (!predicate.starts_with(kVocabulary)) {
        return;
    }
    const std::vector<std::string_view> parts = split(std::string_view(predicate).substr(kVocabulary.size()), "/");
    const std::string_view value = trim(triple.object);
    if (parts.size() != 2 || parts[0] != kVocabularyVersion) {
        diagnostics.error(where, fmt::format("<{}> is not of version {}, which this Weft reads", triple.predicate,
                                             kVocabularyVersion));
    } else if (parts[1] == "relpath") {
        takeRelpath(asset, triple, where, diagnostics);
    } else if (parts[1] == "tag" && !value.empty()) {
        addOnce(asset.tags, foldCase(value));
    } else if (parts[1] == "name" && !value.empty()) {
        addOnce(asset.names, triple.object);
    } else if (parts[1] == "llid") {
        if (const std::optional<Guid> id = Guid::parse(value); !id) {
            diagnostics.error(where, fmt::format("the llid \"{}\" is not a GUID", value));
        } else if (*id) {
            addOnce(asset.ids, *id);
        }
    }
}

std::string escapedIri(std::string_view iri) {
    std::string text;
    for (const char letter : iri) {
        const bool isPlain = static_cast<unsigned char>(letter) > ' ' && letter != '>' && letter != '\\';
        text += isPlain ? std::string(1, letter) : fmt::format("\\u{:04X}", static_cast<int>(letter));
    }
    return text;
}

/// The assets that a root's metadata lists, by path. Two subjects of one path are one asset.
std::map<std::string, ListedAsset> readListedAssets(const RootFiles& root, Diagnostics& diagnostics) {
    WebMetadata metadata;
    for (const std::string& path : root.filesIn(kMetadataFolder)) {
        try {
            if (sameName(extensionOf(path), "nt") && !lastNameOf(path).starts_with('.')) {
                metadata.add({root.read(path), root.location() + '/' + path}, diagnostics);
            }
        } catch (const Error& error) {
            diagnostics.report(error.diagnostic());
        }
    }
    std::map<std::string, ListedAsset> byPath;
    for (const auto& [subject, asset] : metadata.assets) {
        if (!asset.path.empty()) {
            ListedAsset& merged = byPath.try_emplace(asset.path, asset).first->second;
            std::ranges::for_each(asset.names, [&](const std::string& name) { addOnce(merged.names, name); });
            std::ranges::for_each(asset.tags, [&](const std::string& tag) { addOnce(merged.tags, tag); });
            std::ranges::for_each(asset.ids, [&](const Guid& id) { addOnce(merged.ids, id); });
            if (!checkListedSize(merged, diagnostics)) {
                return {};
            }
        } else if (!asset.names.empty() || !asset.tags.empty() || !asset.ids.empty()) {
            diagnostics.warning(asset.where, '<' + subject + "> has no relpath", "it is left out");
        }
    }
    return byPath;
}

/// For each listed asset, its file: by path, else by path in another letter case, else by a file name that is unique.
std::vector<Position> filesOfListed(const std::vector<ListedAsset>& listed, const std::vector<AssetInfo>& assets) {
    using KeyOf = std::string (*)(const std::string&);
    std::vector<Position> files(listed.size(), kNoPosition);
    std::vector<bool> isTaken(assets.size());
    for (const KeyOf keyOf :
         {+[](const std::string& path) { return path; }, +[](const std::string& path) { return foldCase(path); },
          +[](const std::string& path) { return foldCase(lastNameOf(path)); }}) {
        std::unordered_map<std::string, std::pair<std::vector<Position>, std::vector<Position>>> groups;
        for (Position at = 0; at < listed.size(); ++at) {
            if (files[at] == kNoPosition) {
                groups[keyOf(listed[at].path)].first.push_back(at);
            }
        }
        for (Position at = 0; !groups.empty() && at < assets.size(); ++at) {
            if (const auto group = groups.find(keyOf(assets[at].path)); group != groups.end() && !isTaken[at]) {
                group->second.second.push_back(at);
            }
        }
        for (const auto& [key, group] : groups) {
            if (group.first.size() == 1 && group.second.size() == 1) {
                files[group.first.front()] = group.second.front();
                isTaken[group.second.front()] = true;
            }
        }
    }
    return files;
}

AssetInfo absentAsset(const std::string& path, const ScannedRoot& root, const Taggers& taggers) {
    const VariantSplit parts = taggers.path().splitVariants(path);
    auto traits = std::make_shared<AssetTraits>(taggers.traitsOf(path, parts));
    traits->root = root.files;
    traits->isAbsent = true;
    AssetInfo asset{.path = path, .name = parts.name()};
    setTraits(asset, std::move(traits));
    return asset;
}

void describeAsListed(AssetInfo& asset, const ListedAsset& listed, const ScannedRoot& root, const PathTagger& tagger) {
    editTraits(asset, [&](AssetTraits& traits) {
        traits.listedAt = listed.where;
        for (const std::string& tag : listed.tags) {
            traits.addExplicitTag(tag);
            if (tagger.isVariant(tag)) {
                addOnce(traits.variants, tag);
            }
        }
        std::ranges::sort(traits.variants);
        if (!listed.names.empty()) {
            asset.name = listed.names.front();
            traits.otherNames.assign(listed.names.begin() + 1, listed.names.end());
        }
        if (!listed.ids.empty()) {
            asset.id = listed.ids.front();
            traits.otherIds.assign(listed.ids.begin() + 1, listed.ids.end());
        }
        traits.wantsId = !asset.id && !traits.isAbsent && root.givesIdTo(traits);
    });
}

} // namespace

void applyMetadata(ScannedRoot& root, const Taggers& taggers, Diagnostics& diagnostics) {
    std::vector<ListedAsset> listed;
    for (auto& [path, asset] : readListedAssets(*root.files, diagnostics)) {
        if (!taggers.path().ignores(path)) {
            listed.push_back(std::move(asset));
        }
    }
    const std::vector<Position> files = filesOfListed(listed, root.assets);
    for (std::size_t at = 0; at < listed.size(); ++at) {
        AssetInfo& asset = files[at] != kNoPosition
                               ? root.assets[files[at]]
                               : root.assets.emplace_back(absentAsset(listed[at].path, root, taggers));
        describeAsListed(asset, listed[at], root, taggers.path());
    }
}

} // namespace detail

std::optional<WebMetadata> WebMetadata::load(const Source& source, Diagnostics& diagnostics) {
    WebMetadata metadata;
    metadata.add(source, diagnostics);
    return metadata;
}

void WebMetadata::add(const Source& source, Diagnostics& diagnostics) {
    for (const detail::Triple& triple : detail::parseNTriples(source, diagnostics)) {
        const Location where{source.file, triple.line};
        ListedAsset& asset = assets.try_emplace(triple.subject, ListedAsset{.where = where}).first->second;
        detail::takeStatement(asset, triple, where, diagnostics);
        ++triples;
        if (!detail::checkListedSize(asset, diagnostics)) {
            return;
        }
    }
}

std::string WebMetadata::text() const {
    std::string lines;
    for (const auto& entry : assets) {
        const auto state = [&](std::string_view predicate, const std::string& value) {
            lines += fmt::format("<{}> <{}{}/{}> {} .\n", detail::escapedIri(entry.first), detail::kVocabulary,
                                 detail::kVocabularyVersion, predicate, detail::nTriplesLiteral(value));
        };
        const ListedAsset& asset = entry.second;
        if (!asset.path.empty()) {
            state("relpath", '/' + asset.path);
        }
        for (const std::string& name : asset.names) {
            state("name", name);
        }
        for (const std::string& tag : asset.tags) {
            state("tag", tag);
        }
        for (const Guid& id : asset.ids) {
            state("llid", id.dashed());
        }
    }
    return lines;
}

void WebMetadata::describe(StateVisitor& visitor) const {
    visitor.object("counts", [&] {
        visitor.field("triples", triples);
        visitor.field("assets", assets.size());
    });
    detail::showObjectList(visitor, "assets", assets, [](const auto& entry, StateVisitor& fields) {
        const ListedAsset& asset = entry.second;
        fields.field("subject", entry.first);
        fields.field("path", asset.path);
        fields.field("name", asset.names.empty() ? "" : asset.names.front());
        detail::showValueList(fields, "tags", asset.tags);
        asset.ids.empty() ? fields.null("llid") : fields.field("llid", asset.ids.front().dashed());
    });
}

} // namespace weft
