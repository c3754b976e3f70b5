#pragma once

#include <functional>
#include <utility>

namespace weft {

/// Keeps something registered for as long as it lives.
class [[nodiscard]] Registration {
public:
    Registration() = default;
    /// `release` undoes the registration, and is called once.
    explicit Registration(std::function<void()> release) : release_(std::move(release)) {}
    Registration(Registration&& other) noexcept : release_(std::exchange(other.release_, nullptr)) {}
    Registration& operator=(Registration&& other) noexcept {
        const Registration previous(std::exchange(release_, std::exchange(other.release_, nullptr)));
        return *this;
    }
    ~Registration() { reset(); }

    /// Ends the registration now.
    void reset() noexcept {
        if (const auto release = std::exchange(release_, nullptr)) {
            release();
        }
    }

    /// Whether it still holds a registration.
    explicit operator bool() const { return static_cast<bool>(release_); }

private:
    std::function<void()> release_;
};

} // namespace weft
