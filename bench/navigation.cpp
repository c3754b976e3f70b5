// A map of 1024 by 1024 tiles: rooms of 32 by 32, with a door in three of four walls. Paths between random places are
// set beside Boost.Graph's A*, and a flow field beside its Dijkstra, on one thread and the same cells; their costs are
// checked against Weft's. Then 20,000 agents go through one door, as a whole step of a headless game.
#include "comparison.hpp"
#include "crowd_game.hpp"

#include <weft/collision/collision.hpp>
#include <weft/navigation/navigation.hpp>

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>

#include <numbers>

namespace {

using namespace weft;
using namespace weft::bench;

constexpr int kTiles = 1024;
constexpr int kRoomTiles = 32;
constexpr float kTile = 16;
constexpr std::size_t kPathCount = 20;

Shape tilesFrom(GridCell first, GridCell count) {
    return Shape::box({Vec2(first) * kTile, Vec2(first + count) * kTile});
}

/// With `hasMud`, a patch of ground in each room costs 3.
Terrain roomsOf(bool hasMud) {
    Random random(1, "rooms");
    const auto below = [&random](int count) { return static_cast<int>(random.below(static_cast<unsigned>(count))); };
    std::vector<TerrainPiece> pieces;
    for (int room = 0; room < (kTiles / kRoomTiles) * (kTiles / kRoomTiles); ++room) {
        const GridCell corner = GridCell(room % (kTiles / kRoomTiles), room / (kTiles / kRoomTiles)) * kRoomTiles;
        for (const GridCell along : {GridCell(1, 0), GridCell(0, 1)}) {
            const int before = 2 + below(kRoomTiles - 6);
            const int after = before + (below(4) == 0 ? 0 : 2);
            pieces.push_back({tilesFrom(corner, along * (before - 1) + 1), pieces.size()});
            pieces.push_back({tilesFrom(corner + along * after, along * (kRoomTiles - after - 1) + 1), pieces.size()});
        }
        if (const int offset = 1 + below(18); hasMud) {
            pieces.push_back({tilesFrom(corner + offset, GridCell(12)), pieces.size(), false, 3});
        }
    }
    return {.statics = std::make_shared<TerrainLayer>(pieces), .pathBounds = Box{Vec2(0), Vec2(kTiles * kTile)}};
}

/// The grid as the fastest of Boost's graphs, with its buffers made once.
class BoostGrid {
public:
    explicit BoostGrid(const NavigationGrid& grid) : width_(grid.size().x) {
        std::vector<std::pair<Vertex, Vertex>> edges;
        std::vector<Edge> weights;
        const auto count = static_cast<Vertex>(width_ * grid.size().y);
        for (Vertex vertex = 0; vertex < count; ++vertex) {
            const GridCell from = cellOf(vertex);
            for (int step = 0; step < 9 && grid.isOpen(from); ++step) {
                const GridCell to = from + GridCell(step % 3 - 1, step / 3 - 1);
                if (to != from && grid.isOpen(to) && grid.isOpen({to.x, from.y}) && grid.isOpen({from.x, to.y})) {
                    edges.emplace_back(vertex, vertexOf(to));
                    weights.push_back({glm::length(Vec2(to - from)) * (grid.costOf(from) + grid.costOf(to)) / 2});
                }
            }
        }
        graph_ = Graph(boost::edges_are_sorted, edges.begin(), edges.end(), weights.begin(), count);
        costs_.resize(count);
        ranks_.resize(count);
        parents_.resize(count);
        colors_.resize(count);
    }

    void findPath(GridCell start, GridCell goal) {
        const auto estimate = [this, goal](Vertex vertex) {
            const Vec2 left(glm::abs(cellOf(vertex) - goal));
            return std::max(left.x, left.y) + (std::numbers::sqrt2_v<float> - 1) * std::min(left.x, left.y);
        };
        try {
            boost::astar_search(graph_, vertexOf(start), estimate,
                                boost::weight_map(boost::get(&Edge::weight, graph_))
                                    .distance_map(costs_.data())
                                    .rank_map(ranks_.data())
                                    .predecessor_map(parents_.data())
                                    .color_map(colors_.data())
                                    .visitor(StopAt{{}, vertexOf(goal)}));
        } catch (const Arrived&) { // NOLINT(bugprone-empty-catch): it is how Boost's searches are stopped.
        }
    }

    void spreadFrom(GridCell goal) {
        boost::dijkstra_shortest_paths_no_color_map(
            graph_, vertexOf(goal), boost::weight_map(boost::get(&Edge::weight, graph_)).distance_map(costs_.data()));
    }

