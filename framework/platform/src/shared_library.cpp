#include "native.hpp"

#include <weft/platform/shared_library.hpp>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>

#include <array>

namespace weft::platform {

namespace dll = boost::dll;

std::string withoutLibrarySuffix(const std::string& name) {
    const bool hasSuffix = name.ends_with(".so") || boost::iends_with(name, ".dll", std::locale::classic());
    return hasSuffix ? name.substr(0, name.rfind('.')) : name;
}

struct SharedLibrary::Library {
    dll::shared_library loaded;
};

SharedLibrary::SharedLibrary(const std::string& name, Binding binding) {
    const auto mode = binding == Binding::Now ? dll::load_mode::rtld_now : dll::load_mode::rtld_lazy;
    boost::system::error_code error;
    dll::shared_library loaded(name, mode | dll::load_mode::search_system_folders, error);
    if (error) {
        error_ = loadFailure({error.value(), std::system_category()});
    } else {
        library_ = std::make_shared<const Library>(Library{std::move(loaded)});
    }
}

std::string SharedLibrary::file() const {
    return library_->loaded.location().generic_string();
}

void* SharedLibrary::find(const char* symbol) const {
    return library_->loaded.has(symbol) ? &library_->loaded.get<char>(symbol) : nullptr;
}

std::string libraryAt(const void* address) {
    boost::system::error_code inNone;
    return dll::symbol_location_ptr(address, inNone).generic_string();
}

void pinLibraryAt(const void* address) {
    // A second handle, whose destructor is never run. The loader knows a library by its name even if the file has gone.
    alignas(dll::shared_library) std::array<std::byte, sizeof(dll::shared_library)> handle{};
    boost::system::error_code inTheProgram;
    // Only the program itself can have a bare name, which must not be sought in the current folder.
    if (const boost::filesystem::path file = libraryAt(address); file.has_parent_path()) {
        new (handle.data()) dll::shared_library(file, dll::load_mode::rtld_global, inTheProgram);
    }
}

} // namespace weft::platform
