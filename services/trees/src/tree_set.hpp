#pragma once

#include <weft/assets/asset_library.hpp>
#include <weft/trees/tree_file.hpp>

namespace weft::detail {

/// A file's trees and those of all that it includes. It points into the files, so it must not outlast a refresh.
class TreeSet {
public:
    /// The longest chain of includes.
    static constexpr std::size_t kMaxIncludeDepth = 32;

    /// The set with no file.
    TreeSet() = default;
    /// Follows the includes, and reports those that fail. With no library it follows only paths.
    TreeSet(const TreeFile& file, AssetLibrary* assets, Diagnostics& diagnostics);
    TreeSet(const TreeSet&) = delete;
    TreeSet& operator=(const TreeSet&) = delete;
    ~TreeSet() = default;

    /// The ID of the tree to run where the caller names none. Reports why, and gives nothing, if that is not clear.
    [[nodiscard]] std::optional<std::string> mainTree(Diagnostics& diagnostics) const;
    /// The IDs of a tree and of all that it has as subtrees, at any depth.
    [[nodiscard]] std::set<std::string> reachedFrom(const std::string& id) const;
    /// The IDs that a SubTree names and no tree here has.
    [[nodiscard]] std::set<std::string> undefinedSubtrees() const;

    /// Each file once, the outermost last.
    std::vector<const TreeFile*> files;
    /// The trees by ID. A later one replaces an earlier one.
    std::map<std::string, const TreeText*> trees;
    /// By ID, the ports that any of the files declares.
    std::map<std::string, TreeFile::SubtreePorts> subtreePorts;
    /// The included files that are assets, whether or not they loaded.
    std::vector<Asset<TreeFile>> handles;
    /// Whether every include was read.
    bool isWhole = true;

private:
    void add(const TreeFile& file, AssetLibrary* assets, Diagnostics& diagnostics);
    [[nodiscard]] const TreeFile* open(const std::string& path, const Location& where, AssetLibrary* assets,
                                       Diagnostics& diagnostics);

    std::map<std::string, std::optional<TreeFile>> read_;
    std::vector<std::string> chain_;
};

} // namespace weft::detail
