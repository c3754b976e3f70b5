#include "id_record.hpp"

#include "percent_encoding.hpp"

#include <weft/core/from_chars.hpp>
#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>
#include <weft/text/limits.hpp>
#include <weft/text/value_text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace weft::detail {
namespace {

constexpr std::string_view kRecordMark = "weft-asset-ids";
constexpr std::uint32_t kRecordVersion = 1;
constexpr const char* kRestoreHint = "mend the line, or restore the file from version control";
constexpr std::size_t kHashDigits = 16;

using Cells = std::array<std::string_view, 5>;

/// Splits a line at tabs; the last cell takes the rest. A spreadsheet may have quoted the cells.
Cells cellsOf(std::string_view line) {
    Cells cells;
    for (std::string_view& cell : cells) {
        const std::size_t end = &cell == &cells.back() ? line.size() : std::min(line.find('\t'), line.size());
        cell = end == 0 ? "" : trim(line.substr(0, end));
        if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"') {
            cell = cell.substr(1, cell.size() - 2);
        }
        line.remove_prefix(std::min(end + 1, line.size()));
    }
    return cells;
}

/// Whether the bytes need no decoding, which would copy a record of perhaps 100 MB.
bool isPlainText(std::string_view bytes) {
    if (bytes.size() > kMaxTextBytes || bytes.find("\xEF\xBB\xBF") != std::string_view::npos ||
        bytes.ends_with('\x1A') || bytes.find('\0') != std::string_view::npos) {
        return false;
    }
    for (std::size_t at = bytes.find('\r'); at != std::string_view::npos; at = bytes.find('\r', at + 1)) {
        if (bytes.substr(at, 2) != "\r\n") {
            return false;
        }
    }
    return isUtf8(bytes);
}

} // namespace

std::string RecordLine::text() const {
    std::string text = fmt::format("{}\t{:016x}\t{}", id.dashed(), contentHash, percentEncoded(path, "\\\""));
    for (const std::string& name : oldNames) {
        text += (&name == oldNames.data() ? '\t' : '/') + percentEncoded(name, "/\"");
    }
    return text;
}

std::string_view IdRecord::keep(std::string_view path) {
    static constexpr std::size_t kChunk = 256 << 10U;
    if (paths_.empty() || paths_.back()->size() + path.size() > paths_.back()->capacity()) {
        paths_.emplace_back(std::make_unique<std::string>())->reserve(std::max(kChunk, path.size()));
    }
    std::string& chunk = *paths_.back();
    chunk += path;
    return std::string_view(chunk).substr(chunk.size() - path.size());
}

void IdRecord::addLine(std::string_view text, int number) {
    const Cells cells = cellsOf(text);
    const std::optional<Guid> id = Guid::parse(cells[0]);
    if (!id || !*id) {
        const bool isMarker = cells[0].size() >= 7 && cells[0].find_first_not_of("<=>|") >= 7;
        throw isMarker ? Error("a merge left this conflict marker", "delete the markers and keep both sides' lines")
                       : Error("this line does not start with an id and a tab", kRestoreHint);
    }
    const auto hash = fromChars<std::uint64_t>(cells[1], 16);
    if (!hash || cells[1].size() != kHashDigits) {
        throw Error(fmt::format("the second column is not a hash of {} hex digits", kHashDigits), kRestoreHint);
    }
    if (cells[2].empty() || !cells[4].empty()) {
        throw Error("a line has an id, a hash, a path and any old names, with tabs between", kRestoreHint);
    }
    RecordLine line{.id = *id, .contentHash = *hash, .number = number};
    if (cells[2].find('%') == std::string_view::npos && cells[2].find('\\') == std::string_view::npos) {
        line.path = keep(cells[2]);
    } else {
        std::string written(cells[2]);
        std::ranges::replace(written, '\\', '/');
        line.path = keep(percentDecoded(written));
    }
    if (!cells[3].empty()) {
        std::ranges::transform(split(cells[3], "/"), std::back_inserter(oldNames_.emplace_back()), percentDecoded);
        line.oldNames = oldNames_.back();
    }
    lines.push_back(line);
}

void IdRecord::read(std::string_view bytes, Diagnostics& diagnostics) {
    const std::size_t errorsBefore = diagnostics.errorCount();
    exists = isDamaged = true;
    std::optional<std::string> decoded;
    if (!isPlainText(bytes)) {
        decoded = decodeText({bytes, file}, diagnostics);
        if (!decoded) {
            return;
        }
        bytes = *decoded;
    }
    // No line is shorter than 50 bytes, and reserved memory that is not used costs nothing.
    lines.reserve(bytes.size() / 50);
    bool hasMark = false;
    for (int number = 1; !bytes.empty() && diagnostics.errorCount() - errorsBefore <= Diagnostics::kMaxKept; ++number) {
        const std::string_view line = trim(takeLine(bytes));
        if (line.empty() || line.starts_with('#')) {
            continue;
        }
        if (std::string_view("wW\"").find(line.front()) == std::string_view::npos ||
            !sameName(cellsOf(line)[0], kRecordMark)) {
            try {
                addLine(line, number);
            } catch (const Error& error) {
                diagnostics.error({file, number}, "the record of ids is damaged: " + error.diagnostic().message,
                                  error.diagnostic().hint);
            }
        } else if (const std::string_view version = cellsOf(line)[1]; parse<std::uint32_t>(version) == kRecordVersion) {
            hasMark = true;
        } else {
            diagnostics.error({file, number},
                              fmt::format("this record is of version \"{}\", and this Weft reads version {}", version,
                                          kRecordVersion));
            lines.clear();
            return;
        }
    }
    if (!hasMark) {
        diagnostics.error(
            {file, 1},
            fmt::format("the record of ids is damaged: it does not start with {}, a tab and its version", kRecordMark),
            kRestoreHint);
    }
    isDamaged = diagnostics.errorCount() > errorsBefore;
}

std::string formatRecord(const std::vector<RecordLine>& lines) {
    std::vector<std::string> texts(lines.size());
    std::ranges::transform(lines, texts.begin(), &RecordLine::text);
    std::ranges::sort(texts);
    std::string whole = fmt::format("{}\t{}\n\n", kRecordMark, kRecordVersion);
    for (const std::string& text : texts) {
        whole.append(text).append("\n\n");
    }
    return whole;
}

} // namespace weft::detail
