// Rewrites stale references in place, so that a file's encoding, line ends and layout stay as they are.
#include <weft/check/check.hpp>
#include <weft/core/files.hpp>
#include <weft/core/folder_lock.hpp>
#include <weft/core/names.hpp>
#include <weft/core/replacing.hpp>
#include <weft/core/utf8.hpp>
#include <weft/text/xml_editor.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace weft {
namespace {

/// The references of one file that are still to be found, by line and then by their text.
using PendingReferences = std::map<int, std::map<std::string, std::vector<StaleReference>>>;
using Matches = std::vector<std::string_view>;

/// Calls `replace(match, reference)` for as many of the matches that `find(line, reference)` gives as there are such
/// references on that line of `text`, and moves those from `pending` to `fixed`.
template <class Find, class Replace>
void replacePending(std::string_view text, PendingReferences& pending, std::vector<StaleReference>& fixed,
                    const Find& find, const Replace& replace) {
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(std::min(text.size(), line.size() + (text.substr(line.size()).starts_with("\r\n") ? 2 : 1)));
        if (!pending.contains(number)) {
            continue;
        }
        for (auto& [written, uses] : pending[number]) {
            for (const std::string_view match : uses.empty() ? Matches() : find(line, uses.back().reference)) {
                if (!uses.empty() && replace(match, uses.back())) {
                    fixed.push_back(std::move(uses.back()));
                    uses.pop_back();
                }
            }
        }
    }
}

/// Each `spelling` in `line` that ends a value. A longer URN may start with it, and a JSON member's name is no value.
Matches findAtEndOfValue(std::string_view line, std::string_view spelling) {
    Matches matches;
    for (std::size_t at = line.find(spelling); at != std::string_view::npos; at = line.find(spelling, at + 1)) {
        const std::string_view rest = trim(line.substr(at + spelling.size()));
        if (rest.empty() || (rest.substr(0, 1).find_first_of("\"';#<") == 0 && !rest.starts_with("\":"))) {
            matches.push_back(line.substr(at, spelling.size()));
        }
    }
    return matches;
}

/// Percent-encodes what XML, INI, JSON or Python could not hold as it is.
std::string percentEncodedUrn(const std::string& urn, bool allowsUtf8) {
    std::string text;
    for (const char letter : urn) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool isSafe = byte >= 0x80
                                ? allowsUtf8
                                : byte >= ' ' && std::string_view("<>&\"'\\;#$").find(letter) == std::string_view::npos;
        text += isSafe ? std::string(1, letter) : fmt::format("%{:02X}", byte);
    }
    return text;
}

/// An image layer is often named as its file is, so a path in one of these is no reference.
bool isLabel(std::string_view name) {
    return name.ends_with("name") || name.ends_with("text");
}

std::string fixXml(const Source& source, PendingReferences& pending, std::vector<StaleReference>& fixed) {
    detail::XmlEditor editor(source);
    // By where each ends.
    std::map<const char*, const detail::XmlEditor::Value*> values;
    for (const detail::XmlEditor::Element& element : editor.elements()) {
        for (const detail::XmlEditor::Value& value : element.values) {
            values[value.raw.data() + value.raw.size()] = &value;
        }
    }
    const auto find = [&values](std::string_view line, const AssetReference& reference) {
        const char* lineEnd = line.data() + line.size();
        Matches matches;
        for (auto each = values.upper_bound(line.data()); each != values.end() && each->second->raw.data() < lineEnd;
             ++each) {
            const std::string_view part(std::max(each->second->raw.data(), line.data()),
                                        std::min(each->first, lineEnd));
            const bool isUrn = reference.file.empty();
            if (detail::XmlEditor::Value{"", trim(part)}.text() == reference.urn &&
                (isUrn || !isLabel(each->second->name))) {
                matches.push_back(trim(part));
            } else if (isUrn) {
                std::ranges::copy(findAtEndOfValue(part, reference.urn), std::back_inserter(matches));
            }
        }
        return matches;
    };
    replacePending(editor.text(), pending, fixed, find, [&editor](std::string_view match, const StaleReference& stale) {
        return editor.replace(match, stale.reference.file.empty() ? percentEncodedUrn(stale.replacement, true)
                                                                  : stale.replacement);
    });
    return editor.bytes();
}

