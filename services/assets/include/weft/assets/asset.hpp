#pragma once

#include <weft/assets/asset_info.hpp>

#include <cstdint>
#include <memory>

namespace weft {

namespace detail {
/// What handles share, so that they outlive a change of the data.
struct AssetSlot {
    AssetInfo info;
    std::shared_ptr<const void> data;
    std::uint64_t revision = 0;
};
} // namespace detail

/// A handle to a loaded asset, which shows the last version that loaded. It is empty until one has, and once the plugin
/// of its type has unloaded.
template <class T>
class Asset {
public:
    Asset() = default;
    explicit Asset(std::shared_ptr<const detail::AssetSlot> slot) : slot_(std::move(slot)) {}

    /// The data, or null. Keep the handle, and not this pointer, from one step to the next.
    [[nodiscard]] const T* get() const { return slot_ ? static_cast<const T*>(slot_->data.get()) : nullptr; }
    const T& operator*() const { return *get(); }
    const T* operator->() const { return get(); }
    explicit operator bool() const { return get() != nullptr; }
    /// Which asset it is. Only for a handle that is not empty.
    [[nodiscard]] const AssetInfo& info() const { return slot_->info; }
    /// How many versions the handle has shown: 0 until a load succeeds, and one more for each reload that does.
    [[nodiscard]] std::uint64_t revision() const { return slot_ ? slot_->revision : 0; }

private:
    std::shared_ptr<const detail::AssetSlot> slot_;
};

} // namespace weft
