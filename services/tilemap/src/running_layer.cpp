#include "running_layer.hpp"

#include <weft/core/names.hpp>
#include <weft/text/value_text.hpp>

#include <fmt/core.h>

namespace weft::tiled {

bool SolidSettings::operator==(const SolidSettings& other) const {
    const auto partsOf = [](const SolidSettings& settings) {
        return std::tie(settings.toWorld.origin, settings.toWorld.xAxis, settings.options.name, settings.options.group,
                        settings.options.collidesWith, settings.options.isSolid);
    };
    return partsOf(*this) == partsOf(other);
}

SolidProperties::SolidProperties(World& world)
    : world_(world), isSolid_(world.property<bool>("IsSolid")), group_(world.property<std::string>("Group")),
      collidesWith_(world.property<std::string>("CollidesWith")) {}

SolidSettings SolidProperties::of(Entity entity) const {
    return {Affine::of(world_.placement(entity)),
            {.name = world_.nameOf(entity),
             .group = group_.get(entity),
             .collidesWith = collidesWith_.get(entity),
             .isSolid = isSolid_.get(entity),
             .owner = entity}};
}

std::string cellKey(Cell cell) {
    return fmt::format("{},{}", cell.x, cell.y);
}

std::optional<Cell> parseCellKey(std::string_view key) {
    const std::vector<std::string_view> parts = split(key, ",");
    const auto x = parts.size() == 2 ? parse<std::int32_t>(parts[0]) : std::nullopt;
    const auto y = parts.size() == 2 ? parse<std::int32_t>(parts[1]) : std::nullopt;
    return x && y ? std::optional(Cell(*x, *y)) : std::nullopt;
}

RunningLayer::RunningLayer(std::shared_ptr<const LoadedMap> map, std::size_t index)
    : map_(std::move(map)), index_(index), tiles_(authored().tiles), shapeBuilder_(*map_) {}

CellBox RunningLayer::cells() const {
    return map_->file.isInfinite ? tiles_.bounds() : CellBox{Cell(0), map_->file.geometry.size};
}

void RunningLayer::set(Cell cell, Tile tile) {
    const CellBox room = map_->file.isInfinite ? CellBox{Cell(-kMaxCell), Cell(kMaxCell)} : cells();
    if (!room.contains(cell)) {
        throw Error(fmt::format("{} has no cell {}", authored().name, cellKey(cell)),
                    fmt::format("its cells run from {} to {}", cellKey(room.min), cellKey(room.end - 1)));
    }
    if (tile && map_->kindOf(tile.number) == nullptr) {
        throw Error(fmt::format("none of the map's tilesets has tile {}", tile.number));
    }
    if (const auto fault = tile ? map_->kindOf(tile.number)->fault : nullptr) {
        throw Error(fault->where, fmt::format("tile {} cannot be used: {}", tile.number, fault->message), fault->hint);
    }
    for (const Tile each : {tile, Tile::ofBits(tiles_.at(cell))}) {
        if (const TileKind* kind = map_->kindOf(each.number); kind != nullptr && (kind->info.isSolid || kind->cost)) {
            stale_.emplace(TileGrid::blockOf(cell).y, TileGrid::blockOf(cell).x);
        }
    }
    tiles_.write(cell, std::array{tile ? tile.bits() : 0});
}

std::vector<Registration> RunningLayer::addBlock(Collision& collision, const SolidSettings& settings, Cell block) {
    BlockShapes shapes = shapeBuilder_.shapesOf(tiles_, block);
    std::vector<Registration> added;
    if (const std::vector<Shape> solids = shapes.solids.finish(settings.toWorld); !solids.empty()) {
        added.push_back(collision.addStatic(solids, settings.options));
    }
    for (auto& [sort, ground] : shapes.grounds) {
        added.push_back(collision.addGround(
            ground.finish(settings.toWorld),
            {.cost = sort.first, .layer = static_cast<int>(index_), .group = std::string(sort.second)}));
    }
    return added;
}

void RunningLayer::updateSolids(Collision& collision, const SolidSettings& settings) {
    if (settings_ != settings && shapeBuilder_.hasWork()) {
        settings_ = settings;
        for (const Cell block : tiles_.blocks()) {
            stale_.emplace(block.y, block.x);
        }
    }
    for (const auto& key : std::exchange(stale_, {})) {
        added_[key] = addBlock(collision, settings, {key.second, key.first});
    }
}

} // namespace weft::tiled
