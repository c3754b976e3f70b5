#include "tree_set.hpp"

#include "reserved_names.hpp"

#include <weft/core/files.hpp>

#include <fmt/core.h>

namespace weft::detail {

TreeSet::TreeSet(const TreeFile& file, AssetLibrary* assets, Diagnostics& diagnostics) {
    add(file, assets, diagnostics);
}

const TreeFile* TreeSet::open(const std::string& path, const Location& where, AssetLibrary* assets,
                              Diagnostics& diagnostics) {
    if (parse<AssetId>(path)) {
        return assets != nullptr ? handles.emplace_back(assets->load<TreeFile>(path, where)).get() : nullptr;
    }
    const std::string file = locatePath(path, folderOf(absolutePath(where.file)));
    // Through the library where possible, so that a change to the file reloads whatever includes it.
    if (const AssetInfo* asset = assets != nullptr
                                     ? locateReference(includedPath(path, where), assets->web(), diagnostics).asset
                                     : nullptr) {
        return handles.emplace_back(assets->load<TreeFile>(*asset)).get();
    }
    const auto [known, isNew] = read_.try_emplace(file);
    try {
        if (isNew) {
            known->second = TreeFile::load({readAssetFile(file), file}, diagnostics);
        }
    } catch (const Error& error) {
        diagnostics.error(where, fmt::format("{} cannot be included: {}", path, error.diagnostic().message),
                          "a path starts at the including file's folder");
    }
    return known->second ? &*known->second : nullptr;
}

void TreeSet::add(const TreeFile& file, AssetLibrary* assets, Diagnostics& diagnostics) {
    chain_.push_back(absolutePath(file.file));
    for (const XmlAttribute& include : file.includes) {
        const Location where{file.file, include.line};
        const TreeFile* included = open(include.value, where, assets, diagnostics);
        if (included == nullptr) {
            isWhole = false;
        } else if (std::ranges::find(chain_, absolutePath(included->file)) != chain_.end()) {
            diagnostics.error(where, fmt::format("{} includes itself through this line", fileNameOf(included->file)));
        } else if (chain_.size() > kMaxIncludeDepth) {
            diagnostics.error(where, fmt::format("includes nest more than {} deep", kMaxIncludeDepth));
            isWhole = false;
        } else if (std::ranges::find(files, included) == files.end()) {
            add(*included, assets, diagnostics);
        }
    }
    chain_.pop_back();
    files.push_back(&file);
    for (const TreeText& tree : file.trees) {
        trees[tree.id] = &tree;
    }
    for (const auto& [id, ports] : file.subtreePorts) {
        for (const auto& [name, fallback] : ports) {
            subtreePorts[id][name] = fallback;
        }
    }
}

std::optional<std::string> TreeSet::mainTree(Diagnostics& diagnostics) const {
    const TreeFile& outermost = *files.back();
    if (!outermost.mainTree.value.empty()) {
        return outermost.mainTree.value;
    }
    if (trees.size() == 1) {
        return trees.begin()->first;
    }
    // A Groot project has no tree of its own, and no place to name one.
    std::set<std::string> named;
    for (const TreeFile* file : outermost.trees.empty() ? std::span(files) : std::span<const TreeFile* const>()) {
        named.insert(file->mainTree.value);
    }
    if (named.erase(""); named.size() == 1) {
        return *named.begin();
    }
    diagnostics.error({outermost.file, outermost.mainTree.line},
                      fmt::format("there are {} trees here, and nothing says which to run", trees.size()),
                      trees.empty() ? "" : "set main_tree_to_execute on <root>, or MainTree on the Thinker");
    return std::nullopt;
}

std::set<std::string> TreeSet::reachedFrom(const std::string& id) const {
    std::set<std::string> reached{id};
    for (std::vector<std::string> waiting{id}; !waiting.empty();) {
        const auto tree = trees.find(waiting.back());
        waiting.pop_back();
        if (tree == trees.end()) {
            continue;
        }
        forEachNode(tree->second->root, [&](const NodeText& node) {
            if (node.type == kSubTree && reached.insert(node.find("ID")->value).second) {
                waiting.push_back(node.find("ID")->value);
            }
        });
    }
    return reached;
}

std::set<std::string> TreeSet::undefinedSubtrees() const {
    std::set<std::string> ids;
    for (const auto& [id, tree] : trees) {
        forEachNode(tree->root, [&](const NodeText& node) {
            if (node.type == kSubTree && !trees.contains(node.find("ID")->value)) {
                ids.insert(node.find("ID")->value);
            }
        });
    }
    return ids;
}

} // namespace weft::detail
