#pragma once

#include <weft/core/diagnostics.hpp>
#include <weft/host/registry.hpp>
#include <weft/platform/files.hpp>
#include <weft/platform/shared_library.hpp>

#include <string>
#include <string_view>

namespace weft::detail {

/// Throws unless `bytes` are a whole shared library for this processor, stamped with this host's ABI. It reads only the
/// bytes: loading would run the library's static constructors, and crash if the file were cut short.
void checkPluginFile(std::string_view bytes, const std::string& path);

/// A plugin's shared library, open for as long as this lives.
class PluginLibrary {
public:
    using Entry = void (*)(Registry&);

    /// Checks the file, and only then loads it. Throws if it is refused.
    explicit PluginLibrary(const std::string& path);
    PluginLibrary(const PluginLibrary&) = delete;
    PluginLibrary& operator=(const PluginLibrary&) = delete;

    [[nodiscard]] Entry entry() const { return reinterpret_cast<Entry>(entry_); }
    /// The plugin's file: `path` as it was named, and `source` with links followed.
    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] const std::string& source() const { return source_; }
    /// The status of the plugin's file just before it was read.
    [[nodiscard]] const platform::FileStatus& status() const { return status_; }
    /// Whether the file still has the bytes that were loaded.
    [[nodiscard]] bool matchesItsFile() const;
    /// Whether it is the file itself that was loaded, and not a private copy.
    [[nodiscard]] bool isLoadedInPlace() const { return isLoadedInPlace_; }
    /// Whether an address lies in the library's code or data.
    [[nodiscard]] bool contains(const void* address) const;
    /// Closes it now, and warns unless the system really unloaded it.
    void close(Diagnostics& diagnostics);

private:
    void openCopy(std::string_view bytes);

    std::string path_;
    std::string source_;
    platform::FileStatus status_;
    std::uint64_t hash_ = 0;
    platform::SharedLibrary library_;
    bool isLoadedInPlace_ = false;
    /// The path by which the system's loader knows the library.
    std::string loadedAs_;
    void* entry_ = nullptr;
};

} // namespace weft::detail
