#pragma once

#include <weft/core/hash.hpp>

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace weft {

/// A message's 64-bit category. A message that is posted without one goes on channel 0.
struct Channel {
    std::uint64_t id = 0;

    /// The channel that a name always gives. Letter case counts.
    [[nodiscard]] static constexpr Channel named(std::string_view name) { return {hashName(name)}; }
    /// Reads `0x` hex, decimal, or a name that starts with a letter or `_`. A faulty number is not taken for a name.
    [[nodiscard]] static std::optional<Channel> parse(std::string_view text);
    /// `0x` and 16 hex digits.
    [[nodiscard]] std::string text() const;

    friend constexpr auto operator<=>(Channel, Channel) = default;
};

} // namespace weft
