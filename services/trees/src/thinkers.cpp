#include "node_types.hpp"
#include "tree_library.hpp"

#include <weft/core/names.hpp>
#include <weft/core/value_state.hpp>
#include <weft/text/name_lists.hpp>
#include <weft/trees/thinkers.hpp>
#include <weft/world/model_library.hpp>

#include <fmt/core.h>
#include <kTreeModels.inc>

#include <algorithm>

namespace weft {
namespace detail {

/// Records each node's result for one instance. It wraps the nodes' `run` functions only during that instance's tick,
/// so the others keep their speed, and it keeps its records outside the instance, so the state is the same.
class TreeWatch {
public:
    /// Ticks an instance as `TreeProgram::tick` does.
    void tick(TreeProgram& program, std::uint32_t instance, Entity entity) {
        records_.resize(program.nodes_.size());
        replaced_.clear();
        replaced_.reserve(program.nodes_.size());
        program.watch_ = this;
        for (LiveNode& node : program.nodes_) {
            replaced_.emplace_back(std::exchange(node.run, runWatched), std::exchange(node.chained, {}));
        }
        const Registration restore([this, &program] {
            for (std::size_t index = 0; index < replaced_.size(); ++index) {
                std::tie(program.nodes_[index].run, program.nodes_[index].chained) = replaced_[index];
            }
            program.watch_ = nullptr;
        });
        program.tick(instance, entity);
    }

    /// Drops the records, before another instance or program is watched.
    void clear() { records_.clear(); }
    /// An instance's tree. `isWatched` says whether it is the one that is watched.
    [[nodiscard]] TreeView view(const TreeCursor& cursor, bool isWatched) const {
        using Status = NodeView::Status;
        const TreePlan& plan = cursor.program->plan();
        std::vector<TickRecord> records = isWatched ? records_ : std::vector<TickRecord>();
        records.resize(plan.nodes.size());
        TreeView view{.name = plan.nodes.back().tree, .nodes = std::vector<NodeView>(plan.nodes.size())};
        for (std::size_t index = 0; index < plan.nodes.size(); ++index) {
            const NodePlan& node = plan.nodes[index];
            TickRecord& record = records[index];
            record = record.serial == 0 ? recordOfJumps(node, records) : record;
            view.nodes[node.number - 1] = {
                .type = node.type->name,
                .label = node.label,
                .status = record.status == Status::Running ? Status::Halted : record.status,
                .age = record.serial == 0 ? 0 : cursor.at<InstanceHeader>(0).ticks - 1 - record.tick,
                .where = node.where};
        }
        for (const NodePlan* node : cursor.program->runningNodes(cursor)) {
            view.nodes[node->number - 1].status = Status::Running;
        }
        for (std::size_t index = plan.nodes.size(); index-- > 0;) {
            for (const std::uint32_t child : plan.nodes[index].children) {
                view.nodes[plan.nodes[child].number - 1].depth = view.nodes[plan.nodes[index].number - 1].depth + 1;
            }
        }
        for (std::uint32_t index = 0; index < plan.entries.size(); ++index) {
            view.entries.emplace_back(plan.entries[index].name, cursor.program->entry(index, cursor));
        }
        return view;
    }

private:
    struct TickRecord {
        NodeView::Status status = NodeView::Status::Idle;
        std::uint64_t tick = 0;
        /// Orders the records; 0 for a node that has not been ticked.
        std::uint64_t serial = 0;
    };

    static NodeResult runWatched(const LiveNode& node, TreeCursor& cursor) {
        TreeWatch& watch = *cursor.program->watch_;
        const auto index = static_cast<std::size_t>(&node - cursor.program->nodes_.data());
        const NodeResult result = watch.replaced_[index].first(node, cursor);
        watch.records_[index] = {static_cast<NodeView::Status>(result.status), cursor.at<InstanceHeader>(0).ticks,
                                 ++watch.serial_};
        return result;
    }

    /// A node that was compiled to jumps is never called, but the last child that it ticked decides its status.
    [[nodiscard]] static TickRecord recordOfJumps(const NodePlan& node, const std::vector<TickRecord>& records) {
        using Status = NodeView::Status;
        TickRecord last;
        for (const std::uint32_t child : node.children) {
            last = records[child].serial > last.serial ? records[child] : last;
        }
        const std::string& type = node.type->name;
        if (last.status == Status::Success && (type == "Inverter" || type == "ForceFailure")) {
            last.status = Status::Failure;
        } else if (last.status == Status::Failure && (type == "Inverter" || type == "ForceSuccess")) {
            last.status = Status::Success;
        }
        return last;
    }

    /// By each node's index in the plan: its last result, and the `run` and `chained` that were replaced.
    std::vector<TickRecord> records_;
    std::vector<std::pair<LiveNode::Run, std::array<const LiveNode*, 2>>> replaced_;
    std::uint64_t serial_ = 0;
};

} // namespace detail

class Thinkers::State {
public:
    /// One entity's tree. While `program` is not null, `slot` is its instance's number there.
    struct Instance {
        detail::TreeProgram* program = nullptr;
        Entity entity;
        std::uint32_t slot = 0;
        /// The tree that it runs; null if it names none, or once it has been removed.
        detail::SharedTree* tree = nullptr;
        std::uint64_t birth = 0;

