#pragma once

#include <weft/core/diagnostics.hpp>
#include <weft/core/staging.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace weft::tool {

/// Writes a line of a command's result to stdout, with each control character but the line feed escaped. Throws if it
/// cannot be written.
void printLine(std::string_view line);

/// Whether the name of an output means stdout.
[[nodiscard]] bool isStdout(const std::string& path);

/// An output of a command: stdout for `-`, a device or a pipe directly, and any other file through a StagedFile. An
/// existing file stays as it was until `finish`.
class Output {
public:
    /// Throws if the file cannot be made, so that a long run does not find that out at its end.
    explicit Output(const std::string& path);

    /// From now on a failure is not thrown: `handler` gets it, and the rest of the output is dropped.
    void onFailure(std::function<void(const Error&)> handler) { onFailure_ = std::move(handler); }
    void write(std::string_view bytes);
    void writeLine(std::string_view line);
    /// Flushes the output and renames the file into place. Later calls and writes do nothing.
    void finish();

private:
    void tryWrite(const std::function<void()>& work);

    /// Empty for stdout.
    std::optional<StagedFile> file_;
    /// Whether writes are unbuffered, since someone may be reading a stream as the run goes.
    bool isStream_;
    std::string buffer_;
    std::function<void(const Error&)> onFailure_;
    /// Whether the output has failed or been finished.
    bool isClosed_ = false;
};

} // namespace weft::tool
