// Reads maps. Groups are folded into the layers that they hold.
#include "tiled_xml.hpp"

#include <weft/core/names.hpp>
#include <weft/text/xml_size.hpp>
#include <weft/world/limits.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::tiled {
namespace {

MapGeometry readGeometry(Element& element) {
    const std::size_t order = element.word("renderorder", {"right-down", "right-up", "left-down", "left-up"});
    MapGeometry geometry{static_cast<Orientation>(element.word(
                             "orientation", {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"})),
                         Cell{element.integer("width", 0, kMaxCell), element.integer("height", 0, kMaxCell)}};
    const int least = geometry.hasRows() ? 1 : 2;
    geometry.cellSize = Cell{element.integer("tilewidth", least, Image::kMaxSide),
                             element.integer("tileheight", least, Image::kMaxSide)};
    geometry.staggerAxis = element.word("staggeraxis", {"y", "x"}) == 0 ? 1 : 0;
    geometry.shiftsEven = element.word("staggerindex", {"odd", "even"}) == 1;
    const bool isHexagonal = geometry.orientation == Orientation::Hexagonal;
    geometry.hexSide =
        element.integer("hexsidelength", 0, isHexagonal ? geometry.cellSize[geometry.staggerAxis] : kMaxCell, 0);
    const Cell skew{element.integer("skewx", -Image::kMaxSide, Image::kMaxSide, 0),
                    element.integer("skewy", -Image::kMaxSide, Image::kMaxSide, 0)};
    geometry.skew = geometry.orientation == Orientation::Oblique ? skew : Cell(0);
    if (geometry.skew.x * geometry.skew.y == geometry.cellSize.x * geometry.cellSize.y) {
        element.diagnostics().error(element.where("skewx"), "with this skew the cells have no area");
    }
    geometry.drawsLeftward = order >= 2;
    geometry.drawsUpward = order % 2 == 1;
    return geometry;
}

LayerAppearance readAppearance(Element& element, LayerAppearance appearance) {
    appearance.offset += element.pair("offsetx", "offsety");
    appearance.parallax *= Vec2(element.pair("parallaxx", "parallaxy", 1));
    appearance.tint = multiplied(appearance.tint, element.color("tintcolor").value_or(ColorA()));
    appearance.tint.a *= std::clamp(element.get<float>("opacity").value_or(1), 0.F, 1.F);
    appearance.isVisible = element.get<bool>("visible").value_or(true) && appearance.isVisible;
    appearance.blend.clear();
    if (const std::string mode = foldCase(trim(element.get("mode").value_or("normal")));
        mode == "add" || mode == "multiply" || mode == "screen" || mode == "exclusion") {
        appearance.blend = mode;
    } else if (mode != "normal") {
        element.diagnostics().warning(element.where("mode"), fmt::format("the blend mode {} is drawn as normal", mode),
                                      "use normal, add, multiply, screen or exclusion");
    }
    element.ignore({"locked"});
    return appearance;
}

/// As Automapping reads them, layers are called `input_Ground`, `output2_Walls`, `regions`, `rule_options` and so on.
bool holdsRules(const MapFile& map) {
    const auto hasLayer = [&map](std::string_view start) {
        return std::ranges::any_of(map.layers, [start](const Layer& layer) {
            return foldCase(layer.name).starts_with(start) && layer.name.find('_') != std::string::npos;
        });
    };
    const auto isAllowed = [](const Layer& layer) {
        return layer.kind == LayerKind::Image || layer.name.starts_with("//") ||
               layer.name.find('_') != std::string::npos || foldCase(layer.name).starts_with("regions");
    };
    const auto isEditors = [](const TilesetUse& use) { return isEditorResource(use.file.path); };
    return hasLayer("input") && (std::ranges::any_of(map.tilesets, isEditors) ||
                                 (hasLayer("output") && std::ranges::all_of(map.layers, isAllowed)));
}

/// Gives each of `items` an id of its own. One that has none, as in old files, or an earlier one's, gets a new one.
template <class T>
void makeIdsUnique(const std::vector<T*>& items, Diagnostics& diagnostics) {
    std::map<std::uint32_t, const T*> owners;
    for (T* item : items) {
        if (const auto [first, isNew] = owners.emplace(item->id, item); !isNew && item->id != 0) {
            diagnostics.warning(item->where,
                                fmt::format("line {} has the id {} already", first->second->where.line, item->id));
            item->id = 0;
        }
    }
    // Far above those that Tiled gives, so that no reference means one by chance.
    std::uint32_t next = 1U << 31U;
    for (T* item : items) {
        while (item->id == 0) {
            item->id = owners.contains(++next) ? 0 : next;
        }
    }
}

class MapReader {
public:
    MapReader(MapFile& map, const std::string& file, Diagnostics& diagnostics)
        : map_(map), data_(map.numbers, file, diagnostics) {}

    void read(Element& root) {
        map_.geometry = readGeometry(root);
        map_.isInfinite = root.get<bool>("infinite").value_or(false);
        map_.className = root.className();
        map_.background = root.color("backgroundcolor");
        map_.parallaxOrigin = root.pair("parallaxoriginx", "parallaxoriginy");
        map_.where = root.where();
        root.ignore({"nextlayerid", "nextobjectid", "compressionlevel"});
        root.forEachChild({"properties", "tileset", "layer", "objectgroup", "imagelayer", "group"},
                          [this](Element& child) {
                              if (child.is("properties")) {
                                  map_.properties = readProperties(child);
                              } else if (child.is("tileset")) {
                                  map_.tilesets.push_back(readTilesetUse(child));
                              } else {
                                  readLayerOrGroup(child, {});
                              }
                          },
                          {"editorsettings"});
        data_.decode(map_.layers);
        std::ranges::stable_sort(map_.tilesets, {}, &TilesetUse::firstNumber);
        assignIds(root.diagnostics());
        map_.isRuleMap = holdsRules(map_);
    }

private:
    void readLayerOrGroup(Element& element, const LayerAppearance& around) {
        Layer layer{.id = element.get<std::uint32_t>("id").value_or(0),
                    .name = std::string(trim(element.get("name").value_or(""))),
                    .className = element.className(),
                    .appearance = readAppearance(element, around),
                    .where = element.where()};
        // These come first, wherever they stand, since a group hands them down.
        element.forEachChild({"properties"}, [&layer](Element& child) { layer.properties = readProperties(child); },
                             {"data", "object", "image", "layer", "objectgroup", "imagelayer", "group"});
        if (element.is("group")) {
            readGroup(element, layer);
            return;
        }
        if (element.is("layer")) {
            readTiles(element);
        } else if (element.is("objectgroup")) {
            readObjects(element, layer);
        } else {
            readImageLayer(element, layer);
        }
        map_.layers.push_back(std::move(layer));
    }

    void readGroup(Element& element, Layer& group) {
        element.ignore({"x", "y", "width", "height"});
        ++map_.groupCount;
        group.appearance.groups.push_back(group.name);
        std::ranges::copy(group.properties, std::back_inserter(group.appearance.groupProperties));
        element.forEachChild({"layer", "objectgroup", "imagelayer", "group"},
                             [&](Element& child) { readLayerOrGroup(child, group.appearance); }, {"properties"});
    }

    void readTiles(Element& element) {
        const Cell size{element.integer("width", 0, kMaxCell, map_.geometry.size.x),
                        element.integer("height", 0, kMaxCell, map_.geometry.size.y)};
        if (element.pair("x", "y") != Pixel(0)) {
            element.diagnostics().warning(element.where(), "a tile layer's x and y are not used", "give it an offset");
        }
        element.forEachChild(
            {"data"}, [&](Element& data) { data_.add(data, map_.isInfinite ? Cell(0) : size, map_.layers.size()); },
            {"properties"});
    }

    void readObjects(Element& element, Layer& layer) const {
        layer.kind = LayerKind::Objects;
        element.ignore({"color", "x", "y", "width", "height"});
        element.forEachChild({"object"}, [&layer](Element& child) { layer.objects.push_back(readObject(child)); },
                             {"properties"});
        if (element.word("draworder", {"topdown", "index"}) == 0) {
            // The editor stacks them by their height on the screen. Tiled's rasterizer goes by the y that is written.
            std::ranges::stable_sort(layer.objects, {},
                                     [this](const Object& object) { return map_.geometry.project(object.position).y; });
        }
    }

    static void readImageLayer(Element& element, Layer& layer) {
        layer.kind = LayerKind::Image;
        layer.repeatsX = element.get<bool>("repeatx").value_or(false);
        layer.repeatsY = element.get<bool>("repeaty").value_or(false);
        // Before there were offsets, these held the same.
        if (const Pixel place = element.pair("x", "y"); !element.get("offsetx")) {
            layer.appearance.offset += place;
        }
        element.ignore({"width", "height"});
        element.forEachChild({"image"}, [&layer](Element& child) { layer.image = readImage(child); }, {"properties"});
    }

    void assignIds(Diagnostics& diagnostics) {
        std::vector<Layer*> layers;
        std::vector<Object*> objects;
        for (Layer& layer : map_.layers) {
            layers.push_back(&layer);
            std::ranges::transform(layer.objects, std::back_inserter(objects), [](Object& object) { return &object; });
        }
        makeIdsUnique(layers, diagnostics);
        makeIdsUnique(objects, diagnostics);
    }

    MapFile& map_;
    TileDataReader data_;
};

} // namespace

std::optional<MapFile> MapFile::load(const Source& source, Diagnostics& diagnostics) {
    if (!checkTagCount(source, "object", kMaxEntities, diagnostics)) {
        return std::nullopt;
    }
    MapFile map;
    return readRoot(source, "map", diagnostics,
                    [&](Element& root) { MapReader(map, source.file, diagnostics).read(root); })
               ? std::optional(std::move(map))
               : std::nullopt;
}

} // namespace weft::tiled
