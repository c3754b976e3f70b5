#include <weft/core/diagnostics.hpp>
#include <weft/core/from_chars.hpp>
#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>
#include <weft/core/value_range.hpp>
#include <weft/text/value_text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace weft {
namespace {

template <class T>
constexpr bool kHasText = !kIsAssoc<T> && !std::is_same_v<T, Entity>;

/// A number's text without a plus, and with a hyphen for the minus sign that comes with a number pasted from a page.
std::string bareNumber(std::string_view text) {
    static constexpr std::string_view kMinusSign = "\u2212";
    text = trim(text);
    if (text.starts_with(kMinusSign)) {
        return std::string("-").append(text.substr(kMinusSign.size()));
    }
    return std::string(text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text);
}

bool hasCommaBetweenDigits(std::string_view text) {
    const auto isDigit = [text](std::size_t at) { return at < text.size() && text[at] >= '0' && text[at] <= '9'; };
    for (std::size_t at = text.find(',', 1); at != std::string_view::npos; at = text.find(',', at + 1)) {
        if (isDigit(at - 1) && isDigit(at + 1)) {
            return true;
        }
    }
    return false;
}

/// `1,5, 2` may be two numbers or three.
bool mayHaveDecimalComma(std::string_view list) {
    return list.find('.') == std::string_view::npos && list.find(", ") != std::string_view::npos &&
           hasCommaBetweenDigits(list);
}

template <class T>
std::optional<T> parseReal(std::string_view written) {
    const std::string bare = bareNumber(written);
    std::string_view text = bare;
    if (text.ends_with('f') || text.ends_with('F')) {
        text.remove_suffix(1);
    }
    const auto value = detail::fromChars<T>(text);
    // Tools that work in doubles write rounding noise, such as 1e-50, which from_chars calls out of a float's range.
    if (const auto wide = value ? std::nullopt : detail::fromChars<double>(text); wide && std::abs(*wide) < 1) {
        return static_cast<T>(*wide);
    }
    return value && std::isfinite(*value) ? value : std::nullopt;
}

template <class T>
std::optional<T> parseInteger(std::string_view written) {
    const std::string bare = bareNumber(written);
    std::string_view text = bare;
    if ((text.starts_with("0x") || text.starts_with("0X")) && text.find('-') == std::string_view::npos) {
        return detail::fromChars<T>(text.substr(2), 16);
    }
    if (text.find_first_of("eE") != std::string_view::npos) {
        // A spreadsheet's 1E+06. Up to 1e15, a double holds every whole number.
        const auto number = detail::fromChars<double>(text);
        const bool isWhole = number && std::abs(*number) <= 1e15 && *number == std::floor(*number);
        return isWhole ? detail::fromChars<T>(std::string_view(std::to_string(std::llround(*number)))) : std::nullopt;
    }
    // Tools write whole numbers as 3.0 or 3.000000. But 3.000 is three thousand in much of the world.
    const std::string_view fraction = text.substr(std::min(text.find('.'), text.size()));
    if (fraction.find_first_not_of('0', 1) == std::string_view::npos && fraction.size() != 4) {
        text.remove_suffix(fraction.size());
    }
    return detail::fromChars<T>(text);
}

std::optional<bool> parseBoolean(std::string_view text) {
    const std::string word = foldCase(trim(text));
    if (word == "true" || word == "yes" || word == "on" || word == "1") {
        return true;
    }
    if (word == "false" || word == "no" || word == "off" || word == "0") {
        return false;
    }
    return std::nullopt;
}

/// Numbers joined by commas or, if there is no comma, by spaces; none if any is faulty or missing.
std::vector<float> parseComponents(std::string_view text) {
    text = trim(text);
    if (text.starts_with('(') && text.ends_with(')')) {
        text = text.substr(1, text.size() - 2);
    }
    static constexpr std::size_t kLongestTuple = 1000;
    if (text.size() > kLongestTuple || mayHaveDecimalComma(text)) {
        return {};
    }
    const auto commas = static_cast<std::size_t>(std::ranges::count(text, ','));
    std::vector<float> numbers;
    for (const std::string_view piece : split(text, commas > 0 ? "," : " \t\n")) {
        const auto number = parseReal<float>(piece);
        if (!number) {
            return {};
        }
        numbers.push_back(*number);
    }
    return commas == 0 || numbers.size() == commas + 1 ? numbers : std::vector<float>();
}

template <class T>
std::optional<T> parseTuple(std::string_view text) {
    std::vector<float> n = parseComponents(text);
    if constexpr (std::is_same_v<T, Vec2>) {
        return n.size() == 2 ? std::optional(T{n[0], n[1]}) : std::nullopt;
    } else if constexpr (std::is_same_v<T, ColorA>) {
        if (n.size() == 3) {
            n.push_back(1);
        }
        return n.size() == 4 ? std::optional(T{n[0], n[1], n[2], n[3]}) : std::nullopt;
    } else {
        return n.size() == 3 ? std::optional(T{n[0], n[1], n[2]}) : std::nullopt;
    }
}

/// Why text that looks like numbers may have been refused; empty if it shows no such cause.
std::string_view likelyCause(std::string_view expected, std::string_view text) {
    const std::vector<float> parts = parseComponents(text);
    if (parts.size() > 1 && !std::ranges::all_of(parts, isCoordinate)) {
        return "; each can be at most 1e9 from 0";
    }
    const bool isNumeric = text.find_first_not_of("0123456789+-.,; ") == std::string_view::npos;
    const bool isWrongCount = !parts.empty() && expected.find("numbers") != std::string_view::npos;
    if (isNumeric && hasCommaBetweenDigits(text) && !isWrongCount) {
        return "; decimals follow a point, never a comma, and thousands have no mark";
    }
    const std::string_view fraction = trim(text.substr(std::min(text.find('.'), text.size())));
    return isNumeric && fraction == ".000" ? "; this may be thousands, so write it with no point" : "";
}

template <class... Numbers>
std::string formatNumbers(Numbers... numbers) {
    return join({fmt::format("{}", numbers)...});
}

} // namespace

