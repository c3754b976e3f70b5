#include "asset_traits.hpp"
#include "listed_limit.hpp"
#include "root_files.hpp"

#include <weft/assets/ntriples.hpp>
#include <weft/assets/web_metadata.hpp>
#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

constexpr std::string_view kVocabulary = "http://emergent.net/aweb/";
constexpr std::string_view kVocabularyVersion = "1.0";

void takeRelpath(ListedAsset& asset, const detail::Triple& triple, const Location& where, Diagnostics& diagnostics) {
    // In a Windows path that nobody escaped, \t and \n are a folder's end and a letter.
    const bool isMisread = std::ranges::any_of(triple.object, [](unsigned char letter) { return letter < ' '; });
    const std::optional<std::string> path = detail::pathInsideRoot(isMisread ? triple.writtenObject : triple.object);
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

void takeStatement(ListedAsset& asset, const detail::Triple& triple, const Location& where, Diagnostics& diagnostics) {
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
        detail::addOnce(asset.tags, foldCase(value));
    } else if (parts[1] == "name" && !value.empty()) {
        detail::addOnce(asset.names, triple.object);
    } else if (parts[1] == "llid") {
        if (const std::optional<Guid> id = Guid::parse(value); !id) {
            diagnostics.error(where, fmt::format("the llid \"{}\" is not a GUID", value));
        } else if (*id) {
            detail::addOnce(asset.ids, *id);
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

} // namespace

std::optional<WebMetadata> WebMetadata::load(const Source& source, Diagnostics& diagnostics) {
    WebMetadata metadata;
    metadata.add(source, diagnostics);
    return metadata;
}

void WebMetadata::add(const Source& source, Diagnostics& diagnostics) {
    for (const detail::Triple& triple : detail::parseNTriples(source, diagnostics)) {
        const Location where{source.file, triple.line};
        ListedAsset& asset = assets.try_emplace(triple.subject, ListedAsset{.where = where}).first->second;
        takeStatement(asset, triple, where, diagnostics);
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
            lines += fmt::format("<{}> <{}{}/{}> {} .\n", escapedIri(entry.first), kVocabulary, kVocabularyVersion,
                                 predicate, detail::nTriplesLiteral(value));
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
    visitor.list("assets", [&] {
        for (const auto& entry : assets) {
            const ListedAsset& asset = entry.second;
            visitor.object({}, [&] {
                visitor.field("subject", entry.first);
                visitor.field("path", asset.path);
                visitor.field("name", asset.names.empty() ? "" : asset.names.front());
                visitor.list("tags", [&] {
                    for (const std::string& tag : asset.tags) {
                        visitor.field({}, tag);
                    }
                });
                asset.ids.empty() ? visitor.null("llid") : visitor.field("llid", asset.ids.front().dashed());
            });
        }
    });
}

} // namespace weft
