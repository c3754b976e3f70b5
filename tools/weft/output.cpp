#include "output.hpp"

#include <weft/core/files.hpp>
#include <weft/core/utf8.hpp>
#include <weft/platform/files.hpp>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace weft::tool {
namespace {

void writeToStdout(std::string_view bytes) {
    static const bool kIsTerminal = platform::isTerminal(platform::kStdout);
    const std::string shown = kIsTerminal ? printableLines(bytes) : "";
    bytes = kIsTerminal ? shown : bytes;
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0) {
        const std::string cause = std::generic_category().message(errno);
        throw Error({"stdout"}, "cannot be written: " + cause);
    }
}

} // namespace

bool isStdout(const std::string& path) {
    return path == "-" || path == platform::kStandardOutput;
}

void printLine(std::string_view line) {
    writeToStdout(printableLines(line) + '\n');
}

std::unique_ptr<Output> outputTo(const std::string& path) {
    return path.empty() ? nullptr : std::make_unique<Output>(path);
}

Output::Output(const std::string& path) : isStream_(isStdout(path) || isStream(path)) {
    if (!isStdout(path)) {
        file_.emplace(path);
    }
}

void Output::attempt(const std::function<void()>& work) {
    try {
        if (!hasFailed_) {
            work();
        }
    } catch (const Error& error) {
        hasFailed_ = true;
        // A full disk needs the room for the other files.
        file_.reset();
        if (!onFailure_) {
            throw;
        }
        onFailure_(error);
    }
    buffer_.clear();
}

void Output::write(std::string_view bytes) {
    static constexpr std::size_t kBufferBytes = 65536;
    if (buffer_.append(bytes).size() >= kBufferBytes || isStream_) {
        attempt([this] { file_ ? file_->write(buffer_) : writeToStdout(buffer_); });
    }
}

void Output::writeLine(std::string_view line) {
    write(std::string(line) + '\n');
}

void Output::finish() {
    attempt([this] {
        if (file_) {
            file_->write(buffer_);
            file_->waitForDisk();
            file_->putInPlace();
        }
    });
}

} // namespace weft::tool
