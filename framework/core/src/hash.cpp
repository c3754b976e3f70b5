#include <weft/core/hash.hpp>

#include <xxhash.h>

#if defined(__x86_64__) && __has_include(<xxh_x86dispatch.h>)
#define WEFT_HAS_HASH_DISPATCH
#define XXH_DISPATCH_DISABLE_REPLACE
#include <xxh_x86dispatch.h>
#endif

namespace weft {

std::uint64_t hashBytes(std::string_view bytes, std::uint64_t seed) {
#ifdef WEFT_HAS_HASH_DISPATCH
    // The dispatching entry gives the same hash with the widest vectors, several times faster on long input.
    static constexpr std::size_t kLongInput = 1024;
    if (bytes.size() >= kLongInput && __builtin_cpu_supports("avx2")) {
        const std::uint64_t hash = XXH3_64bits_withSeed_dispatch(bytes.data(), bytes.size(), seed);
        // It leaves the upper halves of the registers in use, which would make all later SSE code four times slower.
        asm volatile("vzeroupper");
        return hash;
    }
#endif
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

} // namespace weft
