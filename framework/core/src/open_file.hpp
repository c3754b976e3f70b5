#pragma once

#include <sys/stat.h>

#include <string>

namespace weft::detail {

/// Whether `path` still names the file or folder that is open as `file`.
inline bool isOpenAt(int file, const std::string& path) {
    struct stat opened{};
    struct stat named{};
    return ::fstat(file, &opened) == 0 && ::stat(path.c_str(), &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

} // namespace weft::detail
