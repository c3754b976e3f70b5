#pragma once

#include "elf_file.hpp"
#include "export_folder.hpp"

#include <weft/core/registration.hpp>

#include <set>

namespace weft::detail {

/// Copies programs and plugins into an export, with every library that they need and that a desktop lacks. The
/// libraries are those that this process's loader chooses, so they are the ones with which the game was checked.
class LibraryBundle {
public:
    explicit LibraryBundle(const ExportFolder& folder) : folder_(folder) {}

    /// Adds the host as `bin/weft`.
    void addHost(const std::string& file);
    /// Adds a plugin under a name of the export.
    void addPlugin(const std::string& file, const std::string& name);
    /// Adds a library that only another program can load, with the libraries of its own that it finds by `$ORIGIN`
    /// left to the caller.
    void addExtension(const std::string& file, const std::string& name, const std::set<std::string>& ownLibraries);

    /// Where each library came from.
    [[nodiscard]] const std::vector<std::string>& sources() const { return sources_; }

private:
    [[nodiscard]] std::string load(const std::string& name, const std::string& neededBy);
    void addNeeded(const std::vector<std::string>& names, const std::string& neededBy);

    const ExportFolder& folder_;
    std::set<std::string> added_;
    std::vector<std::string> sources_;
    std::vector<Registration> handles_;
};

} // namespace weft::detail
