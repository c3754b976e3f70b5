#include <weft/assets/progress.hpp>
#include <weft/platform/files.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>

namespace weft {

ProgressSink terminalProgress(int stream, std::chrono::milliseconds delay) {
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds kRedraw{100};
    if (!platform::isTerminal(stream)) {
        return {};
    }
    return [stream, delay, due = std::optional<Clock::time_point>(),
            isShown = false](const Progress& progress) mutable {
        // The cursor goes back to the margin, so that a diagnostic starts there.
        const auto draw = [&](const std::string& text) {
            isShown = !platform::writeToStream(stream, "\r\x1B[K" + text + '\r') && !text.empty();
        };
        const Clock::time_point now = Clock::now();
        due = progress.isOver ? std::nullopt : std::optional(due.value_or(now + delay));
        if (progress.isOver && isShown) {
            draw("");
        } else if (due && now >= *due) {
            due = now + std::min(kRedraw, delay);
            draw(progress.total == 0 ? fmt::format("{}: {} files", progress.task, progress.done)
                                     : fmt::format("{}: {} of {} files", progress.task, progress.done, progress.total));
        }
    };
}

} // namespace weft
