#pragma once

#include <weft/core/diagnostics.hpp>
#include <weft/core/staging.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace weft::tool {

/// Writes a line of a command's result to stdout, with control characters but the line feed written out. Throws if it
/// cannot be written.
void printLine(std::string_view line);

/// Whether the name of an output means stdout.
[[nodiscard]] bool isStdout(const std::string& path);

/// Where lines go as they come: stdout for `-`, a device or pipe in place, and any other file through a staged one. An
/// old file stays as it was until `finish`.
class Output {
public:
    /// Throws if the file cannot be made, so that a long run does not find that out at its end.
    explicit Output(const std::string& path);

    /// From now on a failure is not thrown: `handler` gets it, and the rest of the output is dropped.
    void onFailure(std::function<void(const Error&)> handler) { onFailure_ = std::move(handler); }
    void write(std::string_view bytes);
    void writeLine(std::string_view line);
    /// Puts the file in its place.
    void finish();

private:
    void attempt(const std::function<void()>& work);

    /// Empty for stdout.
    std::optional<StagedFile> file_;
    /// Someone may be watching a stream, so nothing for it waits in `buffer_`.
    bool isStream_;
    std::string buffer_;
    std::function<void(const Error&)> onFailure_;
    bool hasFailed_ = false;
};

/// Null for an empty path, which is an option that was not given.
[[nodiscard]] std::unique_ptr<Output> outputTo(const std::string& path);

} // namespace weft::tool
