#include "node_types.hpp"
#include "port_values.hpp"
#include "tree_source.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/world/unused_faults.hpp>

#include <fmt/core.h>

namespace weft::detail {
namespace {

/// What the checks of one game's trees remember.
struct TreeCheckMemo {
    /// The files that others include, once they have been looked for.
    std::optional<std::set<std::string>> included;
    /// Each `Tree` and `MainTree` whose names have been checked for a Thinker.
    std::set<std::pair<std::string, std::string>> named;
};

bool isIncludedElsewhere(const TreeFile& file, Checker& checker) {
    std::optional<std::set<std::string>>& included = checker.memo<TreeCheckMemo>().included;
    if (!included) {
        included.emplace();
        for (const AssetInfo* asset : checker.assets.web().resolve({{std::string(TreeFile::kAssetKind)}})) {
            const AnyAsset other = checker.assets.loadAny(*asset);
            if (const auto* including = other.as<TreeFile>()) {
                Diagnostics ignored;
                const TreeSet set(*including, &checker.assets, ignored);
                std::transform(set.files.begin(), set.files.end() - 1, std::inserter(*included, included->end()),
                               std::mem_fn(&TreeFile::file));
            }
        }
    }
    return included->contains(file.file);
}

/// Checks the models and notes the entities that a tree's ports name.
void checkNames(const std::optional<TreePlan>& plan, ModelLibrary& models, std::vector<EntityMention>& mentions) {
    for (const NodePlan& node : plan ? std::span(plan->nodes) : std::span<const NodePlan>()) {
        for (const PortBinding& use : node.bindings) {
            const std::optional<KnownText> known = plan->textOf(use);
            const std::string name(known ? trim(known->text) : "");
            if (use.source == PortBinding::Source::Property && !use.entity.empty()) {
                mentions.push_back({.name = use.entity, .where = use.where, .property = use.property});
            } else if (known && use.port->namesModel) {
                static_cast<void>(models.find(name, known->where));
            } else if (!name.empty() && name != kSelf && use.port->type == ValueType::EntityRef) {
                mentions.push_back({name, known->where});
            }
        }
    }
}

/// Code may give any file to a Thinker, so a file's main tree counts as used, with its subtrees, unless the file is a
/// part of another or is plain XML. The faults of the other trees are warnings, unless a Thinker's check finds them
/// too.
void checkTreeFile(const TreeFile& file, Checker& checker) {
    Diagnostics ofUnusedTrees([&checker](const Diagnostic& fault) { checker.memo<UnusedFaults>().add(fault); });
    const bool isIncluded = isIncludedElsewhere(file, checker);
    const bool isPart = isIncluded || sameName(extensionOf(file.file), "xml");
    const TreeSet set(file, &checker.assets,
                      sameName(extensionOf(file.file), "xml") ? ofUnusedTrees : checker.diagnostics);
    // A file may use the trees of others that are included beside it. It is then checked with them.
    if (!set.isWhole || (isIncluded && !set.undefinedSubtrees().empty())) {
        return;
    }
    TreeNeeds needs;
    Diagnostics ofChoice;
    std::set<std::string> used;
    if (const std::optional<std::string> main = isPart ? std::nullopt : set.mainTree(ofChoice)) {
        used = set.reachedFrom(*main);
        const TreeRequest request{*main, {file.file, file.mainTree.line}, file.mainTree.value.empty()};
        checkNames(planTree(request, set, checker.registry, checker.diagnostics, needs), checker.models,
                   checker.mentions);
    }
    ModelLibrary models(checker.assets, checker.registry, ofUnusedTrees);
    std::vector<EntityMention> mentions;
    for (const auto& [id, tree] : set.trees) {
        if (!used.contains(id)) {
            checkNames(planTree({id, tree->where, true}, set, checker.registry, ofUnusedTrees, needs), models,
                       mentions);
        }
    }
    // With only its name, a mention gets a warning at most.
    for (const EntityMention& mention : mentions) {
        checker.mentions.push_back({mention.name, mention.where});
    }
}

std::vector<std::string> finishTreeChecks(Checker& checker) {
    checker.memo<UnusedFaults>().report(checker.diagnostics);
    return {};
}

/// Why a port cannot use a property of this type; empty if it can.
std::string propertyFault(const Port& port, const AuthoredValue& property) {
    const bool isRead = port.direction != Port::Direction::Output;
    const bool isWritten = port.direction != Port::Direction::Input;
    const bool fits = !port.type || ((!isRead || isConvertibleForPort(property.type, *port.type)) &&
                                     (!isWritten || isConvertibleForPort(*port.type, property.type)));
    if (fits && !isAssoc(property.type)) {
        return "";
    }
    return fmt::format("{} takes {}, but the property {} has the type {}", port.name,
                       port.type ? "the type " + typeName(*port.type) : "no map", property.name,
                       typeName(property.type));
}

void checkOwnProperty(const TreePlan& plan, const NodePlan& node, const PortBinding& use, const Model& model,
                      Diagnostics& diagnostics) {
    const AuthoredValue* property = model.find(use.property);
    if (property == nullptr) {
        diagnostics.error(use.where, fmt::format("the model {} has no property {}", model.name, use.property),
                          model.suggestFor(use.property));
        return;
    }
    std::string fault = propertyFault(*use.port, *property);
    Location where = use.where;
    // A node that is given a property by name stores its untyped literal there, or compares the two.
    for (const PortBinding& other : node.bindings) {
        const std::optional<KnownText> known = plan.textOf(other);
        if (fault.empty() && use.port->bare != Port::Bare::Literal && !other.port->type && known) {
            fault = textFault(property->name, property->type, known->text);
            where = known->where;
        }
    }
    if (!fault.empty()) {
        diagnostics.error(where, std::move(fault));
    }
}

void checkThinker(const EntityPlan& thinker, Checker& checker) {
    const AuthoredValue& file = *thinker.find("Tree");
    const AuthoredValue& tree = *thinker.find("MainTree");
    const std::string& urn = std::get<AssetId>(file.value).urn;
    const std::string id(trim(std::get<std::string>(tree.value)));
    if (urn.empty() && id.empty()) {
        return;
    }
    TreeSource source(urn, id, id.empty() ? file.where : tree.where, checker.assets);
    // A model may leave its entities to say which tree of a file they run.
    if (!thinker.id && source.isAmbiguous()) {
        return;
    }
    const std::optional<TreePlan> plan = source.plan(checker.registry, checker.diagnostics);
    if (checker.memo<TreeCheckMemo>().named.emplace(urn, id).second) {
        checkNames(plan, checker.models, checker.mentions);
    }
    for (const NodePlan& node : plan ? std::span(plan->nodes) : std::span<const NodePlan>()) {
        if (const std::string_view needed = node.type->model;
            !needed.empty() && !thinker.model->ancestry.contains(foldCase(needed))) {
            checker.diagnostics.error(
                node.where,
                fmt::format("the model {} is no {}, which {} needs", thinker.model->name, needed, node.type->name),
                "mix that in");
        }
        for (const PortBinding& use : node.bindings) {
            if (use.source == PortBinding::Source::Property && use.entity.empty() && use.entry == PortBinding::kNone) {
                checkOwnProperty(*plan, node, use, *thinker.model, checker.diagnostics);
            }
        }
    }
}

} // namespace

void addTreeChecks(Registry& registry) {
    registry.add(AssetCheck::of(checkTreeFile));
    registry.add(GameCheck{"UnusedTrees", finishTreeChecks});
    registry.add(EntityCheck{"Thinker", checkThinker});
}

} // namespace weft::detail
