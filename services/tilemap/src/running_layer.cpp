#include "running_layer.hpp"

#include <weft/core/names.hpp>
#include <weft/text/value_text.hpp>

#include <fmt/core.h>

namespace weft::tiled {

bool SolidTerms::operator==(const SolidTerms& other) const {
    const auto partsOf = [](const SolidTerms& terms) {
        return std::tie(terms.toWorld.origin, terms.toWorld.xAxis, terms.options.name, terms.options.group,
                        terms.options.collidesWith, terms.options.isSolid);
    };
    return partsOf(*this) == partsOf(other);
}

SolidKeys::SolidKeys(World& world)
    : world_(world), isSolid_(world.property<bool>("IsSolid")), group_(world.property<std::string>("Group")),
      collidesWith_(world.property<std::string>("CollidesWith")) {}

SolidTerms SolidKeys::of(Entity entity) const {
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

RunningLayer::RunningLayer(std::shared_ptr<const LoadedMap> map, std::size_t place)
    : map_(std::move(map)), place_(place), tiles_(authored().tiles), shaper_(*map_) {}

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
    if (const auto flaw = tile ? map_->kindOf(tile.number)->flaw : nullptr) {
        throw Error(flaw->where, fmt::format("tile {} cannot be used: {}", tile.number, flaw->message), flaw->hint);
    }
    for (const Tile each : {tile, Tile::ofBits(tiles_.at(cell))}) {
        if (const TileKind* kind = map_->kindOf(each.number); kind != nullptr && (kind->info.isSolid || kind->cost)) {
            stale_.emplace(TileGrid::blockOf(cell).y, TileGrid::blockOf(cell).x);
        }
    }
    tiles_.write(cell, std::array{tile ? tile.bits() : 0});
}

std::vector<Registration> RunningLayer::addBlock(Collision& collision, const SolidTerms& terms, Cell block) {
    BlockShapes shapes = shaper_.shapesOf(tiles_, block);
    std::vector<Registration> added;
    if (const std::vector<Shape> solids = shapes.solids.finish(terms.toWorld); !solids.empty()) {
        added.push_back(collision.addStatic(solids, terms.options));
    }
    for (auto& [sort, ground] : shapes.grounds) {
        added.push_back(collision.addGround(
            ground.finish(terms.toWorld),
            {.cost = sort.first, .layer = static_cast<int>(place_), .group = std::string(sort.second)}));
    }
    return added;
}

void RunningLayer::updateSolids(Collision& collision, const SolidTerms& terms) {
    if (terms_ != terms && shaper_.hasWork()) {
        terms_ = terms;
        for (const Cell block : tiles_.blocks()) {
            stale_.emplace(block.y, block.x);
        }
    }
    for (const auto& key : std::exchange(stale_, {})) {
        added_[key] = addBlock(collision, terms, {key.second, key.first});
    }
}

} // namespace weft::tiled
