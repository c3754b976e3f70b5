#pragma once

#include <cstdint>
#include <string_view>

namespace weft {

/// The 64-bit FNV-1a hash of a name. Files store these, so it never changes.
[[nodiscard]] constexpr std::uint64_t hashName(std::string_view name) {
    std::uint64_t hash = 0xcbf29ce484222325U;
    for (const char letter : name) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3U;
    }
    return hash;
}

/// The 64-bit XXH3 hash of any amount of data.
[[nodiscard]] std::uint64_t hashBytes(std::string_view bytes, std::uint64_t seed = 0);

} // namespace weft
