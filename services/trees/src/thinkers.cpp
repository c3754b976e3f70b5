#include "node_types.hpp"
#include "tree_checks.hpp"
#include "tree_library.hpp"
#include "tree_watch.hpp"

#include <weft/core/names.hpp>
#include <weft/core/value_state.hpp>
#include <weft/trees/thinkers.hpp>
#include <weft/world/model_library.hpp>

#include <fmt/core.h>
#include <kTreeModels.inc>

#include <algorithm>

namespace weft {

class Thinkers::State {
public:
    /// One entity's tree. It has an instance whenever `program` is not null.
    struct Mind {
        detail::TreeProgram* program = nullptr;
        Entity entity;
        std::uint32_t instance = 0;
        /// Null once the entity has left it.
        detail::SharedTree* tree = nullptr;
        std::uint64_t birth = 0;

        [[nodiscard]] detail::TreeCursor cursor() const { return program->cursorAt(instance, entity); }
    };

    State(Context& context, World& gameWorld, Assets& assets)
        : world(gameWorld), library(world, assets,
                                    [this](detail::SharedTree& tree, std::unique_ptr<detail::TreeProgram> next) {
                                        handOver(tree, std::move(next));
                                    }),
          context_(context), thinkers_(world.ofModel("Thinker")), urn_(world.property<AssetId>("Tree")),
          id_(world.property<std::string>("MainTree")), newcomers_(world.query().where(thinkers_).without(known_)) {
        const auto onChange = [this](const PropertyChanged& change) { leave(change.entity); };
        subscriptions_.push_back(world.watch(urn_, onChange));
        subscriptions_.push_back(world.watch(id_, onChange));
        subscriptions_.push_back(world.onDestroy([this](Entity entity) { leave(entity); }));
        context.addSystem({.phase = Phase::Think, .after = {std::string(World::kName)}, .run = [this] { think(); }});
        context.addSystem(
            {.phase = Phase::Settle, .after = {std::string(World::kName)}, .run = [this] { library.followReload(); }});
    }

    /// The mind of an entity, or null.
    Mind* find(Entity entity) {
        if (!world.isAlive(entity) || !known_.test(entity.index)) {
            return nullptr;
        }
        return &*std::ranges::lower_bound(minds, world.birthOrder(entity), {}, &Mind::birth);
    }

    World& world;
    /// Oldest first.
    std::vector<Mind> minds;
    /// The thinkers that a pause held in the last Think phase.
    EntityMask held;
    Entity watched;
    detail::TreeWatch watch;
    detail::TreeLibrary library;

private:
    void begin(Mind& mind) {
        if (mind.entity == watched) {
            watch.forget();
        }
        mind.program = mind.tree->program.get();
        if (mind.program != nullptr) {
            // With the step in its key, a tree that starts again does not draw the same numbers again.
            const std::string owner = fmt::format("tree {} {}", world.idOf(mind.entity).hex(), context_.step());
            mind.instance = mind.program->add(context_.random(owner));
        }
    }

    static void end(Mind& mind) {
        if (detail::TreeProgram* program = std::exchange(mind.program, nullptr)) {
            program->remove(mind.instance, mind.entity);
        }
    }

    void handOver(detail::SharedTree& tree, std::unique_ptr<detail::TreeProgram> next) {
        // The old program lives until its last instance has been halted.
        std::swap(tree.program, next);
        if (!tree.wasUsed) {
            return;
        }
        // One pass serves all the trees that change together.
        if (users_.empty()) {
            for (Mind& mind : minds) {
                users_[mind.tree].push_back(&mind);
            }
        }
        for (Mind* mind : users_[&tree]) {
            if (mind->tree == &tree) {
                end(*mind);
                begin(*mind);
            }
        }
    }

    void leave(Entity entity) {
        if (Mind* mind = find(entity)) {
            end(*mind);
            mind->tree = nullptr;
            hasGaps_ = true;
        }
        if (world.isAlive(entity)) {
            known_.reset(entity.index);
        }
    }

    void admit(Entity entity) {
        const std::string& urn = urn_.get(entity).urn;
        const std::string id(trim(id_.get(entity)));
        Mind mind{.entity = entity, .birth = world.birthOrder(entity)};
        if (!urn.empty() || !id.empty()) {
            mind.tree = &library.open(urn, id, entity);
            mind.tree->wasUsed = true;
            begin(mind);
        }
        minds.push_back(mind);
        known_.set(entity.index);
    }

