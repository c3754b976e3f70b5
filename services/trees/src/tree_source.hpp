#pragma once

#include "tree_plan.hpp"

namespace weft::detail {

/// What a Thinker's `Tree` and `MainTree` name, and what its last compilation depended on.
class TreeSource {
public:
    /// An empty `urn` is a tree of a plugin, and an empty `id` the file's own choice. `where` names them.
    TreeSource(const std::string& urn, std::string id, Location where, AssetLibrary& assets);

    /// Compiles the tree as its files are now, or reports why not.
    [[nodiscard]] std::optional<TreePlan> plan(const Registry& registry, Diagnostics& diagnostics);
    /// Whether the file has several trees, and neither it nor the request says which to run.
    [[nodiscard]] bool isAmbiguous() const;
    /// Whether a file has been reloaded since the last `plan`.
    [[nodiscard]] bool hasChanged() const;
    /// What the last `plan` needed from plugins.
    [[nodiscard]] const TreeNeeds& needs() const { return needs_; }

private:
    AssetLibrary& assets_;
    std::optional<Asset<TreeFile>> file_;
    TreeRequest request_;
    std::vector<std::pair<Asset<TreeFile>, std::uint64_t>> revisions_;
    TreeNeeds needs_;
};

} // namespace weft::detail
