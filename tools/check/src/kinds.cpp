// Checks that the URNs in properties and settings match assets of the kinds that are declared for them.
#include "name_checks.hpp"

#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

/// The tags that satisfy `kinds`. Each kind is an AssetFamily, the kind that some types load to, or a tag.
std::vector<std::string> tagsOfKinds(const std::vector<std::string>& kinds, const Checker& checker) {
    std::vector<std::string> tags;
    for (const std::string& written : kinds) {
        const std::string kind = checker.assets.tagsOfKind(written).empty() ? foldCase(written) : written;
        const auto* family = checker.registry.find<AssetFamily>(kind);
        std::ranges::copy(family != nullptr ? family->tags(checker.registry, checker.assets)
                                            : checker.assets.tagsOfKind(kind),
                          std::back_inserter(tags));
        if (std::ranges::count(tags, kind) == 0) {
            tags.push_back(kind);
        }
    }
    return tags;
}

} // namespace

void checkKind(const AssetReference& reference, const std::vector<std::string>& kinds, Checker& checker) {
    const AssetWeb& web = checker.assets.web();
    const std::vector<std::string> tags = tagsOfKinds(kinds, checker);
    if (kinds.empty() || web.find(reference.urn, tags) != nullptr) {
        return;
    }
    // Report no fault twice: an EntityCheck may have tried to load the URN, and one with no match at all is reported
    // when references are resolved.
    const auto isAboutThisUrn = [&reference](const Diagnostic& each) {
        return each.severity == Severity::Error && each.where.line == reference.where.line &&
               each.where.file == reference.where.file && each.message.starts_with(reference.urn + ' ');
    };
    Diagnostics ignored;
    if (std::ranges::none_of(checker.diagnostics.all(), isAboutThisUrn) &&
        !web.resolveSome(reference.urn, {}, ignored).empty()) {
        static_cast<void>(web.resolveSome(reference.urn, reference.where, checker.diagnostics, tags));
    }
}

void checkKinds(const EntityPlan& plan, const std::vector<AuthoredValue>& values, Checker& checker) {
    for (const AuthoredValue& value : values) {
        if (const auto* asset = std::get_if<AssetId>(&value.value); asset != nullptr && !asset->urn.empty()) {
            for (const ValueRule& rule : plan.model->find(value.name)->rules) {
                checkKind({asset->urn, value.where}, rule.kinds, checker);
            }
        }
    }
}

void checkKindNames(const ModelFile& file, Checker& checker) {
    const auto checkWord = [&](std::string_view kind, int line) {
        std::vector<std::string> known = checker.registry.names<AssetFamily>();
        for (const std::string& tag : checker.registry.names<AssetType>()) {
            known.push_back(tag);
            known.push_back(checker.registry.find<AssetType>(tag)->kind);
        }
        // Any tag can be a kind, even one that no asset has yet.
        if (std::ranges::any_of(known, [kind](const std::string& each) { return sameName(each, kind); }) ||
            !checker.assets.web().resolve(Urn{{std::string(kind)}}).empty()) {
            return;
        }
        if (const std::string hint = didYouMean(nearestNames(kind, known)); !hint.empty()) {
            checker.diagnostics.error({file.where.file, line}, fmt::format("no asset is of the kind {}", kind), hint);
        }
    };
    for (const PropertyText& property : file.properties) {
        for (const RuleText& rule : property.rules) {
            for (const std::string_view kind : split(rule.attribute == "kind" ? rule.text : std::string_view(), ",")) {
                checkWord(kind, rule.line);
            }
        }
    }
}

} // namespace weft::detail
