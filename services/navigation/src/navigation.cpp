// The service: its settings, its caches of the grids and flow fields last asked for, and its routes for crowds.

#include <weft/collision/collision.hpp>
#include <weft/core/names.hpp>
#include <weft/crowd/crowd.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/navigation/navigation.hpp>
#include <weft/steering/route.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <set>

namespace weft {
namespace {

std::optional<std::pair<std::string, float>> parseGroupCost(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string_view::npos) {
        return std::nullopt;
    }
    const std::string_view group = trim(text.substr(0, colon));
    const float cost = parse<float>(trim(text.substr(colon + 1))).value_or(0);
    const bool isValid =
        !group.empty() && group.find(',') == std::string_view::npos && cost >= kMinGroundCost && cost <= kMaxGroundCost;
    return isValid ? std::optional(std::pair(foldCase(group), cost)) : std::nullopt;
}

std::string checkGroupCost(std::string_view text) {
    return text.empty() || parseGroupCost(text)
               ? ""
               : fmt::format("one group, a colon and a cost from {:g} to {:g}, such as Mud: 3", kMinGroundCost,
                             kMaxGroundCost);
}

/// Shades the cells in view that are closed, or cost more or less than 1.
void paintGrid(const NavigationGrid& grid, Canvas& canvas) {
    constexpr int kLayer = 1'000'000;
    constexpr std::array kShades{ColorA{0.95F, 0.2F, 0.2F, 0.4F}, ColorA{1, 0.7F, 0.1F, 0.3F},
                                 ColorA{0.2F, 0.7F, 1, 0.3F}};
    const auto shadeOf = [&grid, &kShades](GridCell cell) -> const ColorA* {
        if (!grid.isOpen(cell)) {
            return kShades.data();
        }
        return grid.costOf(cell) == 1 ? nullptr : &kShades[grid.costOf(cell) > 1 ? 1 : 2];
    };
    const Affine& toView = canvas.toView(Anchor::World);
    if (toView.determinant() == 0) {
        return;
    }
    const Box seen = toView.inverse().boundsOf(Box::around(canvas.toView(Anchor::Center).origin, canvas.viewSize()));
    const GridCell first = grid.cellAt(seen.min);
    const GridCell last = grid.cellAt(seen.max);
    const float half = grid.cellSize() / 2;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const GridCell start(x, y);
            const ColorA* shade = shadeOf(start);
            while (x < last.x && shadeOf({x + 1, y}) == shade) {
                ++x;
            }
            if (shade != nullptr) {
                canvas.box({grid.centerOf(start) - half, grid.centerOf({x, y}) + half}, {*shade, kLayer});
            }
        }
    }
}

} // namespace

namespace detail {

/// Puts each agent's target straight ahead on its way, and as far off as the way is long.
class FlowRoute final : public Route {
public:
    FlowRoute(FlowField field, const Desire& desire)
        : field_(std::move(field)), targetRadius_(desire.targetRadius),
          stopsIfStranded_(!desire.isInverse && !desire.sensorRange) {}

    [[nodiscard]] std::optional<Vec2> targetFrom(Vec2 position) const override {
        const std::optional<WayAhead> way = field_.wayFrom(position);
        if (!way && !hasStranded()) {
            hasStranded_.store(true, std::memory_order_relaxed);
        }
        if (!way && !stopsIfStranded_) {
            return std::nullopt;
        }
        // An arrival stops at its TargetRadius, and would back out to it from within.
        const WayAhead ahead = way.value_or(WayAhead());
        return position +
               (ahead.direction != Vec2(0) ? ahead.direction : Vec2(1, 0)) * std::max(ahead.distance, targetRadius_);
    }

