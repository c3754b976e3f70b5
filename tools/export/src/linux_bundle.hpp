// The half of an export that knows its system: on Linux, the launcher, the shared libraries and their licences.
#pragma once

#include "export_folder.hpp"

#include <weft/platform/shared_library.hpp>

#include <set>
#include <vector>

namespace weft::detail {

inline constexpr std::size_t kMaxLibraryBytes = std::size_t{2048} << 20U;

/// Whether a file is a shared library, by its name and its first bytes.
[[nodiscard]] bool isSharedLibrary(const std::string& file);

/// Copies programs and plugins into an export, with every library that they need and that a desktop lacks. The
/// libraries are those that this process's loader chooses, so they are the ones with which the game was checked.
class LibraryBundle {
public:
    explicit LibraryBundle(const ExportFolder& folder) : folder_(folder) {}

    /// Adds the host as `bin/weft`, and the launcher `play`.
    void addHost(const std::string& file);
    /// Adds a plugin under a name of the export.
    void addPlugin(const std::string& file, const std::string& name);
    /// Adds any program or library as `name`, with no trace of the folders in which it was linked, and then all that it
    /// needs. `ownLibraries` are those that it finds through `$ORIGIN`, as a Python extension may; the caller adds
    /// them.
    void add(const std::string& file, const std::string& name, const std::set<std::string>& ownLibraries = {});
    /// Adds the copyright notice of each Debian package that owns one of the libraries so far, or one of `others`.
    void addLicenses(const std::vector<std::string>& others) const;

private:
    [[nodiscard]] std::string load(const std::string& name, const std::string& neededBy);

    const ExportFolder& folder_;
    std::set<std::string> added_;
    /// The original file of each library that was added.
    std::vector<std::string> sources_;
    std::vector<platform::SharedLibrary> loaded_;
};

} // namespace weft::detail
