#include "plugin_library.hpp"

#include <weft/core/files.hpp>
#include <weft/core/hash.hpp>
#include <weft/core/staging.hpp>

#include <dlfcn.h>
#include <fmt/core.h>

#include <cstdlib>

namespace weft::detail {
namespace {

constexpr std::size_t kMaxLibraryBytes = std::size_t{2048} << 20U;

const void* libraryBaseOf(const void* address) {
    Dl_info library{};
    return dladdr(address, &library) != 0 ? library.dli_fbase : nullptr;
}

} // namespace

PluginLibrary::PluginLibrary(const std::string& path)
    : path_(absolutePath(path)), source_(realPath(path)), stamp_(LibraryStamp::of(path)) {
    if (isStream(path)) {
        throw Error({path}, "refused as a plugin: this is a pipe or a device");
    }
    const std::string bytes = readFile(path, kMaxLibraryBytes);
    hash_ = hashBytes(bytes);
    checkPluginFile(bytes, path);
    openCopy(bytes);
    // The copy fails where the temporary folder forbids code, or the plugin finds its own libraries through $ORIGIN.
    if (handle_ == nullptr) {
        loadedAs_ = source_;
        handle_ = dlopen(loadedAs_.c_str(), RTLD_NOW | RTLD_LOCAL);
    }
    if (handle_ == nullptr) {
        // NOLINTNEXTLINE(concurrency-mt-unsafe): each thread has its own message
        throw Error({path}, fmt::format("this plugin cannot be loaded: {}", dlerror()));
    }
    entry_ = reinterpret_cast<Entry>(dlsym(handle_, "weftPluginEntry"));
    if (entry_ == nullptr) {
        dlclose(handle_);
        throw Error({path}, "this plugin does not export weftPluginEntry", "build it with weft_add_plugin");
    }
}

// Overwriting a loaded library crashes the process, and the loader shares one instance among all who name the same
// path. A private copy with a name of its own avoids both.
void PluginLibrary::openCopy(std::string_view bytes) {
    const std::string temporary = environmentVariable("TMPDIR");
    const std::string top = temporary.empty() ? "/tmp" : temporary;
    if (!isFolder(top)) {
        return;
    }
    try {
        const StagingFolder staging(realPath(top) + "/weft-plugin");
        std::string folder = staging.draft() + "-XXXXXX";
        if (mkdtemp(folder.data()) == nullptr) {
            return;
        }
        // As deep as the original, so that a search path such as $ORIGIN/../lib cannot lead to where anyone may write.
        loadedAs_ = folder + source_;
        StagedFile copy(loadedAs_);
        copy.write(bytes);
        copy.putInPlace();
        handle_ = dlopen(loadedAs_.c_str(), RTLD_NOW | RTLD_LOCAL);
    } catch (const Error&) {
        handle_ = nullptr;
    }
}

PluginLibrary::~PluginLibrary() {
    if (handle_ != nullptr) {
        dlclose(handle_);
    }
}

bool PluginLibrary::contains(const void* address) const {
    return libraryBaseOf(address) == libraryBaseOf(reinterpret_cast<const void*>(entry_));
}

bool PluginLibrary::matchesItsFile() const {
    try {
        return isFile(path_) && hashBytes(readFile(path_, kMaxLibraryBytes)) == hash_;
    } catch (const Error&) {
        return false;
    }
}

void PluginLibrary::close(Diagnostics& diagnostics) {
    dlclose(std::exchange(handle_, nullptr));
    if (void* remaining = dlopen(loadedAs_.c_str(), RTLD_NOW | RTLD_NOLOAD)) {
        dlclose(remaining);
        diagnostics.warning({source_}, "the system keeps this plugin's code in memory after unloading",
                            "build it with weft_add_plugin, and give it no thread_local that has a destructor");
    }
}

} // namespace weft::detail
