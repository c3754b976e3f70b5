#include "../native.hpp"

#include <weft/platform/shared_library.hpp>

namespace weft::platform {

// Windows' loader itself refuses a library that is cut short or for another processor, and says so.
LibraryFault faultOfLibrary(std::string_view bytes) {
    return bytes.starts_with("MZ") ? LibraryFault::None : LibraryFault::NoLibrary;
}

std::string loadFailure(const std::error_code& reported) {
    return reported.message();
}

} // namespace weft::platform
