// Makes an entity of each object, so that it covers just what the object does in the editor.
#include "map_world.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace weft::tiled {
namespace {

/// The tile that an object shows.
struct ShownTile {
    const Tileset* tileset = nullptr;
    /// The tile's `<tile>`; null if the tileset has none for it.
    const TileEntry* entry = nullptr;
    Vec2 texels{1};
    /// The values for the properties Image and Frame.
    std::string urn;
    std::uint32_t frame = 0;
};

Vec2 texelsOf(const Tileset& tileset, const TileEntry* entry) {
    if (entry == nullptr || !entry->image) {
        return glm::max(tileset.tileSize, 1);
    }
    const Cell size = entry->size.x > 0 && entry->size.y > 0 ? entry->size : entry->image->size;
    return glm::max(size.x > 0 && size.y > 0 ? size : tileset.tileSize, 1);
}

void setOutline(EntityWriter& entity, const Outline& outline) {
    Assoc<Vec3> points;
    for (const Vec2 point : outline.points) {
        points.emplace(indexKey(points.size()), Vec3(point + 0.F, 0));
    }
    entity.setIfDeclared("Points", points);
    entity.setIfDeclared("IsClosed", outline.isClosed);
}

class ObjectConverter {
public:
    ObjectConverter(MapConversion& conversion, const Layer& layer) : conversion_(conversion), layer_(layer) {}

    void add(const Object& written, int drawingLayer, Guid parent) {
        const Template* file = conversion_.files.templateOf(written);
        object_ = file != nullptr ? written.withTemplate(file->object) : written;
        // A template numbers the tiles in its own way.
        const std::optional<ShownTile> tile =
            findTile(file != nullptr && !written.tile ? file->tilesets : map().tilesets);
        const TileEntry* entry = tile ? tile->entry : nullptr;
        // A tile's class may only say what kind of ground it is.
        const bool hasOwnClass = !object_.className.empty();
        const std::string className = !hasOwnClass && entry != nullptr ? entry->className : object_.className;
        EntityWriter entity(conversion_, conversion_.modelFor(className, plainModel(), object_.where, hasOwnClass),
                            entityIdOf("object", object_.id), object_.name.value_or(""), object_.where.line);
        entity.addDefaultsOf(layer_.className);
        entity.addDefaultsOf(className);
        entity.addCustom(layer_.appearance.groupProperties, true);
        entity.addCustom(layer_.properties, true);
        if (entry != nullptr) {
            entity.addCustom(entry->properties, true);
        }
        entity.addCustom(object_.properties);
        if (parent) {
            entity.setParent(parent);
        }
        entity.joinSet(layer_.name);
        scale_ = entity.get<float>("Scale", 1) != 0 ? entity.get<float>("Scale", 1) : 1;
        std::vector<Outline> solids;
        if (tile) {
            solids = placeTile(entity, *tile);
        } else if (object_.shapeKind == ShapeKind::Text && entity.isA("Text")) {
            placeText(entity);
        } else {
            placeShape(entity);
        }
        LayerAppearance appearance = layer_.appearance;
        // In the editor, an object layer blends only its tiles.
        appearance.blend = tile ? appearance.blend : "";
        appearance.isVisible = appearance.isVisible && object_.isVisible.value_or(true);
        appearance.tint.a *= std::clamp(object_.opacity.value_or(1), 0.F, 1.F);
        entity.addAppearance(appearance, drawingLayer);
        entity.finish();
        addSolids(solids, entity);
    }

private:
    [[nodiscard]] const MapFile& map() const { return conversion_.map; }
    [[nodiscard]] Diagnostics& diagnostics() const { return conversion_.tools.diagnostics; }
    [[nodiscard]] bool isChain() const {
        return object_.shapeKind == ShapeKind::Polygon || object_.shapeKind == ShapeKind::Polyline;
    }

    [[nodiscard]] const char* plainModel() const {
        if (object_.tile || object_.shapeKind == ShapeKind::Text) {
            return object_.tile ? "MapSprite" : "MapText";
        }
        return isChain() ? "Polyline" : "MapObject";
    }

    std::optional<ShownTile> findTile(const std::vector<TilesetUse>& tilesets) {
        const std::uint32_t number = object_.tile.number;
        if (number == 0) {
            return std::nullopt;
        }
        const TilesetUse* use = tilesetUseOf(tilesets, number);
        ShownTile tile = use != nullptr ? tilesetOf(*use) : ShownTile();
        if (use != nullptr && tile.tileset == nullptr) {
            return std::nullopt;
        }
        const std::uint32_t id = number - (use != nullptr ? use->firstNumber : 0);
        if (use == nullptr || (!tile.tileset->image && !tile.tileset->tiles.contains(id))) {
            diagnostics().error(object_.where,
                                fmt::format("this shows tile {}, which none of the tilesets has", number));
            return std::nullopt;
        }
        tile.entry = tile.tileset->tiles.contains(id) ? &tile.tileset->tiles.at(id) : nullptr;
        tile.texels = texelsOf(*tile.tileset, tile.entry);
        tile.frame += id;
        return tile;
    }

