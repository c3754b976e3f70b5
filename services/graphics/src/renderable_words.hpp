// What the text properties of a Renderable and a Text can hold.
#pragma once

#include <array>
#include <string_view>

namespace weft::detail {

/// In the order of their enumerations. The first filter is the setting's.
inline constexpr auto kAnchorWords = std::to_array<std::string_view>(
    {"world", "top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right"});
inline constexpr auto kBlendWords =
    std::to_array<std::string_view>({"alpha", "add", "multiply", "none", "screen", "exclusion"});
inline constexpr auto kFilterWords = std::to_array<std::string_view>({"default", "smooth", "nearest"});
inline constexpr auto kAlignWords = std::to_array<std::string_view>({"left", "center", "right"});

} // namespace weft::detail
