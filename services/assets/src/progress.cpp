#include <weft/assets/progress.hpp>
#include <weft/platform/files.hpp>

#include <fmt/core.h>

#include <optional>
#include <string>

namespace weft {
namespace {

class ProgressLine {
public:
    ProgressLine(int stream, std::chrono::milliseconds patience) : stream_(stream), patience_(patience) {}

    void operator()(const Progress& progress) {
        static constexpr std::chrono::milliseconds kRedraw{100};
        const auto now = std::chrono::steady_clock::now();
        if (progress.isOver) {
            if (isShown_) {
                draw("");
            }
            due_.reset();
            return;
        }
        due_ = due_.value_or(now + patience_);
        if (now >= *due_) {
            due_ = now + std::min(kRedraw, patience_);
            draw(progress.total == 0 ? fmt::format("{}: {} files", progress.task, progress.done)
                                     : fmt::format("{}: {} of {} files", progress.task, progress.done, progress.total));
        }
    }

private:
    // The cursor goes back to the margin, so that a diagnostic starts there.
    void draw(const std::string& text) {
        const std::string line = "\r\x1B[K" + text + '\r';
        isShown_ = !platform::writeToStream(stream_, line) && !text.empty();
    }

    int stream_;
    std::chrono::milliseconds patience_;
    std::optional<std::chrono::steady_clock::time_point> due_;
    bool isShown_ = false;
};

} // namespace

ProgressSink terminalProgress(int stream, std::chrono::milliseconds patience) {
    return platform::isTerminal(stream) ? ProgressLine(stream, patience) : ProgressSink();
}

} // namespace weft
