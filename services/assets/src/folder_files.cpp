// Boost's recursive iterator stops at an unreadable folder, loops through links and looks each entry up by its whole
// path. So Boost lists one folder at a time, each entry costs one `stat` from that folder, and the folders of a level
// are listed in parallel.
#include "foreign_folders.hpp"
#include "path_tagger.hpp"
#include "root_files.hpp"
#include "tally.hpp"

#include <weft/core/files.hpp>
#include <weft/core/hash.hpp>
#include <weft/core/registration.hpp>

#include <boost/filesystem/directory.hpp>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <set>
#include <system_error>
#include <utility>

namespace weft::detail {
namespace {

// The time of the last change of any kind is part of it, because tools that copy files put the other time back.
std::uint64_t stampFrom(const struct stat& status) {
    const std::array<std::int64_t, 6> parts{status.st_size,        static_cast<std::int64_t>(status.st_ino),
                                            status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                                            status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    return hashBytes({reinterpret_cast<const char*>(parts.data()), sizeof parts}) | 1U;
}

struct Subfolder {
    std::string path;
    std::pair<dev_t, ino_t> identity;
    bool isLink = false;
};

/// What one folder holds.
struct FolderContent {
    std::vector<FileEntry> files;
    std::vector<Subfolder> folders;
    std::vector<std::string> links;
    /// Each with the reason.
    std::vector<std::pair<std::string, std::string>> obscured;
    std::vector<std::pair<std::string, std::string_view>> foreign;

    void add(int folder, const char* name, std::string path, const ForeignFolders& others) {
        struct stat status{};
        if (::fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
            if (errno != ENOENT) {
                obscured.emplace_back(std::move(path),
                                      "this cannot be read: " + std::generic_category().message(errno));
            }
            return;
        }
        const bool isLink = S_ISLNK(status.st_mode);
        if (isLink) {
            links.push_back(path);
        }
        if (isLink && ::fstatat(folder, name, &status, 0) != 0) {
            obscured.emplace_back(std::move(path), "this link leads nowhere");
            return;
        }
        if (const auto kind = isLink || S_ISDIR(status.st_mode) ? others.kindOf(path, S_ISDIR(status.st_mode)) : "";
            !kind.empty()) {
            foreign.emplace_back(std::move(path), kind);
        } else if (S_ISDIR(status.st_mode)) {
            folders.push_back({path + '/', {status.st_dev, status.st_ino}, isLink});
        } else if (S_ISREG(status.st_mode)) {
            files.push_back({std::move(path), static_cast<std::uint64_t>(status.st_size)});
        }
    }
};

FolderContent readFolder(const std::string& root, const std::string& prefix, const PathTagger& tagger,
                         const ForeignFolders& foreign) {
    FolderContent content;
    const std::string whole = root + '/' + prefix;
    const int folder = ::open(whole.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC);
    boost::system::error_code error(folder < 0 ? errno : 0, boost::system::system_category());
    if (!error) {
        const Registration closer([folder] { ::close(folder); });
        for (boost::filesystem::directory_iterator entry(whole, error), end; !error && entry != end;
             entry.increment(error)) {
            const std::string& found = entry->path().native();
            if (std::string path = found.substr(root.size() + 1); !tagger.ignoresEntry(path)) {
                content.add(folder, found.c_str() + whole.size(), std::move(path), foreign);
            }
        }
    }
    if (error && error.value() != ENOENT && error.value() != ENOTDIR) {
        content.obscured.emplace_back(prefix, "this folder cannot be read: " + error.message());
    }
    content.files.shrink_to_fit();
    std::ranges::sort(content.folders, {}, &Subfolder::path);
    std::ranges::sort(content.obscured);
    std::ranges::sort(content.foreign);
    return content;
}

/// The folders that are still to be listed. Each is listed once, however many links lead to it.
class FolderQueue {
public:
    void add(Subfolder folder) { (folder.isLink ? linked_ : real_).push_back(std::move(folder)); }

    /// Links wait until every real folder is known, so that a folder is listed under its own name where it has one.
    std::vector<std::string> takeLevel() {
        std::vector<std::string> level;
        for (std::vector<Subfolder>* waiting : {&real_, &linked_}) {
            if (level.empty()) {
                for (Subfolder& folder : std::exchange(*waiting, {})) {
                    if (seen_.insert(folder.identity).second) {
                        level.push_back(std::move(folder.path));
                    }
                }
            }
        }
        return level;
    }

private:
    std::vector<Subfolder> real_;
    std::vector<Subfolder> linked_;
    std::set<std::pair<dev_t, ino_t>> seen_;
};

class FolderFiles final : public RootFiles {
public:
    using RootFiles::RootFiles;

    [[nodiscard]] bool isPack() const override { return false; }

    RootListing list(const PathTagger& tagger, const ForeignFolders& foreign, Workers& workers, Tally& tally,
                     Diagnostics& diagnostics) const override {
        RootListing listing;
        FolderQueue queue;
        if (struct stat status{}; ::stat(location().c_str(), &status) == 0) {
            queue.add({"", {status.st_dev, status.st_ino}});
        }
        for (std::vector<std::string> level = queue.takeLevel(); !level.empty(); level = queue.takeLevel()) {
            std::vector<FolderContent> contents(level.size());
            workers.forEachRange(level.size(), 1, [&](std::size_t begin, std::size_t end) {
                for (std::size_t at = begin; at < end; ++at) {
                    contents[at] = readFolder(location(), level[at], tagger, foreign);
                    tally.add(contents[at].files.size());
                }
            });
            std::ranges::move(level, std::back_inserter(listing.folders));
            for (FolderContent& content : contents) {
                listing.files.push_back(std::move(content.files));
                std::ranges::move(content.links, std::back_inserter(listing.links));
                std::ranges::move(content.foreign, std::back_inserter(listing.foreign));
                for (Subfolder& folder : content.folders) {
                    queue.add(std::move(folder));
                }
                for (auto& [path, reason] : content.obscured) {
                    diagnostics.warning({location() + '/' + path}, reason, "it is left out");
                    listing.obscured.push_back(std::move(path));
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
        // FAT keeps times to two seconds.
        static constexpr std::time_t kCoarsest = 2;
        struct stat status{};
        if (::stat((location() + '/' + path).c_str(), &status) != 0) {
            return {};
        }
        return {stampFrom(status), std::time(nullptr) - status.st_ctim.tv_sec <= kCoarsest};
    }
};

} // namespace

std::shared_ptr<const RootFiles> openFolder(const std::string& folder) {
    return std::make_shared<FolderFiles>(folder);
}

} // namespace weft::detail
