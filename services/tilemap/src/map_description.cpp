// What `weft show` and `weft check` learn of Tiled's files: their counts, and the files that they name.
#include "tiled_files.hpp"

#include <weft/text/name_lists.hpp>
#include <weft/text/value_text.hpp>

#include <algorithm>

namespace weft::tiled {
namespace {

constexpr std::array kOrientationWords{"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
constexpr std::array kLayerWords{"tiles", "objects", "image"};
constexpr std::array kShapeWords{"rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text"};

/// Collects the paths in a file, and the URNs in its text properties. Whether a tileset or one of its files is needed
/// shows only when a map is loaded, so here those may be missing.
struct ReferenceCollector {
    void add(PathReference path) {
        path.mayBeMissing = mayBeMissing;
        if (!isEditorResource(path.path)) {
            paths.push_back(std::move(path));
        }
    }
    void add(const CustomProperties& properties) {
        for (const CustomProperty& property : properties) {
            if (const auto asset = parse<AssetId>(property.value); asset && !asset->urn.empty()) {
                urns.push_back({asset->urn, property.where});
            } else if (property.type == "file" && !asset) {
                add(PathReference{property.value, "", property.where});
            }
            add(property.members);
        }
    }
    void add(const std::optional<ImageUse>& image) {
        if (image && !image->embedded) {
            add(image->file);
        }
    }
    void add(const Object& object) {
        if (object.templateFile) {
            add(*object.templateFile);
        }
        add(object.properties);
    }
    void add(const Tileset& tileset) {
        mayBeMissing = true;
        add(tileset.image);
        add(tileset.properties);
        for (const auto& [id, tile] : tileset.tiles) {
            add(tile.image);
            add(tile.properties);
            std::ranges::for_each(tile.shapes, [this](const Object& shape) { add(shape); });
        }
    }
    void add(const std::vector<TilesetUse>& tilesets) {
        mayBeMissing = true;
        for (const TilesetUse& use : tilesets) {
            use.embedded ? add(*use.embedded) : add(use.file);
        }
    }
    void add(const Template& file) {
        add(file.object);
        add(file.tilesets);
    }
    void add(const Project& project) {
        mayBeMissing = true;
        for (const auto& [name, members] : project.classes) {
            add(members);
        }
    }
    void add(const MapFile& map) {
        add(map.tilesets);
        mayBeMissing = map.isRuleMap;
        add(map.properties);
        for (const Layer& layer : map.layers) {
            add(layer.appearance.groupProperties);
            add(layer.properties);
            add(layer.image);
            std::ranges::for_each(layer.objects, [this](const Object& object) { add(object); });
        }
    }

    std::vector<PathReference> paths;
    std::vector<AssetReference> urns;
    /// Whether the paths that are added next may be missing.
    bool mayBeMissing = false;
};

void describeCustom(std::string_view name, const CustomProperties& properties, StateVisitor& visitor) {
    visitor.object(name, [&] {
        for (const CustomProperty& each : properties) {
            each.isCompound() ? describeCustom(each.name, each.members, visitor) : visitor.field(each.name, each.value);
        }
    });
}

void describeObject(const Object& object, StateVisitor& visitor) {
    visitor.field("id", object.id);
    visitor.field("name", object.name.value_or(""));
    visitor.field("class", object.className);
    if (object.templateFile) {
        visitor.field("template", object.templateFile->path);
    }
    if (object.tile) {
        visitor.field("tile", object.tile.number);
    } else if (object.shapeKind || !object.templateFile) {
        visitor.field("shape",
                      kShapeWords.at(static_cast<std::size_t>(object.shapeKind.value_or(ShapeKind::Rectangle))));
    }
    visitor.field("position", Vec2(object.position));
    describeCustom("properties", object.properties, visitor);
}

void describeLayer(const Layer& layer, StateVisitor& visitor) {
    visitor.field("name", layer.name);
    visitor.field("kind", kLayerWords.at(static_cast<std::size_t>(layer.kind)));
    visitor.field("visible", layer.appearance.isVisible);
    describeCustom("properties", layer.properties, visitor);
    if (layer.kind == LayerKind::Objects) {
        detail::showObjectList(visitor, "objects", layer.objects, describeObject);
    }
}

void describeCounts(const MapFile& map, StateVisitor& visitor) {
    std::uint64_t filled = 0;
    std::uint64_t flipped = 0;
    std::uint64_t sum = 0;
    std::size_t objects = 0;
    for (const Layer& layer : map.layers) {
        for (const Cell block : layer.tiles.blocks()) {
            for (const std::uint32_t bits : *layer.tiles.find(block)) {
                const std::uint32_t number = Tile::ofBits(bits).number;
                filled += number != 0 ? 1 : 0;
                flipped += number != bits ? 1 : 0;
                sum += number;
            }
        }
        objects += layer.objects.size();
    }
    visitor.field("orientation", kOrientationWords.at(static_cast<std::size_t>(map.geometry.orientation)));
    visitor.field("infinite", map.isInfinite ? 1 : 0);
    visitor.field("tilesets", map.tilesets.size());
    visitor.field("layers", map.layers.size());
    visitor.field("tile_layers", std::ranges::count(map.layers, LayerKind::Tiles, &Layer::kind));
    visitor.field("object_layers", std::ranges::count(map.layers, LayerKind::Objects, &Layer::kind));
    visitor.field("image_layers", std::ranges::count(map.layers, LayerKind::Image, &Layer::kind));
    visitor.field("groups", map.groupCount);
    visitor.field("nonempty_tiles", filled);
    visitor.field("flipped_tiles", flipped);
    visitor.field("gid_sum", sum);
    visitor.field("objects", objects);
}

} // namespace

void MapFile::describe(StateVisitor& visitor) const {
    visitor.object("counts", [&] { describeCounts(*this, visitor); });
    visitor.field("automapping_rules", isRuleMap);
    visitor.field("size", Vec2(geometry.size));
    visitor.field("cell_size", Vec2(geometry.cellSize));
    describeCustom("properties", properties, visitor);
    detail::showObjectList(visitor, "layers", layers, describeLayer);
}

void Tileset::describe(StateVisitor& visitor) const {
    const auto count = [this](auto part) {
        return std::ranges::count_if(tiles, [part](const auto& entry) { return !(entry.second.*part).empty(); });
    };
    visitor.object("counts", [&] {
        visitor.field("described_tiles", tiles.size());
        visitor.field("animated_tiles", count(&TileEntry::animation));
        visitor.field("solid_tiles", count(&TileEntry::shapes));
    });
    visitor.field("name", name);
    visitor.field("tile_size", Vec2(tileSize));
    describeCustom("properties", properties, visitor);
    detail::showObjectList(visitor, "tiles", tiles, [](const auto& entry, StateVisitor& fields) {
        fields.field("id", entry.first);
        fields.field("class", entry.second.className);
        describeCustom("properties", entry.second.properties, fields);
    });
}

void Template::describe(StateVisitor& visitor) const {
    visitor.object("counts", [&] { visitor.field("properties", object.properties.size()); });
    visitor.object("object", [&] { describeObject(object, visitor); });
}

void Project::describe(StateVisitor& visitor) const {
    visitor.object("counts", [&] { visitor.field("classes", classes.size()); });
    visitor.object("classes", [&] {
        for (const auto& [name, members] : classes) {
            describeCustom(name, members, visitor);
        }
    });
}

template <class File>
std::vector<PathReference> NamesFiles<File>::paths() const {
    ReferenceCollector collector;
    collector.add(static_cast<const File&>(*this));
    return collector.paths;
}

template <class File>
std::vector<AssetReference> NamesFiles<File>::references() const {
    ReferenceCollector collector;
    collector.add(static_cast<const File&>(*this));
    std::ranges::transform(collector.paths, std::back_inserter(collector.urns), &PathReference::byName);
    return collector.urns;
}

template struct NamesFiles<MapFile>;
template struct NamesFiles<Project>;
template struct NamesFiles<Template>;
template struct NamesFiles<Tileset>;

} // namespace weft::tiled
