#pragma once

#include <weft/core/state_visitor.hpp>

#include <functional>
#include <string>

namespace weft {

/// Shows fields to a visitor.
using ShowFields = std::function<void(StateVisitor&)>;

/// What `show` shows, as a JSON object on one line. Text that is not UTF-8 is mended; NaN and infinity are null.
[[nodiscard]] std::string toJson(const ShowFields& show);

/// What `show` shows, as a JSON list on one line.
[[nodiscard]] std::string toJsonList(const ShowFields& show);

/// What `show` shows, as an indented outline for people to read.
[[nodiscard]] std::string toOutline(const ShowFields& show);

} // namespace weft
