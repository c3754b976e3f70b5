#include "library_bundle.hpp"

#include "export_files.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>
#include <weft/core/names.hpp>

#include <dlfcn.h>
#include <fmt/core.h>

namespace weft::detail {
namespace {

bool isOnEveryDesktop(const std::string& library) {
    const std::string stem = library.substr(0, library.find(".so"));
    const auto isListed = [&stem](std::string_view line) {
        return !line.starts_with('#') && std::ranges::count(split(line, " "), stem) > 0;
    };
    return stem.starts_with("ld-linux") ||
           std::ranges::any_of(split(exportFile("desktop_libraries.txt"), "\n"), isListed);
}

} // namespace

/// A library that is loaded already answers to its name, wherever it lies. So each is loaded before what it needs.
std::string LibraryBundle::load(const std::string& name, const std::string& neededBy) {
    void* handle = dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL);
    if (handle == nullptr) {
        // NOLINTNEXTLINE(concurrency-mt-unsafe): each thread has its own message
        throw Error({neededBy}, fmt::format("this needs a library that cannot be loaded: {}", dlerror()));
    }
    handles_.emplace_back([handle] { dlclose(handle); });
    const link_map* library = nullptr;
    dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&library));
    return realPath(library->l_name);
}

void LibraryBundle::addNeeded(const std::vector<std::string>& names, const std::string& neededBy) {
    for (const std::string& name : names) {
        if (isOnEveryDesktop(fileNameOf(name)) || !added_.insert(fileNameOf(name)).second) {
            continue;
        }
        const std::string file = load(name, neededBy);
        sources_.push_back(file);
        ElfFile library(file);
        addNeeded(library.needed(), file);
        library.forgetFolders();
        folder_.write(WEFT_LIBRARY_FOLDER "/" + fileNameOf(name), library.bytes());
    }
}

void LibraryBundle::addHost(const std::string& file) {
    ElfFile host(file);
    addNeeded(host.needed(), file);
    host.searchFirstIn("$ORIGIN/../" WEFT_LIBRARY_FOLDER);
    folder_.write("bin/weft", host.bytes(), true);
}

void LibraryBundle::addPlugin(const std::string& file, const std::string& name) {
    ElfFile plugin(load(file, file));
    addNeeded(plugin.needed(), file);
    plugin.forgetFolders();
    folder_.write(name, plugin.bytes());
}

void LibraryBundle::addExtension(const std::string& file, const std::string& name,
                                 const std::set<std::string>& ownLibraries) {
    ElfFile extension(file);
    std::vector<std::string> needed = extension.needed();
    const bool hasOwn = std::erase_if(needed, [&](const std::string& each) { return ownLibraries.contains(each); }) > 0;
    addNeeded(needed, file);
    extension.forgetFolders(hasOwn);
    folder_.write(name, extension.bytes());
}

} // namespace weft::detail
