#include "percent_encoding.hpp"

#include <weft/assets/urn.hpp>
#include <weft/core/names.hpp>

#include <algorithm>

namespace weft {

std::optional<Urn> Urn::parse(std::string_view text) {
    const auto colons = static_cast<std::size_t>(std::ranges::count(text, ':'));
    if (colons == 0 || !sameName(trim(text.substr(0, text.find(':'))), "urn")) {
        return std::nullopt;
    }
    Urn urn;
    urn.specifiers.reserve(colons);
    while (urn.specifiers.size() < colons) {
        text.remove_prefix(text.find(':') + 1);
        const std::string_view specifier = trim(text.substr(0, text.find(':')));
        if (specifier.empty()) {
            return std::nullopt;
        }
        urn.specifiers.push_back(detail::percentDecoded(specifier));
    }
    return urn;
}

std::string Urn::text() const {
    std::string text = "urn";
    for (const std::string& specifier : specifiers) {
        text += ':' + detail::percentEncoded(specifier, ":");
    }
    return text;
}

} // namespace weft
