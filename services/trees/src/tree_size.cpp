#include "reserved_names.hpp"
#include "tree_plan.hpp"

#include <weft/trees/thinkers.hpp>

#include <fmt/core.h>

namespace weft::detail {
namespace {

constexpr std::uint64_t kMaxAttributes = 500'000;
constexpr std::uint64_t kMaxTextMegabytes = 64;

struct TreeSize {
    std::uint64_t nodes = 0;
    std::uint64_t attributes = 0;
    std::uint64_t textBytes = 0;

    void add(const TreeSize& other) {
        // It is past every limit, and a sum of two cannot overflow.
        constexpr std::uint64_t kCeiling = std::uint64_t{1} << 62U;
        nodes = std::min(nodes + other.nodes, kCeiling);
        attributes = std::min(attributes + other.attributes, kCeiling);
        textBytes = std::min(textBytes + other.textBytes, kCeiling);
    }
};

class TreeMeasure {
public:
    explicit TreeMeasure(const TreeSet& set) : set_(set) {}

    /// The size of a tree with its subtrees. `tree` is null for one that the set lacks.
    TreeSize ofTree(const std::string& id, const TreeText* tree, std::size_t depth) {
        // A loop finds the empty size, and is reported when it is built.
        const auto [known, isNew] = sizes_.try_emplace(id);
        if (!isNew) {
            return known->second;
        }
        TreeSize size = tree != nullptr ? ofNode(tree->root, id, depth) : TreeSize();
        if (const auto declared = set_.subtreePorts.find(id); declared != set_.subtreePorts.end()) {
            for (const auto& [name, fallback] : declared->second) {
                size.add({.attributes = 1, .textBytes = id.size() + name.size() + (fallback ? fallback->size() : 0)});
            }
        }
        return known->second = size;
    }

private:
    TreeSize ofNode(const NodeText& node, const std::string& treeId, std::size_t depth) {
        TreeSize size{.nodes = 1, .textBytes = treeId.size()};
        if (depth >= Thinkers::kMaxDepth) {
            return size;
        }
        const XmlAttribute* id = node.type == kSubTree ? node.find("ID") : nullptr;
        if (id != nullptr) {
            const auto tree = set_.trees.find(id->value);
            size.add(ofTree(id->value, tree != set_.trees.end() ? tree->second : nullptr, depth + 1));
        }
        // An attribute may make an entry, whose name starts with the ID of its tree.
        const std::size_t prefix = std::max(treeId.size(), id != nullptr ? id->value.size() : 0);
        for (const XmlAttribute& attribute : node.attributes) {
            size.add({.attributes = 1, .textBytes = prefix + attribute.name.size() + attribute.value.size()});
        }
        for (const NodeText& child : node.children) {
            size.add(ofNode(child, treeId, depth + 1));
        }
        return size;
    }

    const TreeSet& set_;
    std::map<std::string_view, TreeSize> sizes_;
};

} // namespace

void requireWithinLimits(const TreeText& tree, const TreeSet& set) {
    const TreeSize size = TreeMeasure(set).ofTree(tree.id, &tree, 0);
    const Location where{tree.where.file, tree.root.line};
    if (size.nodes > Thinkers::kMaxNodes) {
        throw tooManyNodes(tree, where);
    }
    if (size.attributes > kMaxAttributes || size.textBytes > kMaxTextMegabytes << 20U) {
        throw Error(where, fmt::format("with its subtrees, the tree {} has more than {} attributes or {} MB of text",
                                       tree.id, kMaxAttributes, kMaxTextMegabytes));
    }
}

Error tooManyNodes(const TreeText& tree, const Location& where) {
    return {where, fmt::format("with its subtrees, the tree {} has more than {} nodes or nests more than {} deep",
                               tree.id, Thinkers::kMaxNodes, Thinkers::kMaxDepth)};
}

} // namespace weft::detail
