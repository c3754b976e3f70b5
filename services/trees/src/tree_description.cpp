// What `weft show` says of a tree file.
#include "reserved_names.hpp"
#include "tree_set.hpp"

#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>
#include <weft/text/name_lists.hpp>

#include <fmt/core.h>

namespace weft {
namespace {

struct TreeStatistics {
    explicit TreeStatistics(const TreeFile& file) {
        Diagnostics ignored;
        const detail::TreeSet set(file, nullptr, ignored);
        undefinedSubtrees = set.undefinedSubtrees();
        for (const TreeFile* each : set.files) {
            treesWithIncludes += each->trees.size();
            for (const TreeText& tree : each->trees) {
                detail::forEachNode(tree.root, [this](const NodeText& /*node*/) { ++nodesWithIncludes; });
            }
        }
        for (const TreeText& tree : file.trees) {
            detail::forEachNode(tree.root, [this](const NodeText& node) { count(node); });
        }
    }

    void count(const NodeText& node) {
        ++nodes;
        if (!detail::isFormatNode(node.type)) {
            customTypes.insert(node.type);
        } else if (detail::isAmong(node.type, detail::kRefusedNodes)) {
            refused.insert(node.type);
        }
        for (const XmlAttribute& attribute : node.attributes) {
            if (detail::holdsScript(attribute)) {
                refused.insert(attribute.name);
            }
        }
    }

    std::size_t nodes = 0;
    std::size_t treesWithIncludes = 0;
    std::size_t nodesWithIncludes = 0;
    std::set<std::string> customTypes;
    std::set<std::string> undefinedSubtrees;
    std::set<std::string> refused;
};

void describeNode(const NodeText& node, StateVisitor& visitor) {
    visitor.field("type", node.type);
    visitor.field("line", node.line);
    visitor.object("attributes", [&] {
        for (const XmlAttribute& attribute : node.attributes) {
            visitor.field(attribute.name, attribute.value);
        }
    });
    detail::showObjectList(visitor, "children", node.children, describeNode);
}

void drawNode(std::string& text, const NodeText& node, const std::string& indent, bool isLast) {
    text += indent + (isLast ? "└─ " : "├─ ") + excerpt(node.type);
    for (const XmlAttribute& attribute : node.attributes) {
        text += fmt::format(" {}=\"{}\"", attribute.name, excerpt(attribute.value));
    }
    text += '\n';
    for (const NodeText& child : node.children) {
        drawNode(text, child, indent + (isLast ? "   " : "│  "), &child == &node.children.back());
    }
}

} // namespace

void TreeFile::describe(StateVisitor& visitor) const {
    const TreeStatistics statistics(*this);

    visitor.object("counts", [&] {
        visitor.field("trees", trees.size());
        visitor.field("nodes", statistics.nodes);
        visitor.field("trees_with_includes", statistics.treesWithIncludes);
        visitor.field("nodes_with_includes", statistics.nodesWithIncludes);
        visitor.field("node_models", nodeModels);
        visitor.field("custom_node_types", statistics.customTypes.size());
        visitor.field("undefined_subtrees", statistics.undefinedSubtrees.size());
        if (!mainTree.value.empty()) {
            visitor.field("main_tree", mainTree.value);
        }
    });
    detail::showValueList(visitor, "custom_node_types", statistics.customTypes);
    detail::showValueList(visitor, "undefined_subtrees", statistics.undefinedSubtrees);
    detail::showValueList(visitor, "refused", statistics.refused);
    detail::showObjectList(visitor, "trees", trees, [](const TreeText& tree, StateVisitor& fields) {
        fields.field("id", tree.id);
        fields.object("root", [&] { describeNode(tree.root, fields); });
    });
}

std::string TreeFile::diagram() const {
    const TreeStatistics statistics(*this);
    std::string text = fmt::format("kind: {}\ntrees: {}\nnodes: {}\n", kAssetKind, trees.size(), statistics.nodes);
    const auto addNames = [&text](std::string_view label, const std::set<std::string>& names) {
        text += names.empty() ? "" : fmt::format("{}: {}\n", label, excerpt(join({names.begin(), names.end()}), 2000));
    };
    text += nodeModels == 0 ? "" : fmt::format("node models: {}\n", nodeModels);
    for (const XmlAttribute& include : includes) {
        addNames("includes", {include.value});
    }
    addNames("custom nodes", statistics.customTypes);
    addNames("subtrees from elsewhere", statistics.undefinedSubtrees);
    addNames("refused when run", statistics.refused);
    for (const TreeText& tree : trees) {
        text += fmt::format("\n{}{}\n", excerpt(tree.id), tree.id == mainTree.value ? " (main)" : "");
        if (tree.faults.empty()) {
            drawNode(text, tree.root, "", true);
        }
    }
    return text;
}

} // namespace weft
