#pragma once

#include <weft/core/diagnostics.hpp>
#include <weft/core/registration.hpp>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

namespace detail {
class LegacyStore;
}

/// Callbacks for each use of a store, so that a recorder can keep what a run read from it. Each may be empty.
struct StoreTap {
    /// Called with what a read gave.
    std::function<void(const std::string& name, const std::optional<std::string>& bytes)> onRead;
    /// Called when a file has been written.
    std::function<void(const std::string& name, std::string_view bytes)> onWrite;
    /// Called with whether there was a file to remove.
    std::function<void(const std::string& name, bool existed)> onRemove;
    /// Called with what a listing gave.
    std::function<void(const std::vector<std::string>& names)> onList;
};

/// The player's files: settings, bindings and saves. A name is a relative path such as `saves/1.xblock`; one that could
/// leave the store, or has a part that starts with a dot, is refused with an Error. Only the player may read the files
/// and folders that it makes.
class PlayerStore {
public:
    /// A store in `folder`, which is made at the first write. With no folder it starts empty and is lost at the end.
    explicit PlayerStore(std::string folder = {});

    /// The store in `folderFor(gameName)`. It also finds what the game kept in `NAME` beside `weft-games` under Weft
    /// 0.1, and never changes that folder.
    [[nodiscard]] static PlayerStore of(std::string_view gameName);
    /// `weft-games/NAME` in the user's data folder, such as `~/.local/share`; empty if there is no home folder.
    [[nodiscard]] static std::string folderFor(std::string_view gameName);

    /// A file's bytes, if it exists. Throws if it cannot be read, and then marks it as damaged.
    [[nodiscard]] std::optional<std::string> read(const std::string& name) const;
    /// Replaces a file, whole or not at all.
    void write(const std::string& name, std::string_view bytes);
    /// Says that the game could not make sense of a file. If the game writes it later, it is first kept as `NAME.old`.
    void markDamaged(const std::string& name);
    /// `read`, for a file that is about to be written back. What is in its place and cannot be read, such as a folder,
    /// is moved to `NAME.old`, with a note.
    [[nodiscard]] std::optional<std::string> readToReplace(const std::string& name, Diagnostics& diagnostics);
    /// Keeps a damaged file as `NAME.old` now, with a note. Other files of that name stay: it becomes `NAME.old2`.
    void keepDamaged(const std::string& name, Diagnostics& diagnostics);
    /// Hold this from reading a file to writing it back, so that a second copy of the game loses no change. It waits
    /// for that copy's turn to end, and throws after five seconds.
    [[nodiscard]] Registration lock();
    /// Removes a file, and says whether there was one.
    bool remove(const std::string& name);
    /// The name of every file, sorted.
    [[nodiscard]] std::vector<std::string> list() const;
    /// What to call a file in a message.
    [[nodiscard]] std::string pathOf(const std::string& name) const;
    /// Replaces the store's one tap.
    void setTap(StoreTap tap) { tap_ = std::move(tap); }

    /// For the host. If the file at `path` was read, marks it as damaged and hides it until it is written. True if so.
    bool hideDamaged(const std::string& path);
    /// For the host. The folder that Weft 0.1 used, if the store finds files there; else empty.
    [[nodiscard]] std::string legacyFolder() const;

private:
    [[nodiscard]] std::optional<std::string> readFromDisk(const std::string& name) const;
    void writeToDisk(const std::string& name, std::string_view bytes) const;
    void writeToMemory(const std::string& name, std::string_view bytes);
    /// Whether the legacy folder has a file of this name, which the store has not yet copied, replaced or removed.
    [[nodiscard]] bool isInLegacyStore(const std::string& name) const;
    void markSuperseded(const std::string& name) const;
    /// Saves a damaged file as `NAME.old`, and gives that name; nothing if there is no such file.
    std::optional<std::string> backUp(const std::string& name);

    StoreTap tap_;
    std::string folder_;
    std::weak_ptr<void> lock_;
    std::map<std::string, std::string> memory_;
    std::shared_ptr<const detail::LegacyStore> legacy_;
    /// The files that a read has found.
    mutable std::set<std::string> found_;
    mutable std::set<std::string> damaged_;
    std::set<std::string> hidden_;
};

} // namespace weft
