#include "world_parts.hpp"

#include <weft/core/names.hpp>
#include <weft/core/value_range.hpp>
#include <weft/host/edit.hpp>
#include <weft/text/name_lists.hpp>
#include <weft/text/value_text.hpp>
#include <weft/world/checks.hpp>
#include <weft/world/world_format.hpp>

#include <fmt/core.h>
#include <kWorldModels.inc>

#include <algorithm>

namespace weft {
namespace {

Value convertFor(const AuthoredValue& property, const Value& value) {
    std::optional<Value> converted = convertValue(value, property.type);
    if (!converted) {
        throw Error(fmt::format("{} has the type {}, which this {} does not fit", property.name,
                                typeName(property.type), typeName(typeOf(value))));
    }
    detail::requireInRange(property.name, *converted);
    if (const std::optional<Diagnostic> fault = property.faultOf(*converted)) {
        throw Error(*fault);
    }
    return std::move(*converted);
}

void reportChoice(std::string_view property, const std::string& text, std::span<const std::string_view> words,
                  Location where, Diagnostics& diagnostics) {
    const Diagnostic fault = ValueRule{.words = {words.begin(), words.end()}}.faultOf(property, text);
    diagnostics.error(std::move(where), fault.message, fault.hint);
}

/// The edit by which tools change a property.
void editProperty(const Edit& edit, World& world) {
    const auto entity = edit.get<Entity>("entity");
    const auto property = edit.get<std::string>("property");
    const bool isPlaceable = world.isA(entity, "Placeable");
    if (isPlaceable && property == "Position") {
        world.teleport(entity, edit.get<Vec3>("value"));
    } else if (isPlaceable && property == "Parent") {
        // This refuses a loop, which would end the run.
        world.setParent(entity, edit.get<Entity>("value"));
    } else {
        world.set(entity, property, edit.at("value"));
    }
}

} // namespace

void detail::requireInRange(std::string_view property, const Value& value) {
    if (!isInRange(value)) {
        const ValueType type = typeOf(value);
        const bool hasPoint = type == ValueType::Point2 || type == ValueType::Point3 || isAssoc(type);
        throw Error(fmt::format("{} must be finite{}{}", property, hasPoint ? " and at most 1e9 from 0" : "",
                                isAssoc(type) ? "" : ", not " + formatValue(value)));
    }
}

void checkChoice(const EntityPlan& plan, std::string_view property, std::span<const std::string_view> words,
                 Diagnostics& diagnostics) {
    if (const auto text = plan.get<std::string>(property); !findChoice(text, words)) {
        reportChoice(property, text, words, plan.origin(property), diagnostics);
    }
}

World::World(Context& context, Assets& assets) : parts_(std::make_unique<detail::WorldParts>(context, assets)) {
    parts_->subscriptions.push_back(context.bus().subscribe<EntityEvent>([this, &context](const EntityEvent& event) {
        if (!isAlive(event.entity)) {
            return;
        }
        context.trace("event", [&](StateVisitor& record) {
            record.field("entity", nameOf(event.entity));
            record.field("name", event.name);
        });
        parts_->state.behaviors.deliver(event);
    }));
    parts_->subscriptions.push_back(context.bus().holdInPause([this](const AnyMessage& message) {
        const auto* event = message.as<EntityEvent>();
        return event != nullptr && !isRunning(event->entity);
    }));
    parts_->subscriptions.push_back(context.bus().subscribe<AssetReloaded>([this](const AssetReloaded& reloaded) {
        parts_->isReloadDue |= isPartOfWorlds(reloaded.kind, parts_->context.registry());
    }));
    parts_->subscriptions.push_back(context.bus().subscribe<AssetWebChanged>(
        [this](const AssetWebChanged& /*change*/) { parts_->isReloadDue = true; }));
    context.addSystem(Phase::Think, [this] { parts_->state.behaviors.step(*this); });
    context.addSystem(Phase::Settle, [this] { settle(); });
    if (const Setting initial = context.config().setting("Game.InitialWorld"); !trim(initial.text).empty()) {
        switchTo(initial.text, initial.where);
    }
}

World::~World() = default;

Context& World::context() const {
    return parts_->context;
}

void World::settle() {
    parts_->children.closePages();
    if (std::exchange(parts_->isReloadDue, false)) {
        parts_->loader.reload();
    }
    parts_->state.behaviors.startWaiting();
    parts_->state.store.checkWritesInPlace(context().diagnostics());
    for (const auto& [key, column] : *parts_->watched) {
        const auto post = [this, channel = Channel::named(key), &name = column->name()](std::uint32_t index,
                                                                                        Value before, Value after) {
            context().bus().post(
                channel, PropertyChanged{parts_->state.store.at(index), name, std::move(before), std::move(after)});
        };
        // By reference, since a std::function would allocate for so many captures.
        column->takeChanges(std::cref(post));
    }
    // Only once all is quiet, so that no message is about an entity that has gone.
    if (!parts_->state.store.destroyQueue().empty() && !context().bus().hasQueued()) {
        destroyQueued();
    }
}

void World::destroyQueued() {
    detail::EntityStore& store = parts_->state.store;
    parts_->children.closePages();
    // NOLINTNEXTLINE(modernize-loop-convert): the queue grows while it is walked.
    for (std::size_t next = 0; next < store.destroyQueue().size(); ++next) {
        for (const Entity child : childrenOf(store.destroyQueue()[next])) {
            store.queueDestroy(child);
        }
    }
    // What the behaviours destroy now goes in the bus's next round. They all finish first, so each can read the others.
    const std::vector<Entity> destroyed = store.takeDestroyQueue();
    const Registration eraseAll([this, &destroyed] {
        for (const Entity entity : destroyed) {
            context().bus().post(channelOf(entity), EntityDestroyed{entity, nameOf(entity)});
            parts_->state.store.erase(entity);
        }
    });
    const std::vector<std::weak_ptr<detail::DestroyHandler>> handlers(parts_->destroyHandlers->begin(),
                                                                      parts_->destroyHandlers->end());
    for (const Entity entity : destroyed) {
        for (const auto& each : handlers) {
            const std::shared_ptr<detail::DestroyHandler> handler = each.lock();
            try {
                if (handler) {
                    handler->call(entity);
                }
            } catch (...) {
                throw currentError(fmt::format("while telling {} that {} is destroyed: ",
                                               handler->owner.empty() ? "a handler" : handler->owner, nameOf(entity)));
            }
        }
        parts_->state.behaviors.finish(entity);
    }
}

void World::beforeDeparture(const Departure& leaving) {
    parts_->state.behaviors.suspend(leaving);
}

void World::afterDeparture(const Departure& leaving) {
    // A reload flattens the models again, and falls back on the present ones.
    if (!leaving.plugins.empty() && !leaving.isReload) {
        parts_->models.forget();
    }
}

// Entities get the models of a reloaded plugin before its services start, so that those find their new properties.
// If they then fail to start, the entities are put back as they were.
void World::beforeRestart(Restart& restart) {
    restart.undo.push_back(parts_->models.checkpoint());
    restart.undo.push_back(parts_->loader.checkpoint());
    parts_->loader.reload();
}

Entity World::spawn(std::string_view model, const std::vector<NamedValue>& overrides, const SpawnOptions& options) {
    EntityPlan plan{.model = parts_->models.find(model), .name = options.name};
    if (!plan.model) {
        throw Error(fmt::format("{} cannot be spawned, since its model is missing or has errors", model));
    }
    plan.overrides.reserve(overrides.size());
    for (const NamedValue& each : overrides) {
        const AuthoredValue* declared = plan.model->find(each.name);
        if (declared == nullptr) {
            throw Error(fmt::format("the model {} has no property {}", plan.model->name, each.name),
                        plan.model->suggestFor(each.name));
        }
        plan.overrides.push_back({each.name, declared->type, convertFor(*declared, each.value)});
    }
    // Of two values for one property, the later counts.
    std::ranges::reverse(plan.overrides);
    std::ranges::stable_sort(plan.overrides, {}, &AuthoredValue::name);
    plan.overrides.erase(std::ranges::unique(plan.overrides, {}, &AuthoredValue::name).begin(), plan.overrides.end());
    const WorldId world = options.world.value_or(mainWorld());
    parts_->state.worlds.require(world);
    const Entity entity = parts_->state.store.create(std::make_shared<const EntityPlan>(std::move(plan)), world);
    parts_->loader.initialize(entity, [this, model](const std::string& reference) {
        const Entity found = parts_->state.store.resolve(reference);
        if (!found) {
            context().diagnostics().warning(
                {}, fmt::format("the model {} refers to {}, but there is no such entity", model, reference));
        }
        return found;
    });
    return entity;
}

void World::destroy(Entity entity) {
    parts_->state.store.queueDestroy(entity);
}

Registration World::onDestroy(std::function<void(Entity)> handler) {
    detail::DestroyHandler added{context().bus().actor(), std::move(handler)};
    return addToList(parts_->destroyHandlers, std::make_shared<detail::DestroyHandler>(std::move(added)));
}

bool World::isAlive(Entity entity) const {
    return parts_->state.store.isAlive(entity);
}

bool World::isRunning(Entity entity) const {
    return context().isPaused() ? parts_->runsWhilePaused.getOr(entity, false) : isAlive(entity);
}

Entity World::find(std::string_view name) const {
    return parts_->state.store.find(name);
}

Entity World::find(Guid id) const {
    return parts_->state.store.find(id);
}

std::string World::suggestFor(std::string_view name) const {
    return didYouMean(
        nearestNames(name, detail::collectNames(entities(), [this](Entity each) { return nameOf(each); })));
}

std::vector<Entity> World::entities() const {
    return parts_->state.store.list(alive());
}

std::string World::nameOf(Entity entity) const {
    return parts_->state.store.label(entity);
}

Guid World::idOf(Entity entity) const {
    return parts_->state.store.record(entity).id;
}

const std::string& World::modelOf(Entity entity) const {
    return parts_->state.store.record(entity).plan->model->name;
}

WorldId World::worldOf(Entity entity) const {
    return parts_->state.store.record(entity).world;
}

std::uint64_t World::birthOrder(Entity entity) const {
    return parts_->state.store.record(entity).birth;
}

bool World::isA(Entity entity, std::string_view model) const {
    return isAlive(entity) && parts_->state.store.record(entity).plan->model->ancestry.contains(foldCase(model));
}

bool World::anyModelHas(std::string_view property, std::string_view text) const {
    return parts_->models.anyHas(property, text);
}

detail::Column& World::column(const std::string& name, ValueType type) {
    return parts_->state.store.column(name, type);
}

const EntityMask& World::alive() const {
    return parts_->state.store.alive();
}

const std::vector<std::uint32_t>& World::generations() const {
    return parts_->state.store.generations();
}

const EntityMask& World::ofModel(std::string_view model) {
    if (!parts_->models.find(model)) {
        throw Error(fmt::format("the model {} is missing or has errors", model));
    }
    return parts_->state.store.modelMask(foldCase(model));
}

Value World::get(Entity entity, std::string_view property) const {
    return parts_->state.store.columnOf(entity, property).get(entity.index);
}

void World::set(Entity entity, std::string_view property, const Value& value) {
    detail::Column& column = parts_->state.store.columnOf(entity, property);
    column.put(entity.index, convertFor(*parts_->state.store.record(entity).plan->model->find(property), value));
}

std::vector<std::string> World::propertiesOf(Entity entity) const {
    return detail::collectNames(parts_->state.store.record(entity).plan->model->properties, &AuthoredValue::name);
}

Location World::origin(Entity entity, std::string_view property) const {
    return parts_->state.store.record(entity).plan->origin(property);
}

std::size_t World::choice(Entity entity, Property<std::string> property,
                          std::span<const std::string_view> words) const {
    const std::string& text = property.get(entity);
    const std::optional<std::size_t> found = findChoice(text, words);
    // A text that its model does not allow has been reported already.
    if (!found && !parts_->state.store.record(entity).plan->model->find(property.name())->faultOf(text)) {
        reportChoice(property.name(), text, words, origin(entity, property.name()), context().diagnostics());
    }
    return found.value_or(0);
}

Subscription World::watch(detail::Column& column, std::function<void(const PropertyChanged&)> handler) {
    const std::string key = column.name() + ' ' + typeName(column.type());
    (*parts_->watched)[key] = &column;
    column.addWatchers(1);
    auto subscription = std::make_shared<Subscription>(
        context().bus().subscribe<PropertyChanged>(Channel::named(key), std::move(handler)));
    return whileAlive(parts_->watched, [subscription, &column](const auto& /*watched*/) { column.addWatchers(-1); });
}

const EntityMask& World::inSet(const std::string& set) {
    return parts_->state.store.setMask(set);
}

std::vector<Entity> World::members(const std::string& set) const {
    return parts_->state.store.listSet(set);
}

void World::addToSet(Entity entity, const std::string& set) {
    static_cast<void>(parts_->state.store.record(entity));
    if (set.empty()) {
        throw Error("an entity set needs a name");
    }
    parts_->state.store.join(entity, set);
}

void World::removeFromSet(Entity entity, const std::string& set) {
    if (isAlive(entity)) {
        parts_->state.store.leave(entity, set);
    }
}

void World::send(Entity entity, std::string name, std::vector<NamedValue> values, Entity sender) {
    sendAfter(0, {entity, std::move(name), std::move(values), sender});
}

void World::sendAfter(std::uint64_t steps, EntityEvent event) {
    if (!event.entity) {
        throw Error(fmt::format("the event {} was sent to a null entity", event.name),
                    "World::find gives null for an unknown name");
    }
    if (isAlive(event.entity)) {
        const Channel channel = Channel::named(event.name);
        context().bus().postAfter(steps, channel, std::move(event));
    }
}

void registerWorld(Registry& registry) {
    registry.add(ConfigKey{.name = "Game.InitialWorld", .type = ValueType::AssetID, .isReadAtStart = true});
    registry.add(AssetType::of(std::string(ModelFile::kTag), ModelFile::load));
    registry.add(AssetType::of(std::string(WorldBlock::kTag), WorldBlock::load));
    registry.add(AssetFamily{std::string(WorldBlock::kAssetKind), worldTags});
    addModels(registry, kWorldModels);
    addEdit<World>(registry, "World.Set", editProperty);
    addEdit<World>(registry, "World.Destroy",
                   [](const Edit& edit, World& world) { world.destroy(edit.get<Entity>("entity")); });
    registry.addService<World, Assets>().hasTopLevelState = true;
}

} // namespace weft
