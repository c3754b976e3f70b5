#pragma once

#include <weft/core/state_visitor.hpp>

#include <functional>
#include <string>

namespace weft {

/// A function that passes fields to a visitor.
using ShowFields = std::function<void(StateVisitor&)>;

/// What `show` shows, as a JSON object on one line. Malformed UTF-8 becomes U+FFFD; NaN and infinity are null.
[[nodiscard]] std::string toJson(const ShowFields& show);

/// What `show` shows, as a JSON list on one line.
[[nodiscard]] std::string toJsonList(const ShowFields& show);

/// What `show` shows, as an indented outline for people to read.
[[nodiscard]] std::string toOutline(const ShowFields& show);

} // namespace weft
