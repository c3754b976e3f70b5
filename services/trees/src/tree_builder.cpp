#include "node_types.hpp"
#include "reserved_names.hpp"

#include <weft/trees/tree_builder.hpp>

#include <fmt/core.h>

namespace weft {
namespace {

Location locationOf(TreeBuilder::Place place) {
    return {place.file_name(), static_cast<int>(place.line())};
}

} // namespace

TreeBuilder::TreeBuilder(std::string id, Place place) : tree_{std::move(id), {}, locationOf(place)} {}

NodeText& TreeBuilder::openNode(std::size_t depth) {
    NodeText* node = &tree_.root;
    for (; depth > 0; --depth) {
        node = &node->children.back();
    }
    return *node;
}

TreeBuilder& TreeBuilder::leaf(std::string type, Place place) {
    detail::requireXmlName(type, locationOf(place));
    if (depth_ == 0 && !tree_.root.children.empty()) {
        throw Error(locationOf(place), fmt::format("the tree {} has a root already", tree_.id), "begin a Sequence");
    }
    if (depth_ == kMaxDepth) {
        throw Error(locationOf(place), fmt::format("the tree {} nests more than {} deep", tree_.id, kMaxDepth));
    }
    openNode(depth_).children.push_back({.type = std::move(type), .line = locationOf(place).line});
    lastDepth_ = depth_ + 1;
    return *this;
}

TreeBuilder& TreeBuilder::begin(std::string type, Place place) {
    leaf(std::move(type), place);
    ++depth_;
    return *this;
}

TreeBuilder& TreeBuilder::end(Place place) {
    if (depth_ == 0) {
        throw Error(locationOf(place), "this end has no begin");
    }
    --depth_;
    return *this;
}

TreeBuilder& TreeBuilder::subtree(std::string id, Place place) {
    return leaf(std::string(detail::kSubTree), place).with("ID", std::move(id), place);
}

TreeBuilder& TreeBuilder::with(std::string port, std::string text, Place place) {
    detail::requireXmlName(port, locationOf(place));
    NodeText& node = openNode(lastDepth_);
    if (lastDepth_ == 0 || node.find(port) != nullptr) {
        throw Error(locationOf(place),
                    fmt::format("{} is given {}", port, lastDepth_ == 0 ? "before any node" : "twice"));
    }
    node.attributes.push_back({std::move(port), std::move(text), locationOf(place).line});
    return *this;
}

TreeText TreeBuilder::build() const {
    if (tree_.root.children.empty() || depth_ > 0) {
        throw Error(tree_.where,
                    fmt::format("the tree {} {}", tree_.id, depth_ > 0 ? "has a begin with no end" : "is empty"));
    }
    return {tree_.id, tree_.root.children.front(), tree_.where};
}

void addTree(Registry& registry, TreeText tree) {
    std::string name = tree.id;
    registry.add(BuiltInTree{std::move(name), std::move(tree)});
}

} // namespace weft
