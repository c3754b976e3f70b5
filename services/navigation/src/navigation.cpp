// Caches the grids and the flow fields that were last asked for.
#include "crowd_routes.hpp"
#include "grid_painter.hpp"
#include "lru_cache.hpp"
#include "navigation_settings.hpp"

#include <weft/collision/collision.hpp>
#include <weft/graphics/graphics.hpp>

namespace weft {

struct Navigation::State {
    struct CachedGrid {
        Walker walker;
        std::shared_ptr<NavigationGrid> grid;
    };

    State(Context& context, World& world, Collision& collision, Crowd& crowd, Navigation& navigation)
        : context(context), world(world), collision(collision), crowd(crowd),
          routes(context, world, crowd, navigation) {}

    void applySettings() {
        if (settingsRevision == context.config().revision()) {
            return;
        }
        const float before = std::exchange(settings, detail::NavigationSettings::read(context.config())).cellSize;
        settingsRevision = context.config().revision();
        collision.setGroupCosts(settings.costs);
        if (settings.cellSize != before) {
            grids = {};
            fields = {};
        }
    }

    void update(std::shared_ptr<NavigationGrid>& grid, const Terrain& terrain) {
        while (const auto stale = fields.find([&grid](const FlowField& each) { return &each.grid() == grid.get(); })) {
            fields.drop(*stale);
        }
        if (grid.use_count() > 1) {
            grid = std::make_shared<NavigationGrid>(*grid);
        }
        grid->update(terrain);
    }

    void paint(Canvas& canvas) {
        applySettings();
        if (settings.showsGrid && !grids.items.empty()) {
            detail::paintGrid(*grids.items.back().grid, canvas);
        }
    }

    Context& context;
    World& world;
    Collision& collision;
    Crowd& crowd;
    detail::CrowdRoutes routes;
    detail::NavigationSettings settings;
    std::optional<std::uint64_t> settingsRevision;
    detail::LruCache<CachedGrid> grids;
    detail::LruCache<FlowField> fields;
    PathFinder finder;
    Registration painter;
};

Navigation::Navigation(Context& context, World& world, Graphics& graphics, Collision& collision, Crowd& crowd)
    : state_(std::make_unique<State>(context, world, collision, crowd, *this)) {
    state_->applySettings();
    state_->painter = graphics.addPainter([this](Canvas& canvas) { state_->paint(canvas); });
}

Navigation::~Navigation() = default;

std::shared_ptr<const NavigationGrid> Navigation::gridFor(const Walker& walker) {
    State& state = *state_;
    state.applySettings();
    const Terrain terrain = state.collision.terrainFor(walker, TerrainUse::Paths);
    if (const auto kept =
            state.grids.find([&walker](const State::CachedGrid& each) { return each.walker == walker; })) {
        state.grids.use(*kept, state.context.step());
    } else {
        state.grids.add({walker, std::make_shared<NavigationGrid>(terrain, walker.radius, state.settings.cellSize)},
                        state.context.step());
    }
    std::shared_ptr<NavigationGrid>& grid = state.grids.items.back().grid;
    if (grid->terrain() != terrain) {
        state.update(grid, terrain);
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
    detail::LruCache<FlowField>& fields = state_->fields;
    std::shared_ptr<const NavigationGrid> grid = gridFor(walker);
    FlowField field(std::move(grid), goals, within, fields.items);
    if (const auto kept = fields.find([&field](const FlowField& each) { return each.sharesWorkWith(field); })) {
        fields.use(*kept, state_->context.step());
    } else {
        fields.add(field, state_->context.step());
    }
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
    detail::NavigationSettings::declare(registry);
    registry.addService<Navigation, World, Graphics, Collision, Crowd>();
}

} // namespace weft
