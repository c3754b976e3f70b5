#include "commands.hpp"
#include "output.hpp"

#include <weft/assets/assets.hpp>
#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/host/preparation.hpp>
#include <weft/text/json_writer.hpp>
#include <weft/trees/tree_file.hpp>
#include <weft/trees/tree_node.hpp>

#include <algorithm>

namespace weft::tool {
namespace {

/// Prints the list of the game's tree nodes, as the XML that the editor Groot imports.
void showTreeNodes(Invocation& invocation) {
    Game& game = invocation.game(Severity::Error);
    prepareGame(game);
    printLine(trim(nodeListXml(game.registry())));
}

void show(Invocation& invocation, const std::string& subject, bool isJson) {
    AssetLibrary& assets = invocation.assets();
    std::string file = invocation.inputPath(subject);
    if (looksLikeUrn(subject)) {
        const AssetInfo* asset = assets.web().resolveOne(subject, {}, invocation.game().diagnostics());
        if (asset == nullptr) {
            return;
        }
        file = asset->file();
    } else if (!isAssetFile(file)) {
        // A path into a pack may start at -C's folder too.
        file = absolutePath(subject, absolutePath(invocation.options.folder));
        if (!isAssetFile(file)) {
            throw Error({subject}, "there is no such file", "an asset's name starts with urn:");
        }
    }
    if (sameName(extensionOf(file), "py")) {
        const Registration reuse = reuseScan(invocation.game().registry(), assets.web());
        prepareGame(invocation.game());
    }
    // As JSON, a behaviour tree is shown like any other asset.
    if (!isJson && std::ranges::count(assets.web().tagsFor(file), TreeFile::kAssetKind) > 0) {
        const std::string bytes = readAssetFile(file);
        if (const std::optional<TreeFile> tree = TreeFile::load({bytes, file}, invocation.game().diagnostics())) {
            printLine(trim(tree->diagram()));
        }
        return;
    }
    bool isLoaded = false;
    const auto describe = [&](StateVisitor& visitor) { isLoaded = assets.describe(file, visitor); };
    const std::string text = isJson ? toJson(describe) : toOutline(describe);
    if (isLoaded) {
        printLine(trim(text));
    }
}

} // namespace

void addShow(CLI::App& app, Invocation& invocation) {
    CLI::App* command = app.add_subcommand("show", "Show what Weft understands of a file or an asset");
    CLI::Option* subject = command->add_option("FILE-or-URN", "What to load");
    CLI::Option* json = command->add_flag("--json")->description("Write JSON");
    const CLI::Option* nodes = command->add_flag("--tree-nodes")
                                   ->description("Write the list of the game's tree nodes that Groot imports")
                                   ->excludes(subject, json);
    command->callback([&invocation, subject, json, nodes] {
        if (nodes->count() > 0) {
            showTreeNodes(invocation);
        } else if (subject->count() > 0) {
            show(invocation, subject->as<std::string>(), json->count() > 0);
        } else {
            throw CLI::RequiredError(subject->get_name());
        }
    });
}

} // namespace weft::tool