template <class T>
std::optional<T> parse(std::string_view text) {
    if constexpr (std::is_same_v<T, bool>) {
        return parseBoolean(text);
    } else if constexpr (std::is_integral_v<T>) {
        return parseInteger<T>(text);
    } else if constexpr (std::is_floating_point_v<T>) {
        return parseReal<T>(text);
    } else if constexpr (std::is_same_v<T, std::string>) {
        return std::string(text);
    } else if constexpr (std::is_same_v<T, AssetId>) {
        text = trim(text);
        const bool isUrn = text.empty() || looksLikeUrn(text);
        return isUrn ? std::optional(AssetId{std::string(text)}) : std::nullopt;
    } else {
        const std::optional<T> tuple = parseTuple<T>(text);
        return tuple && isInRange(*tuple) ? tuple : std::nullopt;
    }
}

template <class T>
std::string expectedText() {
    if constexpr (std::is_same_v<T, bool>) {
        return "True or False";
    } else if constexpr (std::is_integral_v<T>) {
        return fmt::format("a whole number from {} to {}", std::numeric_limits<T>::min(),
                           std::numeric_limits<T>::max());
    } else if constexpr (std::is_floating_point_v<T>) {
        return "a number such as 2.5";
    } else if constexpr (std::is_same_v<T, Vec2>) {
        return "two numbers, x, y";
    } else if constexpr (std::is_same_v<T, Vec3>) {
        return "three numbers, x, y, z";
    } else if constexpr (std::is_same_v<T, Color>) {
        return "three numbers from 0 to 1, r, g, b";
    } else if constexpr (std::is_same_v<T, ColorA>) {
        return "three or four numbers from 0 to 1, r, g, b, a";
    } else if constexpr (std::is_same_v<T, AssetId>) {
        return "a URN such as urn:image:hero";
    } else {
        return "text";
    }
}

#define WEFT_HAS_TEXT(T)                                                                                               \
    template std::optional<T> parse(std::string_view);                                                                 \
    template std::string expectedText<T>()
WEFT_HAS_TEXT(bool);
WEFT_HAS_TEXT(std::uint16_t);
WEFT_HAS_TEXT(std::uint32_t);
WEFT_HAS_TEXT(std::int32_t);
WEFT_HAS_TEXT(std::uint64_t);
WEFT_HAS_TEXT(std::int64_t);
WEFT_HAS_TEXT(float);
WEFT_HAS_TEXT(double);
WEFT_HAS_TEXT(Vec2);
WEFT_HAS_TEXT(Vec3);
WEFT_HAS_TEXT(Color);
WEFT_HAS_TEXT(ColorA);
WEFT_HAS_TEXT(std::string);
WEFT_HAS_TEXT(AssetId);
#undef WEFT_HAS_TEXT

std::string wrongValueMessage(std::string_view name, std::string_view expected, std::string_view text) {
    return fmt::format("{} must be {}, not \"{}\"{}", name, expected, excerpt(text, 200), likelyCause(expected, text));
}

std::optional<Value> parseValue(ValueType type, std::string_view text) {
    return std::visit(
        [text]<class T>(const T& /*example*/) -> std::optional<Value> {
            if constexpr (kHasText<T>) {
                if (auto value = parse<T>(text)) {
                    return Value(std::move(*value));
                }
            }
            return std::nullopt;
        },
        defaultValue(type));
}

std::string expectedText(ValueType type) {
    return std::visit([]<class T>(const T& /*example*/) { return expectedText<T>(); }, defaultValue(type));
}

std::string formatValue(const Value& value) {
    return std::visit(
        []<class T>(const T& held) -> std::string {
            if constexpr (std::is_same_v<T, bool>) {
                return held ? "True" : "False";
            } else if constexpr (std::is_arithmetic_v<T>) {
                return formatNumbers(held);
            } else if constexpr (std::is_same_v<T, Vec2>) {
                return formatNumbers(held.x, held.y);
            } else if constexpr (std::is_same_v<T, Vec3>) {
                return formatNumbers(held.x, held.y, held.z);
            } else if constexpr (std::is_same_v<T, Color>) {
                return formatNumbers(held.r, held.g, held.b);
            } else if constexpr (std::is_same_v<T, ColorA>) {
                return formatNumbers(held.r, held.g, held.b, held.a);
            } else if constexpr (std::is_same_v<T, std::string>) {
                return held;
            } else if constexpr (std::is_same_v<T, AssetId>) {
                return held.urn;
            } else {
                throw Error(fmt::format("a value of type {} has no text of its own", typeName(kTypeOf<T>)));
            }
        },
        value);
}

} // namespace weft
