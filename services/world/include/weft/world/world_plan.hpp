// A world checked against its models. Every fault is found here, before any entity is made, so a load is all or
// nothing.
#pragma once

#include <weft/core/checked_pointer.hpp>
#include <weft/world/model_library.hpp>
#include <weft/world/world_block.hpp>

namespace weft {

/// An entity that is ready to be made. A living entity keeps its plan, so that a reload can apply only the difference.
struct EntityPlan {
    detail::CheckedShared<const Model, "EntityPlan"> model;
    std::string name;
    /// From the file, or else derived from the entity's name.
    Guid id;
    /// Sorted by name, with each name once.
    std::vector<AuthoredValue> overrides;
    std::vector<std::string> sets;
    Location where;

    /// The override of a property, or else the model's value; null if the model has no such property.
    [[nodiscard]] const AuthoredValue* find(std::string_view property) const;
    /// That value, or a T's default if there is none of that type. A reference to an entity is still a std::string.
    template <class T>
    [[nodiscard]] T get(std::string_view property) const {
        const AuthoredValue* authored = find(property);
        const T* value = authored != nullptr ? std::get_if<T>(&authored->value) : nullptr;
        return value != nullptr ? *value : T();
    }
    /// The line that gives that value or, for a built-in default, the entity's own.
    [[nodiscard]] Location origin(std::string_view property) const;
};

/// The entities of a world, and the references among them.
class WorldPlan {
public:
    /// Reports every fault but those of `checkLimits` and `checkReferences`, and leaves out the values that have one.
    WorldPlan(const WorldBlock& block, ModelLibrary& models, Diagnostics& diagnostics);

    /// Whether every entity's model was found. One that was not stands as a model with no name and no properties.
    [[nodiscard]] bool hasItsModels() const { return hasItsModels_; }

    /// In the order of the file.
    [[nodiscard]] const std::vector<std::shared_ptr<const EntityPlan>>& entities() const { return entities_; }
    /// The place in `entities` of the one with this name or id.
    [[nodiscard]] std::optional<std::size_t> find(const std::string& reference) const;
    /// Reports a world that is past a limit even with no other loaded. Says whether it is within them.
    bool checkLimits(Diagnostics& diagnostics) const;
    /// Reports each reference that is neither to an entity of this world nor, by `isElsewhere`, to one of another.
    /// A name in a model is a warning, since a model serves many worlds. `lostId` is the severity of an unknown id,
    /// since a saved world may refer to an entity of one that is not loaded.
    void checkReferences(const std::function<bool(const std::string&)>& isElsewhere, Diagnostics& diagnostics,
                         Severity lostId = Severity::Warning) const;

private:
    void checkParents(Diagnostics& diagnostics) const;
    [[nodiscard]] std::string suggestFor(const std::string& reference) const;

    std::vector<std::shared_ptr<const EntityPlan>> entities_;
    bool hasItsModels_ = true;
    std::map<Guid, std::size_t> byId_;
    std::multimap<std::string, std::size_t> byName_;
};

} // namespace weft