    /// A tileset's tile 0. The picture is the tileset's if that has a URN of its own, and otherwise the map's.
    const ShownTile& tilesetOf(const TilesetUse& use) {
        const auto [known, isNew] = tilesets_.try_emplace(&use);
        if (isNew) {
            const Asset<Tileset> file = use.embedded ? Asset<Tileset>() : conversion_.files.load<Tileset>(use.file);
            const auto urn = file ? uniqueUrnOf(file.info(), conversion_.tools.assets.web()) : std::nullopt;
            const bool isByMap = !urn && (use.embedded || use.file.where.file == map().where.file);
            known->second = {.tileset = file ? file.get() : use.embedded.get(),
                             .urn = isByMap || !file ? conversion_.urn : urn.value_or(file.info().urn()),
                             .frame = isByMap ? use.firstNumber : 0};
        }
        return known->second;
    }

    /// Puts the entity at a point of the anchor's space.
    void place(EntityWriter& entity, Vec2 point, Angle turn = {}) const {
        const Placement anchor = anchorOf(object_, map().geometry);
        entity.setIfDeclared("Position", anchor.apply(Vec3(point, 0)) + Vec3(toYUp(layer_.appearance.offset), 0));
        if (const Angle rotation = anchor.rotation + turn; rotation != Angle()) {
            entity.setIfDeclared("Rotation", Vec3(0, 0, rotation.inDegrees()));
        }
    }

    /// Makes the entity cover a box, and gives the box's centre in the entity's own space.
    Vec2 cover(EntityWriter& entity, const TilePose& box) const {
        const Vec2 size = box.size / scale_;
        const Vec2 mirror(entity.get<bool>("FlipX") ? -1 : 1, entity.get<bool>("FlipY") ? -1 : 1);
        const Vec2 center = entity.isA("Sprite") ? (0.5F - entity.get<Vec2>("Origin")) * size * mirror : Vec2(0);
        place(entity, box.center - rotated(center * scale_, box.rotation), box.rotation);
        if (size != Vec2(0)) {
            entity.setIfDeclared("Size", size);
            if (!entity.isA("Sprite")) {
                entity.setIfDeclared("ColliderSize", glm::abs(size));
            }
            if (entity.isA("AgentGroup") || entity.isA("Emitter")) {
                entity.setIfDeclared("Area", Vec3(glm::abs(size), 0));
            }
            if (entity.isA("Camera")) {
                entity.setIfDeclared("Width", box.size.x);
            }
        }
        return center;
    }

    /// Gives a Collider the box or the circle around an outline in its own space.
    static void fitCollider(EntityWriter& entity, const Outline& outline) {
        entity.setIfDeclared("ColliderSize", outline.bounds().size());
        entity.setIfDeclared("ColliderOffset", outline.bounds().center());
        if (outline.isCircle && !entity.isGiven("Shape")) {
            entity.setIfDeclared("Shape", std::string("circle"));
        }
    }

    void placeShape(EntityWriter& entity) const {
        const Outline outline = outlineOf(object_, map().geometry);
        const Box bounds = outline.bounds();
        Vec2 origin(0);
        if (isChain()) {
            place(entity, origin);
        } else {
            origin = bounds.center() - cover(entity, {bounds.center(), bounds.size()}) * scale_;
        }
        const Outline own = outline.mapped({-origin / scale_, {1 / scale_, 0}, {0, 1 / scale_}});
        setOutline(entity, own);
        if (object_.shapeKind == ShapeKind::Text) {
            diagnostics().note(object_.where, "the text is not drawn, since the object's model is no Text");
        }
        if (!entity.isA("Collider") || bounds.size() == Vec2(0) ||
            (entity.isA("Sprite") && entity.isGiven("ColliderSize"))) {
            return;
        }
        if (isChain() || outline.isCircle) {
            fitCollider(entity, own);
        }
        const bool isBox =
            object_.shapeKind.value_or(ShapeKind::Rectangle) == ShapeKind::Rectangle && !map().geometry.distorts();
        if (!isBox && !outline.isCircle && !entity.isGiven("Shape")) {
            diagnostics().warning(object_.where, "a Collider cannot have this shape, and is the box around it",
                                  "for a wall of any shape, use the class SolidOutline");
        }
    }

