#pragma once

#include <weft/core/diagnostics.hpp>
#include <weft/core/staging.hpp>

#include <string>
#include <string_view>

namespace weft::detail {

/// An export while it is written. It is staged in a hidden folder beside its target, which is removed if it is never
/// finished.
class ExportFolder {
public:
    /// Throws unless `folder` is absent, empty, or holds only what an earlier export wrote.
    static void requireTarget(const std::string& folder);

    explicit ExportFolder(const std::string& folder);

    /// The path of a file of the export inside the staging folder.
    [[nodiscard]] std::string pathOf(const std::string& name) const { return staging_.draft() + '/' + name; }
    /// Adds a file. Throws if it cannot, or after Ctrl-C.
    void write(const std::string& name, std::string_view bytes, bool isProgram = false) const;
    /// Writes the manifest and renames the export into place. Throws if `requireTarget` would now refuse the target.
    void finish(Diagnostics& diagnostics) const;

private:
    std::string target_;
    StagingFolder staging_;
};

} // namespace weft::detail
