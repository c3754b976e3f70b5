#pragma once

#include "load_attempt.hpp"

#include <weft/assets/asset.hpp>

#include <condition_variable>
#include <mutex>
#include <thread>

namespace weft::detail {

/// Loads a list of assets on threads of its own, which outlast a step as `Workers` cannot. The library takes the
/// results in the list's order.
class PreloadJob {
public:
    struct Item {
        AssetInfo asset;
        /// Null if it needs no loading.
        const AssetType* type = nullptr;
    };

    PreloadJob(std::vector<Item> items, unsigned threads, const AssetTap* tap);
    PreloadJob(const PreloadJob&) = delete;
    PreloadJob& operator=(const PreloadJob&) = delete;
    ~PreloadJob() { stop(); }

    [[nodiscard]] const std::vector<Item>& items() const { return items_; }
    [[nodiscard]] bool isDone() const { return held.size() == items_.size(); }
    /// Waits for one result. There is none for an item that needs no loading, or after `stop`.
    [[nodiscard]] std::optional<LoadAttempt> take(std::size_t item);
    /// Ends the threads, and drops the results that were not taken.
    void stop();

    /// Only the library's thread uses the public fields. This one is how many assets appear in a step.
    std::size_t perStep = 1;
    /// How many refreshes the library had made when the job began.
    std::uint64_t refreshes = 0;
    /// A slot for each item that has been taken; null if its asset had gone.
    std::vector<std::shared_ptr<const AssetSlot>> held;
    std::size_t failed = 0;

private:
    void work();

    std::vector<Item> items_;
    const AssetTap* tap_;
    std::vector<std::optional<LoadAttempt>> results_;
    std::size_t next_ = 0;
    std::mutex mutex_;
    std::condition_variable hasResult_;
    std::vector<std::jthread> threads_;
};

} // namespace weft::detail
