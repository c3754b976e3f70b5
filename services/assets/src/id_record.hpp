// The format of `asset-ids.tsv`. Lines are sorted by id, so that neighbouring files are far apart, and each is followed
// by a blank one, so that git takes changes to neighbouring lines as separate. `merge=union` settles the rest by
// keeping both sides, so an id may stand on several lines; the files on disk say which is true.
#pragma once

#include <weft/core/guid.hpp>
#include <weft/text/encoding.hpp>

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace weft::detail {

/// One line of a record. It owns no text, because a million of these are in memory beside their assets.
struct RecordLine {
    Guid id;
    std::uint64_t contentHash = 0;
    std::string_view path;
    std::span<const std::string> oldNames;
    /// The line's number in the file; 0 if it was not read from one.
    int number = 0;

    /// The line as it is written in the file, without its line end.
    [[nodiscard]] std::string text() const;
};

class IdRecord {
public:
    /// The record's path, whether or not the file exists.
    std::string file;
    bool exists = false;
    bool isDamaged = false;
    /// The lines, whose text lasts as long as the record.
    std::vector<RecordLine> lines;

    /// Takes the lines of the file. Reports each that is damaged, and keeps the others.
    void read(std::string_view bytes, Diagnostics& diagnostics);
    /// Takes one line. Throws if it is damaged.
    void addLine(std::string_view text, int number);

private:
    std::string_view keep(std::string_view path);

    std::vector<std::unique_ptr<std::string>> paths_;
    std::vector<std::vector<std::string>> oldNames_;
};

/// The file for these lines, whatever their order.
[[nodiscard]] std::string formatRecord(const std::vector<RecordLine>& lines);

} // namespace weft::detail