    /// Whether the last search gave a cell this cost, or none.
    [[nodiscard]] bool agrees(GridCell cell, std::optional<float> cost) const {
        const float own = costs_[vertexOf(cell)];
        return cost ? std::abs(own * kTile - *cost) <= 1e-4F * *cost : own == std::numeric_limits<float>::max();
    }

private:
    using Vertex = std::uint32_t;
    struct Edge {
        float weight;
    };
    using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Edge, boost::no_property,
                                                     Vertex, Vertex>;
    struct Arrived {};
    struct StopAt : boost::default_astar_visitor {
        Vertex goal;
        void examine_vertex(Vertex vertex, const Graph& /*graph*/) const { // NOLINT(readability-identifier-naming)
            if (vertex == goal) {
                throw Arrived();
            }
        }
    };

    [[nodiscard]] Vertex vertexOf(GridCell cell) const { return static_cast<Vertex>(cell.y * width_ + cell.x); }
    [[nodiscard]] GridCell cellOf(Vertex vertex) const {
        return {static_cast<int>(vertex) % width_, static_cast<int>(vertex) / width_};
    }

    int width_;
    Graph graph_;
    std::vector<float> costs_;
    std::vector<float> ranks_;
    std::vector<Vertex> parents_;
    std::vector<boost::default_color_type> colors_;
};

struct Rooms {
    explicit Rooms(bool hasMud)
        : grid(std::make_shared<NavigationGrid>(roomsOf(hasMud), kTile / 2, kTile)), peer(*grid) {
        Random random(1, "ends");
        const auto drawPoint = [&] {
            const std::uint64_t tile = random.below(std::uint64_t{kTiles} * kTiles);
            return grid->centerOf(GridCell(tile % kTiles, tile / kTiles) + 1);
        };
        while (trips.size() < kPathCount) {
            const Vec2 from = drawPoint();
            const Vec2 to = drawPoint();
            const auto path = finder.find(*grid, from, to);
            if (path && grid->isOpen(grid->cellAt(from)) && grid->isOpen(grid->cellAt(to))) {
                trips.push_back({from, to, path->gridCost});
            }
        }
    }

    struct Trip {
        Vec2 from;
        Vec2 to;
        float cost;
    };

    std::shared_ptr<const NavigationGrid> grid;
    BoostGrid peer;
    PathFinder finder;
    std::vector<Trip> trips;
};

void weftPaths(benchmark::State& state, Rooms* rooms) {
    for ([[maybe_unused]] const auto round : state) {
        for (const Rooms::Trip& trip : rooms->trips) {
            benchmark::DoNotOptimize(rooms->finder.find(*rooms->grid, trip.from, trip.to));
        }
    }
}

void boostPaths(benchmark::State& state, Rooms* rooms) {
    for ([[maybe_unused]] const auto round : state) {
        for (const Rooms::Trip& trip : rooms->trips) {
            rooms->peer.findPath(rooms->grid->cellAt(trip.from), rooms->grid->cellAt(trip.to));
            if (!rooms->peer.agrees(rooms->grid->cellAt(trip.to), trip.cost)) {
                state.SkipWithError("a path's cost differs from Weft's");
            }
        }
    }
}

void weftField(benchmark::State& state, Rooms* rooms) {
    for ([[maybe_unused]] const auto round : state) {
        benchmark::DoNotOptimize(FlowField(rooms->grid, {&rooms->trips[0].to, 1}));
    }
}

void boostField(benchmark::State& state, Rooms* rooms) {
    const NavigationGrid& grid = *rooms->grid;
    for ([[maybe_unused]] const auto round : state) {
        rooms->peer.spreadFrom(grid.cellAt(rooms->trips[0].to));
    }
    const FlowField field(rooms->grid, {&rooms->trips[0].to, 1});
    for (int tile = 0; tile < kTiles * kTiles; ++tile) {
        const GridCell cell(tile % kTiles + 1, tile / kTiles + 1);
        if (grid.isOpen(cell) && !rooms->peer.agrees(cell, field.costFrom(grid.centerOf(cell)))) {
            state.SkipWithError("a cell's cost differs from Weft's");
            return;
        }
    }
}

void buildGrid(benchmark::State& state, Rooms* rooms) {
    for ([[maybe_unused]] const auto round : state) {
        benchmark::DoNotOptimize(NavigationGrid(rooms->grid->terrain(), kTile / 2, kTile));
    }
}

void swingDoor(benchmark::State& state, Rooms* rooms) {
    NavigationGrid grid = *rooms->grid;
    std::array terrains{grid.terrain(), grid.terrain()};
    terrains[0].entities = std::make_shared<TerrainLayer>(std::vector<TerrainPiece>{{tilesFrom({500, 500}, {2, 1})}});
    for ([[maybe_unused]] const auto round : state) {
        grid.update(terrains[0]);
        std::swap(terrains[0], terrains[1]);
    }
}

/// The agents start in the lower left four rooms' worth of the map, made one hall, and leave it by a door of 4 tiles.
class Evacuation {
public:
    static constexpr std::size_t kAgents = 20'000;
    static constexpr float kRadius = 2;
    static constexpr int kMostSteps = 20'000;

