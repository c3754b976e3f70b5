#include "entity_store.hpp"

#include <weft/core/hash.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {

const Layout& EntityStore::layoutOf(const std::shared_ptr<const Model>& model) {
    Layout& layout = layouts_[model.get()];
    if (!layout.model) {
        layout.model = model;
        layout.room = EntityRoom::of(*model);
        // Each reload makes the models anew. One that only its layout holds has no entity, and will get none.
        if (layouts_.size() > 2 * layoutsKept_) {
            std::erase_if(layouts_, [&layout](const auto& each) {
                return &each.second != &layout && each.second.model.use_count() == 1;
            });
            layoutsKept_ = layouts_.size();
        }
        for (const AuthoredValue& property : model->properties) {
            layout.columns.push_back(&column(property.name, property.type));
            for (const ValueRule& rule : property.rules) {
                layout.columns.back()->addRule(rule, uncheckedColumns);
            }
        }
        for (const std::string& ancestor : model->ancestry) {
            layout.rosters.push_back(&ofModels_[ancestor]);
        }
    }
    return layout;
}

Guid EntityStore::freeId(Guid wanted) const {
    // An entity that is about to go gives up its id, so that a world can replace itself.
    const auto isTaken = [this](Guid id) { return find(id) && !record(find(id)).isDoomed; };
    for (std::uint64_t attempt = 0; !wanted || isTaken(wanted); ++attempt) {
        wanted = Guid::derive(fmt::format("entity {} {}", births_, attempt));
    }
    return wanted;
}

void EntityStore::requireColumnsFor(std::span<const Model* const> models, const Location& where) const {
    std::set<std::pair<std::string_view, ValueType>> fresh;
    for (const Model* model : models) {
        for (const AuthoredValue& property : model->properties) {
            if (!columns_.contains({property.name, property.type}) &&
                fresh.emplace(property.name, property.type).second && columns_.size() + fresh.size() > kMaxProperties) {
                throw Error(
                    where, fmt::format("there would be more than the limit of {} different properties", kMaxProperties),
                    "keep values that have many names in one property of an Assoc type");
            }
        }
    }
}

bool EntityStore::checkRoomFor(const WorldPlan& plan, Diagnostics& diagnostics) const try {
    if (plan.entities().empty()) {
        return true;
    }
    std::map<const Model*, EntityRoom> rooms;
    std::vector<const Model*> models;
    EntityRoom wanted;
    for (const auto& entity : plan.entities()) {
        const auto [known, isNew] = rooms.try_emplace(entity->model.get());
        if (isNew) {
            known->second = EntityRoom::of(*entity->model);
            models.push_back(entity->model.get());
        }
        wanted.add(known->second);
    }
    const Location file{plan.entities().front()->where.file};
    takenRoom_.requireFor(wanted, file);
    requireColumnsFor(models, file);
    return true;
} catch (const Error& error) {
    diagnostics.report(error.diagnostic());
    return false;
}

Entity EntityStore::create(std::shared_ptr<const EntityPlan> plan, WorldId world) {
    if (const Model* model = plan->model.get(); !layouts_.contains(model)) {
        requireColumnsFor({&model, 1}, {});
    }
    takenRoom_.requireFor(layoutOf(plan->model).room);
    if (freeSlots_.empty()) {
        freeSlots_.push(static_cast<std::uint32_t>(records_.size()));
        records_.emplace_back();
        generations_.push_back(1);
    }
    const Entity entity = at(freeSlots_.top());
    freeSlots_.pop();
    records_[entity.index] = {.id = freeId(plan->id), .birth = ++births_, .world = world};
    byId_[records_[entity.index].id] = entity;
    alive_.set(entity.index);
    worlds_[world].add(entity.index);
    attach(entity, std::move(plan));
    return entity;
}

void EntityStore::attach(Entity entity, std::shared_ptr<const EntityPlan> plan) {
    EntityRecord& record = records_[entity.index];
    record.layout = &layoutOf(plan->model);
    record.plan = std::move(plan);
    takenRoom_.add(record.layout->room);
    for (Roster* roster : record.layout->rosters) {
        roster->add(entity.index);
    }
    if (!record.plan->name.empty()) {
        byName_[{record.plan->name, record.birth}] = entity;
    }
}

void EntityStore::detach(Entity entity, const Layout* next) {
    const EntityRecord& record = records_[entity.index];
    for (Column* each : record.layout->columns) {
        const AuthoredValue* kept = next != nullptr ? next->model->find(each->name()) : nullptr;
        if (kept == nullptr || kept->type != each->type()) {
            each->erase(entity.index);
        }
    }
    for (Roster* roster : record.layout->rosters) {
        roster->remove(entity.index);
    }
    takenRoom_.remove(record.layout->room);
    byName_.erase({record.plan->name, record.birth});
}

void EntityStore::replan(Entity entity, std::shared_ptr<const EntityPlan> plan) {
    detach(entity, &layoutOf(plan->model));
    attach(entity, std::move(plan));
}

