#pragma once

#include <weft/assets/asset_info.hpp>

#include <cstdint>
#include <memory>

namespace weft {

namespace detail {
/// The state that all handles to one asset share, so that they see a reload.
struct AssetSlot {
    AssetInfo info;
    std::shared_ptr<const void> data;
    std::uint64_t revision = 0;
    /// The URN that was requested; empty if the request was for an AssetInfo.
    std::string urn;
};

/// Throws an Error that says why the handle of a slot, which may be null, has no data.
[[noreturn, gnu::cold]] void failEmptyAsset(const AssetSlot* slot);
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
    /// The data. These throw, with the cause, if the handle is empty.
    const T& operator*() const { return *operator->(); }
    const T* operator->() const {
        if (get() == nullptr) [[unlikely]] {
            detail::failEmptyAsset(slot_.get());
        }
        return get();
    }
    /// Whether the handle has data.
    explicit operator bool() const { return get() != nullptr; }
    /// Which asset it is. Throws if the handle has never matched one.
    [[nodiscard]] const AssetInfo& info() const {
        if (!slot_ || !slot_->info.traits) {
            detail::failEmptyAsset(slot_.get());
        }
        return slot_->info;
    }
    /// How many versions the handle has shown: 0 until a load succeeds, and one more for each reload that does.
    [[nodiscard]] std::uint64_t revision() const { return slot_ ? slot_->revision : 0; }

private:
    std::shared_ptr<const detail::AssetSlot> slot_;
};

} // namespace weft
