#include "output.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <utility>

namespace weft::tool {
namespace {

[[noreturn]] void failToWrite(const std::string& path) {
    const std::string cause = std::generic_category().message(errno);
    throw Error({path == "-" ? "stdout" : path}, "cannot be written: " + cause);
}

} // namespace

void printLine(std::string_view line) {
    Output("-").writeLine(line);
}

std::unique_ptr<Output> outputTo(const std::string& path) {
    return path.empty() ? nullptr : std::make_unique<Output>(path);
}

Output::Output(const std::string& path) : path_(path) {
    if (path == "-" || path == "/dev/stdout") {
        file_ = stdout;
        return;
    }
    if (isFolder(path)) {
        throw Error({path}, "cannot be written: it is a folder");
    }
    if (!isStream(path)) {
        path_ = realPath(absolutePath(path));
        std::error_code reportedBelow;
        std::filesystem::create_directories(folderOf(path_), reportedBelow);
        temporary_ = fmt::format("{}/.{}.{}.tmp", folderOf(path_), fileNameOf(path_), getpid());
    }
    file_ = temporary_.empty() ? std::fopen(path.c_str(), "we") : std::fopen(temporary_.c_str(), "wxe");
    if (file_ == nullptr) {
        failToWrite(path_);
    }
}

Output::~Output() {
    if (file_ != nullptr && file_ != stdout) {
        static_cast<void>(std::fclose(file_));
    }
    if (!temporary_.empty()) {
        static_cast<void>(std::remove(temporary_.c_str()));
    }
}

void Output::write(std::string_view bytes) {
    // Someone may be watching a stream.
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size() ||
        (temporary_.empty() && std::fflush(file_) != 0)) {
        failToWrite(path_);
    }
}

void Output::writeLine(std::string_view line) {
    write(std::string(line) + '\n');
}

void Output::finish() {
    if (temporary_.empty()) {
        return;
    }
    if (std::fclose(std::exchange(file_, nullptr)) != 0 || std::rename(temporary_.c_str(), path_.c_str()) != 0) {
        failToWrite(path_);
    }
    temporary_.clear();
}

} // namespace weft::tool
