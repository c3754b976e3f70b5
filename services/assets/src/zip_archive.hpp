#pragma once

#include <weft/core/diagnostics.hpp>

#include <zip.h>

#include <cstdint>
#include <memory>
#include <string>

namespace weft::detail {

/// A pack may unpack to this much, or to `kMaxPackRatio` times its size. A scan reads all of one that has no record.
inline constexpr std::uint64_t kFreePackBytes = std::uint64_t{1} << 30U;
inline constexpr std::uint64_t kMaxPackRatio = 100;

/// An entry that was made on Unix has its mode in the upper half of its attributes. These bits give its kind.
inline constexpr zip_uint32_t kZipKindBits = 0170000U << 16U;
inline constexpr zip_uint32_t kZipLink = 0120000U << 16U;
inline constexpr zip_uint32_t kZipRegularFile = 0100000U << 16U;

/// An open zip. Changes to it are dropped unless it is released and closed.
using ZipArchive = std::unique_ptr<zip_t, void (*)(zip_t*)>;

/// Opens a zip with libzip's flags. Throws if it cannot.
inline ZipArchive openZip(const std::string& file, int flags) {
    int code = 0;
    ZipArchive archive(zip_open(file.c_str(), flags, &code), zip_discard);
    if (!archive) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        const std::string cause = zip_error_strerror(&error);
        zip_error_fini(&error);
        throw Error(Location{file}, "cannot open this file as a zip: " + cause);
    }
    return archive;
}

} // namespace weft::detail
