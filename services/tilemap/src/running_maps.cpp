#include "running_maps.hpp"

#include <weft/core/value_range.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace weft::detail {

using tiled::LoadedMap;
using tiled::RunningLayer;

RunningMaps::RunningMaps(Context& context, World& world, Assets& assets, Cameras& cameras, Graphics& graphics,
                         Collision& collision)
    : maps(world.ofModel("TileMap")), tileLayers(world.ofModel("TileLayer")), context_(context), world_(world),
      assets_(assets), cameras_(cameras), graphics_(graphics), collision_(collision),
      layers_(world.ofModel("MapLayer")), parallaxLayers_(world.query().where(world.ofModel("ParallaxLayer"))),
      painter_(graphics.addPainter([this](Canvas& canvas) { paint(canvas); })) {
    changes_.column().trackWrites();
    Bus& bus = context.bus();
    subscriptions_.push_back(bus.subscribe<AssetReloaded>([this](const AssetReloaded& /*asset*/) { reload(false); }));
    subscriptions_.push_back(bus.subscribe<AssetWebChanged>([this](const AssetWebChanged& /*web*/) { reload(true); }));
    subscriptions_.push_back(
        bus.subscribe<WorldReloaded>([this](const WorldReloaded& /*reload*/) { haveEntitiesChanged_ = true; }));
    subscriptions_.push_back(bus.subscribe<EntitySpawned>(
        [this](const EntitySpawned& spawned) { haveEntitiesChanged_ |= map_.has(spawned.entity); }));
    context.addSystem(Phase::Move, [this] {
        for (const Entity layer : knownLayers_) {
            if (world_.isRunning(layer) && time_.has(layer)) {
                time_.edit(layer) += context_.stepSeconds();
            }
            // Not in Settle, where a map may have been reloaded and its world not yet.
            const auto map = layerId_.has(layer) && !running_.contains(layer) ? mapOf(layer) : nullptr;
            if (map && std::ranges::count(map->file.layers, layerId_[layer], &tiled::Layer::id) == 0) {
                context_.diagnostics().error(world_.origin(layer, "LayerId"),
                                             fmt::format("the Map has no layer with the id {}", layerId_[layer]));
            }
        }
    });
    context.addSystem({.phase = Phase::Collide, .before = {"Collision"}, .run = [this] { outlines_.update(); }});
    // Before behaviours start and agents are placed, so that both find the walls.
    context.addSystem({.phase = Phase::Settle, .before = {"World"}, .run = [this] {
                           settle();
                           if (!knownMaps_.empty() && !cameras_.current()) {
                               world_.spawn("Camera", {{"Position", boundsOf(knownMaps_.back()).center()}},
                                            {.world = world_.worldOf(knownMaps_.back())});
                           }
                           clampCamera();
                           scrollObjects();
                       }});
    settle();
}

std::vector<Entity> RunningMaps::liveEntities(const EntityMask& model) const {
    const std::vector<WorldId> loaded = world_.worlds();
    std::vector<Entity> found;
    world_.query().where(model).each([&](Entity entity) {
        if (const WorldId world = world_.worldOf(entity);
            world == WorldId() || std::ranges::binary_search(loaded, world)) {
            found.push_back(entity);
        }
    });
    std::ranges::sort(found, {}, [this](Entity entity) { return world_.birthOrder(entity); });
    return found;
}

void RunningMaps::load(const std::string& urn, Source& source) {
    Diagnostics& diagnostics = context_.diagnostics();
    const std::size_t errorsBefore = diagnostics.errorCount();
    source.files = std::make_unique<tiled::LinkedFiles>(assets_, diagnostics);
    const Asset<tiled::MapFile> file = source.files->retain(assets_.load<tiled::MapFile>(urn, source.where));
    std::shared_ptr<const LoadedMap> map = file ? std::make_shared<const LoadedMap>(*file, *source.files) : nullptr;
    source.hasFaults = !map || diagnostics.errorCount() > errorsBefore;
    if (!source.map || !source.hasFaults) {
        source.map = std::move(map);
    }
}