        [[nodiscard]] detail::TreeCursor cursor() const { return program->cursorAt(slot, entity); }
    };

    State(Context& context, World& gameWorld, Assets& assets)
        : world(gameWorld), library(world, assets,
                                    [this](detail::SharedTree& tree, std::unique_ptr<detail::TreeProgram> next) {
                                        swapProgram(tree, std::move(next));
                                    }),
          context_(context), thinkers_(world.ofModel("Thinker")), urn_(world.property<AssetId>("Tree")),
          id_(world.property<std::string>("MainTree")),
          newThinkers_(world.query().where(thinkers_).without(hasInstance_)) {
        const auto onChange = [this](const PropertyChanged& change) { removeInstance(change.entity); };
        subscriptions_.push_back(world.watch(urn_, onChange));
        subscriptions_.push_back(world.watch(id_, onChange));
        subscriptions_.push_back(world.onDestroy([this](Entity entity) { removeInstance(entity); }));
        context.addSystem({.phase = Phase::Think, .after = {std::string(World::kName)}, .run = [this] { think(); }});
        context.addSystem({.phase = Phase::Settle, .after = {std::string(World::kName)}, .run = [this] {
                               library.compileAfterReload();
                           }});
    }

    /// An entity's instance, or null.
    Instance* find(Entity entity) {
        if (!world.isAlive(entity) || !hasInstance_.test(entity.index)) {
            return nullptr;
        }
        return &*std::ranges::lower_bound(instances, world.birthOrder(entity), {}, &Instance::birth);
    }

    World& world;
    /// State: each thinker's instance, oldest entity first. The instances' bytes are in their TreeProgram.
    std::vector<Instance> instances;
    /// State: the thinkers that a pause kept from their tick in the last Think phase.
    EntityMask paused;
    /// For tools, and no state: the entity whose nodes' results are recorded.
    Entity watched;
    detail::TreeWatch watch;
    /// Compiled from assets and plugins.
    detail::TreeLibrary library;

private:
    void startTree(Instance& instance) {
        if (instance.entity == watched) {
            watch.clear();
        }
        instance.program = instance.tree->program.get();
        if (instance.program != nullptr) {
            // With the step in its key, a tree that starts again does not draw the same numbers again.
            const std::string owner = fmt::format("tree {} {}", world.idOf(instance.entity).hex(), context_.step());
            instance.slot = instance.program->add(context_.random(owner));
        }
    }

    static void stopTree(Instance& instance) {
        if (detail::TreeProgram* program = std::exchange(instance.program, nullptr)) {
            program->remove(instance.slot, instance.entity);
        }
    }

    void swapProgram(detail::SharedTree& tree, std::unique_ptr<detail::TreeProgram> next) {
        // The old program lives until its last instance has been halted.
        std::swap(tree.program, next);
        if (!tree.wasUsed) {
            return;
        }
        // One pass serves all the trees that change together.
        if (instancesByTree_.empty()) {
            for (Instance& instance : instances) {
                instancesByTree_[instance.tree].push_back(&instance);
            }
        }
        for (Instance* instance : instancesByTree_[&tree]) {
            if (instance->tree == &tree) {
                stopTree(*instance);
                startTree(*instance);
            }
        }
    }

    void removeInstance(Entity entity) {
        if (Instance* instance = find(entity)) {
            stopTree(*instance);
            instance->tree = nullptr;
            hasRemoved_ = true;
        }
        if (world.isAlive(entity)) {
            hasInstance_.reset(entity.index);
        }
    }

    void addInstance(Entity entity) {
        const std::string& urn = urn_.get(entity).urn;
        const std::string id(trim(id_.get(entity)));
        Instance instance{.entity = entity, .birth = world.birthOrder(entity)};
        if (!urn.empty() || !id.empty()) {
            instance.tree = &library.open(urn, id, entity);
            instance.tree->wasUsed = true;
            startTree(instance);
        }
        instances.push_back(instance);
        hasInstance_.set(entity.index);
    }

    /// Brings the instances into line with the Thinkers, which come and go by spawning and when a model is reloaded.
    void syncWithEntities() {
        instancesByTree_.clear();
        std::vector<Entity> added;
        if (!std::ranges::equal(thinkers_.words(), hasInstance_.words())) {
            for (const Entity entity : world.query().where(hasInstance_).without(thinkers_).entities()) {
                removeInstance(entity);
            }
            added = newThinkers_.entities();
        }
        if (std::exchange(hasRemoved_, false)) {
            std::erase_if(instances, [this](const Instance& instance) {
                return instance.tree == nullptr &&
                       (!world.isAlive(instance.entity) || !hasInstance_.test(instance.entity.index));
            });
        }
        if (!added.empty()) {
            const auto oldCount = std::ssize(instances);
            std::ranges::sort(added, {}, [this](Entity entity) { return world.birthOrder(entity); });
            std::ranges::for_each(added, [this](Entity entity) { addInstance(entity); });
            std::ranges::inplace_merge(instances, instances.begin() + oldCount, {}, &Instance::birth);
        }
    }

