#pragma once

#include <weft/world/column.hpp>

namespace weft {

/// The key to one property of every entity. Get it once from `World::property`; it lasts as long as the world.
template <class T>
class Property {
public:
    explicit Property(detail::Column& column) : column_(&column) {}

    /// The property's name.
    [[nodiscard]] const std::string& name() const { return column_->name(); }
    /// The entities that have it, for a query's `where` and `without`.
    [[nodiscard]] const EntityMask& holders() const { return column_->holders(); }
    /// Whether the entity is alive and has it.
    [[nodiscard]] bool has(Entity entity) const { return column_->has(entity); }

    /// The entity's value. Throws, with the cause, if it has none.
    [[nodiscard]] const T& get(Entity entity) const { return *column_->read<T>(slotOf(entity)); }
    /// The same with no check, for an entity that is known to have it.
    [[nodiscard]] const T& operator[](Entity entity) const { return *column_->read<T>(entity.index); }
    /// The entity's value, or `otherwise` if it has none.
    [[nodiscard]] T getOr(Entity entity, T otherwise) const {
        return has(entity) ? *column_->read<T>(entity.index) : std::move(otherwise);
    }
    /// The entity's value, to change in place. Do not keep the reference past the present system or handler.
    [[nodiscard]] T& edit(Entity entity) const { return *column_->write<T>(slotOf(entity)); }
    /// Changes the entity's value. One that its model does not allow is reported at the end of the phase.
    void set(Entity entity, T value) const { edit(entity) = std::move(value); }

    /// The storage, for the world and its queries.
    [[nodiscard]] detail::Column& column() const { return *column_; }

private:
    [[nodiscard]] std::uint32_t slotOf(Entity entity) const {
        if (!has(entity)) [[unlikely]] {
            column_->failFor(entity);
        }
        return entity.index;
    }

    detail::Column* column_;
};

} // namespace weft
