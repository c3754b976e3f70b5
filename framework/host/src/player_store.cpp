
#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>
#include <weft/core/folder_lock.hpp>
#include <weft/core/hash.hpp>
#include <weft/core/staging.hpp>
#include <weft/host/player_store.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>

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
    std::ignore = platform::makeFolders(folderOf(path), true);
    StagedFile file(path, StagedFile::Access::Private);
    file.write(bytes);
    file.waitForDisk();
    file.putInPlace();
}

bool isAnythingAt(const std::string& path) {
    return platform::linkStatusOf(path).exists();
}

/// The empty file which records that the legacy folder's file of this name is no longer used.
std::string supersededMarker(const std::string& store, const std::string& name) {
    return fmt::format("{}/.superseded/{:016x}", store, hashBytes(name));
}

/// The name of every file that a store in `folder` has, in no order, down to `depth` levels.
std::vector<std::string> listStore(const std::string& folder, int depth = kMaxStoreDepth) {
    std::vector<std::string> names;
    for (const std::string& name : listFolder(folder)) {
        const std::string path = absolutePath(name, folder);
        if (name.starts_with('.')) {
            continue;
        }
        if (isFile(path)) {
            names.push_back(name);
        } else if (depth > 1) {
            std::ranges::transform(listStore(path, depth - 1), std::back_inserter(names),
                                   [prefix = name + '/'](const std::string& inner) { return prefix + inner; });
        }
    }
    return names;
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
std::string_view signatureOf(const std::string& name) {
    if (name == "Config.ini") {
        return "[Config]\nVersion = 1\n";
    }
    if (name == "Bindings.xml") {
        return "<Bindings Version=\"1\"";
    }
    return extensionOf(name) == "xblock" ? "<game weftVersion=" : "";
}

/// A file's bytes; nothing if it is missing or cannot be read.
std::optional<std::string> tryRead(const PlayerStore& store, const std::string& name) {
    try {
        return store.read(name);
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

/// `NAME` in the user's data folder, where Weft 0.1 kept a game's store. It put no mark there, and the folder may be
/// another program's, so it is never changed, and no file is copied from it until the game asks for that very name.
///
/// Where the name is known to be another program's, as `fonts` is, the folder counts only if it holds a file in one of
/// Weft's own formats, and only such files are listed.
class detail::LegacyStore {
public:
    explicit LegacyStore(std::string folder)
        : folder_(std::move(folder)), isShared_(isFolder(folder_) && isAnotherProgramsName(fileNameOf(folder_))) {}

    [[nodiscard]] const std::string& folder() const { return folder_; }
    /// Whether the folder may hold files of the game.
    [[nodiscard]] bool exists() const { return isFolder(folder_) && (!isShared_ || !list().empty()); }
    /// Whether the folder has a file of this name that may be the game's.
    [[nodiscard]] bool has(const std::string& name) const {
        return isFile(folder_ + '/' + name) && (!isShared_ || signatureOf(name).empty() || isInWeftsFormat(name));
    }
    /// The names to show in a listing of the store.
    [[nodiscard]] std::vector<std::string> list() const {
        std::vector<std::string> names = listStore(folder_);
        std::erase_if(names, [this](const std::string& name) { return isShared_ && !isInWeftsFormat(name); });
        return names;
    }

private:
    [[nodiscard]] bool isInWeftsFormat(const std::string& name) const {
        try {
            const std::string_view mark = signatureOf(name);
            return !mark.empty() && readFile(folder_ + '/' + name).find(mark) != std::string::npos;
        } catch (const Error&) {
            return false;
        }
    }

    std::string folder_;
    bool isShared_;
};

PlayerStore::PlayerStore(std::string folder) : folder_(folder.empty() ? std::move(folder) : absolutePath(folder)) {}

PlayerStore PlayerStore::of(std::string_view gameName) {
    PlayerStore store(folderFor(gameName));
    if (!store.folder_.empty()) {
        auto legacy = std::make_shared<const detail::LegacyStore>(
            absolutePath(fileNameOf(store.folder_), platform::userDataFolder()));
        store.legacy_ = legacy->exists() ? std::move(legacy) : nullptr;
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

std::string PlayerStore::legacyFolder() const {
    return legacy_ ? legacy_->folder() : "";
}

bool PlayerStore::isInLegacyStore(const std::string& name) const {
    return legacy_ && legacy_->has(name) && !isAnythingAt(supersededMarker(folder_, name));
}

void PlayerStore::markSuperseded(const std::string& name) const {
    if (isInLegacyStore(name)) {
        writePrivateFile(supersededMarker(folder_, name), "");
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
    if (isAnythingAt(path) || !isInLegacyStore(name)) {
        return std::nullopt;
    }
    found_.insert(name);
    std::string bytes = readFile(legacy_->folder() + '/' + name);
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
    markSuperseded(name);
}

std::optional<std::string> PlayerStore::read(const std::string& name) const {
    // The tap is not called, so that a replay has the damaged file and hides it in the same way.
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
        backUp(name);
    }
    folder_.empty() ? writeToMemory(name, bytes) : writeToDisk(name, bytes);
    if (tap_.onWrite) {
        tap_.onWrite(name, bytes);
    }
}

void PlayerStore::markDamaged(const std::string& name) {
    damaged_.insert(checkedStoreName(name));
}

bool PlayerStore::hideDamaged(const std::string& path) {
    const auto name = std::ranges::find(found_, path, [this](const std::string& each) { return pathOf(each); });
    if (name == found_.end()) {
        return false;
    }
    damaged_.insert(*name);
    return hidden_.insert(*name).second;
}

std::optional<std::string> PlayerStore::backUp(const std::string& name) {
    const auto isOnDisk = [this](const std::string& each) { return !folder_.empty() && isAnythingAt(pathOf(each)); };
    hidden_.erase(name);
    const std::optional<std::string> bytes = tryRead(*this, name);
    std::optional<std::string> copy;
    for (int number = 1; !copy && (bytes || isOnDisk(name)); ++number) {
        const std::string candidate = number == 1 ? name + ".old" : fmt::format("{}.old{}", name, number);
        const std::optional<std::string> there = tryRead(*this, candidate);
        if (there ? there == bytes : !isOnDisk(candidate)) {
            copy = candidate;
        }
    }
    if (copy && bytes) {
        damaged_.erase(*copy);
        write(*copy, *bytes);
    } else if (const auto error = copy ? platform::rename(pathOf(name), pathOf(*copy)) : std::error_code()) {
        throw Error({pathOf(name)}, "cannot write this file: " + error.message());
    }
    damaged_.erase(name);
    return copy;
}

void PlayerStore::keepDamaged(const std::string& name, Diagnostics& diagnostics) {
    if (const std::optional<std::string> copy = backUp(name)) {
        diagnostics.note({pathOf(name)}, fmt::format("the file that could not be read is kept as {}", *copy));
    }
}

std::optional<std::string> PlayerStore::readToReplace(const std::string& name, Diagnostics& diagnostics) {
    std::optional<std::string> bytes = tryRead(*this, name);
    // A dangling link is kept, since it says where the player wants the file.
    const std::error_code absence = platform::statusOf(pathOf(name)).error;
    if (!bytes && absence != std::errc::no_such_file_or_directory && absence != std::errc::not_a_directory) {
        keepDamaged(name, diagnostics);
    }
    return bytes;
}

void PlayerStore::writeToMemory(const std::string& name, std::string_view bytes) {
    // A file system refuses a name as both a file and a folder, and a headless run must fail where a player's would.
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
        std::ignore = platform::makeFolders(folder_, true);
        lock_ = held = std::make_shared<FolderLock>(folder_, std::chrono::seconds(5));
    }
    return Registration([held]() mutable { held.reset(); });
}

bool PlayerStore::remove(const std::string& name) {
    bool removed = memory_.erase(checkedStoreName(name)) > 0;
    if (!folder_.empty()) {
        const std::string path = pathOf(name);
        removed = isInLegacyStore(name);
        markSuperseded(name);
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
    std::vector<std::string> names = folder_.empty() ? std::vector<std::string>() : listStore(folder_);
    for (const std::string& name : legacy_ ? legacy_->list() : std::vector<std::string>()) {
        if (isInLegacyStore(name) && !isAnythingAt(folder_ + '/' + name)) {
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
