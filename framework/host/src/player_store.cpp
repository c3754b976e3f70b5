#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>
#include <weft/core/folder_lock.hpp>
#include <weft/host/player_store.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

namespace weft {
namespace {

constexpr int kMaxStoreDepth = 16;

std::string checkedStoreName(std::string name) {
    const std::string enclosed = '/' + name + '/';
    if (enclosed.find("/.") != std::string::npos || enclosed.find("//") != std::string::npos ||
        name.find_first_of(std::string_view("\\\0", 2)) != std::string::npos ||
        std::ranges::count(name, '/') >= kMaxStoreDepth) {
        throw Error(fmt::format("\"{}\" cannot name a file in the player's store", name),
                    "use a relative path such as saves/1.xblock, with no part that starts with a dot");
    }
    return name;
}

void listStore(const std::string& folder, const std::string& prefix, int depth, std::vector<std::string>& names) {
    for (const std::string& name : listFolder(folder)) {
        const std::string path = absolutePath(name, folder);
        if (name.starts_with('.')) {
            continue;
        }
        if (isFile(path)) {
            names.push_back(prefix + name);
        } else if (depth < kMaxStoreDepth) {
            listStore(path, prefix + name + '/', depth + 1, names);
        }
    }
}

} // namespace

PlayerStore::PlayerStore(std::string folder) : folder_(folder.empty() ? std::move(folder) : absolutePath(folder)) {}

std::string PlayerStore::folderFor(std::string_view gameName) {
    std::string base = environmentVariable("XDG_DATA_HOME");
    // The XDG specification says to ignore a relative path.
    if (!base.starts_with('/')) {
        const std::string home = environmentVariable("HOME");
        if (home.empty()) {
            return "";
        }
        base = home + "/.local/share";
    }
    std::string name;
    for (const char letter : gameName) {
        const bool isSpecial = letter == '/' || letter == '%' || (letter == '.' && name.empty());
        name += isSpecial ? fmt::format("%{:02X}", static_cast<int>(letter)) : std::string(1, letter);
    }
    return base + '/' + (name.empty() ? "weft" : name);
}

std::string PlayerStore::pathOf(const std::string& name) const {
    return (folder_.empty() ? "(player's store)" : folder_) + '/' + checkedStoreName(name);
}

std::optional<std::string> PlayerStore::read(const std::string& name) const {
    std::optional<std::string> bytes;
    if (const auto found = memory_.find(checkedStoreName(name)); found != memory_.end()) {
        bytes = found->second;
    } else if (!folder_.empty() && isFile(pathOf(name))) {
        bytes = readFile(pathOf(name));
    }
    if (tap_.onRead) {
        tap_.onRead(name, bytes);
    }
    return bytes;
}

void PlayerStore::write(const std::string& name, std::string_view bytes) {
    folder_.empty() ? writeToMemory(name, bytes) : writeFile(pathOf(name), bytes);
    if (tap_.onWrite) {
        tap_.onWrite(name, bytes);
    }
}

void PlayerStore::writeToMemory(const std::string& name, std::string_view bytes) {
    // A disk refuses these, and a headless run must fail where a player's would.
    const auto refuse = [&](const std::string& other) {
        throw Error({pathOf(name)}, fmt::format("cannot write this file: {} is in the way", other));
    };
    if (const auto below = memory_.lower_bound(name + '/');
        below != memory_.end() && below->first.starts_with(name + '/')) {
        refuse(below->first);
    }
    for (std::size_t slash = name.find('/'); slash != std::string::npos; slash = name.find('/', slash + 1)) {
        if (const std::string above = name.substr(0, slash); memory_.contains(above)) {
            refuse(above);
        }
    }
    memory_[checkedStoreName(name)] = bytes;
}

Registration PlayerStore::lock() {
    std::shared_ptr<void> held = lock_.lock();
    if (!held && !folder_.empty()) {
        std::error_code reportedByTheWrite;
        std::filesystem::create_directories(folder_, reportedByTheWrite);
        lock_ = held = std::make_shared<FolderLock>(folder_, std::chrono::seconds(5));
    }
    return Registration([held]() mutable { held.reset(); });
}

bool PlayerStore::remove(const std::string& name) {
    bool removed = memory_.erase(checkedStoreName(name)) > 0;
    if (!folder_.empty()) {
        const std::string path = pathOf(name);
        removed = isFile(path) && removeFile(path);
        removeEmptyFolders(folderOf(path), folder_);
    }
    if (tap_.onRemove) {
        tap_.onRemove(name, removed);
    }
    return removed;
}

std::vector<std::string> PlayerStore::list() const {
    std::vector<std::string> names;
    if (!folder_.empty()) {
        listStore(folder_, "", 1, names);
    }
    for (const auto& [name, bytes] : memory_) {
        names.push_back(name);
    }
    std::ranges::sort(names);
    if (tap_.onList) {
        tap_.onList(names);
    }
    return names;
}

} // namespace weft
