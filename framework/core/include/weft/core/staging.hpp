// Writing that is whole or not at all. The work is staged beside its place as `.weft-N.tmp`, and renamed when it is
// done. Its writer holds a lock on it, so the next write in that folder knows what a killed one left, and removes it.
// Failures throw an Error that names the file and the cause.
#pragma once

#include <weft/platform/files.hpp>

#include <string>
#include <string_view>

namespace weft {

/// A file that is being written. Until `putInPlace` an old file stays as it is. A device or a pipe is written directly.
class StagedFile {
public:
    /// Who may read the file: as the old file or the umask says, or its owner alone from the first byte on.
    enum class Access { Usual, Private };

    /// Makes missing folders. Through a link, it is the link's target that will be replaced.
    explicit StagedFile(const std::string& path, Access access = Access::Usual);
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    /// Drops what was not put in place.
    ~StagedFile();

    /// Adds bytes, with no buffer. After `putInPlace` they are added to the file where it now is.
    void write(std::string_view bytes);
    /// Returns once the bytes so far would outlast a loss of power.
    void waitForDisk();
    /// Replaces the old file in one step.
    void putInPlace();

private:
    std::string path_;
    /// Empty for a device or a pipe.
    std::string target_;
    /// Empty once there is nothing to rename.
    std::string staged_;
    platform::File file_;
};

/// A private folder in which other code can prepare a file or a folder. It is removed with all that it holds.
class StagingFolder {
public:
    /// Makes it beside `path`, which is not followed if it is a link, and makes missing folders.
    explicit StagingFolder(const std::string& path);
    StagingFolder(const StagingFolder&) = delete;
    StagingFolder& operator=(const StagingFolder&) = delete;
    ~StagingFolder();

    /// Where to prepare what will be at `path`. Nothing is there at first.
    [[nodiscard]] std::string draft() const { return folder_ + "/new"; }
    /// Replaces what is at `path` with the draft in one step. For a file, it first waits for the disk.
    void putInPlace() const;

private:
    std::string path_;
    std::string target_;
    std::string folder_;
    platform::File lock_;
};

/// Whether a name is that of staged work, which is never a file of the user's.
[[nodiscard]] bool isStagingName(std::string_view name);

} // namespace weft
