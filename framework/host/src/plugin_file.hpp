#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace weft::detail {

/// What changes when a file is written or replaced. It is all zeros if there is no file.
struct LibraryStamp {
    std::uint64_t node = 0;
    std::int64_t size = 0;
    std::int64_t changedSeconds = 0;
    std::int64_t changedNanoseconds = 0;

    [[nodiscard]] static LibraryStamp of(const std::string& path);
    [[nodiscard]] bool exists() const { return *this != LibraryStamp(); }
    friend bool operator==(const LibraryStamp&, const LibraryStamp&) = default;
};

/// Whether any program has the file open for writing. It is false where the system will not tell.
[[nodiscard]] bool isBeingWritten(const std::string& path);

/// Throws unless `bytes` are a whole shared library for this processor, stamped with this host's ABI. It reads only the
/// bytes: loading would run the library's static constructors, and raise SIGBUS if the file were cut short.
void checkPluginFile(std::string_view bytes, const std::string& path);

} // namespace weft::detail