std::string escapedForJson(std::string_view text, bool allowsUtf8) {
    std::string result;
    while (!text.empty()) {
        const auto code = static_cast<std::uint32_t>(takeCharacter(text).value_or('?'));
        if (code >= ' ' && (code < 0x80 || allowsUtf8) && code != '"' && code != '\\') {
            appendCharacter(result, code);
        } else if (code > 0xFFFF) {
            result += fmt::format("\\u{:04x}\\u{:04x}", 0xD7C0 + (code >> 10U), 0xDC00 + (code & 0x3FFU));
        } else {
            result += fmt::format("\\u{:04x}", code);
        }
    }
    return result;
}

/// The ways in which JSON may hold a text. Tiled escapes each slash, and all that is not ASCII.
std::set<std::string> jsonSpellingsOf(const std::string& text) {
    std::set<std::string> spellings{text};
    for (const bool allowsUtf8 : {true, false}) {
        std::string escaped = escapedForJson(text, allowsUtf8);
        spellings.insert(escaped);
        for (std::size_t at = escaped.find('/'); at != std::string::npos; at = escaped.find('/', at + 2)) {
            escaped.insert(at, 1, '\\');
        }
        spellings.insert(escaped);
    }
    return spellings;
}

/// Where a reference stands in a line that is not XML. A path fills its quotes or, in JSON that has no such path, is
/// the last name of a longer one, as it is in a sheet's.
Matches findInText(std::string_view line, const AssetReference& reference, bool isJson) {
    Matches whole;
    Matches tails;
    for (const std::string& spelling : isJson ? jsonSpellingsOf(reference.urn) : std::set{reference.urn}) {
        for (const std::string_view match : findAtEndOfValue(line, spelling)) {
            const std::string_view before(line.data(), match.data());
            const std::string_view name = before.substr(0, before.find_last_not_of(" =:\"'") + 1);
            if (reference.file.empty() || ((before.ends_with('"') || before.ends_with('\'')) && !isLabel(name))) {
                whole.push_back(match);
            } else if (isJson && (before.ends_with('/') || before.ends_with('\\'))) {
                tails.push_back(match);
            }
        }
    }
    return whole.empty() ? tails : whole;
}

std::string fixText(const Source& source, PendingReferences& pending, std::vector<StaleReference>& fixed) {
    detail::TextEditor editor(source);
    const std::string extension = foldCase(extensionOf(source.file));
    const bool isJson = std::ranges::count(std::array{"json", "tj", "tmj", "tsj"}, extension) > 0;
    // A script may declare another encoding in a comment at its top.
    const bool allowsUtf8 = extension != "py" || editor.text().substr(0, 400).find("coding") == std::string_view::npos;
    const auto find = [isJson](std::string_view line, const AssetReference& old) {
        return findInText(line, old, isJson);
    };
    replacePending(editor.text(), pending, fixed, find, [&](std::string_view match, const StaleReference& stale) {
        if (stale.reference.file.empty()) {
            return editor.replace(match, percentEncodedUrn(stale.replacement, allowsUtf8));
        }
        return editor.replace(match, isJson ? escapedForJson(stale.replacement, true) : stale.replacement);
    });
    return editor.bytes();
}

/// A file's bytes with its references rewritten. Adds those that it found to `fixed`.
std::string rewritten(const Source& source, const std::vector<StaleReference>& references,
                      std::vector<StaleReference>& fixed) {
    PendingReferences pending;
    for (const StaleReference& each : references) {
        pending[each.reference.where.line][each.reference.urn].push_back(each);
    }
    const detail::TextEditor file(source);
    const bool isXml = trim(file.text().substr(file.text().starts_with("\uFEFF") ? 3 : 0)).starts_with('<');
    return isXml ? fixXml(source, pending, fixed) : fixText(source, pending, fixed);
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
        const FolderLock lock(folderOf(realPath(file)));
        const std::string old = readFile(file);
        const std::size_t before = fixed.size();
        const std::string bytes = rewritten({old, file}, references, fixed);
        if (fixed.size() > before) {
            writeFile(file, bytes);
        }
    }
    return fixed;
}

} // namespace weft
