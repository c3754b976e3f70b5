#pragma once

#include <link.h>

#include <string>
#include <vector>

namespace weft::detail {

inline constexpr std::size_t kMaxLibraryBytes = std::size_t{2048} << 20U;

/// A copy of a program or a shared library of this machine, whose ties to other libraries can be read and changed.
class ElfFile {
public:
    /// Throws if it is neither.
    explicit ElfFile(const std::string& path);

    /// The libraries that it needs, as it names them.
    [[nodiscard]] std::vector<std::string> needed() const;
    /// Forgets the folders in which it was linked. Only a search path that is wholly relative to the file is kept, and
    /// only if `keepsRelative`.
    void forgetFolders(bool keepsRelative = false);
    /// Makes `folder`, with which its search path must start, the first place where the whole process seeks libraries.
    void searchFirstIn(const std::string& folder);

    [[nodiscard]] const std::string& bytes() const { return bytes_; }

private:
    using Entry = ElfW(Dyn);

    template <class T>
    [[nodiscard]] T read(std::size_t offset) const;
    [[nodiscard]] std::string textOf(const Entry& entry) const;
    void blankFolder(const Entry& entry);
    void writeEntries();

    std::string path_;
    std::string bytes_;
    /// The dynamic section, with its closing entry.
    std::vector<Entry> entries_;
    std::size_t entriesAt_ = 0;
    std::size_t textsAt_ = 0;
};

} // namespace weft::detail
