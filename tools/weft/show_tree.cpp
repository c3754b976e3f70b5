#include "show_tree.hpp"

#include "output.hpp"

#include <weft/core/names.hpp>
#include <weft/host/preparation.hpp>
#include <weft/trees/tree_file.hpp>
#include <weft/trees/tree_node.hpp>

#include <algorithm>

namespace weft::tool {

bool showTree(Invocation& invocation, const std::string& file, bool isJson) {
    const bool isTagged = std::ranges::count(invocation.assets().web().tagsFor(file), TreeFile::kAssetKind) > 0;
    // As JSON, a tree asset is shown like any other.
    if (!isTagged || isJson) {
        return false;
    }
    const std::string bytes = readAssetFile(file);
    if (const std::optional<TreeFile> tree = TreeFile::load({bytes, file}, invocation.game().diagnostics())) {
        printLine(trim(tree->diagram()));
    }
    return true;
}

void showTreeNodes(Invocation& invocation) {
    Game& game = invocation.game(Severity::Error);
    prepareGame(game);
    printLine(trim(nodeListXml(game.registry())));
}

} // namespace weft::tool
