// Keeps the system's libraries loaded in a program under AddressSanitizer, while plugins still unload.
//
// Leaks are searched for at exit. If X11, SDL and the graphics driver had left with the window's plugin, all that their
// globals hold would look lost, and no line of leaks.txt could name them.
#include <dlfcn.h>
#include <link.h>

#include <string>
#include <string_view>
#include <vector>

namespace {

bool isOfTheSystem(std::string_view path) {
    return (path.starts_with("/lib") || path.starts_with("/usr/lib")) && !path.starts_with(WEFT_BINARY_FOLDER);
}

void pinSystemLibraries() {
    std::vector<std::string> paths;
    dl_iterate_phdr(
        [](dl_phdr_info* library, std::size_t, void* list) {
            static_cast<std::vector<std::string>*>(list)->emplace_back(library->dlpi_name);
            return 0;
        },
        &paths);
    for (const std::string& path : paths) {
        // SFML's static objects use the display as they are destroyed, and by the exit a test's display has gone.
        if (isOfTheSystem(path) && path.find("/libsfml-") == std::string::npos) {
            static_cast<void>(dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE));
        }
    }
}

} // namespace

// NOLINTNEXTLINE(*-parameter-name): the system's header uses a reserved name
extern "C" [[gnu::visibility("default")]] int dlclose(void* handle) noexcept {
    if (link_map* library = nullptr; dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&library)) == 0) {
        if (isOfTheSystem(library->l_name)) {
            return 0;
        }
        pinSystemLibraries();
    }
    return reinterpret_cast<int (*)(void*)>(dlsym(RTLD_NEXT, "dlclose"))(handle);
}
