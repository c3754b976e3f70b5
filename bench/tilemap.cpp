// A frame of a 4096 by 4096 map beside one of 128 by 128: a step, and the draw list of a view of 1280 by 720.
// Both maps repeat one pattern of rooms, in tiles of 16: a layer of ground with animated, costly pools, and a layer of
// solid walls. A camera pans over the middle of each, where 64 bodies slide along the walls. In `digging`, each frame
// also opens or closes a wall. `load` is a switch to the large map, with its file already parsed.
#include "comparison.hpp"
#include "empty_game.hpp"

#include <weft/collision/collision.hpp>
#include <weft/core/files.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/tilemap/tilemaps.hpp>

#include <benchmark/benchmark.h>
#include <fmt/core.h>

namespace weft::bench {
namespace {

constexpr int kRoom = 16;
constexpr float kTile = 16;

std::string layerOf(const char* name, int side, char (*tileAt)(Cell)) {
    std::string text = fmt::format("<layer name='{}'><data encoding='csv'>", name);
    for (int index = 0; index < side * side; ++index) {
        text += tileAt(Cell(index % side, index / side) % kRoom);
        text += ',';
    }
    text.pop_back();
    return text + "</data></layer>";
}

/// Writes a map with its tileset, and gives their folder.
std::string writeMap(int side) {
    const std::string folder = fmt::format("{}/{}", WEFT_SCRATCH_FOLDER, side);
    const auto groundAt = [](Cell cell) { return cell.x / 4 == 1 && cell.y / 4 == 2 ? '3' : '2'; };
    const auto wallAt = [](Cell cell) { return cell.x * cell.y == 0 && (cell.x + cell.y) / 2 != 4 ? '1' : '0'; };
    writeFile(folder + "/tiles.png", Bitmap::filled(64, 16, {90, 140, 60, 255}).png());
    writeFile(folder + "/rooms.tmx",
              fmt::format(R"(<map width="{0}" height="{0}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/>
        <tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile>
        <tile id="2"><properties><property name="Cost" value="3"/></properties>
        <animation><frame tileid="2" duration="200"/><frame tileid="3" duration="200"/></animation></tile>
        </tileset>{1}{2}</map>)",
                          side, layerOf("Ground", side, groundAt), layerOf("Walls", side, wallAt)));
    return folder;
}

void registerMeasured(Registry& registry) {
    registerGraphics(registry);
    registerCollision(registry);
    registerTilemap(registry);
}

struct Stage {
    explicit Stage(int side) : game(registerMeasured, writeMap(side), false), middle(side / 2) {
        game.world().switchTo("urn:rooms");
        center = maps().centerOf(maps().layer("Walls"), middle);
        camera = game.world().spawn("Camera");
        for (int index = 0; index < 64; ++index) {
            const Vec2 place = center + (Vec2(index % 8, index / 8) * float{kRoom} - 4.F * kRoom + 2.F) * kTile;
            bodies.push_back(game.world().spawn("Collider", {{"Position", place}, {"ColliderSize", Vec2(12)}}));
        }
        game.host.step();
    }

    [[nodiscard]] Tilemaps& maps() const { return game.host.service<Tilemaps>(); }

    /// Gives the number of quads.
    std::size_t frame(bool digs) {
        const Property<Vec3> position = game.world().property<Vec3>("Position");
        const Vec2 way = directionOf(Angle::degrees(++frames % 360));
        position.set(camera, Vec3(center + way * 200.F, 0));
        for (const Entity body : bodies) {
            position.edit(body) += Vec3(way * 3.F, 0);
        }
        if (digs) {
            maps().setTile(maps().layer("Walls"), middle, {frames % 2});
        }
        game.host.step();
        std::size_t quads = 0;
        for (const DrawBatch& batch : game.host.service<Graphics>().draw(0.5).batches) {
            quads += batch.vertices.size() / 4;
        }
        return quads;
    }

    EmptyGame game;
    Cell middle;
    Vec2 center{0};
    Entity camera;
    std::vector<Entity> bodies;
    std::uint32_t frames = 0;
};

void frames(benchmark::State& state, Stage* stage, bool digs) {
    for ([[maybe_unused]] auto each : state) {
        if (const std::size_t quads = stage->frame(digs); quads < 3600 || quads > 4400) {
            state.SkipWithError("the frame does not hold the tiles in view");
            break;
        }
    }
}

void loads(benchmark::State& state, Stage* stage) {
    for ([[maybe_unused]] auto each : state) {
        stage->game.world().switchTo("urn:rooms");
        stage->game.host.step();
    }
}

} // namespace
} // namespace weft::bench

int main(int argc, char** argv) {
    using namespace weft::bench;
    Stage small(128);
    Stage large(4096);
    Stage spare(4096);
    benchmark::RegisterBenchmark("128", frames, &small, false)->MinTime(0.2);
    benchmark::RegisterBenchmark("4096", frames, &large, false)->MinTime(0.2);
    benchmark::RegisterBenchmark("128/digging", frames, &small, true)->MinTime(0.2);
    benchmark::RegisterBenchmark("4096/digging", frames, &large, true)->MinTime(0.2);
    benchmark::RegisterBenchmark("4096/load", loads, &spare)->MinTime(0.01);
    return compare(argc, argv, {{"4096", "128", "about 1"}, {"4096/digging", "128/digging", "about 1"}});
}
