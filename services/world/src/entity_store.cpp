#include "entity_store.hpp"

#include <weft/core/hash.hpp>
#include <weft/world/limits.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

template <class T>
std::size_t bytesOf(const T& value) {
    std::size_t held = 0;
    if constexpr (kIsAssoc<T>) {
        for (const auto& [key, entry] : value) {
            held += bytesOf(key) + bytesOf(entry);
        }
    } else if constexpr (std::is_same_v<T, AssetId>) {
        held = value.urn.size();
    } else if constexpr (std::is_same_v<T, AttachedNifAsset>) {
        held = value.text.size();
    } else if constexpr (std::is_same_v<T, std::string>) {
        held = value.size();
    }
    return sizeof(T) + held;
}

/// What one entity of a model uses.
EntityBudget budgetOf(const Model& model) {
    EntityBudget budget{1, 0};
    for (const AuthoredValue& property : model.properties) {
        budget.bytes += std::visit([](const auto& value) { return bytesOf(value); }, property.value);
    }
    return budget;
}

/// Throws if `more` does not fit beside `used`.
void requireBudget(EntityBudget used, EntityBudget more, const Location& where = {}) {
    used.add(more);
    if (used.entities > kMaxEntities) {
        throw Error(where, fmt::format("there would be {} entities, and the limit is {}", used.entities, kMaxEntities));
    }
    if (used.bytes > kMaxPropertyBytes) {
        throw Error(where,
                    fmt::format("the values of {} entities would take more than the limit of {} MB", used.entities,
                                kMaxPropertyBytes >> 20U),
                    "each entity has a copy of every value of its model");
    }
}

} // namespace

const Layout& EntityStore::layoutOf(const std::shared_ptr<const Model>& model) {
    Layout& layout = layouts_[model.get()];
    if (!layout.model) {
        layout.model = model;
        layout.budget = budgetOf(*model);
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
                layout.columns.back()->addRule(rule, uncheckedColumns_);
            }
        }
        for (const std::string& ancestor : model->ancestry) {
            layout.modelSets.push_back(&index_.byModel[ancestor]);
        }
    }
    return layout;
}

