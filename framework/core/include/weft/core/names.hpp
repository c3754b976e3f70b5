// Comparing, splitting and suggesting the names that people type. Nothing here depends on the locale.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// UTF-8 `text` with Latin, Greek and Cyrillic letters in lower case.
[[nodiscard]] std::string foldCase(std::string_view text);

/// Whether two names differ at most in letter case.
[[nodiscard]] bool sameName(std::string_view a, std::string_view b);

/// `text` without white space, no-break spaces included, at either end.
[[nodiscard]] std::string_view trim(std::string_view text);

/// The trimmed, non-empty pieces of `text` between any of the characters in `separators`.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// `pieces` with `separator` between them.
[[nodiscard]] std::string join(const std::vector<std::string>& pieces, std::string_view separator = ", ");

/// Whether `text` starts with `urn:`, in any letter case, and so is meant as a URN and not as a path or a name.
[[nodiscard]] bool looksLikeUrn(std::string_view text);

/// `text` as one word of a shell's command, in quotes if it needs them.
[[nodiscard]] std::string quoteShell(std::string_view text);

/// The candidates, three at most, that `name` is most likely a misspelling of; none if all are far from it.
[[nodiscard]] std::vector<std::string> nearestNames(std::string_view name, const std::vector<std::string>& candidates);

/// The hint `did you mean a or b?` for these choices; empty if there are none.
[[nodiscard]] std::string didYouMean(const std::vector<std::string>& choices);

/// A hint for an unknown name: the nearest candidates or, failing that, all of them if they are few.
[[nodiscard]] std::string suggest(std::string_view name, const std::vector<std::string>& candidates);

} // namespace weft
