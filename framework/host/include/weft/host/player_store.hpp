#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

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
    /// Removes a file, and says whether there was one.
    bool remove(const std::string& name);
    /// The name of every file, sorted.
    [[nodiscard]] std::vector<std::string> list() const;
    /// What to call a file in a message.
    [[nodiscard]] std::string pathOf(const std::string& name) const;

private:
    std::string folder_;
    std::map<std::string, std::string> memory_;
};

} // namespace weft
