#include "preload_job.hpp"

#include <weft/assets/preload.hpp>

#include <algorithm>
#include <utility>

namespace weft {
namespace detail {

PreloadJob::PreloadJob(std::vector<Item> items, unsigned threads, const AssetTap* tap)
    : items_(std::move(items)), tap_(tap), results_(items_.size()) {
    const unsigned cores = std::max(std::thread::hardware_concurrency(), 1U);
    const std::size_t count = std::min<std::size_t>(items_.size(), threads == 0 ? cores : std::min(threads, cores));
    while (threads_.size() < count) {
        threads_.emplace_back([this] { work(); });
    }
}

void PreloadJob::work() {
    std::unique_lock lock(mutex_);
    while (next_ < items_.size()) {
        const std::size_t at = next_++;
        if (items_[at].type != nullptr) {
            lock.unlock();
            LoadAttempt attempt = attemptLoad(*items_[at].type, items_[at].asset, tap_);
            lock.lock();
            results_[at] = std::move(attempt);
            hasResult_.notify_all();
        }
    }
}

std::optional<LoadAttempt> PreloadJob::take(std::size_t item) {
    if (threads_.empty() || items_[item].type == nullptr) {
        return std::nullopt;
    }
    std::unique_lock lock(mutex_);
    hasResult_.wait(lock, [&] { return results_[item].has_value(); });
    return std::exchange(results_[item], std::nullopt);
}

void PreloadJob::stop() {
    {
        const std::scoped_lock lock(mutex_);
        next_ = items_.size();
    }
    threads_.clear();
    results_.clear();
}

} // namespace detail

std::size_t Preload::total() const {
    return job_->items().size();
}

std::size_t Preload::done() const {
    return job_->held.size();
}

std::size_t Preload::failed() const {
    return job_->failed;
}

float Preload::fraction() const {
    return total() == 0 ? 1.0F : static_cast<float>(done()) / static_cast<float>(total());
}

} // namespace weft
