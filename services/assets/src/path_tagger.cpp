#include "path_tagger.hpp"

#include "asset_traits.hpp"
#include "folded_text.hpp"
#include "root_files.hpp"

#include <weft/core/files.hpp>
#include <weft/core/staging.hpp>
#include <weft/text/value_text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace weft::detail {
namespace {

/// The item on a line of a list. `item =` is a slip that can mean only one thing.
std::string listedItem(const IniEntry& entry) {
    if (!entry.key.empty() && !entry.value.empty()) {
        throw Error(
            fmt::format("[{}] is a list, so \"{} = {}\" does not belong there", entry.section, entry.key, entry.value),
            "write each item as =item");
    }
    return entry.key + entry.value;
}

std::vector<std::string> tagsIn(const std::string& text) {
    std::vector<std::string> tags;
    for (const std::string_view tag : split(text, ",")) {
        tags.push_back(foldCase(tag));
    }
    return tags;
}

} // namespace

std::vector<std::string> listedTags(const IniEntry& entry) {
    return tagsIn(listedItem(entry));
}

std::string VariantSplit::name() const {
    const std::string stem = stemOf(plainPath);
    return stem.empty() ? fileNameOf(plainPath) : stem;
}

bool isReservedEntry(std::string_view path) {
    const std::string_view name = lastNameOf(path);
    return (path.size() == kConfigFolder.size() && path == name && sameName(path, kConfigFolder)) ||
           (path.size() == kMetadataFolder.size() && path == name && sameName(path, kMetadataFolder)) ||
           (name.size() == kRecordFile.size() && name[5] == '-' && sameName(name, kRecordFile));
}

void PathTagger::add(const IniEntry& entry) {
    if (sameName(entry.section, "PathTagger.Tags")) {
        if (entry.key.empty() || tagsIn(entry.value).empty()) {
            throw Error("this line needs a glob and its tags", "write it like ui/** = Precache");
        }
        tagRules_.push_back({Glob(entry.key), tagsIn(entry.value)});
    } else if (sameName(entry.section, "PathTagger.Ignore")) {
        const std::string glob = listedItem(entry);
        const bool isException = glob.starts_with('!');
        ignoreRules_.push_back({Glob(glob.substr(isException ? 1 : 0)), isException});
    } else if (sameName(entry.section, "PathTagger.Variants")) {
        for (const std::string& tag : listedTags(entry)) {
            addOnce(variants_, tag);
        }
    } else if (entry.section.empty() || sameName(entry.section, "PathTagger")) {
        addSetting(entry);
    } else {
        throw Error(
            fmt::format("there is no section [{}]", entry.section),
            suggest(entry.section, {"PathTagger", "PathTagger.Ignore", "PathTagger.Tags", "PathTagger.Variants"}));
    }
}

void PathTagger::addSetting(const IniEntry& entry) {
    if (!sameName(entry.key, "FolderTags")) {
        throw Error(fmt::format("[PathTagger] has no key \"{}\"", entry.key),
                    suggest(entry.key, {"FolderTags", "Version"}));
    }
    const std::optional<bool> value = parse<bool>(entry.value);
    if (!value) {
        throw Error(wrongValueMessage("FolderTags", expectedText<bool>(), entry.value));
    }
    hasFolderTags_ = *value;
}

bool PathTagger::ignoresEntry(std::string_view path) const {
    if (isReservedEntry(path) || isStagingName(lastNameOf(path))) {
        return true;
    }
    const FoldedText folded(path);
    const std::string_view name = lastNameOf(folded.view());
    for (const IgnoreRule& rule : std::views::reverse(ignoreRules_)) {
        if (rule.glob.matches(folded.view(), name)) {
            return !rule.isException;
        }
    }
    return false;
}

bool PathTagger::ignores(std::string_view path) const {
    for (std::size_t slash = path.find('/'); slash != std::string_view::npos; slash = path.find('/', slash + 1)) {
        if (ignoresEntry(path.substr(0, slash))) {
            return true;
        }
    }
    return ignoresEntry(path);
}

bool PathTagger::isReincluded(std::string_view path) const {
    const FoldedText folded(path);
    return std::ranges::any_of(ignoreRules_, [&folded](const IgnoreRule& rule) {
        return rule.isException && rule.glob.matches(folded.view(), lastNameOf(folded.view()));
    });
}

std::vector<std::string> PathTagger::globTags(std::string_view path) const {
    std::vector<std::string> tags;
    const FoldedText folded(path);
    for (const TagRule& rule : tagRules_) {
        if (rule.glob.covers(folded.view())) {
            std::ranges::copy(rule.tags, std::back_inserter(tags));
        }
    }
    return tags;
}

bool PathTagger::isVariant(std::string_view tag) const {
    return std::ranges::find(variants_, tag) != variants_.end();
}

VariantSplit PathTagger::splitVariants(std::string_view path) const {
    VariantSplit result;
    const auto takes = [&](std::string_view word) {
        const FoldedText tag(word);
        const bool isTaken = isVariant(tag.view());
        if (isTaken) {
            addOnce(result.variants, std::string(tag.view()));
        }
        return isTaken;
    };
    for (std::size_t slash = path.find('/'); slash != std::string_view::npos; slash = path.find('/')) {
        if (!takes(path.substr(0, slash))) {
            result.plainPath += path.substr(0, slash + 1);
        }
        path.remove_prefix(slash + 1);
    }
    std::string_view stem = path.substr(0, path.rfind('.'));
    const std::string_view extension = path.substr(stem.size());
    for (std::size_t dot = stem.rfind('.'); dot != std::string_view::npos && dot > 0 && takes(stem.substr(dot + 1));
         dot = stem.rfind('.')) {
        stem = stem.substr(0, dot);
    }
    result.plainPath.append(stem).append(extension);
    std::ranges::sort(result.variants);
    return result;
}

bool PathTagger::needsOwnTraits(std::string_view path) const {
    const std::string_view name = lastNameOf(path);
    if (name.starts_with('.') || (!variants_.empty() && name.find('.') != name.rfind('.'))) {
        return true;
    }
    return !tagRules_.empty() &&
           (!globTags(path).empty() || (!variants_.empty() && !splitVariants(path).variants.empty()));
}

} // namespace weft::detail
