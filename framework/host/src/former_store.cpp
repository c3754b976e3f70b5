#include "former_store.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>
#include <weft/core/names.hpp>

#include <algorithm>
#include <array>

namespace weft::detail {
namespace {

constexpr int kListedDepth = 16;

void addStoreNames(const std::string& folder, const std::string& prefix, int depth, std::vector<std::string>& names) {
    for (const std::string& name : listFolder(folder)) {
        const std::string path = absolutePath(name, folder);
        if (name.starts_with('.')) {
            continue;
        }
        if (isFile(path)) {
            names.push_back(prefix + name);
        } else if (depth < kListedDepth) {
            addStoreNames(path, prefix + name + '/', depth + 1, names);
        }
    }
}

/// Whether the desktop uses a data folder of this name, or an installed program that is no Weft game has one.
bool isAnotherProgramsName(const std::string& name) {
    static constexpr auto kDesktopFolders = std::to_array<std::string_view>(
        {"applications", "backgrounds", "containers", "dbus-1",     "desktop-directories",
         "flatpak",      "fonts",       "icons",      "keyrings",   "locale",
         "man",          "mime",        "pki",        "sounds",     "Steam",
         "systemd",      "themes",      "Trash",      "wallpapers", "weft-games"});
    return std::ranges::count(kDesktopFolders, name) > 0 ||
           std::ranges::any_of(platform::systemDataFolders(), [&name](const std::string& base) {
               const std::string folder = base + '/' + name;
               return isFolder(folder) && !isFile(folder + "/Config.ini");
           });
}

/// What Weft 0.1 wrote into every file of this name; nothing if the format is the game's own.
std::string_view weftsMarkIn(const std::string& name) {
    if (name == "Config.ini") {
        return "[Config]\nVersion = 1\n";
    }
    if (name == "Bindings.xml") {
        return "<Bindings Version=\"1\"";
    }
    return extensionOf(name) == "xblock" ? "<game weftVersion=" : "";
}

} // namespace

std::vector<std::string> listStore(const std::string& folder) {
    std::vector<std::string> names;
    addStoreNames(folder, "", 1, names);
    return names;
}

FormerStore::FormerStore(std::string folder) : folder_(std::move(folder)), exists_(isFolder(folder_)) {
    isShared_ = exists_ && isAnotherProgramsName(fileNameOf(folder_));
    exists_ = exists_ && (!isShared_ || !list().empty());
}

bool FormerStore::isInWeftsFormat(const std::string& name) const {
    try {
        const std::string_view mark = weftsMarkIn(name);
        return !mark.empty() && readFile(folder_ + '/' + name).find(mark) != std::string::npos;
    } catch (const Error&) {
        return false;
    }
}

bool FormerStore::has(const std::string& name) const {
    return isFile(folder_ + '/' + name) && (!isShared_ || weftsMarkIn(name).empty() || isInWeftsFormat(name));
}

std::vector<std::string> FormerStore::list() const {
    std::vector<std::string> names = listStore(folder_);
    std::erase_if(names, [this](const std::string& name) { return isShared_ && !isInWeftsFormat(name); });
    return names;
}

} // namespace weft::detail
