#pragma once

#include <weft/core/math.hpp>

#include <optional>

namespace weft {

/// What a Navigate desire follows in one step. Steering knows no map, so its surroundings supply this.
class Route {
public:
    Route() = default;
    Route(const Route&) = delete;
    Route& operator=(const Route&) = delete;
    virtual ~Route() = default;

    /// The point at which an agent at this position should arrive, if any. Many threads call it at once.
    [[nodiscard]] virtual std::optional<Vec2> targetFrom(Vec2 position) const = 0;
};

} // namespace weft
