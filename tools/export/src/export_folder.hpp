#pragma once

#include <weft/core/diagnostics.hpp>
#include <weft/core/staging.hpp>

#include <string>
#include <string_view>

namespace weft::detail {

/// An export while it is written. It lies hidden beside its place until it is whole, and is removed if it never is.
class ExportFolder {
public:
    /// Throws unless `folder` is absent, empty, or holds only what an earlier export wrote.
    static void requireTarget(const std::string& folder);

    explicit ExportFolder(const std::string& folder);

    /// Where a file of the export is to be written for now.
    [[nodiscard]] std::string pathOf(const std::string& name) const { return staging_.draft() + '/' + name; }
    /// Adds a file. Throws if it cannot, or after Ctrl-C.
    void write(const std::string& name, std::string_view bytes, bool isProgram = false) const;
    /// Puts the export in its place, unless that has meanwhile become one that `requireTarget` refuses.
    void finish(Diagnostics& diagnostics) const;

private:
    std::string target_;
    StagingFolder staging_;
};

} // namespace weft::detail
