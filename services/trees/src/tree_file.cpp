// Reads and writes tree files.
#include "reserved_names.hpp"

#include <weft/assets/content_tags.hpp>
#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/text/xml_writer.hpp>

#include <fmt/core.h>

#include <utility>

namespace weft {
namespace {

void reportStrayText(const XmlElement& element, const std::string& file, Diagnostics& diagnostics) {
    if (!trim(element.text).empty()) {
        diagnostics.warning({file, element.line}, fmt::format("<{}> holds text, which is passed over", element.name),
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
    if (const auto [earlier, isNew] = lines.try_emplace(tree.id, tree.where.line); !isNew) {
        diagnostics.warning(tree.where, fmt::format("this replaces the tree {} of line {}", tree.id, earlier->second));
    }
    reportStrayText(element, file.file, diagnostics);
    Diagnostics faults([&](const Diagnostic& fault) {
        fault.severity == Severity::Error ? tree.faults.push_back(fault) : diagnostics.report(fault);
    });
    if (element.children.size() != 1) {
        faults.error(tree.where,
                     fmt::format("the tree {} must have one child, and has {}", tree.id, element.children.size()),
                     element.children.empty() ? "" : "put them in a Sequence");
    } else if (NodeText root = readNode(element.children.front(), file.file, faults); faults.errorCount() == 0) {
        tree.root = std::move(root);
    } else if (tree.faults.empty()) {
        tree.faults.push_back({Severity::Error, tree.where, fmt::format("the tree {} has faults", tree.id)});
    }
    file.trees.push_back(std::move(tree));
}

/// A file's main tree is there to be run. Groot saves a project's trees as `.xml`, whether or not they are finished.
void reportTreeFaults(const TreeFile& file, Diagnostics& diagnostics) {
    const bool mayBePart = sameName(extensionOf(file.file), "xml");
    for (const TreeText& tree : file.trees) {
        const bool isMain = tree.id == file.mainTree.value || (file.trees.size() == 1 && file.includes.empty());
        for (Diagnostic fault : tree.faults) {
            fault.severity = isMain && !mayBePart ? Severity::Error : Severity::Warning;
            diagnostics.report(std::move(fault));
        }
    }
}

/// Only the models of subtrees have an effect, and one with a fault has none.
void readNodeModels(TreeFile& file, const XmlElement& list, Diagnostics& diagnostics) {
    const auto nameIn = [&](XmlReader& element, std::string_view attribute) {
        std::string name(trim(element.get(attribute).value_or("")));
        if (name.empty()) {
            diagnostics.warning(element.where(),
                                fmt::format("this part of a node's model has no {}, and is passed over", attribute));
        }
        return name;
    };
    file.nodeModels = list.children.size();
    for (const XmlElement& model : list.children) {
        XmlReader reader(model, file.file, diagnostics);
        const std::string id = reader.is(detail::kSubTree) ? nameIn(reader, "ID") : "";
        for (const XmlElement& element : id.empty() ? std::span<const XmlElement>() : model.children) {
            XmlReader port(element, file.file, diagnostics);
            const std::string name =
                detail::isAmong(foldCase(element.name), detail::kPortElements) ? nameIn(port, "name") : "";
            if (!name.empty() && detail::isPortName(name)) {
                const std::optional<std::string> fallback = port.get("default");
                file.subtreePorts[id][name] = fallback == "" ? std::nullopt : fallback;
            }
        }
    }
}

void readInclude(TreeFile& file, XmlReader& include) {
    const std::string path = include.require("path");
    file.includes.push_back({"path", path, include.where("path").line});
    // The format ignores the package beside a path from the top.
    if (const auto package = include.get("ros_pkg"); package && !platform::isAbsolute(path)) {
        include.diagnostics().error(include.where("ros_pkg"),
                                    fmt::format("Weft cannot find the ROS package {}", *package),
                                    "copy the file to the game's assets, and include it by its path alone");
    }
    include.reportUnknownAttributes(Severity::Warning);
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

void writeNode(const NodeText& node, XmlWriter& xml) {
    xml.open(node.type);
    for (const XmlAttribute& attribute : node.attributes) {
        xml.attribute(attribute.name, attribute.value);
    }
    for (const NodeText& child : node.children) {
        writeNode(child, xml);
    }
    xml.close();
}

} // namespace

const XmlAttribute* NodeText::find(std::string_view name) const {
    const auto found = std::ranges::find(attributes, name, &XmlAttribute::name);
    return found != attributes.end() ? &*found : nullptr;
}

std::string TreeText::xml() const {
    XmlWriter xml;
    writeNode(root, xml.open("root").attribute("BTCPP_format", "4").open("BehaviorTree").attribute("ID", id));
    return xml.finish();
}

bool TreeFile::recognizes(const Source& source) {
    return std::ranges::count(contentTagsOf(source.bytes), kAssetKind) > 0;
}

std::optional<TreeFile> TreeFile::load(const Source& source, Diagnostics& diagnostics) {
    const std::size_t errorsBefore = diagnostics.errorCount();
    std::optional<XmlElement> root = parseXml(source, diagnostics);
    if (!root || !XmlReader(*root, source.file, diagnostics).expect("root")) {
        return std::nullopt;
    }
    XmlReader reader(*root, source.file, diagnostics);
    TreeFile file{.file = source.file};
    readFormatVersion(reader);
    file.mainTree.value = trim(reader.get("main_tree_to_execute").value_or(""));
    file.mainTree.line = reader.where("main_tree_to_execute").line;
    // Groot writes a project's name on the root.
    reader.ignore({"project_name", "xmlns", "xmlns:xsi", "xsi:noNamespaceSchemaLocation"});
    reader.reportUnknownAttributes(Severity::Warning);
    reportStrayText(*root, source.file, diagnostics);
    root->text.clear();
    static_cast<void>(reader.children({"BehaviorTree", "include", "TreeNodesModel"}, Severity::Warning));
    bool hasNodeModels = false;
    std::map<std::string, int> treeLines;
    for (const XmlElement& element : root->children) {
        XmlReader child(element, source.file, diagnostics);
        if (child.is("BehaviorTree")) {
            readTree(file, element, treeLines, diagnostics);
        } else if (child.is("include")) {
            readInclude(file, child);
        } else if (child.is("TreeNodesModel")) {
            if (std::exchange(hasNodeModels, true)) {
                diagnostics.error(child.where(), "a file has at most one <TreeNodesModel>");
            }
            readNodeModels(file, element, diagnostics);
        }
    }
    reportTreeFaults(file, diagnostics);
    return diagnostics.errorCount() == errorsBefore ? std::optional(std::move(file)) : std::nullopt;
}

std::vector<PathReference> TreeFile::paths() const {
    std::vector<PathReference> found;
    for (const XmlAttribute& include : includes) {
        if (!parse<AssetId>(include.value)) {
            found.push_back(detail::includedPath(include.value, {file, include.line}));
        }
    }
    return found;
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
