// Works on a file's own bytes, so that its encoding, line ends and layout stay as they are.
#include <weft/check/check.hpp>
#include <weft/core/files.hpp>
#include <weft/core/folder_lock.hpp>
#include <weft/core/names.hpp>
#include <weft/core/replacing.hpp>
#include <weft/core/utf8.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

namespace weft {
namespace {

/// How a file's characters are stored.
struct Units {
    std::size_t width = 1;
    bool isBigEndian = false;
    bool isUtf8 = true;

    /// Markup and settings start with ASCII, after any byte-order mark, so the zero bytes tell.
    static Units of(std::string_view bytes) {
        const std::string_view head = bytes.substr(0, 8);
        const auto zeros = std::ranges::count(head, '\0');
        if (zeros == 0) {
            return {1, false, weft::isUtf8(bytes)};
        }
        return {zeros > 4 ? 4U : 2U, head.starts_with('\0') || head.starts_with("\xFE\xFF"), false};
    }

    [[nodiscard]] std::string encode(std::string_view text) const {
        std::string bytes(isUtf8 ? text : "");
        const auto add = [&](char32_t unit) {
            for (std::size_t byte = 0; byte < width; ++byte) {
                bytes += static_cast<char>(unit >> 8 * (isBigEndian ? width - 1 - byte : byte));
            }
        };
        while (!isUtf8 && !text.empty()) {
            char32_t character = takeCharacter(text).value_or('?');
            if (width == 2 && character > 0xFFFF) {
                add(0xD7C0 + (character >> 10U));
                character = 0xDC00 + (character & 0x3FFU);
            }
            add(character);
        }
        return bytes;
    }
};

/// Percent-encodes what XML, INI or the file's encoding could not hold as it is.
std::string harmless(const std::string& urn, const Units& units) {
    std::string text;
    for (const char letter : urn) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool isSafe = byte < 0x80
                                ? byte >= ' ' && std::string_view("<>&\"'\\;#$").find(letter) == std::string_view::npos
                                : units.isUtf8 || units.width > 1;
        text += isSafe ? std::string(1, letter) : fmt::format("%{:02X}", byte);
    }
    return text;
}

/// Text as it must be written between quotes, in JSON or else in XML.
std::string escaped(std::string_view text, const Units& units, bool isJson, char32_t quote) {
    static const std::map<char32_t, const char*> entities{
        {'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&apos;"}};
    std::string result;
    while (!text.empty()) {
        const std::string_view before = text;
        const char32_t character = takeCharacter(text).value_or('?');
        const auto number = static_cast<std::uint32_t>(character);
        const bool isStorable = number >= ' ' && (number < 0x80 || units.isUtf8 || units.width > 1);
        if (!isJson && entities.contains(character) && (character != '\'' || character == quote)) {
            result += entities.at(character);
        } else if (isStorable && (!isJson || (character != '"' && character != '\\'))) {
            result += before.substr(0, before.size() - text.size());
        } else if (!isJson) {
            result += fmt::format("&#{};", number);
        } else if (number > 0xFFFF) {
            result += fmt::format("\\u{:04x}\\u{:04x}", 0xD7C0 + (number >> 10U), 0xDC00 + (number & 0x3FFU));
        } else {
            result += fmt::format("\\u{:04x}", number);
        }
    }
    return result;
}

bool isInJson(const AssetReference& reference) {
    return std::ranges::count(std::array{"json", "tj", "tmj", "tsj"}, foldCase(extensionOf(reference.where.file))) > 0;
}

/// The ways in which a file may hold a reference. Tiled's JSON escapes each slash, and all that is not ASCII.
std::set<std::string> spellingsOf(const AssetReference& reference, const Units& units) {
    const bool isJson = isInJson(reference);
    std::set<std::string> spellings{reference.urn, escaped(reference.urn, units, isJson, '\'')};
    for (const Units& storable : {units, Units{.isUtf8 = false}}) {
        std::string text = escaped(reference.urn, storable, isJson, '"');
        spellings.insert(text);
        for (std::size_t at = text.find('/'); isJson && at != std::string::npos; at = text.find('/', at + 2)) {
            text.insert(at, 1, '\\');
        }
        spellings.insert(text);
    }
    return spellings;
}

/// Rewrites one file's references in one pass.
class Rewriter {
public:
    /// With `mendsEnds`, a reference is the last name of a longer path, as it is in a sheet's JSON.
    Rewriter(const std::string& bytes, bool mendsEnds)
        : bytes_(bytes), units_(Units::of(bytes)), mendsEnds_(mendsEnds) {}

    std::string rewrite(const std::vector<StaleReference>& references, std::vector<StaleReference>& fixed) const {
        // By line, and then by their bytes.
        std::map<int, std::map<std::string, std::vector<const StaleReference*>>> waiting;
        for (const StaleReference& each : references) {
            const AssetReference& old = each.reference;
            for (const std::string& spelling : spellingsOf(old, units_)) {
                waiting[old.where.line][units_.encode(spelling)].push_back(&each);
            }
        }
        std::string result;
        std::size_t copied = 0;
        const bool hasComments = !isInJson(references.front().reference);
        bool isInComment = false;
        int line = 1;
        for (std::size_t at = 0; at < bytes_.size(); at += units_.width) {
            isInComment = isInComment ? !holds(at, "-->") : hasComments && holds(at, "<!--");
            for (auto& [old, uses] : waiting[isInComment || at < copied ? 0 : line]) {
                if (!uses.empty() && at >= copied && bytes_.compare(at, old.size(), old) == 0 &&
                    endsValue(at + old.size()) && startsValue(at, uses.back()->reference)) {
                    result += bytes_.substr(copied, at - copied) + units_.encode(replacementAt(at, *uses.back()));
                    copied = at + old.size();
                    fixed.push_back(*uses.back());
                    uses.pop_back();
                }
            }
            line += holds(at, "\n") || (holds(at, "\r") && !holds(at, "\r\n")) ? 1 : 0;
        }
        return result + bytes_.substr(copied);
    }

private:
    /// Whether ASCII text stands at a place.
    [[nodiscard]] bool holds(std::size_t at, std::string_view text) const {
        const std::size_t low = at + (units_.isBigEndian ? units_.width - 1 : 0);
        return low < bytes_.size() && bytes_[low] == text.front() &&
               std::string_view(bytes_).substr(at).starts_with(units_.encode(text));
    }

    [[nodiscard]] bool follows(std::size_t at, std::string_view text) const {
        return at >= units_.width && holds(at - units_.width, text);
    }

    /// A URN has escapes of its own, and a path takes those of the file that holds it.
    [[nodiscard]] std::string replacementAt(std::size_t at, const StaleReference& stale) const {
        return stale.reference.file.empty()
                   ? harmless(stale.replacement, units_)
                   : escaped(stale.replacement, units_, isInJson(stale.reference), follows(at, "'") ? '\'' : '"');
    }

    /// Whether a quote at a place opens a name or a text. An image layer is often named as its file is.
    [[nodiscard]] bool opensLabel(std::size_t at) const {
        while (
            std::ranges::any_of(std::array{" ", "=", ":", "\""}, [&](const char* mark) { return follows(at, mark); })) {
            at -= units_.width;
        }
        return at >= 4 * units_.width && (holds(at - 4 * units_.width, "name") || holds(at - 4 * units_.width, "text"));
    }

    /// A path may be the end of a longer one.
    [[nodiscard]] bool startsValue(std::size_t at, const AssetReference& reference) const {
        if (mendsEnds_) {
            return follows(at, "/") || follows(at, "\\");
        }
        return reference.file.empty() || ((follows(at, "\"") || follows(at, "'")) && !opensLabel(at - units_.width));
    }

    /// A longer URN may start with this one, a name may have spaces, and the name of a member of JSON is no value.
    [[nodiscard]] bool endsValue(std::size_t at) const {
        while (holds(at, " ") || holds(at, "\t")) {
            at += units_.width;
        }
        if (holds(at, "\":")) {
            return false;
        }
        return at >= bytes_.size() || std::ranges::any_of(std::array{"\"", "'", ";", "#", "<", "\r", "\n"},
                                                          [&](const char* end) { return holds(at, end); });
    }

    const std::string& bytes_;
    Units units_;
    bool mendsEnds_;
};

/// A file's bytes with its references rewritten. Adds those that it found to `fixed`.
std::string rewritten(const std::string& old, std::vector<StaleReference> references,
                      std::vector<StaleReference>& fixed) {
    const std::size_t before = fixed.size();
    const std::string bytes = Rewriter(old, false).rewrite(references, fixed);
    std::set<std::pair<int, std::string>> done;
    for (const StaleReference& each : std::span(fixed).subspan(before)) {
        done.emplace(each.reference.where.line, each.reference.urn);
    }
    std::erase_if(references, [&done](const StaleReference& each) {
        const AssetReference& left = each.reference;
        return left.file.empty() || !isInJson(left) || done.contains({left.where.line, left.urn});
    });
    return references.empty() ? bytes : Rewriter(bytes, true).rewrite(references, fixed);
}

} // namespace

std::vector<StaleReference> fixReferences(const std::vector<StaleReference>& stale) {
    std::map<std::string, std::vector<StaleReference>> byFile;
    for (const StaleReference& each : stale) {
        if (isFile(each.reference.where.file)) {
            byFile[each.reference.where.file].push_back(each);
        }
    }
    for (const auto& [file, references] : byFile) {
        requireWritable(file);
    }
    std::vector<StaleReference> fixed;
    for (const auto& [file, references] : byFile) {
        const FolderLock turn(folderOf(realPath(file)));
        const std::string old = readFile(file);
        const std::size_t before = fixed.size();
        const std::string bytes = rewritten(old, references, fixed);
        if (fixed.size() > before) {
            writeFile(file, bytes);
        }
    }
    return fixed;
}

} // namespace weft
