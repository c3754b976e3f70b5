#include "asset_traits.hpp"

#include <weft/assets/glob.hpp>
#include <weft/assets/reference_graph.hpp>
#include <weft/core/names.hpp>

#include <algorithm>
#include <set>

namespace weft {
namespace {

bool hasNameOrTag(const AssetInfo& asset, const detail::Glob& glob) {
    const auto matches = [&glob](const std::string& word) { return glob.covers(foldCase(word)); };
    return matches(asset.name) || std::ranges::any_of(asset.tags, matches) ||
           std::ranges::any_of(asset.traits->otherNames, matches) ||
           std::ranges::any_of(asset.traits->oldNames, matches);
}

} // namespace

void ReferenceGraph::add(const std::string& user, const std::string& file, const AssetUse& use) {
    if (const auto [known, isNew] = uses_[user].try_emplace(file, use); !isNew && known->second.kind < use.kind) {
        known->second = use;
    }
    std::vector<Location>& lines = references_[file];
    const bool isRepeat = !lines.empty() && lines.back().line == use.where.line && lines.back().file == use.where.file;
    if (!isRepeat && !use.where.file.empty()) {
        lines.push_back(use.where);
    }
}

std::span<const Location> ReferenceGraph::referencesTo(const std::string& file) const {
    const auto found = references_.find(file);
    return found != references_.end() ? std::span(found->second) : std::span<const Location>();
}

void ReferenceGraph::addMatches(const std::string& user, const std::string& urn, const Location& where,
                                const std::vector<const AssetInfo*>& matches) {
    const std::vector<std::string> words = Urn::parse(urn).value_or(Urn()).specifiers;
    const bool isNamed = std::ranges::all_of(matches, [&](const AssetInfo* asset) {
        return detail::haveSameNameAndType(*asset, *matches.front()) &&
               std::ranges::any_of(
                   words, [&](const auto& word) { return sameName(word, asset->name) || sameName(word, "llid"); });
    });
    for (const AssetInfo* match : matches) {
        add(user, match->file(), {isNamed ? AssetUse::Kind::Named : AssetUse::Kind::Matched, where, urn});
    }
}

void ReferenceGraph::addPattern(const std::string& user, const std::string& pattern, const Location& where,
                                const AssetWeb& web) {
    std::vector<detail::Glob> globs;
    for (const std::string& word : Urn::parse(pattern).value_or(Urn()).specifiers) {
        if (word.find_first_not_of('*') != std::string::npos && !sameName(word, "llid")) {
            globs.emplace_back(word);
        }
    }
    for (const AssetInfo& asset : web.assets()) {
        // A pattern with no literal part matches every asset of a known type, but no script.
        const bool isMatch =
            globs.empty()
                ? asset.traits->mimeTags > 0 && asset.tags.front() != "script"
                : std::ranges::all_of(globs, [&asset](const auto& glob) { return hasNameOrTag(asset, glob); });
        if (isMatch) {
            add(user, asset.file(), {AssetUse::Kind::Matched, where, pattern});
        }
    }
}

void ReferenceGraph::addUrnsIn(const std::string& user, std::string_view text, const Location& where,
                               const AssetWeb& web) {
    static constexpr std::size_t kLongestUrn = 300;
    std::set<std::string_view> urns;
    for (std::size_t colon = text.find(':', 3); colon != std::string_view::npos; colon = text.find(':', colon + 1)) {
        if (const std::string_view rest = text.substr(colon - 3, kLongestUrn); looksLikeUrn(rest)) {
            // A name may hold spaces and commas, or end at one, so try each possible end.
            urns.insert(rest.substr(0, rest.find_first_of("\"<\t\r\n")));
            urns.insert(rest.substr(0, rest.find_first_of("\"<\t\r\n',;)]}")));
            urns.insert(rest.substr(0, rest.find_first_of("\"<\t\r\n',;)]} ")));
        }
    }
    for (const std::string_view urn : urns) {
        const std::optional<Urn> parsed = Urn::parse(urn);
        const std::vector<const AssetInfo*> matches = parsed ? web.resolve(*parsed) : std::vector<const AssetInfo*>();
        // If the loader of the user's type has resolved this URN to one asset, the others are not meant.
        if (std::ranges::any_of(matches, [&uses = uses_[user]](const AssetInfo* match) {
                const auto known = uses.find(match->file());
                return known != uses.end() && known->second.kind == AssetUse::Kind::Named;
            })) {
            continue;
        }
        for (const AssetInfo* match : matches) {
            add(user, match->file(), {AssetUse::Kind::Matched, where, std::string(urn)});
        }
    }
}

} // namespace weft
