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

Output::Output(const std::string& path) : isStream_(isStdout(path) || isStream(path)) {
    if (!isStdout(path)) {
        file_.emplace(path);
    }
}

void Output::tryWrite(const std::function<void()>& work) {
    try {
        if (!isClosed_) {
            work();
        }
    } catch (const Error& error) {
        isClosed_ = true;
        // Delete the partial file, since on a full disk the other outputs need its room.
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
        tryWrite([this] { file_ ? file_->write(buffer_) : writeToStdout(buffer_); });
    }
}

void Output::writeLine(std::string_view line) {
    write(std::string(line) + '\n');
}

void Output::finish() {
    tryWrite([this] {
        if (file_) {
            file_->write(buffer_);
            file_->waitForDisk();
            file_->putInPlace();
        }
    });
    isClosed_ = true;
}

} // namespace weft::tool
