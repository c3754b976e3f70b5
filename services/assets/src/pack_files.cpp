// A zip as a root. Nothing is ever unpacked to disk, and no entry is read past the size that it declares.
#include "path_tagger.hpp"
#include "progress_counter.hpp"
#include "root_files.hpp"
#include "zip_archive.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/platform/files.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <utility>

namespace weft::detail {
namespace {

struct PackEntry {
    zip_uint64_t index = 0;
    std::uint64_t size = 0;
    std::uint64_t stamp = 0;
};

bool isLinkEntry(zip_t* archive, zip_uint64_t index) {
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    return zip_file_get_external_attributes(archive, index, 0, &system, &attributes) == 0 && system == ZIP_OPSYS_UNIX &&
           (attributes & kZipKindBits) == kZipLink;
}

class PackFiles final : public RootFiles {
public:
    PackFiles(const std::string& file, Diagnostics& diagnostics)
        : RootFiles(file), archive_(openZip(file, ZIP_RDONLY)) {
        const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive_.get(), 0));
        for (zip_uint64_t index = 0; index < count; ++index) {
            addEntry(index, diagnostics);
        }
        checkUnpackedSize();
        dropWrappingFolder();
    }

    [[nodiscard]] bool isPack() const override { return true; }

    RootListing list(const PathTagger& tagger, const ForeignFolders& /*foreign*/, Workers& /*workers*/,
                     ProgressCounter& counter, Diagnostics& /*diagnostics*/) const override {
        std::map<std::string_view, std::vector<FileEntry>> byFolder;
        for (const auto& [path, entry] : entries_) {
            if (!tagger.ignores(path)) {
                byFolder[std::string_view(path).substr(0, path.rfind('/') + 1)].push_back({path, entry.size});
            }
        }
        RootListing listing;
        for (auto& [folder, files] : byFolder) {
            counter.add(files.size());
            listing.files.push_back(std::move(files));
        }
        return listing;
    }

    [[nodiscard]] std::vector<std::string> filesIn(std::string_view folder) const override {
        std::vector<std::string> paths;
        for (const auto& [path, entry] : entries_) {
            const std::size_t slash = path.rfind('/');
            if (sameName(std::string_view(path).substr(0, slash == std::string::npos ? 0 : slash), folder)) {
                paths.push_back(path);
            }
        }
        return paths;
    }

