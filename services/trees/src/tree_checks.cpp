#include "tree_checks.hpp"

#include "format_words.hpp"
#include "port_values.hpp"
#include "tree_source.hpp"

#include <weft/core/names.hpp>
#include <weft/world/checks.hpp>

#include <fmt/core.h>

namespace weft::detail {
namespace {

bool isIncludedElsewhere(const TreeFile& file, AssetLibrary& assets) {
    return std::ranges::any_of(
        assets.web().resolve({{std::string(TreeFile::kAssetKind)}}), [&](const AssetInfo* asset) {
            const AnyAsset other = assets.loadAny(*asset);
            const auto* including = other.as<TreeFile>();
            Diagnostics ignored;
            return including != nullptr && including->file != file.file &&
                   std::ranges::count(TreeSet(*including, &assets, ignored).files, file.file, &TreeFile::file) > 0;
        });
}

/// Checks the models and notes the entities that a tree's ports name.
void checkNames(const std::optional<TreePlan>& plan, Checker& checker) {
    for (const NodePlan& node : plan ? std::span(plan->nodes) : std::span<const NodePlan>()) {
        for (const PortBinding& use : node.bindings) {
            const std::optional<KnownText> known = plan->textOf(use);
            const std::string name(known ? trim(known->text) : "");
            if (use.source == PortBinding::Source::Property && !use.entity.empty()) {
                checker.mentions.push_back({.name = use.entity, .where = use.where, .property = use.property});
            } else if (known && use.port->namesModel) {
                static_cast<void>(checker.models.find(name, known->where));
            } else if (!name.empty() && name != kSelf && use.port->type == ValueType::EntityRef) {
                checker.mentions.push_back({name, known->where});
            }
        }
    }
}

void checkTreeFile(const TreeFile& file, Checker& checker) {
    const TreeSet set(file, &checker.assets, checker.diagnostics);
    // A file may use the trees of others that are included beside it. It is then checked with them.
    if (!set.isWhole || (!set.undefinedSubtrees().empty() && isIncludedElsewhere(file, checker.assets))) {
        return;
    }
    TreeNeeds needs;
    if (!file.mainTree.value.empty()) {
        const TreeRequest request{file.mainTree.value, {file.file, file.mainTree.line}};
        checkNames(planTree(request, set, checker.registry, checker.diagnostics, needs), checker);
    }
    for (const auto& [id, tree] : set.trees) {
        checkNames(planTree({id, tree->where, true}, set, checker.registry, checker.diagnostics, needs), checker);
    }
}

/// Why a port cannot use a property of this type; empty if it can.
std::string propertyFault(const Port& port, const AuthoredValue& property) {
    const bool isRead = port.direction != Port::Direction::Output;
    const bool isWritten = port.direction != Port::Direction::Input;
    const bool fits = !port.type || ((!isRead || canFit(property.type, *port.type)) &&
                                     (!isWritten || canFit(*port.type, property.type)));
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
    if (!thinker.id && source.leavesChoice()) {
        return;
    }
    const std::optional<TreePlan> plan = source.plan(checker.registry, checker.diagnostics);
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
    registry.add(EntityCheck{"Thinker", checkThinker});
}

} // namespace weft::detail
