#pragma once

#include <weft/host/host.hpp>
#include <weft/world/world.hpp>

namespace weft::detail {

/// Searches a run's state for NaN and infinity. Visiting all of it would take longer than most steps, so it reads the
/// world's columns directly, and visits only every 64 steps what services hash as raw blocks, such as blackboards.
class FiniteCheck {
public:
    explicit FiniteCheck(World& world) : world_(world) {}

    /// Call it after each step. Describes the first number that is not finite, as in
    /// `World.entities[Jack].properties.Speed is nan`.
    [[nodiscard]] std::optional<std::string> find(const Host& host);

private:
    void addColumnsOf(Entity entity);
    [[nodiscard]] bool areColumnsFinite();

    World& world_;
    /// For each property that can hold a float, a function that says whether all of its values are finite.
    std::map<std::pair<std::string, ValueType>, std::function<bool()>> columns_;
    /// `columns_` has the properties of every entity whose birth order is below this.
    std::uint64_t knownBirths_ = 0;
};

} // namespace weft::detail
