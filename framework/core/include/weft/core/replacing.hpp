// Checks of what a write may replace. A rename ignores the permissions of the file that it removes, as root does.
// Call them before the work starts. Failures throw an Error that names the file, the cause and the fix.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace weft {

/// One kind of file or folder that a command writes.
struct OutputKind {
    /// For messages, as in "this exists and is no trace".
    std::string name;
    /// Whether what is at this path, which is not empty, is of the kind. It may throw to give a cause of its own.
    std::function<bool(const std::string& path)> recognises;
};

/// Throws if `path` is read-only, a link that leads nowhere, a disk or a socket. Every staged write calls it.
void requireWritable(const std::string& path);

/// Throws unless `path` is absent or a stream, or is writable and either empty or of this kind. Links are followed.
void requireReplaceable(const std::string& path, const OutputKind& kind);

/// The first few hundred bytes of a file, by which most kinds are told; none if `path` is no regular file.
[[nodiscard]] std::string headOfFile(const std::string& path);

} // namespace weft
