#include "former_store.hpp"

#include <weft/core/files.hpp>
#include <weft/core/folder_lock.hpp>
#include <weft/core/hash.hpp>
#include <weft/core/staging.hpp>
#include <weft/host/player_store.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

constexpr int kMaxStoreDepth = 16;

std::string checkedStoreName(std::string name) {
    const std::string enclosed = '/' + name + '/';
    if (enclosed.find("/.") != std::string::npos || enclosed.find("//") != std::string::npos ||
        name.find_first_of(std::string_view("\\\0", 2)) != std::string::npos ||
        name.find_first_of(platform::kReservedInNames) != std::string::npos ||
        std::ranges::count(name, '/') >= kMaxStoreDepth) {
        throw Error(fmt::format("\"{}\" cannot name a file in the player's store", name),
                    "use a relative path such as saves/1.xblock, with no part that starts with a dot");
    }
    return name;
}

void writePrivateFile(const std::string& path, std::string_view bytes) {
    // A failure is left for the write to report.
    platform::makeFolders(folderOf(path), true);
    StagedFile file(path, StagedFile::Access::Private);
    file.write(bytes);
    file.waitForDisk();
    file.putInPlace();
}

bool isAnythingAt(const std::string& path) {
    return platform::linkStatusOf(path).exists();
}

/// The empty file that says that the former folder's file of this name counts no longer.
std::string supersededMark(const std::string& store, const std::string& name) {
    return fmt::format("{}/.superseded/{:016x}", store, hashBytes(name));
}

} // namespace

PlayerStore::PlayerStore(std::string folder) : folder_(folder.empty() ? std::move(folder) : absolutePath(folder)) {}

PlayerStore PlayerStore::of(std::string_view gameName) {
    PlayerStore store(folderFor(gameName));
    if (!store.folder_.empty()) {
        auto former = std::make_shared<const detail::FormerStore>(
            absolutePath(fileNameOf(store.folder_), platform::userDataFolder()));
        store.former_ = former->exists() ? std::move(former) : nullptr;
    }
    return store;
}

std::string PlayerStore::folderFor(std::string_view gameName) {
    std::string name;
    for (const char letter : gameName) {
        const bool isSpecial = letter == '/' || letter == '%' || (letter == '.' && name.empty()) ||
                               platform::kReservedInNames.find(letter) != std::string_view::npos;
        name += isSpecial ? fmt::format("%{:02X}", static_cast<int>(letter)) : std::string(1, letter);
    }
    const std::string base = platform::userDataFolder();
    return base.empty() ? "" : base + "/weft-games/" + (name.empty() ? "weft" : name);
}

std::string PlayerStore::formerFolder() const {
    return former_ ? former_->folder() : "";
}

bool PlayerStore::isInFormer(const std::string& name) const {
    return former_ && former_->has(name) && !isAnythingAt(supersededMark(folder_, name));
}

void PlayerStore::stopUsingFormer(const std::string& name) const {
    if (isInFormer(name)) {
        writePrivateFile(supersededMark(folder_, name), "");
    }
}

std::string PlayerStore::pathOf(const std::string& name) const {
    return (folder_.empty() ? "(player's store)" : folder_) + '/' + checkedStoreName(name);
}

std::optional<std::string> PlayerStore::readFromDisk(const std::string& name) const {
    const std::string path = pathOf(name);
    if (isFile(path)) {
        found_.insert(name);
        return readFile(path);
    }
    if (isAnythingAt(path) || !isInFormer(name)) {
        return std::nullopt;
    }
    found_.insert(name);
    std::string bytes = readFile(former_->folder() + '/' + name);
    try {
        writeToDisk(name, bytes);
    } catch (const Error&) {
        // The copy is tried again at the next read.
        return bytes;
    }
    return bytes;
}

void PlayerStore::writeToDisk(const std::string& name, std::string_view bytes) const {
    writePrivateFile(pathOf(name), bytes);
    stopUsingFormer(name);
}

std::optional<std::string> PlayerStore::read(const std::string& name) const {
    // The tap does not hear of it, so that a replay has the damaged file, and passes over it likewise.
    if (hidden_.contains(checkedStoreName(name))) {
        return std::nullopt;
    }
    std::optional<std::string> bytes;
    if (const auto held = memory_.find(name); held != memory_.end()) {
        found_.insert(name);
        bytes = held->second;
    } else if (!folder_.empty()) {
        try {
            bytes = readFromDisk(name);
        } catch (const Error& error) {
            damaged_.insert(name);
            throw Error({pathOf(name)}, error.diagnostic().message);
        }
    }
    if (tap_.onRead) {
        tap_.onRead(name, bytes);
    }
    return bytes;
}

