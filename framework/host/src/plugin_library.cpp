#include "plugin_library.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>
#include <weft/core/hash.hpp>
#include <weft/core/staging.hpp>
#include <weft/core/utf8.hpp>
#include <weft/host/plugin.hpp>
#include <weft/platform/shared_library.hpp>

#include <fmt/core.h>

namespace weft::detail {
namespace {

constexpr std::size_t kMaxLibraryBytes = std::size_t{2048} << 20U;

} // namespace

void checkPluginFile(std::string_view bytes, const std::string& path) {
    static constexpr std::string_view kPrefix = WEFT_STAMP_PREFIX;
    const auto refusal = [&path](std::string_view found, const std::string& hint) {
        return Error(
            {path}, fmt::format("refused as a plugin: expected one built for \"{}\", found {}", WEFT_ABI, found), hint);
    };
    switch (platform::faultOfLibrary(bytes)) {
    case platform::LibraryFault::NoLibrary:
        throw refusal("a file that is no shared library", "");
    case platform::LibraryFault::OtherProcessor:
        throw refusal("a library for another kind of processor", "rebuild it on this machine");
    case platform::LibraryFault::CutShort:
        throw refusal("a library that is cut short", "let its build finish");
    case platform::LibraryFault::None:
        break;
    }
    const std::size_t start = bytes.find(kPrefix);
    const std::string_view rest = start == std::string_view::npos ? "" : bytes.substr(start + kPrefix.size());
    const std::string_view stamp = rest.substr(0, rest.find('\0'));
    if (stamp.empty()) {
        throw refusal("a library that is no Weft plugin, or is one of Weft 0.1",
                      "rebuild it against this Weft, with WEFT_PLUGIN(registry) { ... } in one file");
    }
    if (stamp != WEFT_ABI) {
        throw refusal(fmt::format("one built for \"{}\"", excerpt(stamp, 200)), "rebuild it against this Weft");
    }
}

PluginLibrary::PluginLibrary(const std::string& path)
    : path_(absolutePath(path)), source_(realPath(path)), status_(platform::statusOf(path)) {
    if (isStream(path)) {
        throw Error({path}, "refused as a plugin: this is a pipe or a device");
    }
    const std::string bytes = readFile(path, kMaxLibraryBytes);
    hash_ = hashBytes(bytes);
    checkPluginFile(bytes, path);
    openCopy(bytes);
    // The copy fails where the temporary folder forbids code, or the plugin finds its own libraries through $ORIGIN.
    isLoadedInPlace_ = !library_;
    if (isLoadedInPlace_) {
        library_ = platform::SharedLibrary(source_);
    }
    if (!library_) {
        throw Error({path}, "this plugin cannot be loaded: " + library_.error());
    }
    entry_ = library_.find("weftPluginEntry");
    if (entry_ == nullptr) {
        throw Error({path}, "this plugin does not export weftPluginEntry", "build it with weft_add_plugin");
    }
    loadedAs_ = platform::libraryAt(entry_);
}

// Overwriting a loaded library crashes the process, and the loader shares one instance among all who name the same
// path. A private copy with a name of its own avoids both.
void PluginLibrary::openCopy(std::string_view bytes) {
    const std::string temporary = platform::temporaryFolder();
    if (!isFolder(temporary)) {
        return;
    }
    try {
        const StagingFolder staging(realPath(temporary) + "/weft-plugin");
        // As deep as the original, so that a search path such as $ORIGIN/../lib cannot lead to where anyone may write.
        const std::string path = staging.draft() + platform::randomName("-%%%%%%%%%%%%") + '/' +
                                 source_.substr(platform::rootOf(source_).size());
        {
            // Windows loads no file that is open for writing.
            StagedFile copy(path);
            copy.write(bytes);
            copy.putInPlace();
        }
        library_ = platform::SharedLibrary(path);
    } catch (const Error&) {
        library_ = {};
    }
}

bool PluginLibrary::contains(const void* address) const {
    return platform::libraryAt(address) == loadedAs_;
}

bool PluginLibrary::matchesItsFile() const {
    try {
        return isFile(path_) && hashBytes(readFile(path_, kMaxLibraryBytes)) == hash_;
    } catch (const Error&) {
        return false;
    }
}

void PluginLibrary::close(Diagnostics& diagnostics) {
    library_ = {};
    if (contains(entry_)) {
        diagnostics.warning({source_}, "the system keeps this plugin's code in memory after unloading",
                            "build it with weft_add_plugin, and give it no thread_local that has a destructor");
    }
}

} // namespace weft::detail
