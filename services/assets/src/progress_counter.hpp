#pragma once

#include <weft/assets/progress.hpp>

#include <mutex>

namespace weft::detail {

/// Counts the work of one task from any thread, and reports it.
class ProgressCounter {
public:
    ProgressCounter(const ProgressSink& sink, std::string_view task, std::size_t total = 0)
        : sink_(sink), progress_{task, 0, total} {
        add(0);
    }
    ProgressCounter(const ProgressCounter&) = delete;
    ProgressCounter& operator=(const ProgressCounter&) = delete;
    ~ProgressCounter() {
        progress_.isOver = true;
        add(0);
    }

    void add(std::size_t files) {
        if (sink_) {
            const std::scoped_lock lock(mutex_);
            progress_.done += files;
            sink_(progress_);
        }
    }

private:
    const ProgressSink& sink_;
    Progress progress_;
    std::mutex mutex_;
};

} // namespace weft::detail
