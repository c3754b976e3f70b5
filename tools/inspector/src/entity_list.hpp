#pragma once

#include "throttle.hpp"
#include "widgets.hpp"

#include <weft/world/world.hpp>

namespace weft::inspector {

/// A searchable list of entities, oldest first. Only visible rows are drawn, and a long list is searched less often.
class EntityList {
public:
    /// If `model` is not empty, only entities of that model are listed.
    explicit EntityList(World& world, std::string model = {}) : world_(world), model_(std::move(model)) {}

    /// Draws the search box, and rows that fill `height` pixels, or with 0 all the room that is left. Gives the entity
    /// that was clicked, or the first match after Enter in the box.
    std::optional<Entity> draw(Entity selected, float height);
    /// Whether the last `draw` had no entity to search among.
    [[nodiscard]] bool isEmpty() const { return total_ == 0; }

private:
    void search();
    void scrollTo(Entity selected);

    World& world_;
    std::string model_;
    Search search_;
    std::vector<Entity> matches_;
    std::size_t total_ = 0;
    Throttle throttle_{50};
    Entity scrolledTo_;
};

} // namespace weft::inspector
