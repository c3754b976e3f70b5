// Paths, and what lies at them. On every system a path is a UTF-8 string with forward slashes. Nothing here throws.
// Games get the first part through weft/core/files.hpp.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// Whether `path` is, or links to, a regular file.
[[nodiscard]] bool isFile(const std::string& path);
/// Whether `path` is, or links to, a folder.
[[nodiscard]] bool isFolder(const std::string& path);
/// Whether `path` is a device or a pipe, which is written in place and never replaced.
[[nodiscard]] bool isStream(const std::string& path);
/// The sorted names in a folder; none if it cannot be read.
[[nodiscard]] std::vector<std::string> listFolder(const std::string& folder);

/// The part of `path` before the last slash.
[[nodiscard]] std::string folderOf(const std::string& path);
/// The part of `path` after the last slash.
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

namespace weft::platform {

#ifdef _WIN32
inline constexpr bool kIsWindows = true;
inline constexpr std::string_view kPathListSeparators = ";";
inline constexpr std::string_view kReservedInNames = "<>:\"\\|?*";
inline constexpr const char* kNullDevice = "NUL";
#else
inline constexpr bool kIsWindows = false;
/// Any of these parts the folders in a list such as PATH.
inline constexpr std::string_view kPathListSeparators = ":;";
/// The characters besides the slash that a file's name cannot hold.
inline constexpr std::string_view kReservedInNames;
/// Takes any output, and holds no file.
inline constexpr const char* kNullDevice = "/dev/null";
#endif

/// The paths by which a File opens the standard streams, on every system.
inline constexpr const char* kStandardInput = "/dev/stdin";
inline constexpr const char* kStandardOutput = "/dev/stdout";

/// The root at which `path` starts, such as `/` or `C:/`; empty if the path is relative.
[[nodiscard]] std::string rootOf(const std::string& path);
/// Whether `path` does not depend on the current folder.
[[nodiscard]] inline bool isAbsolute(const std::string& path) {
    return !rootOf(path).empty();
}
/// An absolute path with `.`, `..` and repeated slashes folded away.
[[nodiscard]] std::string normalPath(const std::string& absolute);
/// An absolute path with links followed, as far as it exists.
[[nodiscard]] std::string resolveLinks(std::string absolute);
/// The way from the folder `base` to `path`. Both are absolute.
[[nodiscard]] std::string relativePath(const std::string& path, const std::string& base);
/// Whether `path` is `folder` or lies below it. Both are absolute and normal.
[[nodiscard]] bool isWithin(std::string_view path, std::string_view folder);
/// What a link holds; nothing if `path` is no link.
[[nodiscard]] std::optional<std::string> linkTarget(const std::string& path);
/// `pattern` with a random hexadecimal digit in place of each `%`.
[[nodiscard]] std::string randomName(const std::string& pattern);

/// Empty if the current folder has been removed.
[[nodiscard]] std::string currentFolder();
/// The file of the running program.
[[nodiscard]] std::string programFile();
/// The folder for temporary files. It may not exist.
[[nodiscard]] std::string temporaryFolder();
/// The folder in which programs keep this user's data; empty if there is none.
[[nodiscard]] std::string userDataFolder();
/// The folders in which installed programs keep their data.
[[nodiscard]] std::vector<std::string> systemDataFolders();

} // namespace weft::platform
