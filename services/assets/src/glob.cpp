// fnmatch has no `**`, and what it takes for one character depends on the locale.
#include <weft/assets/glob.hpp>
#include <weft/core/names.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

std::size_t afterCharacter(std::string_view text, std::size_t at) {
    do {
        ++at;
    } while (at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80U);
    return at;
}

bool matchesName(std::string_view pattern, std::string_view name) {
    // Most files fail most patterns at their last letter.
    if (name.empty() || (pattern.back() != name.back() && pattern.back() != '*' && pattern.back() != '?')) {
        return false;
    }
    std::size_t place = 0;
    std::size_t afterStar = 0;
    std::size_t retry = 0;
    for (std::size_t at = 0; at < name.size();) {
        const char wanted = place < pattern.size() ? pattern[place] : '\0';
        if (wanted == '*') {
            afterStar = ++place;
            retry = at;
        } else if (wanted == '?' || wanted == name[at]) {
            at = wanted == '?' ? afterCharacter(name, at) : at + 1;
            ++place;
        } else if (afterStar > 0) {
            place = afterStar;
            at = retry = afterCharacter(name, retry);
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', place) == std::string_view::npos;
}

} // namespace

Glob::Glob(std::string_view pattern) {
    const std::string folded = foldCase(pattern);
    for (const std::string_view part : split(folded, "/\\")) {
        if (part != "." && (part != "**" || parts_.empty() || parts_.back() != "**")) {
            parts_.emplace_back(part);
        }
    }
    isAnchored_ = parts_.size() != 1 || folded.find_first_of("/\\") < folded.size() - 1;
}

bool Glob::matches(std::string_view path, std::string_view lastName) const {
    return isAnchored_ ? matchesFrom(0, path) : matchesName(parts_.front(), lastName);
}

bool Glob::covers(std::string_view path) const {
    for (std::size_t start = 0; start < path.size();) {
        const std::size_t end = std::min(path.find('/', start), path.size());
        if (matches(path.substr(0, end), path.substr(start, end - start))) {
            return true;
        }
        start = end + 1;
    }
    return false;
}

bool Glob::matchesFrom(std::size_t part, std::string_view path) const {
    if (part == parts_.size() || path.empty()) {
        return part == parts_.size() && path.empty();
    }
    const std::string_view name = path.substr(0, path.find('/'));
    const std::string_view rest = path.substr(std::min(name.size() + 1, path.size()));
    if (parts_[part] == "**") {
        return part + 1 == parts_.size() || matchesFrom(part + 1, path) || matchesFrom(part, rest);
    }
    return matchesName(parts_[part], name) && matchesFrom(part + 1, rest);
}

} // namespace weft::detail
