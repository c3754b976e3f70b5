// Files and paths. Paths are UTF-8 strings with forward slashes. Failures throw an Error that names the file.
// The functions that cannot fail, such as `isFile`, `listFolder` and `folderOf`, come from weft/platform/paths.hpp.
#pragma once

#include <weft/platform/paths.hpp>

#include <cstddef>
#include <string>
#include <string_view>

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

/// `path` made absolute from `base` (by default the current folder), with `.` and `..` folded away.
[[nodiscard]] std::string absolutePath(const std::string& path, const std::string& base = {});

/// `path` with links followed, as far as it exists.
[[nodiscard]] std::string realPath(const std::string& path);

/// `absolutePath` for a path written on any system: it takes backslashes, and corrects letter case to match the disk.
[[nodiscard]] std::string locatePath(std::string path, const std::string& base);

} // namespace weft
