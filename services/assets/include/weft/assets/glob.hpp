#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace weft::detail {

/// A pattern for paths. `*` and `?` stay inside a name, and `**` is any number of folders. With no slash before its end
/// it matches a name at any depth; else it starts at the root. It takes paths in lower case.
class Glob {
public:
    explicit Glob(std::string_view pattern);

    /// Whether it matches this very file or folder.
    [[nodiscard]] bool matches(std::string_view path, std::string_view lastName) const;
    /// Whether it matches this, or a folder above it.
    [[nodiscard]] bool covers(std::string_view path) const;

private:
    [[nodiscard]] bool matchesFrom(std::size_t part, std::string_view path) const;

    std::vector<std::string> parts_;
    bool isAnchored_ = false;
};

} // namespace weft::detail
