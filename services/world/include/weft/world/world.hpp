// The entities of a running game. Each is made from a model, which fixes its properties and behaviours, and belongs to
// one of the loaded worlds. Spawning takes effect at once, and destroying at the end of the phase. Nothing here depends
// on paths, addresses or timing. What the properties mean is left to other services.
#pragma once

#include <weft/assets/assets.hpp>
#include <weft/world/behavior.hpp>
#include <weft/world/precise_positions.hpp>
#include <weft/world/query.hpp>
#include <weft/world/world_block.hpp>

namespace weft {

namespace detail {
struct WorldParts;
}

/// Names a loaded world. Numbers are never used twice; 0 is the world that is always there, and starts empty.
struct WorldId {
    std::uint32_t number = 0;
    friend auto operator<=>(WorldId, WorldId) = default;
};

/// The options of `World::spawn`.
struct SpawnOptions {
    std::string name;
    /// By default, the main world.
    std::optional<WorldId> world;
};

/// Every loaded world's entities. A function that needs a living entity throws an Error for any other.
class World final : public Service {
public:
    static constexpr std::string_view kName = "World";

    /// Loads `[Game] InitialWorld`, if it is set, as the main world.
    World(Context& context, Assets& assets);
    ~World() override;

    /// The bus, the step and the rest of the host, for behaviours.
    [[nodiscard]] Context& context() const;

    /// Makes an entity. Throws if the model is unknown or an override does not suit it.
    Entity spawn(std::string_view model, const std::vector<NamedValue>& overrides = {},
                 const SpawnOptions& options = {});
    /// Destroys an entity and its children at the end of the phase. Does nothing if it is already gone.
    void destroy(Entity entity);
    /// Calls `handler` for each entity that is destroyed, before its behaviours and while its properties can be read.
    Registration onDestroy(std::function<void(Entity)> handler);
    /// Whether the entity exists.
    [[nodiscard]] bool isAlive(Entity entity) const;
    /// Whether it exists and may move and think: the game is not paused, or it has `RunsWhilePaused`.
    [[nodiscard]] bool isRunning(Entity entity) const;

    /// The oldest entity with exactly this name, or null. One that is about to be destroyed comes last.
    [[nodiscard]] Entity find(std::string_view name) const;
    /// The entity with this id, or null.
    [[nodiscard]] Entity find(Guid id) const;
    /// A hint for a name that `find` does not know; empty unless it looks like a misspelling.
    [[nodiscard]] std::string suggestFor(std::string_view name) const;
    /// Every entity, oldest first.
    [[nodiscard]] std::vector<Entity> entities() const;
    /// An entity's name or, if it has none, its model's and a number: `Crate#12`.
    [[nodiscard]] std::string nameOf(Entity entity) const;
    /// An entity's id, which saving keeps.
    [[nodiscard]] Guid idOf(Entity entity) const;
    /// The name of an entity's model.
    [[nodiscard]] const std::string& modelOf(Entity entity) const;
    /// The world that an entity belongs to.
    [[nodiscard]] WorldId worldOf(Entity entity) const;
    /// A number that is higher for each entity made later.
    [[nodiscard]] std::uint64_t birthOrder(Entity entity) const;
    /// Whether the entity exists, and is of this model or of one that mixes it in.
    [[nodiscard]] bool isA(Entity entity, std::string_view model) const;

    /// Whether the file of any model of the game gives a text property this value, in any letter case.
    [[nodiscard]] bool anyModelHas(std::string_view property, std::string_view text) const;

    /// The key to the property with this name and type.
    template <class T>
    [[nodiscard]] Property<T> property(const std::string& name) {
        return Property<T>(column(name, kTypeOf<T>));
    }
    /// The entities that have all of these properties.
    template <class... Ts>
    [[nodiscard]] Query<Ts...> query(Property<Ts>... properties) const {
        return {alive(), generations(), properties...};
    }
    /// The entities that are of a model or mix it in, now and later. Throws if there is no such model.
    [[nodiscard]] const EntityMask& ofModel(std::string_view model);

    /// A property's value by name, for scripts and tools.
    [[nodiscard]] Value get(Entity entity, std::string_view property) const;
    /// Sets a property by name, converting as `convertValue` does. Throws if it is unknown, or its type or
    /// its model does not allow the value.
    void set(Entity entity, std::string_view property, const Value& value);
    /// The names of an entity's properties, sorted.
    [[nodiscard]] std::vector<std::string> propertiesOf(Entity entity) const;
    /// The line that gave a property its first value, for messages.
    [[nodiscard]] Location origin(Entity entity, std::string_view property) const;
    /// Which of `words` a text property holds, ignoring case, spaces and dashes. Any other is reported, and gives 0.
    [[nodiscard]] std::size_t choice(Entity entity, Property<std::string> property,
                                     std::span<const std::string_view> words) const;

