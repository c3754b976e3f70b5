#pragma once

#include <compare>
#include <cstdint>

namespace weft {

/// Names an entity during one run. The generation tells it from later entities in the same slot; 0 is null.
struct Entity {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    /// Whether it is not null. Only the world knows whether it is still alive.
    explicit operator bool() const { return generation != 0; }
    friend auto operator<=>(const Entity&, const Entity&) = default;
};

} // namespace weft
