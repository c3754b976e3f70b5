#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace weft::platform {

#ifdef _WIN32
inline constexpr const char* kLibrarySuffix = ".dll";
#else
/// How the name of a shared library ends on this system.
inline constexpr const char* kLibrarySuffix = ".so";
#endif

/// A file's name without the suffix of a library, be it this system's or another's.
[[nodiscard]] std::string withoutLibrarySuffix(const std::string& name);

/// Why the loader must not be given a file. It may crash on one that is cut short.
enum class LibraryFault { None, NoLibrary, OtherProcessor, CutShort };

/// Judges the bytes of a file, and runs none of them.
[[nodiscard]] LibraryFault faultOfLibrary(std::string_view bytes);

/// A shared library, loaded for as long as this or a copy of it lives. Its symbols serve no other library.
class SharedLibrary {
public:
    /// Whether a missing function fails the load, or only its first call.
    enum class Binding { Now, Lazy };

    SharedLibrary() = default;
    /// Loads by path or, given a bare name, from where the system seeks libraries. After a failure `error` says why.
    explicit SharedLibrary(const std::string& name, Binding binding = Binding::Now);

    explicit operator bool() const { return library_ != nullptr; }
    [[nodiscard]] const std::string& error() const { return error_; }
    /// The file that was loaded.
    [[nodiscard]] std::string file() const;
    /// The address of an exported symbol; null if there is none.
    [[nodiscard]] void* find(const char* symbol) const;

private:
    /// Hides Boost.DLL.
    struct Library;
    std::shared_ptr<const Library> library_;
    std::string error_;
};

/// The file of the loaded library or program in which an address lies; empty if there is none.
[[nodiscard]] std::string libraryAt(const void* address);

/// Keeps the library in which an address lies loaded until the process ends, and lets its symbols serve later ones.
void pinLibraryAt(const void* address);

} // namespace weft::platform