    /// Brings the minds into line with the Thinkers, which come and go by spawning and when a model is reloaded.
    void followEntities() {
        users_.clear();
        std::vector<Entity> fresh;
        if (!std::ranges::equal(thinkers_.words(), known_.words())) {
            for (const Entity entity : world.query().where(known_).without(thinkers_).entities()) {
                leave(entity);
            }
            fresh = newcomers_.entities();
        }
        if (std::exchange(hasGaps_, false)) {
            std::erase_if(minds, [this](const Mind& mind) {
                return mind.tree == nullptr && (!world.isAlive(mind.entity) || !known_.test(mind.entity.index));
            });
        }
        if (!fresh.empty()) {
            const auto settled = std::ssize(minds);
            std::ranges::sort(fresh, {}, [this](Entity entity) { return world.birthOrder(entity); });
            std::ranges::for_each(fresh, [this](Entity entity) { admit(entity); });
            std::ranges::inplace_merge(minds, minds.begin() + settled, {}, &Mind::birth);
        }
    }

    void think() {
        library.refresh();
        followEntities();
        const bool isPaused = context_.isPaused();
        const bool isPlain = !isPaused && !watched;
        held = {};
        for (const Mind& mind : minds) {
            if (mind.program != nullptr && isPlain) [[likely]] {
                mind.program->tick(mind.instance, mind.entity);
            } else if (isPaused && !world.isRunning(mind.entity)) {
                held.set(mind.entity.index);
            } else if (mind.program != nullptr) {
                mind.entity == watched ? watch.tick(*mind.program, mind.instance, mind.entity)
                                       : mind.program->tick(mind.instance, mind.entity);
            }
        }
    }

    Context& context_;
    const EntityMask& thinkers_;
    Property<AssetId> urn_;
    Property<std::string> id_;
    /// The entities that have a mind.
    EntityMask known_;
    Query<> newcomers_;
    bool hasGaps_ = false;
    /// The minds by tree. It is made when it is needed, and dropped before they move.
    std::map<const detail::SharedTree*, std::vector<Mind*>> users_;
    std::vector<Subscription> subscriptions_;
};

namespace {

void showEntries(const detail::TreeCursor& cursor, const World& world, StateVisitor& visitor) {
    const std::vector<detail::EntryPlan>& entries = cursor.program->plan().entries;
    for (std::uint32_t index = 0; index < entries.size(); ++index) {
        world.visitValue(visitor, entries[index].name, cursor.program->entry(index, cursor).value_or(Entity()));
    }
}

} // namespace

Thinkers::Thinkers(Context& context, World& world, Assets& assets)
    : state_(std::make_unique<State>(context, world, assets)) {}

Thinkers::~Thinkers() = default;

std::vector<std::string> Thinkers::runningNodes(Entity thinker) const {
    std::vector<std::string> names;
    if (const State::Mind* mind = state_->find(thinker); mind != nullptr && mind->program != nullptr) {
        for (const detail::NodePlan* node : mind->program->runningNodes(mind->cursor())) {
            names.push_back(node->label.empty() ? node->type->name : node->label);
        }
    }
    return names;
}

std::optional<Value> Thinkers::entry(Entity thinker, std::string_view key) const {
    const State::Mind* mind = state_->find(thinker);
    if (mind == nullptr || mind->program == nullptr) {
        return std::nullopt;
    }
    const std::vector<detail::EntryPlan>& entries = mind->program->plan().entries;
    const auto found = std::ranges::find(entries, key, &detail::EntryPlan::name);
    const auto index = static_cast<std::uint32_t>(found - entries.begin());
    return found != entries.end() ? mind->program->entry(index, mind->cursor()) : std::nullopt;
}

bool Thinkers::wasHeld(Entity thinker) const {
    return state_->world.isAlive(thinker) && state_->held.test(thinker.index);
}

void Thinkers::watch(Entity thinker) {
    if (std::exchange(state_->watched, thinker) != thinker) {
        state_->watch.forget();
    }
}

std::optional<TreeView> Thinkers::view(Entity thinker) const {
    const State::Mind* mind = state_->find(thinker);
    if (mind == nullptr || mind->program == nullptr) {
        return std::nullopt;
    }
    return state_->watch.view(mind->cursor(), thinker == state_->watched);
}

void Thinkers::visitState(StateVisitor& visitor) const {
    const auto show = [&](const State::Mind& mind) {
        visitor.field("name", state_->world.nameOf(mind.entity));
        visitor.field("tree", mind.program->plan().nodes.back().tree);
        visitor.list("running", [&] {
            for (const std::string& name : runningNodes(mind.entity)) {
                visitor.field({}, name);
            }
        });
        visitor.object("blackboard", [&] { showEntries(mind.cursor(), state_->world, visitor); });
    };
    const auto showAll = [&] {
        for (const State::Mind& mind : state_->minds) {
            if (mind.program != nullptr && visitor.takesBlocks()) {
                visitor.field("birth", mind.birth);
                mind.program->hash(mind.cursor(), visitor);
            } else if (mind.program != nullptr) {
                visitor.object({}, [&] { show(mind); });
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
