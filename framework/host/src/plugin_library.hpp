#pragma once

#include <weft/host/registry.hpp>

#include <string>

namespace weft::detail {

/// A plugin's shared library, open for as long as this lives.
class PluginLibrary {
public:
    using Entry = void (*)(Registry&);

    /// Checks the file, and only then loads it. Throws if it is refused.
    explicit PluginLibrary(const std::string& path);
    PluginLibrary(const PluginLibrary&) = delete;
    PluginLibrary& operator=(const PluginLibrary&) = delete;
    ~PluginLibrary();

    [[nodiscard]] Entry entry() const { return entry_; }
    /// The file that it came from, with links followed.
    [[nodiscard]] const std::string& source() const { return source_; }
    /// Whether an address lies in the library's code or data.
    [[nodiscard]] bool contains(const void* address) const;
    /// Closes it now, and says whether the system really unloaded it.
    bool close();

private:
    void openCopy(std::string_view bytes);

    std::string source_;
    std::string loadedAs_;
    void* handle_ = nullptr;
    Entry entry_ = nullptr;
};

} // namespace weft::detail
