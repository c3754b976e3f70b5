#pragma once

#include <weft/core/checked_pointer.hpp>

#include <cstddef>
#include <memory>

namespace weft {

namespace detail {
class PreloadJob;
}

/// Assets that load on worker threads and appear a fixed number at a time, so that its progress is the same in every
/// run. It holds them loaded; dropping its last copy stops the work.
class Preload {
public:
    Preload() = default;
    explicit Preload(std::shared_ptr<const detail::PreloadJob> job) : job_(std::move(job)) {}

    /// Whether it came from `AssetLibrary::preload`. If not, all else throws.
    explicit operator bool() const { return job_ != nullptr; }
    /// How many assets there are.
    [[nodiscard]] std::size_t total() const;
    /// How many of the assets have appeared or failed.
    [[nodiscard]] std::size_t done() const;
    /// How many of the assets have failed to load.
    [[nodiscard]] std::size_t failed() const;
    /// From 0 to 1, for a loading screen.
    [[nodiscard]] float fraction() const;
    /// Whether nothing is left to appear.
    [[nodiscard]] bool isDone() const { return done() == total(); }

private:
    detail::CheckedShared<const detail::PreloadJob, "Preload"> job_;
};

} // namespace weft
