// A recursive iterator would stop at an unreadable folder, loop through links and look each entry up by its whole path.
// So one folder is listed at a time, each entry costs one `stat` from that folder, and the folders of a level are
// listed in parallel.
#include "foreign_folders.hpp"
#include "parallel.hpp"
#include "path_tagger.hpp"
#include "progress_counter.hpp"
#include "root_files.hpp"

#include <weft/core/files.hpp>
#include <weft/core/hash.hpp>
#include <weft/platform/files.hpp>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace weft::detail {
namespace {

using platform::FileKind;

std::uint64_t stampFrom(const platform::FileStatus& status) {
    const std::array parts{status.size, status.id.second,
                           static_cast<std::uint64_t>(status.modified.time_since_epoch().count()),
                           static_cast<std::uint64_t>(status.changed.time_since_epoch().count())};
    return hashBytes({reinterpret_cast<const char*>(parts.data()), sizeof parts}) | 1U;
}

struct Subfolder {
    std::string path;
    platform::FileId identity;
    bool isLink = false;
};

/// What one folder holds.
struct FolderContent {
    std::vector<FileEntry> files;
    std::vector<Subfolder> folders;
    std::vector<std::string> links;
    /// The entries that cannot be read, each with the reason.
    std::vector<std::pair<std::string, std::string>> unreadable;
    std::vector<std::pair<std::string, std::string_view>> foreign;

    void add(const platform::FolderEntry& entry, std::string path, const std::string& root,
             const ForeignFolders& others) {
        platform::FileStatus status = entry.linkStatus();
        if (!status.exists()) {
            if (status.error != std::errc::no_such_file_or_directory) {
                unreadable.emplace_back(std::move(path), "this cannot be read: " + status.error.message());
            }
            return;
        }
        const bool isLink = status.kind == FileKind::Link;
        if (isLink) {
            status = platform::statusOf(root + '/' + links.emplace_back(path));
        }
        const bool isFolder = status.kind == FileKind::Folder;
        if (!status.exists()) {
            unreadable.emplace_back(std::move(path), "this link leads nowhere");
        } else if (const auto kind = isLink || isFolder ? others.kindOf(path, isFolder) : ""; !kind.empty()) {
            foreign.emplace_back(std::move(path), kind);
        } else if (isFolder) {
            folders.push_back({path + '/', status.id, isLink});
        } else if (status.kind == FileKind::Regular) {
            files.push_back({std::move(path), status.size});
        }
    }
};

FolderContent readFolder(const std::string& root, const std::string& prefix, const PathTagger& tagger,
                         const ForeignFolders& foreign) {
    FolderContent content;
    const std::error_code error = platform::forEachEntry(root + '/' + prefix, [&](const platform::FolderEntry& entry) {
        std::string path;
        path.reserve(prefix.size() + entry.name().size());
        if (!tagger.ignoresEntry(path.append(prefix).append(entry.name()))) {
            content.add(entry, std::move(path), root, foreign);
        }
    });
    if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory) {
        content.unreadable.emplace_back(prefix, "this folder cannot be read: " + error.message());
    }
    content.files.shrink_to_fit();
    std::ranges::sort(content.folders, {}, &Subfolder::path);
    std::ranges::sort(content.unreadable);
    std::ranges::sort(content.foreign);
    return content;
}

class FolderFiles final : public RootFiles {
public:
    using RootFiles::RootFiles;

    [[nodiscard]] bool isPack() const override { return false; }

    RootListing list(const PathTagger& tagger, const ForeignFolders& foreign, Workers& workers,
                     ProgressCounter& counter, Diagnostics& diagnostics) const override {
        RootListing listing;
        std::vector<Subfolder> real{{"", platform::statusOf(location()).id}};
        std::vector<Subfolder> linked;
        std::set<platform::FileId> seen;
        while (!real.empty() || !linked.empty()) {
            // Links wait until every real folder is known, so that a folder is listed under its own name if it has one.
            std::vector<Subfolder> level = std::exchange(real.empty() ? linked : real, {});
            // Each folder is listed once, however many links lead to it.
            std::erase_if(level, [&seen](const Subfolder& folder) { return !seen.insert(folder.identity).second; });
            std::vector<FolderContent> contents(level.size());
            parallelFor(workers, level.size(), 1, [&](std::size_t at) {
                contents[at] = readFolder(location(), level[at].path, tagger, foreign);
                counter.add(contents[at].files.size());
            });
            std::ranges::transform(level, std::back_inserter(listing.folders), &Subfolder::path);
            for (FolderContent& content : contents) {
                listing.files.push_back(std::move(content.files));
                std::ranges::move(content.links, std::back_inserter(listing.links));
                std::ranges::move(content.foreign, std::back_inserter(listing.foreign));
                for (Subfolder& folder : content.folders) {
                    (folder.isLink ? linked : real).push_back(std::move(folder));
                }
                for (auto& [path, reason] : content.unreadable) {
                    diagnostics.warning({location() + '/' + path}, reason, "it is left out");
                    listing.unreadable.push_back(std::move(path));
                }
            }
        }
        return listing;
    }

    [[nodiscard]] std::vector<std::string> filesIn(std::string_view folder) const override {
        const std::string whole = locatePath(std::string(folder), location());
        std::vector<std::string> paths;
        for (const std::string& name : listFolder(whole)) {
            if (isFile(absolutePath(name, whole))) {
                paths.push_back(folder.empty() ? name : fileNameOf(whole) + '/' + name);
            }
        }
        return paths;
    }

    [[nodiscard]] std::optional<std::string> locate(std::string_view folder, std::string_view name) const override {
        const std::string whole = locatePath(std::string(name), locatePath(std::string(folder), location()));
        if (!isFile(whole)) {
            return std::nullopt;
        }
        return folder.empty() ? fileNameOf(whole) : fileNameOf(folderOf(whole)) + '/' + fileNameOf(whole);
    }

    [[nodiscard]] std::string read(const std::string& path) const override { return readFile(location() + '/' + path); }

    [[nodiscard]] FileStamp stampOf(const std::string& path) const override {
        // FAT keeps times to two seconds, and they lag behind the clock.
        static constexpr std::chrono::seconds kCoarsest(3);
        const platform::FileStatus status = platform::statusOf(location() + '/' + path);
        return status.exists()
                   ? FileStamp{stampFrom(status), std::chrono::system_clock::now() - status.changed < kCoarsest}
                   : FileStamp();
    }
};

} // namespace

std::shared_ptr<const RootFiles> openFolder(const std::string& folder) {
    return std::make_shared<FolderFiles>(folder);
}

} // namespace weft::detail
