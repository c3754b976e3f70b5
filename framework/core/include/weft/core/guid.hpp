#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace weft {

/// A 128-bit id that lasts across runs. All zeros is null.
struct Guid {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    /// Reads 32 hex digits in either case, with or without a GUID's dashes and braces.
    [[nodiscard]] static std::optional<Guid> parse(std::string_view text);
    /// The id that `key` always gives.
    [[nodiscard]] static Guid derive(std::string_view key);

    /// 32 hex digits.
    [[nodiscard]] std::string hex() const;
    /// The 8-4-4-4-12 form.
    [[nodiscard]] std::string dashed() const;

    /// Whether it is not null.
    explicit operator bool() const { return high != 0 || low != 0; }
    friend auto operator<=>(const Guid&, const Guid&) = default;
};

} // namespace weft