    void placeText(EntityWriter& entity) const {
        const TextBox& box = object_.text;
        const Vec2 size(object_.size.value_or(Pixel(0)));
        TextStyle style = box.style;
        style.wrapWidth = box.wraps ? size.x : 0;
        const std::string urn = entity.get<AssetId>("Font").urn;
        const auto font = urn.empty() ? Asset<Font>() : conversion_.tools.assets.load<Font>(urn, object_.where);
        const Box lines = (font ? *font : Font::builtIn()).layout(box.text, style).bounds;
        const auto align = static_cast<std::size_t>(style.align);
        place(entity,
              {size.x * static_cast<float>(align) / 2, -lines.max.y - (size.y - lines.size().y) * box.verticalAlign},
              Angle::degrees(scale_ < 0 ? 180 : 0));
        entity.setIfDeclared("Text", box.text);
        entity.setIfDeclared("FontSize", style.size / std::abs(scale_));
        entity.setIfDeclared("WrapWidth", style.wrapWidth / std::abs(scale_));
        entity.setIfDeclared("Align", std::string(std::array{"left", "center", "right"}.at(align)));
        entity.setIfDeclared("Tint", box.color);
    }

    void showTile(EntityWriter& entity, const ShownTile& tile, const TilePose& pose) const {
        if (!entity.isA("Sprite")) {
            diagnostics().note(object_.where, "the tile is not drawn, since the object's model is no Sprite");
        } else if (entity.get<AssetId>("Image").urn.empty()) {
            entity.setIfDeclared("Image", AssetId{tile.urn});
            entity.setIfDeclared("Frame", tile.frame);
            const auto shows = [](const AnimationFrame& frame) { return frame.milliseconds > 0; };
            if (tile.entry != nullptr && std::ranges::any_of(tile.entry->animation, shows)) {
                entity.setIfDeclared("Clip", std::to_string(tile.frame));
            }
        }
        for (const auto& [property, sign] : {std::pair("FlipX", pose.mirror.x), std::pair("FlipY", pose.mirror.y)}) {
            if (sign < 0) {
                entity.setIfDeclared(property, !entity.get<bool>(property));
            }
        }
    }

    /// Gives the tile's collision shapes, in the entity's space, unless the entity's own collider stands for them.
    std::vector<Outline> placeTile(EntityWriter& entity, const ShownTile& tile) const {
        const Orientation orientation = map().geometry.orientation;
        const Vec2 given(object_.size.value_or(Pixel(0)));
        const Vec2 box(given.x != 0 ? given.x : tile.texels.x, given.y != 0 ? given.y : tile.texels.y);
        const Pixel align = tile.tileset->alignment.value_or(Pixel(orientation == Orientation::Isometric ? 0.5 : 0, 1));
        TilePose pose = TilePose::of(object_.tile, *tile.tileset, tile.texels, box, orientation);
        pose.center -= Vec2(align.x, 1 - align.y) * box;
        showTile(entity, tile, pose);
        const Affine toOwn = TilePose{cover(entity, pose), pose.size / scale_, {}, pose.mirror}.mapFor(tile.texels);
        std::vector<Outline> solids;
        Outline all;
        for (const Object& shape :
             tile.entry != nullptr ? collisionShapesOf(*tile.entry, conversion_.files) : std::vector<Object>()) {
            const Outline own = collisionOutlineOf(shape, *tile.tileset, static_cast<int>(tile.texels.y)).mapped(toOwn);
            if (own.points.size() > 1) {
                solids.push_back(own);
                all.isCircle = own.isCircle && solids.size() == 1;
                all.points.insert(all.points.end(), own.points.begin(), own.points.end());
            }
        }
        if (entity.isA("Collider") && !solids.empty() && !entity.isGiven("ColliderSize")) {
            fitCollider(entity, all);
        }
        return entity.isA("Collider") || !entity.isA("Placeable") ? std::vector<Outline>() : solids;
    }

    void addSolids(const std::vector<Outline>& outlines, const EntityWriter& owner) const {
        std::uint32_t count = 0;
        for (const Outline& outline : outlines) {
            EntityWriter solid(conversion_, conversion_.modelFor("", "SolidOutline", object_.where, false),
                               entityIdOf("solid of " + owner.id().hex(), count++), "", owner.line());
            solid.addCustom(inheritedBySolids(), true);
            solid.setParent(owner.id());
            setOutline(solid, outline);
            solid.finish();
        }
    }

    [[nodiscard]] CustomProperties inheritedBySolids() const {
        CustomProperties inherited;
        for (const CustomProperties* each :
             {&layer_.appearance.groupProperties, &layer_.properties, &object_.properties}) {
            std::ranges::copy_if(*each, std::back_inserter(inherited), [](const CustomProperty& property) {
                return property.name == "IsSolid" || property.name == "Group" || property.name == "CollidesWith";
            });
        }
        return inherited;
    }

    MapConversion& conversion_;
    const Layer& layer_;
    std::map<const TilesetUse*, ShownTile> tilesets_;
    /// The object that is being added, and its entity's Scale.
    Object object_;
    float scale_ = 1;
};

} // namespace

void addObjects(MapConversion& conversion, const Layer& layer, int drawingLayer, Guid parent) {
    ObjectConverter converter(conversion, layer);
    for (const Object& object : layer.objects) {
        converter.add(object, drawingLayer, parent);
    }
}

} // namespace weft::tiled
