// What the courier plugin and the tests both know.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace weft::testing {

/// A message. Its keepsake may be destroyed by a plugin's code.
struct Telegram {
    static constexpr std::string_view kName = "Telegram";
    std::string text;
    std::shared_ptr<void> keepsake;
};

/// A descriptor of a kind that the host does not know.
struct Route {
    static constexpr std::string_view kTable = "route";
    std::string name;
    std::shared_ptr<void> keepsake;
};

} // namespace weft::testing
