#include <weft/core/checked_pointer.hpp>
#include <weft/core/diagnostics.hpp>

#include <fmt/core.h>

namespace weft::detail {

void failEmptyHandle(const char* type) {
    throw Error(fmt::format("this {} is empty: it was never given a value, or has been moved from", type),
                "assign it one before you use it");
}

} // namespace weft::detail
