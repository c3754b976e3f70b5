#pragma once

#include <weft/config/config.hpp>
#include <weft/host/registry.hpp>

namespace weft::detail {

/// The setting of a volume group, as it was declared. Reports a group that is unknown, and gives nothing.
[[nodiscard]] std::optional<std::string> volumeSetting(std::string_view group, const Registry& registry,
                                                       const Location& where, Diagnostics& diagnostics);

} // namespace weft::detail
