#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/core/staging.hpp>
#include <weft/platform/files.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

std::string requireCurrentFolder() {
    const std::string folder = platform::currentFolder();
    return folder.empty() ? throw Error("cannot find the current folder", "it may have been removed") : folder;
}

} // namespace

std::string readFile(const std::string& path, std::size_t limit) {
    static constexpr std::size_t kMinChunk = 16384;
    platform::File file(path, platform::File::Mode::Read);
    const std::uint64_t expected = file.status().size;
    std::string bytes;
    // The size is only a guess, since a pipe has none and a file may grow. One byte more shows the end.
    for (std::size_t chunk = expected + 1; std::max<std::uint64_t>(expected, bytes.size()) <= limit;
         chunk = std::clamp(bytes.size(), kMinChunk, kMinChunk << 6U)) {
        const std::size_t known = bytes.size();
        bytes.resize(known + chunk);
        bytes.resize(known + file.read(std::span(bytes).subspan(known)).size());
        if (file.error()) {
            throw Error({path}, "cannot read this file: " + file.error().message());
        }
        if (bytes.size() < known + chunk && bytes.size() <= limit) {
            return bytes;
        }
    }
    const bool isInMegabytes = limit % (std::size_t{1} << 20U) == 0;
    throw Error({path}, fmt::format("this file is larger than the limit of {} {}", isInMegabytes ? limit >> 20U : limit,
                                    isInMegabytes ? "MB" : "bytes"));
}

void writeFile(const std::string& path, std::string_view bytes) {
    StagedFile file(path);
    file.write(bytes);
    file.waitForDisk();
    file.putInPlace();
}

bool removeFile(const std::string& path) {
    const std::error_code error = platform::removeFile(path);
    if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory) {
        throw Error({path}, "cannot remove this file: " + error.message());
    }
    return !error;
}

void removeEmptyFolders(std::string folder, const std::string& top) {
    while (folder.starts_with(top + '/') && !platform::removeFolder(folder)) {
        folder = folderOf(folder);
    }
}

std::string absolutePath(const std::string& path, const std::string& base) {
    if (platform::isAbsolute(path)) {
        return platform::normalPath(path);
    }
    return platform::normalPath((base.empty() ? requireCurrentFolder() : absolutePath(base)) + '/' + path);
}

std::string realPath(const std::string& path) {
    return platform::resolveLinks(platform::isAbsolute(path) ? path : requireCurrentFolder() + '/' + path);
}

std::string locatePath(std::string path, const std::string& base) {
    if (std::string exact = absolutePath(path, base); platform::statusOf(exact).exists()) {
        return exact;
    }
    std::ranges::replace(path, '\\', '/');
    const std::string wanted = absolutePath(path, base);
    const auto spellingIn = [](const std::string& folder, const std::string& name) {
        std::vector<std::string> spellings;
        if (!platform::statusOf(absolutePath(name, folder)).exists()) {
            spellings = listFolder(folder);
            std::erase_if(spellings, [&name](const std::string& each) { return !sameName(each, name); });
        }
        return absolutePath(spellings.size() == 1 ? spellings.front() : name, folder);
    };
    return folderOf(wanted).empty() ? wanted : spellingIn(locatePath(folderOf(wanted), base), fileNameOf(wanted));
}

} // namespace weft
