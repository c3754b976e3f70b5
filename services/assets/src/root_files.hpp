// The files of one root. All else in the module sees a folder and a pack through this, so that they resolve alike.
#pragma once

#include <weft/core/diagnostics.hpp>
#include <weft/core/workers.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace weft::detail {

class ForeignFolders;
class PathTagger;
class ProgressCounter;

inline constexpr std::string_view kConfigFolder = "asset-web-config";
inline constexpr std::string_view kMetadataFolder = "asset-web-metadata";
inline constexpr std::string_view kRecordFile = "asset-ids.tsv";

struct FileEntry {
    std::string path;
    std::uint64_t size = 0;
};

/// The files of a root that are assets. Paths start at the root, and a folder's ends in a slash.
struct RootListing {
    /// The files, as one list for each folder, in no order.
    std::vector<std::vector<FileEntry>> files;
    std::vector<std::string> folders;
    /// Links of any kind, whether or not they lead anywhere.
    std::vector<std::string> links;
    /// Files and folders that could not be looked into, so that nothing is known of them.
    std::vector<std::string> unreadable;
    /// The folders and links that are no part of the root, each with its kind.
    std::vector<std::pair<std::string, std::string_view>> foreign;
};

/// Tells one version of a file from the next.
struct FileStamp {
    /// 0 if there is no such file.
    std::uint64_t value = 0;
    /// File times are coarse, so a file that was written a moment ago can change again and keep its stamp.
    bool isRecent = false;
};

class RootFiles {
public:
    explicit RootFiles(std::string location) : location_(std::move(location)) {}
    RootFiles(const RootFiles&) = delete;
    RootFiles& operator=(const RootFiles&) = delete;
    virtual ~RootFiles() = default;

    [[nodiscard]] const std::string& location() const { return location_; }
    [[nodiscard]] virtual bool isPack() const = 0;

    [[nodiscard]] virtual RootListing list(const PathTagger& tagger, const ForeignFolders& foreign, Workers& workers,
                                           ProgressCounter& counter, Diagnostics& diagnostics) const = 0;
    /// The sorted paths of the files right in a folder, which is empty or at the top. Its letter case does not matter.
    [[nodiscard]] virtual std::vector<std::string> filesIn(std::string_view folder) const = 0;
    /// The path of a file in such a folder, as it is spelt there.
    [[nodiscard]] virtual std::optional<std::string> locate(std::string_view folder, std::string_view name) const = 0;
    /// A file's bytes. Throws if it cannot be read. Any thread may call it.
    [[nodiscard]] virtual std::string read(const std::string& path) const = 0;
    [[nodiscard]] virtual FileStamp stampOf(const std::string& path) const = 0;

private:
    std::string location_;
};

[[nodiscard]] std::shared_ptr<const RootFiles> openFolder(const std::string& folder);

/// Throws if the file is no zip. Entries that cannot be assets are reported and left out.
[[nodiscard]] std::shared_ptr<const RootFiles> openPack(const std::string& file, Diagnostics& diagnostics);

/// `path` with forward slashes and no empty or `.` part; nothing if it has a `..` part or a drive letter.
[[nodiscard]] std::optional<std::string> pathInsideRoot(std::string_view path);

} // namespace weft::detail
