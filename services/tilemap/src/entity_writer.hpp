// Writes what Tiled knows of an object, a layer or a map as an entity of a WorldBlock.
#pragma once

#include "loaded_tileset.hpp"

#include <weft/world/world_format.hpp>

#include <set>

namespace weft::tiled {

/// The id of the entity for a part of a map, such as `object` 7. It stays when the part or its file is renamed.
[[nodiscard]] Guid entityIdOf(std::string_view part, std::uint32_t id);

/// What the entities of one map share.
class MapConversion {
public:
    MapConversion(const MapFile& file, const WorldConversion& conversion);

    /// The model that a class names, or else `fallback`. A class with no model is reported if `mustExist`.
    [[nodiscard]] std::shared_ptr<const Model> modelFor(const std::string& className, std::string_view fallback,
                                                        const Location& where, bool mustExist);

    const MapFile& map;
    const WorldConversion& tools;
    std::string urn;
    LinkedFiles files;
    const Project& project;
    std::set<std::uint32_t> objectIds;
    WorldBlock block;

private:
    /// A library in which a model is looked up first, since a class that names none must not count as an error.
    Diagnostics probeFaults_;
    ModelLibrary probeModels_;
    /// For each class with no model, the hint.
    std::map<std::string, std::string> unknown_;
};

/// One entity. A later value of a property replaces an earlier one.
class EntityWriter {
public:
    EntityWriter(MapConversion& conversion, std::shared_ptr<const Model> model, Guid id, std::string name, int line);

    [[nodiscard]] Guid id() const { return text_.id; }
    [[nodiscard]] int line() const { return text_.line; }
    [[nodiscard]] bool isA(std::string_view model) const;
    /// Whether the model has a property of this name and type.
    [[nodiscard]] bool declares(std::string_view property, ValueType type) const;
    /// Whether a custom property or one of the game's models gives it a value.
    [[nodiscard]] bool isGiven(std::string_view property) const;
    /// The value so far, or else `fallback`.
    template <class T>
    [[nodiscard]] T get(std::string_view property, const T& fallback = {}) const {
        const std::optional<Value> value = valueOf(property, kTypeOf<T>);
        return value ? std::get<T>(*value) : fallback;
    }

    /// Sets a property if the model has it with this type, and no custom property has set it.
    void setIfDeclared(const std::string& property, const Value& value);
    void setParent(Guid parent);
    /// Adds custom properties. Inherited ones are left out where the model cannot take them.
    void addCustom(const CustomProperties& properties, bool isInherited = false);
    /// Adds the members of one of the project's classes, as if they were inherited.
    void addDefaultsOf(const std::string& className);
    /// Adds a layer's tint, visibility, blend and place in the order of drawing, and joins its groups' sets.
    void addAppearance(const LayerAppearance& appearance, int drawingLayer);
    void joinSet(const std::string& set);

    /// Adds the entity to the block.
    void finish();

private:
    [[nodiscard]] std::optional<Value> valueOf(std::string_view property, ValueType type) const;
    [[nodiscard]] int lineOf(const CustomProperty& property) const;
    [[nodiscard]] std::string pointText(const CustomProperty& property, std::size_t axes, Vec3 point) const;
    [[nodiscard]] std::string textOf(const CustomProperty& written, ValueType wanted) const;
    [[nodiscard]] std::vector<SetText> entriesOf(const CustomProperty& property, const AuthoredValue& declared) const;
    [[nodiscard]] PropertyText declaredProperty(const CustomProperty& property, const AuthoredValue& declared) const;
    void add(const CustomProperty& property, bool isOptional);
    void dropMembersOf(const std::string& property);
    void put(PropertyText property, bool isCustom);

    MapConversion& conversion_;
    std::shared_ptr<const Model> model_;
    EntityText text_;
    /// The index of each of its properties in `text_`, by name.
    std::map<std::string, std::size_t, std::less<>> indices_;
    std::set<std::string, std::less<>> custom_;
};

} // namespace weft::tiled