void EntityStore::erase(Entity entity) {
    detach(entity, nullptr);
    for (auto each = memberships_.lower_bound({entity.index, {}});
         each != memberships_.end() && each->first.first == entity.index; each = memberships_.erase(each)) {
        each->second->remove(entity.index);
    }
    const auto world = worlds_.find(records_[entity.index].world);
    world->second.remove(entity.index);
    if (world->second.isEmpty()) {
        worlds_.erase(world);
    }
    if (find(records_[entity.index].id) == entity) {
        byId_.erase(records_[entity.index].id);
    }
    records_[entity.index] = {};
    alive_.reset(entity.index);
    // A slot whose generations have run out is retired, so that no old handle can come back to life.
    if (++generations_[entity.index] != 0) {
        freeSlots_.push(entity.index);
    }
}

const EntityRecord& EntityStore::record(Entity entity) const {
    if (!isAlive(entity)) {
        throw Error(entity ? "the entity has been destroyed" : "the entity is null",
                    entity ? "ask World::isAlive first" : "World::find gives null for an unknown name");
    }
    return records_[entity.index];
}

bool EntityStore::doom(Entity entity) {
    return isAlive(entity) && !std::exchange(records_[entity.index].isDoomed, true);
}

std::string EntityStore::label(Entity entity) const {
    const EntityRecord& found = record(entity);
    return found.plan->name.empty() ? found.plan->model->name + '#' + std::to_string(found.birth) : found.plan->name;
}

Entity EntityStore::find(std::string_view name) const {
    Entity doomed;
    for (auto each = byName_.lower_bound({std::string(name), 0}); each != byName_.end() && each->first.first == name;
         ++each) {
        if (!record(each->second).isDoomed) {
            return each->second;
        }
        doomed = doomed ? doomed : each->second;
    }
    return doomed;
}

Entity EntityStore::find(Guid id) const {
    const auto found = byId_.find(id);
    return found != byId_.end() ? found->second : Entity();
}

std::vector<Entity> EntityStore::oldestFirst(std::vector<Entity> entities) const {
    std::ranges::sort(entities, {}, [this](Entity entity) { return records_[entity.index].birth; });
    return entities;
}

std::vector<Entity> EntityStore::list(const EntityMask& mask) const {
    return oldestFirst(Query<>(mask, generations_).entities());
}

std::vector<Entity> EntityStore::list(const Roster& roster) const {
    std::vector<Entity> entities;
    std::ranges::transform(roster.slots(), std::back_inserter(entities),
                           [this](std::uint32_t slot) { return at(slot); });
    return oldestFirst(std::move(entities));
}

std::vector<Entity> EntityStore::listSet(const std::string& set) const {
    const auto found = sets_.find(set);
    return found != sets_.end() ? list(found->second) : std::vector<Entity>();
}

std::vector<Entity> EntityStore::listWorld(WorldId world) const {
    const auto found = worlds_.find(world);
    return found != worlds_.end() ? list(found->second) : std::vector<Entity>();
}

void EntityStore::join(Entity entity, const std::string& set) {
    auto& [name, roster] = *sets_.try_emplace(set).first;
    roster.add(entity.index);
    memberships_.try_emplace({entity.index, name}, &roster);
}

void EntityStore::leave(Entity entity, const std::string& set) {
    if (const auto membership = memberships_.extract({entity.index, set})) {
        membership.mapped()->remove(entity.index);
    }
}

Column& EntityStore::column(const std::string& name, ValueType type) {
    return columns_.try_emplace({name, type}, name, type, *this, generations_).first->second;
}

Column& EntityStore::columnOf(Entity entity, std::string_view property) const {
    if (!isAlive(entity)) {
        throw Error(fmt::format("{} was asked of {}", property,
                                entity ? "an entity that has been destroyed" : "a null entity"));
    }
    const Layout& layout = *record(entity).layout;
    const AuthoredValue* found = layout.model->find(property);
    if (found == nullptr) {
        throw Error(fmt::format("{} has no property {}", label(entity), property), layout.model->suggestFor(property));
    }
    return *layout.columns[static_cast<std::size_t>(found - layout.model->properties.data())];
}

std::vector<std::string> EntityStore::setsOf(Entity entity) const {
    std::vector<std::string> names;
    for (auto each = memberships_.lower_bound({entity.index, {}});
         each != memberships_.end() && each->first.first == entity.index; ++each) {
        names.emplace_back(each->first.second);
    }
    return names;
}

void EntityStore::hash(StateVisitor& visitor) const {
    std::vector<std::uint64_t> identities;
    Query<>(alive_, generations_).each([&](Entity entity) {
        const EntityRecord& each = records_[entity.index];
        identities.insert(identities.end(),
                          {channelOf(entity).id, each.id.high, each.id.low, each.birth, each.world.number,
                           hashName(each.plan->name), hashName(each.plan->model->name)});
    });
    visitor.block<std::uint64_t>("identities", identities);
    // These decide the names, ids and handles of the entities to come.
    visitor.field("births", births_);
    visitor.block<std::uint32_t>("generations", generations_);
    // What is empty is left out, since merely asking for a key or a set must not change the hash.
    for (const auto& [key, each] : columns_) {
        if (!each.holders().isEmpty()) {
            each.hash(visitor);
        }
    }
    for (const auto& [name, set] : sets_) {
        if (!set.isEmpty()) {
            visitor.block<std::uint32_t>(name, set.slots());
        }
    }
}

} // namespace weft::detail
