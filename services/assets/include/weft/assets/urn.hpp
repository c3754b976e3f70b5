#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// `urn:` and one or more specifiers. An asset matches when each is one of its tags or its name, in any letter case.
struct Urn {
    std::vector<std::string> specifiers;

    /// Reads `urn:a:b`. `%3A` and the like stand for a byte. Gives nothing if a specifier is empty or there is none.
    [[nodiscard]] static std::optional<Urn> parse(std::string_view text);
    /// The text that `parse` reads back.
    [[nodiscard]] std::string text() const;
};

} // namespace weft
