#include <weft/core/names.hpp>
#include <weft/platform/transcode.hpp>
#include <weft/text/text_editor.hpp>

#include <fmt/core.h>

#include <iterator>

namespace weft::detail {

TextEditor::TextEditor(const Source& source, const std::string& declared)
    : file_(source.file), encoding_(encodingOf(source.bytes, declared)) {
    if (sameName(encoding_, "UTF-8")) {
        text_ = source.bytes;
    } else if (!platform::transcode(source.bytes, encoding_, "UTF-8", text_) || bytes() != source.bytes) {
        throw Error({file_}, fmt::format("this file cannot be edited as {}", encoding_), "save it as UTF-8");
    }
}

bool TextEditor::replace(std::string_view part, std::string replacement) {
    const auto begin = static_cast<std::size_t>(part.data() - text_.data());
    const auto next = edits_.lower_bound(begin + part.size());
    const bool overlaps = next != edits_.begin() && std::prev(next)->second.first > begin;
    return !overlaps && edits_.emplace(begin, std::pair(begin + part.size(), std::move(replacement))).second;
}

std::string TextEditor::bytes() const {
    std::string edited;
    std::size_t copied = 0;
    for (const auto& [begin, edit] : edits_) {
        edited.append(text_, copied, begin - copied).append(edit.second);
        copied = edit.first;
    }
    edited.append(text_, copied);
    if (sameName(encoding_, "UTF-8")) {
        return edited;
    }
    std::string encoded;
    if (!platform::transcode(edited, "UTF-8", encoding_, encoded)) {
        throw Error({file_}, fmt::format("{} cannot hold this edit", encoding_), "save it as UTF-8");
    }
    return encoded;
}

} // namespace weft::detail
