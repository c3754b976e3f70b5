#pragma once

#include <string>
#include <string_view>

namespace weft {

/// A name as a cell of a CSV file that stays text. If a spreadsheet or a data library might take it for a formula, a
/// number, a date, a truth value or a missing value, an apostrophe comes first. One comes before a name's own first
/// apostrophe too, so removing one always gives the name. Control characters but the line feed are written out.
[[nodiscard]] std::string csvText(std::string_view name);

} // namespace weft