void RunningMaps::reload(bool hasWebChanged) {
    if (std::exchange(assetRevision_, assets_.revision()) == assets_.revision() && !hasWebChanged) {
        return;
    }
    for (auto& [urn, source] : sources_) {
        if (hasWebChanged || source.hasFaults || source.files->haveChanged()) {
            load(urn, source);
        }
    }
}

std::shared_ptr<const LoadedMap> RunningMaps::mapOf(Entity entity) {
    const std::string& urn = map_.get(entity).urn;
    if (urn.empty()) {
        return nullptr;
    }
    const auto [known, isNew] = sources_.try_emplace(urn);
    if (isNew) {
        known->second.where = world_.origin(entity, "Map");
        load(urn, known->second);
    }
    return known->second.map;
}

void RunningMaps::applyChanges(Entity entity, RunningLayer& layer) {
    for (const auto& [key, bits] : layer.appliedChanges = changes_.get(entity)) {
        try {
            const std::optional<Cell> cell = tiled::parseCellKey(key);
            if (!cell) {
                throw Error(fmt::format("\"{}\" is no column and row", key));
            }
            layer.set(*cell, Tile::ofBits(bits));
        } catch (const Error& error) {
            context_.diagnostics().warning(world_.origin(entity, "ChangedTiles"),
                                           "a changed tile is left out: " + error.diagnostic().message);
        }
    }
}

RunningLayer* RunningMaps::sync(Entity entity) {
    // A layer whose `ChangedTiles` was set as a whole is made from it again.
    if (!changes_.column().takeChangedPages().isEmpty()) {
        std::erase_if(running_, [this](const auto& each) {
            return !changes_.has(each.first) || changes_[each.first] != each.second.appliedChanges;
        });
    }
    std::shared_ptr<const LoadedMap> map = mapOf(entity);
    const std::uint32_t id = layerId_.get(entity);
    if (const auto known = running_.find(entity); known != running_.end()) {
        if (&known->second.map() == map.get() && known->second.authored().id == id) {
            return &known->second;
        }
        running_.erase(known);
    }
    const auto layers = map ? std::span(map->file.layers) : std::span<const tiled::Layer>();
    const auto authored = std::ranges::find(layers, id, &tiled::Layer::id);
    if (authored == layers.end()) {
        return nullptr;
    }
    const auto index = static_cast<std::size_t>(authored - layers.begin());
    RunningLayer& layer = running_.try_emplace(entity, std::move(map), index).first->second;
    applyChanges(entity, layer);
    return &layer;
}

RunningLayer& RunningMaps::layerOf(Entity entity) {
    if (!world_.isAlive(entity) || !tileLayers.test(entity.index)) {
        throw Error(fmt::format("{} is no TileLayer", world_.nameOf(entity)), "Tilemaps::layer finds one by its name");
    }
    RunningLayer* layer = sync(entity);
    if (layer == nullptr) {
        throw Error(world_.origin(entity, "Map"),
                    fmt::format("the Map of {} has no layer {}", world_.nameOf(entity), layerId_.get(entity)));
    }
    return *layer;
}

void RunningMaps::setTile(Entity layer, Cell cell, Tile tile) {
    RunningLayer& running = layerOf(layer);
    const Tile before = Tile::ofBits(running.tiles().at(cell));
    running.set(cell, tile);
    const std::uint32_t bits = running.tiles().at(cell);
    if (bits == before.bits()) {
        return;
    }
    for (Assoc<std::uint32_t>* changes : {&changes_.edit(layer), &running.appliedChanges}) {
        if (bits == running.authored().tiles.at(cell)) {
            changes->erase(tiled::cellKey(cell));
        } else {
            (*changes)[tiled::cellKey(cell)] = bits;
        }
    }
    context_.bus().post(channelOf(layer), TileChanged{layer, cell, before, Tile::ofBits(bits)});
}

