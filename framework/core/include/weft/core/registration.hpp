#pragma once

#include <functional>
#include <list>
#include <memory>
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

/// A registration that may outlive its owner. It ends by calling `release(*owner)`, unless the owner has gone by then.
template <class Owner, class Release>
Registration whileAlive(const std::shared_ptr<Owner>& owner, Release release) {
    return Registration([weak = std::weak_ptr(owner), release = std::move(release)] {
        if (const auto alive = weak.lock()) {
            release(*alive);
        }
    });
}

/// Keeps an item at the end of a list for as long as the result lives.
template <class Item>
Registration addToList(const std::shared_ptr<std::list<Item>>& list, Item item) {
    const auto place = list->insert(list->end(), std::move(item));
    return whileAlive(list, [place](std::list<Item>& items) { items.erase(place); });
}

} // namespace weft
