#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>
#include <weft/text/csv.hpp>

#include <algorithm>
#include <array>
#include <iomanip>
#include <sstream>

namespace weft {
namespace {

/// Signs, digits, spaces and currencies come in many forms, so it is the letters that are listed.
bool startsWithLetter(std::string_view text) {
    const char32_t first = text.empty() ? 0 : takeCharacter(text).value_or(0);
    const auto isIn = [first](char32_t low, char32_t high) { return first >= low && first <= high; };
    // Latin, Greek, Cyrillic, Armenian and Hebrew; Arabic; Japanese, Chinese and Korean.
    return isIn('A', 'Z') || isIn('a', 'z') || first == '_' || isIn(0xC0, 0x5F2) || isIn(0x620, 0x64A) ||
           isIn(0x3041, 0xD7A3);
}

/// Whether a spreadsheet would convert a name, as it does `TRUE`, `NaN`, `Mar-1` and `SEPT2`.
bool readsAsValue(std::string_view name) {
    static constexpr auto kWords =
        std::to_array<std::string_view>({"true", "false", "na", "n/a", "nan", "null", "none", "inf", "infinity"});
    static constexpr auto kMonths =
        std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july", "august",
                                         "september", "october", "november", "december"});
    const std::string folded = foldCase(trim(name));
    const std::string word = folded.substr(0, folded.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
    const std::size_t next = folded.find_first_not_of(" -/.,'", word.size());
    const bool isDate = word.size() >= 3 && next != std::string::npos && folded[next] >= '0' && folded[next] <= '9' &&
                        std::ranges::any_of(kMonths, [&word](std::string_view each) { return each.starts_with(word); });
    return isDate || std::ranges::count(kWords, folded) > 0;
}

} // namespace

std::string csvText(std::string_view name) {
    std::string text = (startsWithLetter(name) && !readsAsValue(name) ? "" : "'") + printableLines(name);
    // Where the decimal sign is a comma, spreadsheets split at semicolons; some split at tabs too.
    if (text.find_first_of(",;\t\"\n") == std::string::npos) {
        return text;
    }
    return (std::ostringstream() << std::quoted(text, '"', '"')).str();
}

} // namespace weft
