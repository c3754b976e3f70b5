#pragma once

#include <weft/messaging/bus.hpp>

#include <array>
#include <memory>
#include <string>

namespace weft::testing {

struct Ping {
    static constexpr std::string_view kName = "Ping";
    int number = 0;
};

/// Can only be moved, and its owner can tell when it has been destroyed.
struct Parcel {
    static constexpr std::string_view kName = "Parcel";
    int number = 0;
    std::unique_ptr<std::shared_ptr<int>> token;
};

/// Larger than a block of the queue, and as strictly aligned as a message may be.
struct alignas(64) Freight {
    static constexpr std::string_view kName = "Freight";
    int number = 0;
    std::array<char, 70000> load{};
};

inline Parcel parcelOf(const std::shared_ptr<int>& token, int number = 0) {
    return {number, std::make_unique<std::shared_ptr<int>>(token)};
}

} // namespace weft::testing
