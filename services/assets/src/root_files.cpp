#include "root_files.hpp"

#include <algorithm>

namespace weft::detail {

std::optional<std::string> pathInsideRoot(std::string_view path) {
    const auto isSlash = [path](std::size_t at) { return path[at] == '/' || path[at] == '\\'; };
    // A drive, as in C:/games.
    if (path.size() > 2 && !isSlash(0) && path[1] == ':' && isSlash(2)) {
        return std::nullopt;
    }
    std::string inside;
    while (!path.empty()) {
        const std::string_view part = path.substr(0, path.find_first_of("/\\"));
        path.remove_prefix(std::min(part.size() + 1, path.size()));
        if (part == "..") {
            return std::nullopt;
        }
        if (!part.empty() && part != ".") {
            inside.append(inside.empty() ? "" : "/").append(part);
        }
    }
    return inside;
}

} // namespace weft::detail
