#include "export_folder.hpp"

#include "export_manifest.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>
#include <weft/core/folder_lock.hpp>
#include <weft/core/interrupt.hpp>

#include <fmt/core.h>

namespace weft::detail {

ExportFolder::ExportFolder(const std::string& folder) : target_(realPath(folder)), staging_(target_) {}

void ExportFolder::requireTarget(const std::string& folder) {
    // Another export may be taking its place.
    const FolderLock turn(folderOf(realPath(folder)));
    requireExportTarget(folder);
}

void ExportFolder::write(const std::string& name, std::string_view bytes, bool isProgram) const {
    if (interrupted()) {
        throw Error("the export was interrupted");
    }
    try {
        // Not writeFile, whose wait for the disk would be repeated for each of a thousand files.
        StagedFile file(pathOf(name));
        file.write(bytes);
        file.putInPlace();
    } catch (const Error& error) {
        throw Error({absolutePath(name, target_)}, error.diagnostic().message);
    }
    if (const std::error_code error = isProgram ? platform::makeExecutable(pathOf(name)) : std::error_code()) {
        throw Error({absolutePath(name, target_)}, "cannot make this file executable: " + error.message());
    }
}

void ExportFolder::finish(Diagnostics& diagnostics) const {
    write(std::string(kManifest), manifestFor(staging_.draft()));
    const FolderLock turn(folderOf(target_));
    requireExportTarget(target_);
    const bool keepsOld = isUnhashedExport(target_);
    staging_.putInPlace();
    if (keepsOld) {
        std::string kept = target_ + ".old";
        for (int number = 2; platform::linkStatusOf(kept).exists(); ++number) {
            kept = fmt::format("{}.old{}", target_, number);
        }
        // The two folders have changed places.
        if (const std::error_code error = platform::rename(staging_.draft(), kept)) {
            // Back again, since the staging folder is about to be removed.
            staging_.putInPlace();
            throw Error({kept}, "cannot keep the earlier export here: " + error.message());
        }
        diagnostics.note({kept},
                         "the earlier export is kept here, since it has no hashes to show whether it was edited",
                         "remove it if it holds nothing of yours");
    }
}

} // namespace weft::detail