    /// Calls `handler` at the end of each phase for each entity whose value has changed, however it was written.
    template <class T>
    Subscription watch(Property<T> property, std::function<void(const PropertyChanged&)> handler) {
        return watch(property.column(), std::move(handler));
    }

    /// Where an entity is, through all its parents. Throws if they form a loop.
    [[nodiscard]] Placement placement(Entity entity) const;
    /// The space in which an entity's `Position`, `Rotation` and `Scale` count.
    [[nodiscard]] Placement parentPlacement(Entity entity) const;
    /// Gives an entity another parent, or null, and leaves it where it is. Throws for a loop or too deep a nesting.
    void setParent(Entity entity, Entity parent);
    /// The way that an entity is turned in the world: its `Rotation`, and its parents' with their scales' half turns.
    [[nodiscard]] Angle angleOf(Entity entity) const;
    /// Adds to an entity's `Position`, and loses nothing to rounding. Throws if that would pass the limit.
    void moveBy(Entity entity, PreciseVec3 offset);
    /// Adds to the z of its `Rotation` in the same way, and keeps that within a half turn of 0.
    void turnBy(Entity entity, Angle angle);
    /// The precise positions that `moveBy` changes, for code that moves many entities.
    [[nodiscard]] PrecisePositions precisePositions();
    /// Sets an entity's `Position` as a jump: the move is neither swept for collisions nor drawn in between.
    void teleport(Entity entity, Vec3 position);
    /// A number that changes whenever the entity or one of its ancestors is teleported.
    [[nodiscard]] std::uint32_t teleportCount(Entity entity) const;
    /// The entities whose `Parent` is this one.
    [[nodiscard]] std::vector<Entity> childrenOf(Entity entity) const;

    /// The members of an entity set, now and later, for a query.
    [[nodiscard]] const EntityMask& inSet(const std::string& set);
    /// The members of an entity set, oldest first.
    [[nodiscard]] std::vector<Entity> members(const std::string& set) const;
    /// Adds an entity to a set. An entity can be in any number.
    void addToSet(Entity entity, const std::string& set);
    /// Takes an entity out of a set.
    void removeFromSet(Entity entity, const std::string& set);

    /// Sends an event, which arrives with the bus's next delivery. One for an entity that has gone is dropped.
    void send(Entity entity, std::string name, std::vector<NamedValue> values = {}, Entity sender = {});
    /// Sends an event that arrives at the start of the step that is `steps` after this one. Steps in which a pause
    /// holds the entity do not count.
    void sendAfter(std::uint64_t steps, EntityEvent event);

    /// Adds a world beside those that are loaded. If it has faults, reports them, adds nothing and throws.
    WorldId load(const std::string& urn, const Location& where = {});
    /// The same, from a WorldBlock.
    WorldId load(const WorldBlock& block);
    /// Destroys a world's entities at the end of the phase.
    void unload(WorldId world);
    /// Loads a world and unloads the main one, which it replaces. If the load fails, nothing changes.
    WorldId switchTo(const std::string& urn, const Location& where = {});
    /// The same, from a WorldBlock.
    WorldId switchTo(const WorldBlock& block);
    /// The initial world or the one last switched to, while it is loaded; otherwise world 0.
    [[nodiscard]] WorldId mainWorld() const;
    /// Every loaded world but 0, oldest first.
    [[nodiscard]] std::vector<WorldId> worlds() const;

    /// A description of a world as it is now, with the values that differ from the models'. Throws for NaN or infinity.
    [[nodiscard]] WorldBlock capture(WorldId world) const;
    /// Writes the main world to the player's store, as an `.xblock` file with a name such as `saves/1.xblock`.
    void save(const std::string& name) const;
    /// Switches to a world that `save` wrote. Throws, and changes nothing, if it is missing or has faults.
    WorldId restore(const std::string& name);

    /// Shows a value as `--state` does: an entity by its name, or as null if it has gone.
    void visitValue(StateVisitor& visitor, std::string_view name, const Value& value) const;

    void visitState(StateVisitor& visitor) const override;

private:
    void beforeDeparture(const Departure& leaving) override;
    void afterDeparture(const Departure& leaving) override;
    void beforeRestart(Restart& restart) override;
    void settle();
    void destroyQueued();
    [[nodiscard]] detail::Column& column(const std::string& name, ValueType type);
    [[nodiscard]] const EntityMask& alive() const;
    [[nodiscard]] const std::vector<std::uint32_t>& generations() const;
    Subscription watch(detail::Column& column, std::function<void(const PropertyChanged&)> handler);

    /// Keeps the private headers and the model library out of a header that nearly every plugin includes.
    std::unique_ptr<detail::WorldParts> parts_;
};

/// The entry of the built-in plugin.
void registerWorld(Registry& registry);

} // namespace weft
