#include "show_tree.hpp"

#include "output.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/host/preparation.hpp>
#include <weft/text/json_writer.hpp>
#include <weft/trees/tree_file.hpp>
#include <weft/trees/tree_node.hpp>

#include <algorithm>

namespace weft::tool {

bool showTree(Invocation& invocation, const std::string& file, bool isJson) {
    const bool isTagged = std::ranges::count(invocation.assets().web().tagsFor(file), TreeFile::kAssetKind) > 0;
    // As JSON, a tree asset is shown like any other.
    if (isTagged ? isJson : !sameName(extensionOf(file), "xml")) {
        return false;
    }
    const std::string bytes = readAssetFile(file);
    if (!isTagged && !TreeFile::recognizes({bytes, file})) {
        return false;
    }
    if (const std::optional<TreeFile> tree = TreeFile::load({bytes, file}, invocation.game().diagnostics())) {
        const auto describe = [&](StateVisitor& visitor) {
            visitor.field("kind", TreeFile::kAssetKind);
            visitor.field("file", Location{file}.text());
            tree->describe(visitor);
        };
        printLine(trim(isJson ? toJson(describe) : tree->diagram()));
    }
    return true;
}

void showTreeNodes(Invocation& invocation) {
    Game& game = invocation.game(Severity::Error);
    prepareGame(game);
    printLine(trim(nodeListXml(game.registry())));
}

} // namespace weft::tool