    [[nodiscard]] bool hasStranded() const { return hasStranded_.load(std::memory_order_relaxed); }

private:
    FlowField field_;
    float targetRadius_;
    bool stopsIfStranded_;
    mutable std::atomic<bool> hasStranded_ = false;
};

/// Gives each Navigate desire its flow field, and tells a group when its agents can reach no goal.
class CrowdRoutes {
public:
    CrowdRoutes(Context& context, World& world, Crowd& crowd, Navigation& navigation) : world_(world) {
        router_ = crowd.setRouter([this, &navigation](Entity group, const Desire& desire, std::span<const Vec2> goals) {
            const auto route = std::make_shared<FlowRoute>(
                navigation.flowTo(goals, navigation.walkerOf(group), desire.targetRadius), desire);
            if (!desire.isInverse) {
                routes_.emplace_back(group, route);
            }
            return route;
        });
        context.addSystem({.phase = Phase::Move, .after = {"Crowd"}, .run = [this] { sendEvents(); }});
    }

    void visit(StateVisitor& visitor) const {
        if (!stranded_.empty()) {
            visitor.list("stranded", [&] {
                for (const Entity group : stranded_) {
                    if (world_.isAlive(group)) {
                        visitor.field({}, world_.nameOf(group));
                    }
                }
            });
        }
    }

private:
    void sendEvents() {
        std::erase_if(stranded_, [this](Entity group) { return !world_.isAlive(group); });
        // A group's routes lie side by side.
        for (std::size_t at = 0; at < routes_.size();) {
            const Entity group = routes_[at].first;
            bool isStranded = false;
            for (; at < routes_.size() && routes_[at].first == group; ++at) {
                isStranded = isStranded || routes_[at].second->hasStranded();
            }
            if (isStranded ? stranded_.insert(group).second : stranded_.erase(group) > 0) {
                world_.send(group,
                            std::string(isStranded ? Navigation::kUnreachableEvent : Navigation::kReachableEvent));
            }
        }
        routes_.clear();
    }

    World& world_;
    /// The routes of this step, each with its group.
    std::vector<std::pair<Entity, std::shared_ptr<FlowRoute>>> routes_;
    /// State: the groups with an agent that could reach no goal in their last step.
    std::set<Entity> stranded_;
    Registration router_;
};

} // namespace detail

struct Navigation::State {
    /// A least-recently-used cache. `items` is in the order of last use, and `steps` has the step of each use.
    template <class T>
    struct LruCache {
        /// Past the soft limit, what was not used in this step or the last is dropped; past the hard one, anything may
        /// be.
        static constexpr std::size_t kSoftLimit = 4;
        static constexpr std::size_t kHardLimit = 64;

        /// The first item that passes a test, or else a new one from `make`.
        template <class Test, class Make>
        T& use(std::uint64_t step, const Test& test, const Make& make) {
            const auto found = std::ranges::find_if(items, test);
            const bool isNew = found == items.end();
            T item = isNew ? make() : take(found);
            while (isNew && (items.size() >= kHardLimit || (items.size() >= kSoftLimit && steps.front() + 1 < step))) {
                take(items.begin());
            }
            steps.push_back(step);
            return items.emplace_back(std::move(item));
        }

        T take(typename std::vector<T>::iterator place) {
            T item = std::move(*place);
            steps.erase(steps.begin() + (place - items.begin()));
            items.erase(place);
            return item;
        }

        std::vector<T> items;
        std::vector<std::uint64_t> steps;
    };

    struct CachedGrid {
        Walker walker;
        std::shared_ptr<NavigationGrid> grid;
    };

    /// Reads the section `[Navigation]`, if any setting has changed. Throws for a faulty value.
    void applySettings() {
        const Config& config = context.config();
        if (settingsRevision == config.revision()) {
            return;
        }
        std::map<std::string, float> costs;
        for (const Setting& line : config.list("Navigation.Cost")) {
            const auto cost = parseGroupCost(line.text);
            if (!cost) {
                throw Error(line.where, wrongValueMessage("Navigation.Cost", checkGroupCost(line.text), line.text));
            }
            costs[cost->first] = cost->second;
        }
        collision.setGroupCosts(costs);
        showsGrid = config.get<bool>("Navigation.ShowsGrid");
        if (const auto size = config.get<float>("Navigation.CellSize"); std::exchange(cellSize, size) != size) {
            grids = {};
            fields = {};
        }
        settingsRevision = config.revision();
    }

