#include <weft/core/utf8.hpp>
#include <weft/text/xml_scanner.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <optional>

namespace weft::detail {
namespace {

/// The character that `&name;` stands for.
std::optional<char32_t> characterNamed(std::string_view name) {
    static constexpr std::array<std::pair<std::string_view, char32_t>, 5> kEntities{
        {{"amp", U'&'}, {"lt", U'<'}, {"gt", U'>'}, {"quot", U'"'}, {"apos", U'\''}}};
    for (const auto& [entity, character] : kEntities) {
        if (entity == name) {
            return character;
        }
    }
    if (!name.starts_with('#')) {
        return std::nullopt;
    }
    const bool isHex = name.starts_with("#x") || name.starts_with("#X");
    name.remove_prefix(isHex ? 2 : 1);
    std::uint32_t code = 0;
    const auto result = std::from_chars(name.begin(), name.end(), code, isHex ? 16 : 10);
    const bool isValid = result.ec == std::errc() && result.ptr == name.end() && code != 0 && isCharacter(code);
    return isValid ? std::optional<char32_t>(code) : std::nullopt;
}

} // namespace

std::string expandEntities(std::string_view text, const std::string& file, int line, Diagnostics& diagnostics) {
    static constexpr std::string_view kNameLetters = "#0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";
    std::string expanded;
    for (std::size_t start = text.find('&'); start != std::string_view::npos; start = text.find('&')) {
        expanded += text.substr(0, start);
        line += static_cast<int>(std::ranges::count(text.substr(0, start), '\n'));
        text.remove_prefix(start + 1);
        const std::string_view name = text.substr(0, text.find_first_not_of(kNameLetters));
        if (name.empty() || !text.substr(name.size()).starts_with(';')) {
            expanded += '&';
            continue;
        }
        if (const auto character = characterNamed(name)) {
            appendCharacter(expanded, *character);
        } else {
            diagnostics.error({file, line}, fmt::format("malformed XML: &{}; stands for no character", excerpt(name)),
                              "type the character itself, or write &amp; for an &");
        }
        text.remove_prefix(name.size() + 1);
    }
    return expanded.append(text);
}

} // namespace weft::detail
