#pragma once

#include <weft/core/registration.hpp>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// Hears of each use of a store, so that a recorder can keep what a run learned from it. Each function may be empty.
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
/// leave the store, or has a part that starts with a dot, is refused with an Error.
class PlayerStore {
public:
    /// A store in `folder`, which is made at the first write. With no folder it starts empty and is lost at the end.
    explicit PlayerStore(std::string folder = {});

    /// `$XDG_DATA_HOME/NAME`, or `~/.local/share/NAME`; empty if there is no home folder.
    [[nodiscard]] static std::string folderFor(std::string_view gameName);

    /// A file's bytes, if it exists.
    [[nodiscard]] std::optional<std::string> read(const std::string& name) const;
    /// Replaces a file, whole or not at all.
    void write(const std::string& name, std::string_view bytes);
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

private:
    void writeToMemory(const std::string& name, std::string_view bytes);

    StoreTap tap_;
    std::string folder_;
    std::weak_ptr<void> lock_;
    std::map<std::string, std::string> memory_;
};

} // namespace weft