    Context& context;
    World& world;
    Collision& collision;
    Crowd& crowd;
    detail::CrowdRoutes routes;
    float cellSize = 0;
    bool showsGrid = false;
    std::optional<std::uint64_t> settingsRevision;
    LruCache<CachedGrid> grids;
    LruCache<FlowField> fields;
    PathFinder finder;
    Registration painter;
};

Navigation::Navigation(Context& context, World& world, Graphics& graphics, Collision& collision, Crowd& crowd)
    : state_(new State{context, world, collision, crowd, {context, world, crowd, *this}}) {
    state_->applySettings();
    state_->painter = graphics.addPainter([this](Canvas& canvas) {
        state_->applySettings();
        if (state_->showsGrid && !state_->grids.items.empty()) {
            paintGrid(*state_->grids.items.back().grid, canvas);
        }
    });
}

Navigation::~Navigation() = default;

std::shared_ptr<const NavigationGrid> Navigation::gridFor(const Walker& walker) {
    State& state = *state_;
    state.applySettings();
    const Terrain terrain = state.collision.terrainFor(walker, TerrainUse::Paths);
    const auto isSame = [&walker](const State::CachedGrid& each) { return each.walker == walker; };
    const auto make = [&] {
        return State::CachedGrid{walker, std::make_shared<NavigationGrid>(terrain, walker.radius, state.cellSize)};
    };
    std::shared_ptr<NavigationGrid>& grid = state.grids.use(state.context.step(), isSame, make).grid;
    if (grid->terrain() != terrain) {
        for (auto index = std::ssize(state.fields.items); index-- > 0;) {
            if (const auto field = state.fields.items.begin() + index; &field->grid() == grid.get()) {
                state.fields.take(field);
            }
        }
        if (grid.use_count() > 1) {
            grid = std::make_shared<NavigationGrid>(*grid);
        }
        grid->update(terrain);
    }
    return grid;
}

std::optional<Path> Navigation::findPath(Vec2 from, Vec2 to, const Walker& walker, float within) {
    return state_->finder.find(*gridFor(walker), from, to, within);
}

std::optional<float> Navigation::distance(Vec2 from, Vec2 to, const Walker& walker) {
    const std::optional<Path> path = findPath(from, to, walker);
    return path ? std::optional(path->length) : std::nullopt;
}

FlowField Navigation::flowTo(std::span<const Vec2> goals, const Walker& walker, float within) {
    std::shared_ptr<const NavigationGrid> grid = gridFor(walker);
    FlowField field(std::move(grid), goals, within, state_->fields.items);
    const auto sharesWork = [&field](const FlowField& each) { return each.sharesWorkWith(field); };
    state_->fields.use(state_->context.step(), sharesWork, [&field] { return field; });
    return field;
}

Walker Navigation::walkerOf(Entity entity) {
    World& world = state_->world;
    if (world.isA(entity, "AgentGroup")) {
        return state_->crowd.walkerOf(entity);
    }
    if (const std::optional<AgentId> id = state_->crowd.idOf(entity)) {
        const AgentGroup& group = state_->crowd.group(world.property<Entity>("AgentGroup").get(entity));
        Walker walker = state_->crowd.walkerOf(group.entity());
        walker.radius = group.contains(*id) ? group.get(*id).radius : walker.radius;
        return walker;
    }
    return state_->collision.walkerOf(entity);
}

void Navigation::visitState(StateVisitor& visitor) const {
    state_->routes.visit(visitor);
}

void registerNavigation(Registry& registry) {
    registry.add(
        ConfigKey{.name = "Navigation.CellSize", .type = kTypeOf<float>, .fallback = "0", .min = 0, .max = 1e9});
    registry.add(ConfigKey{.name = "Navigation.Cost", .isList = true, .check = checkGroupCost});
    registry.add(ConfigKey{.name = "Navigation.ShowsGrid", .type = kTypeOf<bool>, .fallback = "False"});
    registry.addService<Navigation, World, Graphics, Collision, Crowd>();
}

} // namespace weft
