// Reads tilesets and templates.
#include "tiled_xml.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace weft::tiled {
namespace {

constexpr int kMaxTileSide = Image::kMaxSide;

std::uint32_t readTileId(Element& element, std::string_view name) {
    return static_cast<std::uint32_t>(element.integer(name, 0, kMaxTileId));
}

Cell readSides(Element& element, std::string_view x, std::string_view y, int least = 0) {
    return Cell{element.integer(x, least, kMaxTileSide, 0), element.integer(y, least, kMaxTileSide, 0)};
}

void readCollisionShapes(Element& group, TileEntry& tile) {
    group.ignore({"id", "name", "class", "color", "draworder", "opacity", "visible", "locked", "x", "y", "width",
                  "height", "tintcolor", "parallaxx", "parallaxy", "mode"});
    const Pixel offset = group.pair("offsetx", "offsety");
    group.forEachChild({"object", "properties"}, [&](Element& child) {
        if (child.is("properties")) {
            // Old versions of the editor let them be set here, and later ones show them as the tile's.
            const CustomProperties properties = readProperties(child);
            tile.properties.insert(tile.properties.begin(), properties.begin(), properties.end());
        } else {
            tile.shapes.emplace_back(readObject(child)).position += offset;
        }
    });
}

TileEntry readTileEntry(Element& element) {
    TileEntry tile{.className = element.className(),
                   .corner = readSides(element, "x", "y"),
                   .size = readSides(element, "width", "height"),
                   .where = element.where()};
    element.ignore({"probability", "terrain"});
    element.forEachChild({"properties", "image", "objectgroup", "animation"}, [&tile](Element& child) {
        if (child.is("properties")) {
            std::ranges::move(readProperties(child), std::back_inserter(tile.properties));
        } else if (child.is("image")) {
            tile.image = readImage(child);
        } else if (child.is("objectgroup")) {
            readCollisionShapes(child, tile);
        } else {
            child.forEachChild({"frame"}, [&tile](Element& frame) {
                tile.animation.push_back({readTileId(frame, "tileid"),
                                          static_cast<std::uint32_t>(frame.integer("duration", 0, 1'000'000'000))});
            });
        }
    });
    return tile;
}

void readTilesetChild(Element& child, Tileset& tileset) {
    if (child.is("image")) {
        tileset.image = readImage(child);
    } else if (child.is("properties")) {
        tileset.properties = readProperties(child);
    } else if (child.is("tileoffset")) {
        tileset.offset = readSides(child, "x", "y", -kMaxTileSide);
    } else if (child.is("grid")) {
        const Cell cell = glm::max(readSides(child, "width", "height"), 1);
        if (child.word("orientation", {"orthogonal", "isometric"}) == 1) {
            tileset.isometricCell = cell;
        }
    } else {
        const std::uint32_t id = readTileId(child, "id");
        if (const auto [first, isNew] = tileset.tiles.emplace(id, readTileEntry(child)); !isNew) {
            child.diagnostics().error(child.where(),
                                      fmt::format("line {} has the tile {} already", first->second.where.line, id));
        }
    }
}

Tileset readTileset(Element& element) {
    Tileset tileset{.name = element.get("name").value_or(""),
                    .className = element.className(),
                    .tileSize = readSides(element, "tilewidth", "tileheight"),
                    .spacing = element.integer("spacing", 0, kMaxTileSide, 0),
                    .margin = element.integer("margin", 0, kMaxTileSide, 0),
                    .fitsCells = element.word("tilerendersize", {"tile", "grid"}) == 1,
                    .keepsProportions = element.word("fillmode", {"stretch", "preserve-aspect-fit"}) == 1,
                    .where = element.where()};
    if (const std::size_t align =
            element.word("objectalignment", {"unspecified", "topleft", "top", "topright", "left", "center", "right",
                                             "bottomleft", "bottom", "bottomright"})) {
        const std::size_t row = (align - 1) / 3;
        tileset.alignment = Pixel((align - 1) % 3, row) / 2.0;
    }
    // As in Tiled, the image itself decides how many tiles there are. The rest only helps with editing.
    element.ignore({"tilecount", "columns", "backgroundcolor", "version", "tiledversion"});
    element.forEachChild({"image", "tileoffset", "grid", "tile", "properties"},
                         [&tileset](Element& child) { readTilesetChild(child, tileset); },
                         {"editorsettings", "terraintypes", "wangsets", "transformations"});
    if (tileset.image && (tileset.tileSize.x == 0 || tileset.tileSize.y == 0)) {
        element.diagnostics().error(element.where(), "a tileset with one image needs a tilewidth and a tileheight");
    }
    return tileset;
}

} // namespace

const TilesetUse* tilesetUseOf(const std::vector<TilesetUse>& tilesets, std::uint32_t number) {
    const auto after = std::ranges::upper_bound(tilesets, number, {}, &TilesetUse::firstNumber);
    return after != tilesets.begin() ? &after[-1] : nullptr;
}

TilesetUse readTilesetUse(Element& element) {
    TilesetUse use{static_cast<std::uint32_t>(element.integer("firstgid", 1, kMaxTileNumber))};
    if (const std::optional<PathReference> file = element.path("source", Tileset::kTag)) {
        use.file = *file;
    } else {
        use.embedded = std::make_shared<const Tileset>(readTileset(element));
    }
    return use;
}

std::optional<Tileset> Tileset::load(const Source& source, Diagnostics& diagnostics) {
    std::optional<Tileset> tileset;
    return readRoot(source, "tileset", diagnostics, [&](Element& root) { tileset = readTileset(root); }) ? tileset
                                                                                                         : std::nullopt;
}

std::optional<Template> Template::load(const Source& source, Diagnostics& diagnostics) {
    Template made;
    const bool isValid = readRoot(source, "template", diagnostics, [&made](Element& root) {
        root.forEachChild({"tileset", "object"}, [&made](Element& child) {
            if (child.is("tileset")) {
                made.tilesets.push_back(readTilesetUse(child));
            } else {
                made.object = readObject(child);
            }
        });
        if (made.object.where.line == 0 || made.object.templateFile) {
            root.diagnostics().error(root.where(), "a template needs an object that has no template of its own");
        }
        if (!made.tilesets.empty() && (made.tilesets.size() > 1 || made.tilesets.front().embedded)) {
            root.diagnostics().error(root.where(), "a template can have one tileset, which must be a file of its own");
        }
    });
    return isValid ? std::optional(std::move(made)) : std::nullopt;
}

} // namespace weft::tiled
