// Follows the entities of maps and their layers. Their properties are all the state that there is: what is kept here
// comes from those and from the files, so saving, the state hash and reloading need nothing more.
#pragma once

#include "solid_outlines.hpp"

#include <weft/graphics/graphics.hpp>

namespace weft::detail {

class RunningMaps {
public:
    RunningMaps(Context& context, World& world, Assets& assets, Cameras& cameras, Graphics& graphics,
                Collision& collision);

    /// The entities of a model, oldest first, without those whose world has just been unloaded.
    [[nodiscard]] std::vector<Entity> liveEntities(const EntityMask& model) const;
    /// Throws unless the entity is a TileLayer whose map has loaded.
    [[nodiscard]] tiled::RunningLayer& layerOf(Entity entity);
    void setTile(Entity layer, Cell cell, Tile tile);
    [[nodiscard]] Box boundsOf(Entity mapOrLayer);

    const EntityMask& maps;
    const EntityMask& tileLayers;

private:
    struct Source {
        /// The last good version of the map; null until one has loaded.
        std::shared_ptr<const tiled::LoadedMap> map;
        std::unique_ptr<tiled::LinkedFiles> files;
        Location where;
        bool hasFaults = false;
    };
    struct Bounds {
        Box box;
        Registration registration;
    };

    [[nodiscard]] std::shared_ptr<const tiled::LoadedMap> mapOf(Entity entity);
    void load(const std::string& urn, Source& source);
    void reload(bool hasWebChanged);
    /// An entity's running layer, made again if it is outdated; null if its map or its layer there is missing.
    [[nodiscard]] tiled::RunningLayer* sync(Entity entity);
    void applyChanges(Entity entity, tiled::RunningLayer& layer);
    void settle();
    void clampCamera();
    void scrollObjects();
    /// These two are in layer_painter.cpp.
    void paint(Canvas& canvas);
    [[nodiscard]] bool paintLayer(Canvas& canvas, Entity entity, const Pen& pen);

    Context& context_;
    World& world_;
    Assets& assets_;
    Cameras& cameras_;
    Graphics& graphics_;
    Collision& collision_;
    const EntityMask& layers_;
    Query<> parallaxLayers_;
    tiled::SolidProperties solidProperties_{world_};
    Property<AssetId> map_ = world_.property<AssetId>("Map");
    Property<std::uint32_t> layerId_ = world_.property<std::uint32_t>("LayerId");
    Property<Assoc<std::uint32_t>> changes_ = world_.property<Assoc<std::uint32_t>>("ChangedTiles");
    Property<double> time_ = world_.property<double>("AnimationTime");
    Property<Vec2> parallax_ = world_.property<Vec2>("Parallax");
    Property<Vec2> parallaxOrigin_ = world_.property<Vec2>("ParallaxOrigin");
    Property<Vec3> position_ = world_.property<Vec3>("Position");
    Property<ColorA> background_ = world_.property<ColorA>("Background");

    /// The maps in use, by URN.
    std::map<std::string, Source> sources_;
    /// The assets' revision when `reload` last ran.
    std::uint64_t assetRevision_ = 0;
    std::map<Entity, tiled::RunningLayer> running_;
    std::map<Entity, Bounds> bounds_;
    tiled::SolidOutlines outlines_{context_, world_, collision_};
    /// The TileMap and MapLayer entities that `settle` last found.
    std::vector<Entity> knownMaps_;
    std::vector<Entity> knownLayers_;
    bool haveEntitiesChanged_ = true;
    /// The camera that parallax last followed, and how often it had jumped.
    std::pair<Entity, std::uint32_t> lastCamera_;
    std::vector<Cell> scratch_;
    Registration painter_;
    std::vector<Subscription> subscriptions_;
};

} // namespace weft::detail
