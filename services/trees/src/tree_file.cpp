// Reads and writes tree files.
#include "format_words.hpp"

#include <weft/core/names.hpp>

#include <fmt/core.h>

namespace weft {
namespace {

void reportStrayText(const XmlElement& element, const std::string& file, Diagnostics& diagnostics) {
    if (!trim(element.text).empty()) {
        diagnostics.error({file, element.line}, fmt::format("<{}> holds text, which a tree cannot", element.name),
                          "a comment is written <!-- so -->");
    }
}

// A node's attributes are matched exactly, since real trees have a port `id` beside the format's `ID`.
NodeText readNode(const XmlElement& element, const std::string& file, Diagnostics& diagnostics) {
    NodeText node{element.name, element.attributes, {}, element.line};
    const bool isExplicit = detail::isAmong(element.name, detail::kKindElements);
    if (isExplicit || element.name == detail::kSubTree) {
        const auto id = std::ranges::find(node.attributes, "ID", &XmlAttribute::name);
        if (id == node.attributes.end() || trim(id->value).empty()) {
            diagnostics.error({file, element.line}, fmt::format("<{}> needs an ID", element.name));
        } else if (isExplicit) {
            node.type = trim(id->value);
            node.attributes.erase(id);
        } else {
            id->value = std::string(trim(id->value));
        }
    }
    if (isExplicit && node.type == detail::kSubTree) {
        diagnostics.error({file, element.line}, "a subtree is written <SubTree ID=\"its name\"/>");
    }
    reportStrayText(element, file, diagnostics);
    for (const XmlElement& child : element.children) {
        node.children.push_back(readNode(child, file, diagnostics));
    }
    return node;
}

/// `lines` has the line of the first tree with each ID.
void readTree(TreeFile& file, const XmlElement& element, std::map<std::string, int>& lines, Diagnostics& diagnostics) {
    XmlReader reader(element, file.file, diagnostics);
    TreeText tree{std::string(trim(reader.get("ID").value_or(""))), {}, reader.where()};
    if (tree.id.empty()) {
        tree.id = fmt::format("BehaviorTree_{}", file.trees.size());
    }
    if (element.children.size() != 1) {
        diagnostics.error(tree.where,
                          fmt::format("the tree {} must have one child, and has {}", tree.id, element.children.size()),
                          element.children.empty() ? "" : "put them in a Sequence");
        return;
    }
    if (const auto [earlier, isNew] = lines.try_emplace(tree.id, tree.where.line); !isNew) {
        diagnostics.warning(tree.where, fmt::format("this replaces the tree {} of line {}", tree.id, earlier->second));
    }
    reportStrayText(element, file.file, diagnostics);
    tree.root = readNode(element.children.front(), file.file, diagnostics);
    file.trees.push_back(std::move(tree));
}

void readNodeModels(TreeFile& file, const XmlElement& list, Diagnostics& diagnostics) {
    file.nodeModels = list.children.size();
    for (const XmlElement& model : list.children) {
        XmlReader reader(model, file.file, diagnostics);
        if (!reader.is(detail::kSubTree)) {
            continue;
        }
        TreeFile::SubtreePorts& ports = file.subtreePorts[reader.require("ID")];
        for (const XmlElement& element : model.children) {
            if (XmlReader port(element, file.file, diagnostics);
                detail::isAmong(foldCase(element.name), detail::kPortElements)) {
                const std::optional<std::string> fallback = port.get("default");
                ports[port.require("name")] = fallback == "" ? std::nullopt : fallback;
            }
        }
    }
}

void readFormatVersion(XmlReader& root) {
    const std::optional<std::string> version = root.get("BTCPP_format");
    if (!version) {
        root.diagnostics().warning(root.where(), "<root> does not give its format", "add BTCPP_format=\"4\"");
    } else if (parse<double>(*version) != 4) {
        root.diagnostics().error(root.where("BTCPP_format"), wrongValueMessage("BTCPP_format", "4", *version),
                                 "Groot 2 converts the trees of version 3");
    }
}

void writeNode(std::string& text, const NodeText& node, std::size_t depth) {
    const std::string indent(2 * depth, ' ');
    text += indent + '<' + node.type;
    for (const XmlAttribute& attribute : node.attributes) {
        text += ' ' + attribute.name + '=' + quoteXml(attribute.value);
    }
    text += node.children.empty() ? "/>\n" : ">\n";
    for (const NodeText& child : node.children) {
        writeNode(text, child, depth + 1);
    }
    text += node.children.empty() ? "" : indent + "</" + node.type + ">\n";
}

} // namespace

const XmlAttribute* NodeText::find(std::string_view name) const {
    const auto found = std::ranges::find(attributes, name, &XmlAttribute::name);
    return found != attributes.end() ? &*found : nullptr;
}

std::string TreeText::xml() const {
    std::string text = fmt::format("<root BTCPP_format=\"4\">\n  <BehaviorTree ID={}>\n", quoteXml(id));
    writeNode(text, root, 2);
    return text + "  </BehaviorTree>\n</root>\n";
}

bool TreeFile::recognizes(const Source& source) {
    Diagnostics ignored;
    const std::optional<XmlElement> root = parseXml(source, ignored);
    if (!root) {
        // A damaged tree is still one, so that its fault is shown.
        return source.bytes.find("BTCPP_format") != std::string_view::npos ||
               source.bytes.find("<BehaviorTree") != std::string_view::npos;
    }
    const auto isPart = [](const XmlElement& child) {
        return sameName(child.name, "BehaviorTree") || sameName(child.name, "TreeNodesModel");
    };
    return sameName(root->name, "root") &&
           (XmlReader(*root, source.file, ignored).get("BTCPP_format") || std::ranges::any_of(root->children, isPart));
}

std::optional<TreeFile> TreeFile::load(const Source& source, Diagnostics& diagnostics) {
    const std::size_t errorsBefore = diagnostics.errorCount();
    const std::optional<XmlElement> root = parseXml(source, diagnostics);
    if (!root) {
        return std::nullopt;
    }
    XmlReader reader(*root, source.file, diagnostics);
    if (!reader.expect("root")) {
        return std::nullopt;
    }
    TreeFile file{.file = source.file};
    readFormatVersion(reader);
    file.mainTree.value = trim(reader.get("main_tree_to_execute").value_or(""));
    file.mainTree.line = reader.where("main_tree_to_execute").line;
    // Groot writes a project's name on the root.
    reader.ignore({"project_name", "xmlns", "xmlns:xsi", "xsi:noNamespaceSchemaLocation"});
    reader.reportUnknownAttributes(Severity::Warning);
    static_cast<void>(reader.children({"BehaviorTree", "include", "TreeNodesModel"}));
    bool hasNodeModels = false;
    std::map<std::string, int> treeLines;
    for (const XmlElement& element : root->children) {
        XmlReader child(element, source.file, diagnostics);
        if (child.is("BehaviorTree")) {
            readTree(file, element, treeLines, diagnostics);
        } else if (child.is("include")) {
            file.includes.push_back({"path", child.require("path"), element.line});
            child.reportUnknownAttributes(Severity::Error);
        } else if (child.is("TreeNodesModel")) {
            if (std::exchange(hasNodeModels, true)) {
                diagnostics.error(child.where(), "a file has at most one <TreeNodesModel>");
            }
            readNodeModels(file, element, diagnostics);
        }
    }
    return diagnostics.errorCount() == errorsBefore ? std::optional(std::move(file)) : std::nullopt;
}

std::vector<AssetReference> TreeFile::references() const {
    std::vector<AssetReference> found;
    const auto addUrns = [&](const std::vector<XmlAttribute>& attributes) {
        for (const XmlAttribute& attribute : attributes) {
            if (const auto asset = parse<AssetId>(attribute.value); asset && !asset->urn.empty()) {
                found.push_back({asset->urn, {file, attribute.line}});
            }
        }
    };
    addUrns(includes);
    for (const TreeText& tree : trees) {
        detail::forEachNode(tree.root, [&](const NodeText& node) { addUrns(node.attributes); });
    }
    return found;
}

} // namespace weft
