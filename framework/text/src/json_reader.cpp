#include <weft/core/names.hpp>
#include <weft/text/json_reader.hpp>
#include <weft/text/limits.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

namespace weft {
namespace {

// NOLINTBEGIN(readability-identifier-naming): the library names the events.
/// Builds the tree from the parser's events. They carry no position, so that is taken from the stream.
class JsonTreeBuilder {
public:
    JsonTreeBuilder(const std::string& text, const std::string& file) : text_(text), file_(file), stream_(text) {}

    JsonValue parse() {
        nlohmann::json::sax_parse(stream_, this, nlohmann::json::input_format_t::json, true, true);
        return std::move(root_);
    }

    bool null() { return add({}); }
    bool boolean(bool value) { return add({.kind = JsonValue::Kind::Boolean, .isTrue = value}); }
    bool number_integer(std::int64_t value) { return number_float(static_cast<double>(value), std::to_string(value)); }
    bool number_unsigned(std::uint64_t value) {
        return number_float(static_cast<double>(value), std::to_string(value));
    }
    bool number_float(double value, const std::string& text) {
        // The library swaps the point for that of the C locale.
        std::string written = text;
        std::ranges::replace(written, ',', '.');
        return add({.kind = JsonValue::Kind::Number, .number = value, .text = std::move(written)});
    }
    bool string(const std::string& text) { return add({.kind = JsonValue::Kind::Text, .text = text}); }
    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(JsonValue::Kind::Object); }
    bool start_array(std::size_t /*size*/) { return open(JsonValue::Kind::List); }
    bool end_object() { return end_array(); }
    bool end_array() {
        open_.pop_back();
        return true;
    }
    bool key(const std::string& name) {
        key_ = name;
        return true;
    }
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const std::exception& error) {
        const std::string_view what = error.what();
        // The cause follows the library's code for it and, for a fault of syntax, its place.
        const std::size_t cause = what.find(what.find(".parse_error.") < what.find(']') ? ": " : "] ");
        throw Error(
            Location{file_, line()},
            fmt::format("this is not JSON: {}", what.substr(cause != std::string_view::npos ? cause + 2 : 0, 200)));
    }

private:
    /// The parser's current line. The last character read is left out, since the parser looks one past the end of a
    /// number.
    int line() {
        const auto read = static_cast<std::ptrdiff_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
        for (; counted_ + 1 < read; ++counted_) {
            line_ += text_[static_cast<std::size_t>(counted_)] == '\n' ? 1 : 0;
        }
        return line_;
    }

    bool add(JsonValue value) {
        value.line = line();
        if (++valueCount_ > kMaxJsonValues) {
            throw Error(Location{file_, value.line},
                        fmt::format("this file has more than the limit of {} values", kMaxJsonValues));
        }
        value.key = std::exchange(key_, {});
        (open_.empty() ? root_ : open_.back()->items.emplace_back()) = std::move(value);
        return true;
    }

    bool open(JsonValue::Kind kind) {
        if (open_.size() == JsonValue::kMaxDepth) {
            throw Error(Location{file_, line()},
                        fmt::format("the values nest more than {} deep", JsonValue::kMaxDepth));
        }
        add({.kind = kind});
        open_.push_back(open_.empty() ? &root_ : &open_.back()->items.back());
        return true;
    }

    const std::string& text_;
    const std::string& file_;
    std::istringstream stream_;
    std::ptrdiff_t counted_ = 0;
    int line_ = 1;
    std::size_t valueCount_ = 0;
    std::string key_;
    JsonValue root_;
    std::vector<JsonValue*> open_;
};
// NOLINTEND(readability-identifier-naming)

/// Makes text of each list of digits that follows `"name":`. Its line ends move behind it, so that all keeps its line.
void quoteNumberLists(std::string& json, std::string_view name) {
    constexpr std::string_view kBlanks = " \t\n";
    const auto isBlank = [](char letter) { return letter == ' ' || letter == '\t' || letter == '\n'; };
    const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
    const std::string key = fmt::format("\"{}\"", name);
    for (std::size_t at = json.find(key); at != std::string::npos; at = json.find(key, at + 1)) {
        const std::size_t colon = json.find_first_not_of(kBlanks, at + key.size());
        const std::size_t open = json.find_first_not_of(kBlanks, colon + 1);
        if (colon == std::string::npos || json[colon] != ':' || open == std::string::npos || json[open] != '[') {
            continue;
        }
        const auto first = json.begin() + static_cast<std::ptrdiff_t>(open);
        const auto close = std::find_if_not(
            first + 1, json.end(), [&](char letter) { return isDigit(letter) || letter == ',' || isBlank(letter); });
        if (close == json.end() || *close != ']' || std::none_of(first, close, isDigit)) {
            continue;
        }
        // A blank that stands between digits stays, so that two numbers never become one.
        const std::ptrdiff_t lines = std::count(first, close, '\n');
        auto end = first + 1;
        for (auto letter = first + 1; letter != close; ++letter) {
            if (!isBlank(*letter) || (isDigit(end[-1]) && isDigit(letter[1]))) {
                *end++ = isBlank(*letter) ? ' ' : *letter;
            }
        }
        *first = *end = '"';
        std::fill(std::fill_n(end + 1, std::min(lines, close - end), '\n'), close + 1, ' ');
    }
}

} // namespace

const JsonValue* JsonValue::find(std::string_view name) const {
    auto found = std::ranges::find(items, name, &JsonValue::key);
    if (found == items.end()) {
        found = std::ranges::find_if(items, [name](const JsonValue& each) { return sameName(each.key, name); });
    }
    return kind == Kind::Object && found != items.end() ? &*found : nullptr;
}

std::span<const JsonValue> JsonValue::itemsOf(std::string_view name) const {
    const JsonValue* member = find(name);
    return member != nullptr ? member->items : std::span<const JsonValue>();
}

std::string_view JsonValue::kindName(Kind kind) {
    constexpr std::array kNames{"null", "true or false", "a number", "text", "a list", "an object"};
    return kNames.at(static_cast<std::size_t>(kind));
}

std::optional<JsonValue> parseJson(const Source& source, Diagnostics& diagnostics) {
    return parseJson(source, "", diagnostics);
}

std::optional<JsonValue> parseJson(const Source& source, std::string_view listName, Diagnostics& diagnostics) {
    std::optional<std::string> text = decodeText(source, diagnostics);
    if (!text) {
        return std::nullopt;
    }
    if (!listName.empty()) {
        quoteNumberLists(*text, listName);
    }
    try {
        return JsonTreeBuilder(*text, source.file).parse();
    } catch (const Error& error) {
        diagnostics.report(error.diagnostic());
        return std::nullopt;
    }
}

} // namespace weft
