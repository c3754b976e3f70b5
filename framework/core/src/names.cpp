#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

namespace weft {
namespace {

/// Each `stride`th character from `first` to `last` is a capital, whose small letter lies `offset` further on.
struct Capitals {
    int first;
    int last;
    int stride;
    int offset;
};

// Only pairs that have one length in UTF-8, on which sameName relies.
constexpr auto kCapitals = std::to_array<Capitals>({
    {0xC0, 0xD6, 1, 0x20},   {0xD8, 0xDE, 1, 0x20},   {0x100, 0x12E, 2, 1},     {0x132, 0x136, 2, 1},
    {0x139, 0x147, 2, 1},    {0x14A, 0x176, 2, 1},    {0x178, 0x178, 1, -0x79}, {0x179, 0x17D, 2, 1},
    {0x1A0, 0x1A4, 2, 1},    {0x1AF, 0x1AF, 1, 1},    {0x1CD, 0x1DB, 2, 1},     {0x1DE, 0x1EE, 2, 1},
    {0x1F8, 0x21E, 2, 1},    {0x386, 0x386, 1, 0x26}, {0x388, 0x38A, 1, 0x25},  {0x38C, 0x38C, 1, 0x40},
    {0x38E, 0x38F, 1, 0x3F}, {0x391, 0x3A1, 1, 0x20}, {0x3A3, 0x3AB, 1, 0x20},  {0x3C2, 0x3C2, 1, 1},
    {0x400, 0x40F, 1, 0x50}, {0x410, 0x42F, 1, 0x20}, {0x460, 0x480, 2, 1},     {0x48A, 0x4BE, 2, 1},
    {0x4C0, 0x4C0, 1, 0xF},  {0x4C1, 0x4CD, 2, 1},    {0x4D0, 0x52E, 2, 1},     {0x1E00, 0x1E94, 2, 1},
    {0x1EA0, 0x1EFE, 2, 1},
});

char32_t lowerCase(char32_t letter) {
    const auto code = static_cast<int>(letter);
    const auto* range = std::ranges::lower_bound(kCapitals, code, {}, &Capitals::last);
    const bool isCapital =
        range != kCapitals.end() && code >= range->first && (code - range->first) % range->stride == 0;
    return isCapital ? static_cast<char32_t>(code + range->offset) : letter;
}

/// How many insertions, deletions, changes and swaps of neighbours turn `a` into `b`; or, if that is more than `limit`,
/// some number that is too. `scratch` saves allocating.
std::size_t editDistance(std::string_view a, std::string_view b, std::size_t limit, std::vector<std::size_t>& scratch) {
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    a.remove_prefix(shared);
    b.remove_prefix(shared);
    const std::size_t width = b.size() + 1;
    scratch.resize(3 * width);
    std::span older = std::span(scratch).first(width);
    std::span above = std::span(scratch).subspan(width, width);
    std::span row = std::span(scratch).last(width);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        std::swap(older, above);
        std::swap(above, row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
        if (std::ranges::min(row) > limit) {
            break;
        }
    }
    return row.back();
}

} // namespace

std::string foldCase(std::string_view text) {
    std::string folded;
    folded.reserve(text.size());
    while (!text.empty()) {
        const char first = text.front();
        if (static_cast<unsigned char>(first) < 0x80) {
            folded += first >= 'A' && first <= 'Z' ? static_cast<char>(first + 0x20) : first;
            text.remove_prefix(1);
        } else if (const auto character = takeCharacter(text)) {
            appendCharacter(folded, lowerCase(*character));
        } else {
            folded += first;
        }
    }
    return folded;
}

bool sameName(std::string_view a, std::string_view b) {
    return a.size() == b.size() && (a == b || foldCase(a) == foldCase(b));
}

std::string_view trim(std::string_view text) {
    static constexpr std::string_view kSpaces = " \t\r\n\f\v";
    static constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
    while (!text.empty()) {
        if (kSpaces.find(text.front()) != std::string_view::npos) {
            text.remove_prefix(1);
        } else if (kSpaces.find(text.back()) != std::string_view::npos) {
            text.remove_suffix(1);
        } else if (text.starts_with(kNoBreakSpace)) {
            text.remove_prefix(kNoBreakSpace.size());
        } else if (text.ends_with(kNoBreakSpace)) {
            text.remove_suffix(kNoBreakSpace.size());
        } else {
            break;
        }
    }
    return text;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of(separators), text.size());
        if (const std::string_view piece = trim(text.substr(0, end)); !piece.empty()) {
            pieces.push_back(piece);
        }
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
    std::string joined;
    for (const std::string& piece : pieces) {
        joined.append(&piece == pieces.data() ? "" : separator).append(piece);
    }
    return joined;
}

bool looksLikeUrn(std::string_view text) {
    return sameName(text.substr(0, 4), "urn:");
}

std::string quoteShell(std::string_view text) {
    static constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-+=";
    const auto isPlain = [](char letter) {
        return static_cast<unsigned char>(letter) >= 0x80 || kPlain.find(letter) != std::string_view::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, isPlain)) {
        return std::string(text);
    }
    std::string quoted = "'";
    for (const char letter : text) {
        quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return quoted + '\'';
}

std::vector<std::string> nearestNames(std::string_view name, const std::vector<std::string>& candidates) {
    static constexpr std::size_t kLongestName = 256;
    std::vector<std::string> nearest;
    if (name.size() > kLongestName) {
        return nearest;
    }
    const std::string wanted = foldCase(name);
    std::size_t best = std::clamp<std::size_t>((wanted.size() + 1) / 3, 1, 3);
    std::vector<std::size_t> scratch;
    for (const std::string& candidate : candidates) {
        if (std::max(candidate.size(), wanted.size()) - std::min(candidate.size(), wanted.size()) > best) {
            continue;
        }
        const std::size_t distance = editDistance(wanted, foldCase(candidate), best, scratch);
        if (distance < best) {
            best = distance;
            nearest.clear();
        }
        if (distance == best) {
            nearest.push_back(candidate);
        }
    }
    std::ranges::sort(nearest);
    nearest.erase(std::ranges::unique(nearest).begin(), nearest.end());
    nearest.resize(std::min<std::size_t>(nearest.size(), 3));
    return nearest;
}

std::string didYouMean(const std::vector<std::string>& choices) {
    return choices.empty() ? "" : "did you mean " + join(choices, " or ") + "?";
}

std::string suggest(std::string_view name, const std::vector<std::string>& candidates) {
    static constexpr std::size_t kFew = 20;
    std::string hint = didYouMean(nearestNames(name, candidates));
    if (hint.empty() && !candidates.empty() && candidates.size() <= kFew) {
        hint = "the choices are " + join(candidates);
    }
    return hint;
}

} // namespace weft
