#include "taggers.hpp"

#include <weft/assets/content_tags.hpp>
#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/text/limits.hpp>
#include <weft/text/value_text.hpp>

#include <fmt/core.h>
#include <kBuiltInTaggers.inc>

#include <algorithm>
#include <array>

namespace weft::detail {
namespace {

constexpr std::string_view kMimeFile = "MimeTagger.ini";
constexpr std::string_view kPathFile = "PathTagger.ini";
constexpr std::string_view kIdFile = "LogicalIdTagger.ini";
constexpr std::string_view kIdSection = "LogicalIdTagger.Assets";

/// The extensions of a type's secondary format: Tiled's JSON, and Groot's projects.
constexpr std::array<std::string_view, 4> kSecondaryFormats{"btproj", "tj", "tmj", "tsj"};

bool isVersionLine(const IniEntry& entry) {
    return sameName(entry.key, "Version") && entry.value.find_first_of("/\\") == std::string::npos &&
           entry.section.find('.') == std::string::npos;
}

void addIdLine(const IniEntry& entry, std::vector<std::string>& idTags) {
    if (!sameName(entry.section, kIdSection)) {
        throw Error(fmt::format("this line stands under [{}]", entry.section),
                    fmt::format("list each tag as =tag under [{}]", kIdSection));
    }
    std::ranges::copy(listedTags(entry), std::back_inserter(idTags));
}

/// Whether a tagger's line is needed in a pack. `paths` are those of the pack, in lower case.
bool isNeededInPack(const IniEntry& entry, const std::vector<std::string>& paths) {
    const bool isIgnoreRule = sameName(entry.section, "PathTagger.Ignore");
    if (!isIgnoreRule && !sameName(entry.section, "PathTagger.Tags")) {
        return true;
    }
    const std::string rule = isIgnoreRule ? entry.key + entry.value : entry.key;
    const std::string pattern = rule.substr(isIgnoreRule && rule.starts_with('!') ? 1 : 0);
    // A glob for an extension names no file, and serves the mods that are laid over the pack.
    if (pattern.starts_with("*.")) {
        return true;
    }
    const Glob glob(pattern);
    return std::ranges::any_of(paths, [&glob](const std::string& path) { return glob.covers(path); });
}

} // namespace

std::vector<std::string> readContentTags(const AssetInfo& asset) try {
    const bool isOpen = asset.traits->mimeTags > 0 && mayHaveContentTags(asset.tags) && asset.size <= kMaxTextBytes;
    return isOpen ? contentTagsOf(asset.read()) : std::vector<std::string>();
} catch (const Error&) {
    // Whoever loads it reports why.
    return {};
}

Taggers::Taggers(const std::vector<std::string>& typeTags) {
    Diagnostics diagnostics(printDiagnostic);
    for (const EmbeddedFile& file : kBuiltInTaggers) {
        addFile(file.name, {file.bytes, std::string(file.name)}, idTags_, diagnostics);
    }
    std::ranges::transform(typeTags, std::back_inserter(idTags_), foldCase);
}

std::vector<std::string> Taggers::add(const RootFiles& place, bool isGameFolder, Diagnostics& diagnostics) {
    std::vector<std::string> idTags = idTags_;
    for (const std::string_view name : {kMimeFile, kPathFile, kIdFile}) {
        const std::optional<std::string> path = place.locate(kConfigFolder, name);
        if (!path) {
            continue;
        }
        try {
            const std::string bytes = place.read(*path);
            const Source source{bytes, place.location() + '/' + *path};
            if (bytes.size() > kMaxIniBytes) {
                throw Error(Location{source.file}, fmt::format("this file is larger than {} MB", kMaxIniBytes >> 20U));
            }
            if (std::vector<std::string> listed; addFile(name, source, listed, diagnostics)) {
                idTags = std::move(listed);
            }
            if (Diagnostics again; name != kIdFile) {
                packedFiles_[fmt::format("{}/{}", kConfigFolder, name)] +=
                    fmt::format("[{}]\n{}\n", stemOf(std::string(name)), decodeText(source, again).value_or(""));
            }
        } catch (const Error& error) {
            diagnostics.report(error.diagnostic());
        }
    }
    if (isGameFolder) {
        idTags_ = idTags;
    }
    return idTags;
}

bool Taggers::addFile(std::string_view name, const Source& source, std::vector<std::string>& idTags,
                      Diagnostics& diagnostics) {
    bool listsIdTags = false;
    for (const IniEntry& entry : parseIni(source, diagnostics)) {
        if (isVersionLine(entry)) {
            if (parse<std::uint32_t>(entry.value) != 1U) {
                throw Error(Location{source.file, entry.line},
                            fmt::format("this file is of version \"{}\", and this Weft reads version 1", entry.value));
            }
            continue;
        }
        try {
            if (name == kMimeFile) {
                addMimeLine(entry);
            } else if (name == kPathFile) {
                path_.add(entry);
            } else {
                addIdLine(entry, idTags);
                listsIdTags = true;
            }
        } catch (const Error& error) {
            diagnostics.error({source.file, entry.line}, error.diagnostic().message, error.diagnostic().hint);
        }
    }
    return listsIdTags;
}

void Taggers::addMimeLine(const IniEntry& entry) {
    const std::string extension =
        foldCase(entry.key.substr(std::min(entry.key.find_first_not_of("*."), entry.key.size())));
    const std::string mime = foldCase(entry.value);
    const std::vector<std::string_view> tags = split(mime, "/\\");
    if (extension.empty() || extension.find('.') != std::string::npos || tags.size() != 2) {
        throw Error(fmt::format("\"{} = {}\" is not an extension and its two tags", entry.key, entry.value),
                    "write it like png = image/png");
    }
    mime_[extension] = {std::string(tags[0]), std::string(tags[1])};
}

std::vector<std::string> Taggers::mimeTags(const std::string& path) const {
    const auto found = mime_.find(foldCase(extensionOf(path)));
    return found != mime_.end() ? found->second : std::vector<std::string>();
}

AssetTraits Taggers::traitsOf(const std::string& path, const VariantSplit& parts,
                              const std::vector<std::string>& contentTags) const {
    AssetTraits traits;
    traits.tags = contentTags.empty() ? mimeTags(path) : contentTags;
    traits.explicitTagCount = traits.mimeTags = traits.tags.size();
    traits.type = traits.tags.empty() ? foldCase(extensionOf(path)) : join(traits.tags, "/");
    if (!contentTags.empty()) {
        traits.formatRank = 2;
        std::ranges::for_each(mimeTags(path), [&traits](const std::string& tag) { traits.addExplicitTag(tag); });
    } else if (const std::string extension = foldCase(extensionOf(path));
               std::ranges::count(kSecondaryFormats, extension) > 0) {
        traits.formatRank = 1;
        traits.addExplicitTag(extension);
    }
    traits.variants = parts.variants;
    // A glob that covers a plain file covers its variants too.
    for (const std::string* covered : {&path, &parts.plainPath}) {
        for (const std::string& tag : path_.globTags(*covered)) {
            traits.addExplicitTag(tag);
            if (path_.isVariant(tag)) {
                addOnce(traits.variants, tag);
            }
        }
    }
    std::ranges::sort(traits.variants);
    for (const std::string& tag : traits.variants) {
        addOnce(traits.tags, tag);
    }
    if (path_.hasFolderTags()) {
        const std::string folders = foldCase(folderOf(path));
        for (const std::string_view folder : split(folders, "/")) {
            addOnce(traits.tags, std::string(folder));
        }
    }
    return traits;
}

std::map<std::string, std::string> Taggers::packedFiles(const std::vector<AssetInfo>& assets) const {
    std::vector<std::string> paths;
    for (const AssetInfo& asset : assets) {
        paths.push_back(foldCase(asset.path));
        if (!asset.variants().empty()) {
            paths.push_back(foldCase(path_.splitVariants(asset.path).plainPath));
        }
    }
    std::map<std::string, std::string> files;
    for (const auto& [path, text] : packedFiles_) {
        Diagnostics reportedByTheScan;
        std::vector<IniEntry> entries = parseIni({text, path}, reportedByTheScan);
        std::erase_if(entries, [&paths](const IniEntry& entry) { return !isNeededInPack(entry, paths); });
        files[path] = formatIni(entries);
    }
    return files;
}

} // namespace weft::detail