    explicit Evacuation(unsigned threads) : game_(startingAgents(), 2, threads) {
        std::vector<Shape> solids(kHall.begin(), kHall.end());
        const Terrain rooms = roomsOf(false);
        for (const TerrainPiece& piece : rooms.statics->pieces()) {
            if (piece.shape.points[0].x >= 192 * kTile || piece.shape.points[0].y >= 96 * kTile) {
                solids.push_back(piece.shape);
            }
        }
        walls_ = game_.service<Collision>().addStatic(solids);
        bounds_ = game_.service<Collision>().addPathBounds(*rooms.pathBounds);
        game_.config().set("Navigation.CellSize", std::to_string(kTile));
        game_.group().setSteering(
            {.desires = {{.type = DesireType::Navigate, .points = {{Vec3(150, 40, 0) * kTile}}, .targetRadius = 600},
                         {.type = DesireType::NeighborSeparation, .sensorRange = 3 * kRadius}}});
    }

    void step() { game_.step(); }

    [[nodiscard]] std::size_t countInHall() const {
        return static_cast<std::size_t>(
            std::ranges::count_if(game_.group().agents().positions().x, [](float x) { return x < 65 * kTile; }));
    }

    [[nodiscard]] std::size_t countInWalls() const {
        const VectorSpan<const float> positions = game_.group().agents().positions();
        std::size_t count = 0;
        for (const Shape& wall : kHall) {
            const Box box = wall.bounds();
            for (std::size_t index = 0; index < kAgents; ++index) {
                const Vec2 at(positions[index]);
                count += glm::distance(at, glm::clamp(at, box.min, box.max)) < kRadius ? 1U : 0U;
            }
        }
        return count;
    }

private:
    static inline const std::array kHall{tilesFrom({0, 0}, {192, 1}), tilesFrom({0, 64}, {65, 1}),
                                         tilesFrom({0, 0}, {1, 96}), tilesFrom({64, 0}, {1, 10}),
                                         tilesFrom({64, 14}, {1, 50})};

    static std::vector<AgentState> startingAgents() {
        Random random(1, "agents");
        std::vector<AgentState> agents(kAgents, {.radius = kRadius, .maxSpeed = 120});
        for (AgentState& agent : agents) {
            agent.position.x = random.between(2, 63) * kTile;
            agent.position.y = random.between(2, 63) * kTile;
        }
        return agents;
    }

    CrowdGame game_;
    Registration walls_;
    Registration bounds_;
};

/// Its time is that of a mean step. Every agent is tested against the walls after each, outside that time.
void crowdThroughDoor(benchmark::State& state, unsigned threads) {
    for ([[maybe_unused]] const auto round : state) {
        Evacuation hall(threads);
        std::chrono::duration<double> time{};
        std::size_t inWalls = 0;
        int steps = 0;
        for (; hall.countInHall() > 0 && steps < Evacuation::kMostSteps; ++steps) {
            const auto start = std::chrono::steady_clock::now();
            hall.step();
            time += std::chrono::steady_clock::now() - start;
            inWalls += hall.countInWalls();
        }
        state.SetIterationTime(time.count() / steps);
        state.counters["steps"] = steps;
        state.counters["in_walls"] = static_cast<double>(inWalls);
        if (inWalls > 0 || hall.countInHall() > 0) {
            state.SkipWithError(inWalls > 0 ? "an agent was inside a wall" : "not every agent got through the door");
        }
    }
}

} // namespace

int main(int argc, char** argv) try {
    Rooms plain(false);
    Rooms muddy(true);
    for (const auto& [name, rooms] : {std::pair<std::string, Rooms*>("plain", &plain), {"mud", &muddy}}) {
        benchmark::RegisterBenchmark(("weft/paths/" + name).c_str(), weftPaths, rooms);
        benchmark::RegisterBenchmark(("boost/paths/" + name).c_str(), boostPaths, rooms);
        benchmark::RegisterBenchmark(("weft/field/" + name).c_str(), weftField, rooms);
        benchmark::RegisterBenchmark(("boost/field/" + name).c_str(), boostField, rooms);
    }
    benchmark::RegisterBenchmark("weft/grid", buildGrid, &plain);
    benchmark::RegisterBenchmark("weft/door", swingDoor, &plain);
    benchmark::RegisterBenchmark("weft/crowd/2", crowdThroughDoor, 2U)->Iterations(1)->Repetitions(1)->UseManualTime();
    return compare(argc, argv,
                   {{"boost/paths/plain", "weft/paths/plain", "at least 10"},
                    {"boost/field/plain", "weft/field/plain", "at least 5"},
                    {"boost/paths/mud", "weft/paths/mud", "above 1"},
                    {"boost/field/mud", "weft/field/mud", "above 1"}});
} catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
    return 1;
}
