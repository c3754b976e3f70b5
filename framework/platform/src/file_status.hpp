#pragma once

#include <weft/platform/files.hpp>

namespace weft::platform {

/// The bits of a mode that give the kind of a file. libuv gives them these values on every system.
inline FileKind kindInMode(std::uint64_t mode) {
    switch (mode & 0170000U) {
    case 0100000U:
        return FileKind::Regular;
    case 0040000U:
        return FileKind::Folder;
    case 0120000U:
        return FileKind::Link;
    case 0010000U:
        return FileKind::Pipe;
    case 0020000U:
        return FileKind::Device;
    default:
        return FileKind::Other;
    }
}

/// From libuv's `uv_stat_t`, or POSIX's `stat`.
template <class Stat>
FileStatus statusFrom(const Stat& stat) {
    const auto timeOf = [](const auto& time) {
        // Unsigned, since a file may claim any year.
        return FileTime(std::chrono::nanoseconds(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000U +
                                                 static_cast<std::uint64_t>(time.tv_nsec)));
    };
    return {.kind = kindInMode(stat.st_mode),
            .id = {stat.st_dev, stat.st_ino},
            .size = static_cast<std::uint64_t>(stat.st_size),
            .mode = static_cast<unsigned>(stat.st_mode & 07777U),
            .owner = stat.st_uid,
            .modified = timeOf(stat.st_mtim),
            .changed = timeOf(stat.st_ctim)};
}

} // namespace weft::platform