Box RunningMaps::boundsOf(Entity mapOrLayer) {
    const Affine toWorld = Affine::of(world_.placement(mapOrLayer));
    if (!maps.test(mapOrLayer.index)) {
        const RunningLayer& layer = layerOf(mapOrLayer);
        return toWorld.boundsOf(layer.map().file.geometry.boundsOf(layer.cells()));
    }
    const std::shared_ptr<const LoadedMap> map = mapOf(mapOrLayer);
    if (!map) {
        return toWorld.boundsOf({});
    }
    CellBox cells{Cell(0), map->file.isInfinite ? Cell(0) : map->file.geometry.size};
    for (const Entity entity : map->file.isInfinite ? world_.childrenOf(mapOrLayer) : std::vector<Entity>()) {
        if (const RunningLayer* layer = tileLayers.test(entity.index) ? sync(entity) : nullptr) {
            cells = tiled::joined(cells, layer->cells());
        }
    }
    return toWorld.boundsOf(map->file.geometry.boundsOf(cells));
}

void RunningMaps::settle() {
    const auto hasGone = [this](Entity entity) { return !world_.isAlive(entity); };
    if (std::exchange(haveEntitiesChanged_, false) || std::ranges::any_of(knownMaps_, hasGone) ||
        std::ranges::any_of(knownLayers_, hasGone)) {
        knownMaps_ = liveEntities(maps);
        knownLayers_ = liveEntities(layers_);
        std::set<Entity> known(knownMaps_.begin(), knownMaps_.end());
        known.insert(knownLayers_.begin(), knownLayers_.end());
        std::set<std::string_view> urns;
        for (const Entity entity : known) {
            urns.insert(map_.get(entity).urn);
        }
        std::erase_if(bounds_,
                      [&](const auto& each) { return !known.contains(each.first) || !maps.test(each.first.index); });
        std::erase_if(running_,
                      [&](const auto& each) { return !known.contains(each.first) || !layers_.test(each.first.index); });
        std::erase_if(sources_, [&urns](const auto& each) { return !urns.contains(each.first); });
    }
    for (const Entity entity : knownLayers_) {
        if (!tileLayers.test(entity.index)) {
            static_cast<void>(mapOf(entity));
        } else if (RunningLayer* layer = sync(entity)) {
            layer->updateSolids(collision_, solidProperties_.of(entity));
        }
    }
    for (const Entity map : knownMaps_) {
        const Box box = boundsOf(map);
        if (Bounds& known = bounds_[map]; known.box != box) {
            known = {box, box.size().x > 0 && box.size().y > 0 ? collision_.addPathBounds(box) : Registration()};
        }
    }
    if (outlines_.isDue()) {
        outlines_.update();
    }
}

void RunningMaps::clampCamera() {
    const Entity camera = knownMaps_.empty() ? Entity() : cameras_.current();
    if (!camera || !world_.isA(camera, "MapCamera")) {
        return;
    }
    const Placement view = cameras_.view();
    const Box seen = cameras_.viewToWorld(view).boundsOf({Vec2(0), cameras_.viewSize()});
    // Rounding leaves a remainder, which would otherwise count as a move after every phase.
    if (const Vec2 shift = bounds_.at(knownMaps_.back()).box.shiftToHold(seen);
        glm::length(shift) > 1e-6F * (glm::length(seen.size()) + glm::length(view.position))) {
        position_.set(camera, world_.parentPlacement(camera).toLocal(view.position + Vec3(shift, 0)));
    }
}

void RunningMaps::scrollObjects() {
    if (knownMaps_.empty()) {
        return;
    }
    const Entity camera = cameras_.current();
    const std::pair now(camera, world_.teleportCount(camera));
    const bool hasJumped = std::exchange(lastCamera_, now) != now;
    parallaxLayers_.each([&](Entity layer) {
        const Vec2 center(cameras_.view().position);
        const Vec3 shift((center - parallaxOrigin_.get(layer)) * (1.F - parallax_.get(layer)) + 0.F, 0);
        const bool teleports = hasJumped && isInRange(shift);
        teleports ? world_.teleport(layer, shift) : position_.set(layer, shift);
    });
}

} // namespace weft::detail
