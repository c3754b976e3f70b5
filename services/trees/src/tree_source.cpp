#include "tree_source.hpp"

#include <algorithm>

namespace weft::detail {

TreeSource::TreeSource(const std::string& urn, std::string id, Location where, AssetLibrary& assets)
    : assets_(assets), request_{std::move(id), std::move(where)} {
    if (!urn.empty()) {
        file_ = assets.load<TreeFile>(urn, request_.where);
    }
}

std::optional<TreePlan> TreeSource::plan(const Registry& registry, Diagnostics& diagnostics) {
    needs_ = {};
    if (!file_) {
        return planTree(request_, TreeSet(), registry, diagnostics, needs_);
    }
    revisions_ = {{*file_, file_->revision()}};
    const TreeFile* file = file_->get();
    if (file == nullptr) {
        return std::nullopt;
    }
    const std::size_t errorsBefore = diagnostics.errorCount();
    const TreeSet set(*file, &assets_, diagnostics);
    for (const Asset<TreeFile>& included : set.handles) {
        revisions_.emplace_back(included, included.revision());
    }
    if (!set.isWhole || diagnostics.errorCount() != errorsBefore) {
        return std::nullopt;
    }
    if (!request_.id.empty()) {
        return planTree(request_, set, registry, diagnostics, needs_);
    }
    const std::optional<std::string> id = set.mainTree(diagnostics);
    return id ? planTree({*id, {file->file, file->mainTree.line}}, set, registry, diagnostics, needs_) : std::nullopt;
}

bool TreeSource::isAmbiguous() const {
    Diagnostics ignored;
    return request_.id.empty() && file_ && *file_ && !TreeSet(**file_, &assets_, ignored).mainTree(ignored);
}

bool TreeSource::hasChanged() const {
    return std::ranges::any_of(revisions_, [](const auto& seen) { return seen.first.revision() != seen.second; });
}

} // namespace weft::detail