Guid EntityStore::uniqueId(Guid wanted) const {
    // An entity that is about to go gives up its id, so that a world can replace itself.
    const auto isTaken = [this](Guid id) { return find(id) && !record(find(id)).isDestroyQueued; };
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

bool EntityStore::checkLimitsFor(const WorldPlan& plan, Diagnostics& diagnostics) const try {
    if (plan.entities().empty()) {
        return true;
    }
    std::map<const Model*, EntityBudget> budgets;
    std::vector<const Model*> models;
    EntityBudget wanted;
    for (const auto& entity : plan.entities()) {
        const auto [known, isNew] = budgets.try_emplace(entity->model.get());
        if (isNew) {
            known->second = budgetOf(*entity->model);
            models.push_back(entity->model.get());
        }
        wanted.add(known->second);
    }
    const Location file{plan.entities().front()->where.file};
    requireBudget(usedBudget_, wanted, file);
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
    requireBudget(usedBudget_, layoutOf(plan->model).budget);
    if (freeSlots_.empty()) {
        freeSlots_.push(static_cast<std::uint32_t>(records_.size()));
        records_.emplace_back();
        generations_.push_back(1);
    }
    const Entity entity = at(freeSlots_.top());
    freeSlots_.pop();
    records_[entity.index] = {.id = uniqueId(plan->id), .birth = ++births_, .world = world};
    index_.byId[records_[entity.index].id] = entity;
    index_.byWorld[world].add(entity.index);
    alive_.set(entity.index);
    attach(entity, std::move(plan));
    return entity;
}

void EntityStore::attach(Entity entity, std::shared_ptr<const EntityPlan> plan) {
    EntityRecord& record = records_[entity.index];
    record.layout = &layoutOf(plan->model);
    record.plan = std::move(plan);
    usedBudget_.add(record.layout->budget);
    for (SlotSet* slots : record.layout->modelSets) {
        slots->add(entity.index);
    }
    if (!record.plan->name.empty()) {
        index_.byName[{record.plan->name, record.birth}] = entity;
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
    for (SlotSet* slots : record.layout->modelSets) {
        slots->remove(entity.index);
    }
    usedBudget_.remove(record.layout->budget);
    index_.byName.erase({record.plan->name, record.birth});
}

void EntityStore::setPlan(Entity entity, std::shared_ptr<const EntityPlan> plan) {
    detach(entity, &layoutOf(plan->model));
    attach(entity, std::move(plan));
}

void EntityStore::erase(Entity entity) {
    detach(entity, nullptr);
    for (auto each = memberships_.lower_bound({entity.index, {}});
         each != memberships_.end() && each->first.first == entity.index; each = memberships_.erase(each)) {
        each->second->remove(entity.index);
    }
    const EntityRecord gone = std::exchange(records_[entity.index], {});
    const auto world = index_.byWorld.find(gone.world);
    if (world->second.remove(entity.index); world->second.isEmpty()) {
        index_.byWorld.erase(world);
    }
    if (find(gone.id) == entity) {
        index_.byId.erase(gone.id);
    }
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

void EntityStore::queueDestroy(Entity entity) {
    if (isAlive(entity) && !std::exchange(records_[entity.index].isDestroyQueued, true)) {
        destroyQueue_.push_back(entity);
    }
}

std::string EntityStore::label(Entity entity) const {
    const EntityRecord& found = record(entity);
    return found.plan->name.empty() ? found.plan->model->name + '#' + std::to_string(found.birth) : found.plan->name;
}

Entity EntityStore::find(std::string_view name) const {
    Entity queued;
    for (auto each = index_.byName.lower_bound({std::string(name), 0});
         each != index_.byName.end() && each->first.first == name; ++each) {
        if (!record(each->second).isDestroyQueued) {
            return each->second;
        }
        queued = queued ? queued : each->second;
    }
    return queued;
}

Entity EntityStore::find(Guid id) const {
    const auto found = index_.byId.find(id);
    return found != index_.byId.end() ? found->second : Entity();
}

Entity EntityStore::resolve(const std::string& reference) const {
    const Entity withId = find(Guid::parse(reference).value_or(Guid()));
    return withId ? withId : find(reference);
}

std::vector<Entity> EntityStore::oldestFirst(std::vector<Entity> entities) const {
    std::ranges::sort(entities, {}, [this](Entity entity) { return records_[entity.index].birth; });
    return entities;
}

std::vector<Entity> EntityStore::list(const EntityMask& mask) const {
    return oldestFirst(Query<>(mask, generations_).entities());
}

void EntityStore::join(Entity entity, const std::string& set) {
    auto& [name, slots] = *sets_.try_emplace(set).first;
    slots.add(entity.index);
    memberships_.try_emplace({entity.index, name}, &slots);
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

void EntityStore::checkWritesInPlace(Diagnostics& diagnostics) {
    for (Column* column : uncheckedColumns_) {
        for (const std::uint32_t slot : column->takeSlotsToCheck()) {
            const EntityPlan& plan = *record(at(slot)).plan;
            const AuthoredValue& declared = *plan.model->find(column->name());
            const Value value = column->get(slot);
            const auto allows = [&value](const ValueRule& rule) { return rule.allows(value); };
            // A value from a saved world was warned of when that loaded.
            if (!std::ranges::all_of(declared.rules, allows) && value != plan.find(column->name())->value &&
                reportedWrites_.emplace(plan.model->name, column).second) {
                const Diagnostic fault = declared.faultOf(value).value();
                diagnostics.error(plan.where, fmt::format("after a write to {}, {}", label(at(slot)), fault.message),
                                  fault.hint);
            }
        }
    }
    uncheckedColumns_.clear();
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
