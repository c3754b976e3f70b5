// Behaviour trees as they are written, in BehaviorTree.CPP's version 4 XML. A file loads whatever nodes it names, so
// that tools can show any tree; what it names is looked up, or refused, when it is compiled for a Thinker or checked.
#pragma once

#include <weft/assets/path_reference.hpp>
#include <weft/text/xml.hpp>

#include <map>

namespace weft {

/// One node.
struct NodeText {
    /// Such as `Sequence` or `SubTree`.
    std::string type;
    /// Its label, its ports and a SubTree's `ID`, in the order of the file.
    std::vector<XmlAttribute> attributes;
    std::vector<NodeText> children;
    int line = 0;

    /// The attribute with exactly this name, or null.
    [[nodiscard]] const XmlAttribute* find(std::string_view name) const;
};

/// One `<BehaviorTree>`.
struct TreeText {
    std::string id;
    NodeText root;
    Location where;
    /// What is wrong with its structure. With any, it has no nodes, and it is an error to use it.
    std::vector<Diagnostic> faults;

    /// The text of a file with this tree alone. Throws for text that XML cannot hold.
    [[nodiscard]] std::string xml() const;
};

/// A `.btree` file, or a project or a tree as Groot saves it, in `.btproj` or `.xml`.
struct TreeFile {
    static constexpr std::string_view kAssetKind = "behavior-tree";
    /// The ports that a subtree declares, each with its default if it has one.
    using SubtreePorts = std::map<std::string, std::optional<std::string>>;

    /// The file's path, for messages and as the start of included paths.
    std::string file;
    /// `main_tree_to_execute`, and its line.
    XmlAttribute mainTree;
    /// The `path` of each include: a relative path or a URN.
    std::vector<XmlAttribute> includes;
    std::vector<TreeText> trees;
    /// How many entries `<TreeNodesModel>` has, and by ID those that are subtrees.
    std::size_t nodeModels = 0;
    std::map<std::string, SubtreePorts> subtreePorts;

    /// Whether XML has the root element of a tree file, and a tree, an include or a node list in it.
    [[nodiscard]] static bool recognizes(const Source& source);
    /// Reads a file, and reports every fault in its structure. In a tree that may never be used, that is a warning.
    [[nodiscard]] static std::optional<TreeFile> load(const Source& source, Diagnostics& diagnostics);
    /// Shows the counts and the nodes. It reads the files that are included by path.
    void describe(StateVisitor& visitor) const;
    /// What `describe` shows, for people, with each tree drawn a node a line.
    [[nodiscard]] std::string diagram() const;
    /// The includes that are paths.
    [[nodiscard]] std::vector<PathReference> paths() const;
    /// Every include and port that is a URN.
    [[nodiscard]] std::vector<AssetReference> references() const;
};

} // namespace weft
