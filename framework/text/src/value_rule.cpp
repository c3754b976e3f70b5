#include <weft/core/names.hpp>
#include <weft/text/value_rule.hpp>
#include <weft/text/value_text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace weft {
namespace {

/// `Top-Left` and `top left` are one word, and so are `centre` and `center`.
std::string normalizedWord(std::string_view text) {
    std::string word = foldCase(text);
    std::erase_if(word, [](char letter) { return letter == ' ' || letter == '-' || letter == '_'; });
    return word == "centre" ? "center" : word;
}

template <class Word>
std::optional<std::size_t> indexOfWord(std::string_view text, std::span<const Word> words) {
    auto found = text.empty() ? words.begin() : std::find(words.begin(), words.end(), text);
    if (found == words.end()) {
        found = std::ranges::find(words, normalizedWord(text), normalizedWord);
    }
    return found != words.end() ? std::optional(static_cast<std::size_t>(found - words.begin())) : std::nullopt;
}

/// A bound that was read as a Float32 is shown as one: 0.1, and not 0.10000000149.
std::string boundText(double bound) {
    const bool isFloat = bound != std::trunc(bound) && static_cast<float>(bound) == bound;
    return isFloat ? fmt::format("{}", static_cast<float>(bound)) : fmt::format("{}", bound);
}

std::string rangeText(const ValueRule& rule) {
    const NumberRange unlimited;
    std::string min = boundText(rule.range.min);
    const std::string max = boundText(rule.range.max);
    if (rule.range.max == unlimited.max) {
        return rule.range == unlimited ? "finite" : (rule.excludesMin ? "above " : "at least ") + min;
    }
    if (rule.range.min == unlimited.min) {
        return "at most " + max;
    }
    if (rule.excludesMin) {
        return fmt::format("above {} and at most {}", min, max);
    }
    return min == max ? min : fmt::format("from {} to {}", min, max);
}

} // namespace

std::optional<std::size_t> findChoice(std::string_view text, std::span<const std::string_view> words) {
    return indexOfWord(text, words);
}

NumberRange ValueRule::closedRange() const {
    return {excludesMin ? std::nextafter(range.min, NumberRange().max) : range.min, range.max};
}

bool ValueRule::allows(const Value& value) const {
    if (const auto* text = std::get_if<std::string>(&value);
        text != nullptr && !words.empty() && !indexOfWord(*text, std::span(words))) {
        return false;
    }
    return value != except && (closedRange().contains(value) || value == also);
}

Diagnostic ValueRule::faultOf(std::string_view name, const Value& value) const {
    const std::string text = formatValue(value);
    if (value == except || !hasRange(typeOf(value))) {
        return {.message = fmt::format("{} cannot be \"{}\"", name, text),
                .hint = value == except ? "" : suggest(text, words)};
    }
    const bool isPoint = typeOf(value) == ValueType::Point2 || typeOf(value) == ValueType::Point3;
    const bool isColor = typeOf(value) == ValueType::Color || typeOf(value) == ValueType::ColorA;
    const std::string expected = fmt::format("{}{}{}", rangeText(*this), isPoint || isColor ? " in each part" : "",
                                             also ? ", or " + formatValue(*also) : "");
    const bool isOutOf255 = isColor && range.max == 1 && !NumberRange{.max = 10}.contains(value);
    return {.message = wrongValueMessage(name, expected, text), .hint = isOutOf255 ? "divide them by 255" : ""};
}

} // namespace weft