void PlayerStore::write(const std::string& name, std::string_view bytes) {
    if (damaged_.contains(name)) {
        keep(name);
    }
    folder_.empty() ? writeToMemory(name, bytes) : writeToDisk(name, bytes);
    if (tap_.onWrite) {
        tap_.onWrite(name, bytes);
    }
}

void PlayerStore::markDamaged(const std::string& name) {
    damaged_.insert(checkedStoreName(name));
}

bool PlayerStore::passOver(const std::string& path) {
    const auto name = std::ranges::find(found_, path, [this](const std::string& each) { return pathOf(each); });
    if (name == found_.end()) {
        return false;
    }
    damaged_.insert(*name);
    return hidden_.insert(*name).second;
}

std::optional<std::string> PlayerStore::keep(const std::string& name) {
    const auto readable = [this](const std::string& each) -> std::optional<std::string> {
        try {
            return read(each);
        } catch (const Error&) {
            return std::nullopt;
        }
    };
    const auto isOnDisk = [this](const std::string& each) { return !folder_.empty() && isAnythingAt(pathOf(each)); };
    hidden_.erase(name);
    const std::optional<std::string> bytes = readable(name);
    std::optional<std::string> copy;
    for (int number = 1; !copy && (bytes || isOnDisk(name)); ++number) {
        const std::string candidate = number == 1 ? name + ".old" : fmt::format("{}.old{}", name, number);
        const std::optional<std::string> there = readable(candidate);
        if (there ? there == bytes : !isOnDisk(candidate)) {
            copy = candidate;
        }
    }
    std::error_code error;
    if (copy && bytes) {
        damaged_.erase(*copy);
        write(*copy, *bytes);
    } else if (copy) {
        error = platform::rename(pathOf(name), pathOf(*copy));
    }
    if (error) {
        throw Error({pathOf(name)}, "cannot write this file: " + error.message());
    }
    damaged_.erase(name);
    return copy;
}

void PlayerStore::keepDamaged(const std::string& name, Diagnostics& diagnostics) {
    if (const std::optional<std::string> copy = keep(name)) {
        diagnostics.note({pathOf(name)}, fmt::format("the file that could not be read is kept as {}", *copy));
    }
}

std::optional<std::string> PlayerStore::readToReplace(const std::string& name, Diagnostics& diagnostics) {
    std::optional<std::string> bytes;
    try {
        bytes = read(name);
    } catch (const Error&) {
        bytes.reset();
    }
    // A link whose target is yet to be made is the player's wish for where the file should be.
    const std::error_code absence = platform::statusOf(pathOf(name)).error;
    if (!bytes && absence != std::errc::no_such_file_or_directory && absence != std::errc::not_a_directory) {
        keepDamaged(name, diagnostics);
    }
    return bytes;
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
        platform::makeFolders(folder_, true);
        lock_ = held = std::make_shared<FolderLock>(folder_, std::chrono::seconds(5));
    }
    return Registration([held]() mutable { held.reset(); });
}

bool PlayerStore::remove(const std::string& name) {
    bool removed = memory_.erase(checkedStoreName(name)) > 0;
    if (!folder_.empty()) {
        const std::string path = pathOf(name);
        removed = isInFormer(name);
        stopUsingFormer(name);
        removed = (isFile(path) && removeFile(path)) || removed;
        removeEmptyFolders(folderOf(path), folder_);
    }
    damaged_.erase(name);
    hidden_.erase(name);
    if (tap_.onRemove) {
        tap_.onRemove(name, removed);
    }
    return removed;
}

std::vector<std::string> PlayerStore::list() const {
    std::vector<std::string> names;
    if (!folder_.empty()) {
        names = detail::listStore(folder_);
    }
    for (const std::string& name : former_ ? former_->list() : std::vector<std::string>()) {
        if (isInFormer(name) && !isAnythingAt(folder_ + '/' + name)) {
            names.push_back(name);
        }
    }
    for (const auto& [name, bytes] : memory_) {
        names.push_back(name);
    }
    std::ranges::sort(names);
    if (tap_.onList) {
        tap_.onList(names);
    }
    std::erase_if(names, [this](const std::string& name) { return hidden_.contains(name); });
    return names;
}

} // namespace weft
