#pragma once

#include "widgets.hpp"

#include <weft/world/world.hpp>

#include <chrono>

namespace weft::inspector {

/// A searchable list of entities, oldest first. It draws only the rows that show, and a long one searches seldom.
class EntityList {
public:
    /// With a model, it lists only the entities of that.
    explicit EntityList(World& world, std::string model = {}) : world_(world), model_(std::move(model)) {}

    /// Draws the search box and rows of this height, where 0 is all that is left. Gives an entity that was clicked, or
    /// the first match after Enter in the box.
    std::optional<Entity> draw(Entity selected, float height);
    /// Whether the last `draw` had no entity to search among.
    [[nodiscard]] bool hasNone() const { return total_ == 0; }

private:
    void search();
    void reveal(Entity selected);

    World& world_;
    std::string model_;
    Search search_;
    std::vector<Entity> matches_;
    std::size_t total_ = 0;
    std::chrono::steady_clock::time_point nextSearch_;
    Entity revealed_;
};

} // namespace weft::inspector
