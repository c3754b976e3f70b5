#include "tree_library.hpp"

#include <weft/trees/tree_builder.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {

TreeLibrary::TreeLibrary(World& world, Assets& assets, SwapProgram swapProgram)
    : world_(world), assets_(assets), swapProgram_(std::move(swapProgram)),
      onWebChanged_(world.context().bus().subscribe<AssetWebChanged>(
          [this](const AssetWebChanged& /*change*/) { hasWebChanged_ = true; })) {}

void TreeLibrary::compileAfterReload() {
    if (!std::exchange(isReloadDue_, false)) {
        return;
    }
    for (auto& [key, tree] : trees_) {
        if (tree.awaitsPlugins || tree.hasFailed) {
            compile(tree);
        }
    }
}

SharedTree& TreeLibrary::open(const std::string& urn, const std::string& id, Entity thinker) {
    auto found = trees_.find({urn, id});
    if (found == trees_.end()) {
        const Location where = world_.origin(thinker, urn.empty() ? "MainTree" : "Tree");
        found = trees_.emplace(std::pair(urn, id), SharedTree{TreeSource(urn, id, where, assets_)}).first;
        compile(found->second);
    }
    return found->second;
}

void* TreeLibrary::objectOf(const TreeNodeType& type) {
    std::shared_ptr<void>& object = objects_[type.name];
    try {
        object = object ? object : type.create(world_.context().services(type.needs, "it"));
    } catch (...) {
        throw currentError(fmt::format("the node {} cannot start: ", type.name));
    }
    return object.get();
}

void TreeLibrary::compile(SharedTree& tree) {
    Context& context = world_.context();
    std::optional<TreePlan> plan = tree.source.plan(context.registry(), context.diagnostics());
    tree.hasFailed = !plan;
    if (plan) {
        swapProgram_(tree, std::make_unique<TreeProgram>(std::move(*plan), world_,
                                                         [this](const TreeNodeType& type) { return objectOf(type); }));
        tree.programNeeds = tree.source.needs();
    } else if (tree.program) {
        context.diagnostics().note({tree.program->plan().nodes.back().where.file},
                                   "the tree has errors, so its last good version stays");
    }
    // Last, so that a tree whose node threw as it started still waits when the reload is undone.
    tree.awaitsPlugins = !isAvailable(tree.source.needs());
}

bool TreeLibrary::isAvailable(const TreeNeeds& needs) const {
    const Context& context = world_.context();
    const auto isRunning = [&context](const std::string& service) { return context.isRunning(service); };
    const auto hasNode = [&](const std::string& name) {
        const auto* type = context.registry().find<TreeNodeType>(name);
        return type != nullptr && std::ranges::all_of(type->needs, isRunning);
    };
    const auto hasTree = [&](const std::string& id) { return context.registry().find<BuiltInTree>(id) != nullptr; };
    return std::ranges::all_of(needs.nodes, hasNode) && std::ranges::all_of(needs.trees, hasTree);
}

void TreeLibrary::refresh() {
    const bool mayBeFixed = std::exchange(hasWebChanged_, false);
    for (auto& [key, tree] : trees_) {
        if (tree.source.hasChanged() || (tree.hasFailed && mayBeFixed) ||
            (tree.awaitsPlugins && isAvailable(tree.source.needs()))) {
            compile(tree);
        }
    }
}

void TreeLibrary::drop(const Departure& leaving, bool dropsAll) {
    const Registry& registry = world_.context().registry();
    const auto isLeaving = [&leaving](const std::string& service) { return leaving.services.contains(service); };
    const auto isNodeLeaving = [&](const std::string& name) {
        return dropsAll || leaving.plugins.contains(registry.pluginOf<TreeNodeType>(name)) ||
               std::ranges::any_of(registry.find<TreeNodeType>(name)->needs, isLeaving);
    };
    const auto isTreeLeaving = [&](const std::string& id) {
        return leaving.plugins.contains(registry.pluginOf<BuiltInTree>(id));
    };
    for (auto& [key, tree] : trees_) {
        if (tree.program && (std::ranges::any_of(tree.programNeeds.nodes, isNodeLeaving) ||
                             std::ranges::any_of(tree.programNeeds.trees, isTreeLeaving))) {
            // The end of a run is no part of its trace, which would otherwise go on after the last step's state.
            tree.program->isTraced = tree.program->isTraced && !dropsAll;
            swapProgram_(tree, nullptr);
            tree.awaitsPlugins = true;
        }
    }
    isReloadDue_ |= leaving.isReload;
    std::erase_if(objects_, [&isNodeLeaving](const auto& object) { return isNodeLeaving(object.first); });
}

} // namespace weft::detail
