#pragma once

#include <weft/text/encoding.hpp>

#include <map>
#include <string>
#include <string_view>
#include <utility>

namespace weft::detail {

/// Splices edits into a text file, and keeps every other byte: its encoding, its byte-order mark and its line ends.
class TextEditor {
public:
    /// `declared` is as for `decodeText`. Throws if the file could not be saved with the bytes that it has.
    explicit TextEditor(const Source& source, const std::string& declared = "UTF-8");

    /// The file as UTF-8, as it was before any edit.
    [[nodiscard]] std::string_view text() const { return text_; }
    /// The file's encoding, by iconv's name.
    [[nodiscard]] const std::string& encoding() const { return encoding_; }

    /// Replaces a view into `text()`, which may be empty. Gives false, and does not, if that overlaps an earlier edit.
    bool replace(std::string_view part, std::string replacement);
    /// The file with the edits, in its own encoding. Throws if that cannot hold them.
    [[nodiscard]] std::string bytes() const;

private:
    std::string file_;
    std::string encoding_;
    std::string text_;
    /// By the offset at which each edit starts: where it ends, and its new text.
    std::map<std::size_t, std::pair<std::size_t, std::string>> edits_;
};

} // namespace weft::detail
