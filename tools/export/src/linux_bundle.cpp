#include "linux_bundle.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>
#include <weft/core/interrupt.hpp>
#include <weft/core/names.hpp>
#include <weft/core/replacing.hpp>
#include <weft/platform/process.hpp>
#include <weft/text/encoding.hpp>

#include <kExportFiles.inc>

#include <algorithm>
#include <unordered_set>

namespace weft::detail {
namespace {

constexpr std::string_view kHostName = "bin/weft";

std::string_view embeddedFile(std::string_view name) {
    return std::ranges::find(kExportFiles, name, &EmbeddedFile::name)->bytes;
}

bool isOnEveryDesktop(const std::string& library) {
    const std::string stem = library.substr(0, library.find(".so"));
    const auto isListed = [&stem](std::string_view line) {
        return !line.starts_with('#') && std::ranges::count(split(line, " "), stem) > 0;
    };
    return stem.starts_with("ld-linux") ||
           std::ranges::any_of(split(embeddedFile("desktop_libraries.txt"), "\n"), isListed);
}

/// Runs patchelf on a file, which is `source` or a copy of it, and gives what it printed.
std::string patchelf(std::vector<std::string> options, const std::string& file, const std::string& source) {
    options.insert(options.begin(), "patchelf");
    options.push_back(absolutePath(file));
    const platform::ProgramResult result = platform::runProgram(std::move(options));
    if (result.error) {
        throw Error("an export needs patchelf, which cannot be run: " + result.error.message(), "install patchelf");
    }
    if (!result.hasSucceeded) {
        throw interrupted() ? Error("the export was interrupted")
                            : Error({source}, "this library cannot be exported: " + std::string(trim(result.err)));
    }
    return result.out;
}

/// patchelf leaves the text of a path that it removes, which would show where the game was built. What follows the last
/// slash stays, since the linker lets other names share the end of a text.
std::string withoutFoldersOf(const std::vector<std::string>& paths, std::string bytes) {
    for (const std::string& path : paths) {
        const std::size_t length = path.rfind('/') + 1;
        for (std::size_t at = 0; (at = bytes.find('\0' + path + '\0', at)) != std::string::npos;) {
            bytes.replace(++at, length, length, '\0');
        }
    }
    return bytes;
}

void addNotice(const ExportFolder& folder, const std::string& package) {
    const std::string file = "/usr/share/doc/" + package + "/copyright";
    if (!isFile(file)) {
        return;
    }
    const std::string notice = readFile(file);
    folder.write("share/licenses/" + package + ".txt", notice);
    // Debian's notices refer to the text of a common licence by its path, so that file is copied too.
    const std::string common = "/usr/share/common-licenses/";
    for (const std::string& name : listFolder(common)) {
        if (notice.find(common + name) != std::string::npos) {
            folder.write("share/licenses/common-licenses/" + name, readFile(common + name));
        }
    }
}

} // namespace

bool isSharedLibrary(const std::string& file) {
    const std::string name = fileNameOf(file);
    return (name.ends_with(".so") || name.find(".so.") != std::string::npos) &&
           platform::faultOfLibrary(headOfFile(file)) != platform::LibraryFault::NoLibrary;
}

/// Loads a library and gives its real path. The loader finds a loaded library by its name, wherever it lies, so loading
/// a file first makes the libraries that it needs resolve as they do for that file.
std::string LibraryBundle::load(const std::string& name, const std::string& neededBy) {
    const platform::SharedLibrary& library = loaded_.emplace_back(name, platform::SharedLibrary::Binding::Lazy);
    if (!library) {
        throw Error({neededBy}, "this needs a library that cannot be loaded: " + library.error());
    }
    return realPath(library.file());
}

void LibraryBundle::add(const std::string& file, const std::string& name, const std::set<std::string>& ownLibraries) {
    const std::string printed = patchelf({"--print-rpath", "--print-needed"}, file, file);
    std::string_view lines = printed;
    const std::string searchPath(takeLine(lines));
    std::vector<std::string> changes;
    std::vector<std::string> removedPaths;
    bool needsOwnLibrary = false;
    while (!lines.empty()) {
        const std::string needed(takeLine(lines));
        const std::string library = fileNameOf(needed);
        // A library with no SONAME is needed by the path at which it was linked.
        if (needed != library) {
            changes.insert(changes.end(), {"--replace-needed", needed, library});
            removedPaths.push_back(needed);
        }
        needsOwnLibrary |= ownLibraries.contains(needed);
        if (!ownLibraries.contains(needed) && !isOnEveryDesktop(library) && added_.insert(library).second) {
            const std::string source = sources_.emplace_back(load(needed, file));
            add(source, WEFT_LIBRARY_FOLDER "/" + library);
        }
    }
    const auto isRelative = [](std::string_view folder) { return folder.starts_with("$ORIGIN"); };
    if (name == kHostName) {
        // A program's RPATH, unlike its RUNPATH, serves every library that has neither, and comes before
        // LD_LIBRARY_PATH. So the launcher needs no variable, which the programs that a game starts would inherit.
        changes.insert(changes.end(), {"--force-rpath", "--set-rpath", "$ORIGIN/../" WEFT_LIBRARY_FOLDER});
    } else if (!searchPath.empty() && !(needsOwnLibrary && std::ranges::all_of(split(searchPath, ":"), isRelative))) {
        removedPaths.push_back(searchPath);
        changes.emplace_back("--remove-rpath");
    }
    folder_.write(name, readFile(file, kMaxLibraryBytes), name == kHostName);
    if (!changes.empty()) {
        patchelf(changes, folder_.pathOf(name), file);
    }
    if (!removedPaths.empty()) {
        folder_.write(name, withoutFoldersOf(removedPaths, readFile(folder_.pathOf(name), kMaxLibraryBytes)));
    }
}

void LibraryBundle::addHost(const std::string& file) {
    folder_.write("play", embeddedFile("play"), true);
    add(file, std::string(kHostName));
}

void LibraryBundle::addPlugin(const std::string& file, const std::string& name) {
    add(load(file, file), name);
}

void LibraryBundle::addLicenses(const std::vector<std::string>& others) const {
    const std::string lists = "/var/lib/dpkg/info/";
    std::unordered_set<std::string_view> wanted(sources_.begin(), sources_.end());
    wanted.insert(others.begin(), others.end());
    for (const std::string& name : listFolder(lists)) {
        if (!name.ends_with(".list") || !isFile(lists + name)) {
            continue;
        }
        const std::string owned = readFile(lists + name);
        bool isOwner = false;
        for (std::string_view rest = owned; !rest.empty() && !isOwner;) {
            // A package may list under /lib what lies in /usr/lib.
            const std::string_view line = takeLine(rest);
            isOwner =
                wanted.contains(line) || (line.starts_with("/lib/") && wanted.contains("/usr" + std::string(line)));
        }
        if (isOwner) {
            addNotice(folder_, stemOf(name).substr(0, name.find(':')));
        }
    }
}

} // namespace weft::detail
