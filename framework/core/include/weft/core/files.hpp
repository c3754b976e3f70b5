// Files and paths. Paths are UTF-8 strings with forward slashes. Failures throw an Error that names the file.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// The largest file that is read whole.
inline constexpr std::size_t kMaxFileBytes = std::size_t{256} << 20U;

/// A file's bytes. A file past `limit` is refused before it is read.
[[nodiscard]] std::string readFile(const std::string& path, std::size_t limit = kMaxFileBytes);

/// Writes a temporary file and renames it, so that `path` is always whole. Makes missing folders.
void writeFile(const std::string& path, std::string_view bytes);

/// Removes a file, and says whether there was one.
bool removeFile(const std::string& path);

/// Removes `folder` if it is empty, and then each above it that has become so, as long as they lie inside `top`.
void removeEmptyFolders(std::string folder, const std::string& top);

/// Whether `path` is, or links to, a regular file.
[[nodiscard]] bool isFile(const std::string& path);

/// Whether `path` is, or links to, a folder.
[[nodiscard]] bool isFolder(const std::string& path);

/// Whether `path` is a device or a pipe, which is written in place and never replaced.
[[nodiscard]] bool isStream(const std::string& path);

/// The sorted names in a folder; none if it cannot be read.
[[nodiscard]] std::vector<std::string> listFolder(const std::string& folder);

/// `path` made absolute from `base` (by default the current folder), with `.` and `..` folded away.
[[nodiscard]] std::string absolutePath(const std::string& path, const std::string& base = {});

/// `path` with links followed, as far as it exists.
[[nodiscard]] std::string realPath(const std::string& path);

/// `absolutePath` for a path written on any system: it takes backslashes, and mends letter case to match the disk.
[[nodiscard]] std::string locatePath(std::string path, const std::string& base);

/// All before the last slash.
[[nodiscard]] std::string folderOf(const std::string& path);

/// All after the last slash.
[[nodiscard]] std::string fileNameOf(const std::string& path);

/// The file name without its last extension.
[[nodiscard]] std::string stemOf(const std::string& path);

/// The last extension, without its dot.
[[nodiscard]] std::string extensionOf(const std::string& path);

/// The folder of the running program.
[[nodiscard]] std::string programFolder();

/// An environment variable; empty if it is not set.
[[nodiscard]] std::string environmentVariable(const std::string& name);

/// An environment variable, if it is set, even to nothing.
[[nodiscard]] std::optional<std::string> findEnvironmentVariable(const std::string& name);

} // namespace weft