    void think() {
        library.refresh();
        syncWithEntities();
        const bool isPaused = context_.isPaused();
        const bool isPlain = !isPaused && !watched;
        paused = {};
        for (const Instance& instance : instances) {
            if (instance.program != nullptr && isPlain) [[likely]] {
                instance.program->tick(instance.slot, instance.entity);
            } else if (isPaused && !world.isRunning(instance.entity)) {
                paused.set(instance.entity.index);
            } else if (instance.program != nullptr) {
                instance.entity == watched ? watch.tick(*instance.program, instance.slot, instance.entity)
                                           : instance.program->tick(instance.slot, instance.entity);
            }
        }
    }

    Context& context_;
    const EntityMask& thinkers_;
    Property<AssetId> urn_;
    Property<std::string> id_;
    /// Caches, made from `instances` and the world, from here on. This is the entities that have an instance.
    EntityMask hasInstance_;
    Query<> newThinkers_;
    bool hasRemoved_ = false;
    /// The instances by tree. It is made when it is needed, and dropped before they move.
    std::map<const detail::SharedTree*, std::vector<Instance*>> instancesByTree_;
    std::vector<Subscription> subscriptions_;
};

Thinkers::Thinkers(Context& context, World& world, Assets& assets)
    : state_(std::make_unique<State>(context, world, assets)) {}

Thinkers::~Thinkers() = default;

std::vector<std::string> Thinkers::runningNodes(Entity thinker) const {
    std::vector<std::string> names;
    if (const State::Instance* instance = state_->find(thinker); instance != nullptr && instance->program != nullptr) {
        for (const detail::NodePlan* node : instance->program->runningNodes(instance->cursor())) {
            names.push_back(node->label.empty() ? node->type->name : node->label);
        }
    }
    return names;
}

std::optional<Value> Thinkers::entry(Entity thinker, std::string_view key) const {
    const State::Instance* instance = state_->find(thinker);
    if (instance == nullptr || instance->program == nullptr) {
        return std::nullopt;
    }
    const std::vector<detail::EntryPlan>& entries = instance->program->plan().entries;
    const auto found = std::ranges::find(entries, key, &detail::EntryPlan::name);
    const auto index = static_cast<std::uint32_t>(found - entries.begin());
    return found != entries.end() ? instance->program->entry(index, instance->cursor()) : std::nullopt;
}

bool Thinkers::wasHeld(Entity thinker) const {
    return state_->world.isAlive(thinker) && state_->paused.test(thinker.index);
}

void Thinkers::watch(Entity thinker) {
    if (std::exchange(state_->watched, thinker) != thinker) {
        state_->watch.clear();
    }
}

std::optional<TreeView> Thinkers::view(Entity thinker) const {
    const State::Instance* instance = state_->find(thinker);
    if (instance == nullptr || instance->program == nullptr) {
        return std::nullopt;
    }
    return state_->watch.view(instance->cursor(), thinker == state_->watched);
}

void Thinkers::visitState(StateVisitor& visitor) const {
    const auto show = [&](const State::Instance& instance) {
        visitor.field("name", state_->world.nameOf(instance.entity));
        visitor.field("tree", instance.program->plan().nodes.back().tree);
        detail::showValueList(visitor, "running", runningNodes(instance.entity));
        visitor.object("blackboard", [&] {
            const std::vector<detail::EntryPlan>& entries = instance.program->plan().entries;
            for (std::uint32_t index = 0; index < entries.size(); ++index) {
                const std::optional<Value> value = instance.program->entry(index, instance.cursor());
                state_->world.visitValue(visitor, entries[index].name, value.value_or(Entity()));
            }
        });
    };
    const auto showAll = [&] {
        for (const State::Instance& instance : state_->instances) {
            if (instance.program != nullptr && visitor.takesBlocks()) {
                visitor.field("birth", instance.birth);
                instance.program->hash(instance.cursor(), visitor);
            } else if (instance.program != nullptr) {
                visitor.object({}, [&] { show(instance); });
            }
        }
    };
    visitor.takesBlocks() ? showAll() : visitor.list("thinkers", showAll);
}

void Thinkers::beforeDeparture(const Departure& leaving) {
    state_->library.drop(leaving, leaving.services.contains(std::string(kName)));
}

void registerTrees(Registry& registry) {
    registry.add(AssetType::of(std::string(TreeFile::kAssetKind), TreeFile::load));
    registry.add(PathList::of<TreeFile>());
    addModels(registry, kTreeModels);
    detail::addControlNodes(registry);
    detail::addDecoratorNodes(registry);
    detail::addLeafNodes(registry);
    detail::addTreeChecks(registry);
    registry.addService<Thinkers, World, Assets>();
}

} // namespace weft
