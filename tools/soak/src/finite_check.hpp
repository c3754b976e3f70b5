#pragma once

#include <weft/host/host.hpp>
#include <weft/world/world.hpp>

namespace weft::detail {

/// Seeks NaN and infinity in a run's state. Showing all of it would take longer than most steps, so it reads the
/// world's columns in place, and sees only now and then what services hash as plain bytes, such as blackboards.
class FiniteCheck {
public:
    explicit FiniteCheck(World& world) : world_(world) {}

    /// Call it after each step. Gives the first such number, as `World.entities[Jack].properties.Speed is nan`.
    [[nodiscard]] std::optional<std::string> find(const Host& host);

private:
    void learnColumns(Entity entity);
    [[nodiscard]] bool areColumnsFinite();

    World& world_;
    /// For each property that can hold a real number, whether all its values are finite.
    std::map<std::pair<std::string, ValueType>, std::function<bool()>> columns_;
    /// The properties of the entities that were born before this are among them.
    std::uint64_t knownBirths_ = 0;
};

} // namespace weft::detail