    [[nodiscard]] std::optional<std::string> locate(std::string_view folder, std::string_view name) const override {
        for (const std::string& path : filesIn(folder)) {
            if (sameName(fileNameOf(path), name)) {
                return path;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::string read(const std::string& path) const override {
        const Location where{location() + '/' + path};
        const auto found = entries_.find(path);
        if (found == entries_.end()) {
            throw Error(where, "the pack has no such file");
        }
        const PackEntry& entry = found->second;
        if (entry.size > kMaxFileBytes) {
            throw Error(where, fmt::format("this file is larger than the limit of {} MB", kMaxFileBytes >> 20U));
        }
        // An archive has one position in its file, so libzip cannot read it on two threads.
        const std::scoped_lock lock(mutex_);
        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive_.get(), entry.index, 0),
                                                                     zip_fclose);
        if (!file) {
            throw Error(where, fmt::format("cannot unpack this file: {}", zip_strerror(archive_.get())));
        }
        std::string bytes;
        bytes.reserve(entry.size + 1);
        std::array<char, 16384> buffer{};
        // libzip goes by the data and not by the declared size, and tests the checksum only at the data's end.
        while (const zip_int64_t count =
                   zip_fread(file.get(), buffer.data(), std::min(buffer.size(), entry.size - bytes.size() + 1))) {
            if (count < 0) {
                throw Error(where, fmt::format("cannot unpack this file: {}", zip_file_strerror(file.get())),
                            "the pack is damaged");
            }
            if (bytes.append(buffer.data(), static_cast<std::size_t>(count)).size() > entry.size) {
                break;
            }
        }
        if (bytes.size() != entry.size) {
            throw Error(where, fmt::format("this file does not unpack to the {} bytes that it declares", entry.size),
                        "the pack is damaged");
        }
        return bytes;
    }

    [[nodiscard]] FileStamp stampOf(const std::string& path) const override {
        const auto found = entries_.find(path);
        return {found != entries_.end() ? found->second.stamp : 0};
    }

private:
    void addEntry(zip_uint64_t index, Diagnostics& diagnostics) {
        zip_stat_t status{};
        if (zip_stat_index(archive_.get(), index, 0, &status) != 0) {
            throw Error(Location{location()}, fmt::format("cannot read this pack: {}", zip_strerror(archive_.get())));
        }
        const std::string_view name = status.name;
        if (name.empty() || name.ends_with('/') || name.ends_with('\\')) {
            return;
        }
        const std::optional<std::string> path = pathInsideRoot(name);
        const std::uint64_t stamp = status.size << 33U | std::uint64_t{status.crc} << 1U | 1U;
        if (!path || name.starts_with('/') || name.starts_with('\\')) {
            diagnostics.error({location()}, fmt::format("the entry {} lies outside the pack", name), "it is left out");
        } else if (isLinkEntry(archive_.get(), index)) {
            diagnostics.error({location()}, fmt::format("the entry {} is a link", name), "it is left out");
        } else if (!entries_.emplace(*path, PackEntry{index, status.size, stamp}).second) {
            diagnostics.error({location()}, fmt::format("there are two entries {}", *path), "the second is left out");
        }
    }

    void checkUnpackedSize() const {
        std::uint64_t total = 0;
        for (const auto& [path, entry] : entries_) {
            // A larger one is never read.
            total += entry.size <= kMaxFileBytes ? entry.size : 0;
        }
        const std::uint64_t packed = platform::statusOf(location()).size;
        if (total > std::max(kFreePackBytes, kMaxPackRatio * packed)) {
            throw Error(Location{location()},
                        fmt::format("this pack unpacks to {} MB, and the limit is {} MB or {} times its size",
                                    total >> 20U, kFreePackBytes >> 20U, kMaxPackRatio));
        }
    }

    /// People often zip a root's folder and not its content. Its record or its settings give that away.
    void dropWrappingFolder() {
        std::string wrapper;
        bool holdsOwnFiles = false;
        for (const auto& [path, entry] : entries_) {
            const std::string top = path.substr(0, path.find('/') + 1);
            if (top == "__MACOSX/") {
                continue;
            }
            if (top.empty() || (!wrapper.empty() && top != wrapper)) {
                return;
            }
            wrapper = top;
            const std::string_view inner = std::string_view(path).substr(top.size());
            holdsOwnFiles = holdsOwnFiles || isReservedEntry(inner.substr(0, inner.find('/')));
        }
        if (holdsOwnFiles) {
            for (const auto& [path, entry] : std::exchange(entries_, {})) {
                if (path.starts_with(wrapper)) {
                    entries_.emplace(path.substr(wrapper.size()), entry);
                }
            }
        }
    }

    ZipArchive archive_;
    std::map<std::string, PackEntry> entries_;
    mutable std::mutex mutex_;
};

} // namespace

std::optional<std::string> pathInsideRoot(std::string_view path) {
    const auto isSlash = [path](std::size_t at) { return path[at] == '/' || path[at] == '\\'; };
    // A drive, as in C:/games.
    if (path.size() > 2 && !isSlash(0) && path[1] == ':' && isSlash(2)) {
        return std::nullopt;
    }
    std::string inside;
    while (!path.empty()) {
        const std::string_view part = path.substr(0, path.find_first_of("/\\"));
        path.remove_prefix(std::min(part.size() + 1, path.size()));
        if (part == "..") {
            return std::nullopt;
        }
        if (!part.empty() && part != ".") {
            inside.append(inside.empty() ? "" : "/").append(part);
        }
    }
    return inside;
}

std::shared_ptr<const RootFiles> openPack(const std::string& file, Diagnostics& diagnostics) {
    return std::make_shared<PackFiles>(file, diagnostics);
}

} // namespace weft::detail
