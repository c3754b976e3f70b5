#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace weft::tool {

/// Writes a line of a command's result to stdout. Throws if it cannot be written.
void printLine(std::string_view line);

/// Where lines go as they come: stdout for `-`, a device or pipe in place, and any other file through a temporary one.
class Output {
public:
    /// Throws if the file cannot be made, so that a long run does not find that out at its end.
    explicit Output(const std::string& path);
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    /// Leaves an old file as it was, unless `finish` was called.
    ~Output();

    void write(std::string_view bytes);
    void writeLine(std::string_view line);
    /// Puts the file in its place.
    void finish();

private:
    std::string path_;
    std::string temporary_;
    std::FILE* file_ = nullptr;
};

/// Null for an empty path, which is an option that was not given.
[[nodiscard]] std::unique_ptr<Output> outputTo(const std::string& path);

} // namespace weft::tool
