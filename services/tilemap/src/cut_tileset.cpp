#include "cut_tileset.hpp"

#include <weft/collision/terrain.hpp>
#include <weft/graphics/picture_format.hpp>
#include <weft/text/value_text.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::tiled {
namespace {

/// Each tile gets texels of its own, so that no filter can reach a neighbour's.
Frame cutOut(const std::shared_ptr<const Bitmap>& bitmap, Cell corner, Cell size) {
    if (size == Cell(bitmap->width, bitmap->height)) {
        return Frame::of(bitmap);
    }
    Bitmap part = Bitmap::filled(size.x, size.y);
    for (int row = 0; row < size.y; ++row) {
        std::copy_n(&bitmap->at(corner.x, corner.y + row), size.x, &part.at(0, row));
    }
    return Frame::of(std::make_shared<const Bitmap>(std::move(part)));
}

void cutSheet(CutTileset& cut, const ImageUse& image, LinkedFiles& files) {
    const Tileset& tileset = cut.tileset;
    const std::shared_ptr<const Bitmap> bitmap = files.bitmap(image);
    const Cell size = bitmap ? Cell(bitmap->width, bitmap->height) : glm::min(image.size, Image::kMaxSide);
    const Cell pitch = tileset.tileSize + tileset.spacing;
    const Cell count = glm::max((size - tileset.margin + tileset.spacing) / pitch, 0);
    if (const int total = count.x * count.y; total > static_cast<int>(kMaxTileId) + 1 || (bitmap && total == 0)) {
        files.diagnostics.error(image.file.where,
                                fmt::format("{} has room for {} tiles of {} by {}, and a tileset has from 1 to {}",
                                            image.file.path, total, tileset.tileSize.x, tileset.tileSize.y,
                                            kMaxTileId + 1));
        return;
    }
    if (image.size.x > 0 && (image.size.x - tileset.margin + tileset.spacing) / pitch.x != count.x) {
        files.diagnostics.warning(image.file.where,
                                  fmt::format("{} is now {} texels wide, and not {}, so its tiles have other ids",
                                              image.file.path, size.x, image.size.x),
                                  "open the maps in Tiled, and let it adjust them");
    }
    const Frame placeholder = placeholderFrame();
    for (int id = 0; id < count.x * count.y; ++id) {
        TileKind& kind = cut.tiles[static_cast<std::uint32_t>(id)];
        kind.size = tileset.tileSize;
        kind.frame = bitmap
                         ? cutOut(bitmap, Cell(id % count.x, id / count.x) * pitch + tileset.margin, tileset.tileSize)
                         : placeholder;
    }
}

void cutOwnImage(TileKind& kind, const TileEntry& entry, const ImageUse& image, LinkedFiles& files) {
    const std::shared_ptr<const Bitmap> bitmap = files.bitmap(image);
    const Cell whole = bitmap ? Cell(bitmap->width, bitmap->height) : glm::max(image.size, 1);
    const Cell size = entry.size.x > 0 && entry.size.y > 0 ? entry.size : whole;
    const bool fits = glm::max(entry.corner + size, whole) == whole;
    if (bitmap && !fits) {
        files.diagnostics.error(entry.where, fmt::format("the tile reaches beyond {}, which is {} by {} texels",
                                                         image.file.path, whole.x, whole.y));
    }
    kind.size = size;
    kind.frame = bitmap && fits ? cutOut(bitmap, entry.corner, size) : placeholderFrame();
}

/// Tiles of one sheet cannot outgrow it. Those with their own image may overlap, or each copy it to clear a colour.
bool fitsOwnImages(const Tileset& tileset, LinkedFiles& files) {
    double texels = 0;
    for (const auto& [id, entry] : tileset.tiles) {
        const bool isPart = entry.size.x > 0 && entry.size.y > 0;
        const Asset<Image> image = entry.image ? files.load<Image>(entry.image->file) : Asset<Image>();
        const Cell whole = image ? Cell(image->bitmap->width, image->bitmap->height) : Cell(0);
        const Cell copied = image && entry.image->clearColor ? whole : Cell(0);
        const Cell part = isPart && entry.size != whole ? glm::min(entry.size, whole) : Cell(0);
        texels += std::max(copied.x * copied.y, part.x * part.y);
    }
    if (texels > 2.0 * Image::kMaxSide * Image::kMaxSide) {
        files.diagnostics.error(tileset.where, "the tiles have more texels than two of the largest images");
        return false;
    }
    return true;
}

void addOutlines(TileKind& kind, const TileEntry& entry, Diagnostics& diagnostics) {
    for (const Object& shape : entry.shapes) {
        try {
            Outline outline = collisionOutlineOf(shape, *kind.tileset, static_cast<int>(kind.size.y));
            if (!outline.pieces().empty()) {
                kind.outlines.push_back(std::move(outline));
            }
        } catch (const Error& error) {
            diagnostics.warning(shape.where, "this collision shape is not solid: " + error.diagnostic().message);
        }
    }
    kind.info.isSolid = !kind.outlines.empty();
}

void addTileProperties(TileKind& kind, const CustomProperties& properties, LinkedFiles& files) {
    for (const CustomProperty& property : flattened(properties)) {
        std::erase_if(kind.info.properties, [&property](const NamedValue& each) { return each.name == property.name; });
        kind.info.properties.push_back({property.name, plainValueOf(property, files.assets.web(), files.diagnostics)});
        if (property.name != "Cost") {
            continue;
        }
        if (const auto cost = parse<float>(property.value); cost >= kMinGroundCost && cost <= kMaxGroundCost) {
            kind.cost = cost;
        } else {
            files.diagnostics.error(
                property.where,
                wrongValueMessage("Cost", fmt::format("a number from {} to {}", kMinGroundCost, kMaxGroundCost),
                                  property.value),
                "a tile that cannot be crossed needs a collision shape");
        }
    }
}

void addAnimation(TileKind& kind, const TileEntry& entry, const CutTileset& cut, Diagnostics& diagnostics) {
    std::uint64_t end = 0;
    for (const AnimationFrame& frame : entry.animation) {
        const auto shown = cut.tiles.find(frame.id);
        if (shown == cut.tiles.end()) {
            diagnostics.error(entry.where, fmt::format("the animation shows tile {}, which is not there", frame.id));
        } else if (frame.milliseconds > 0) {
            kind.animation.emplace_back(end += frame.milliseconds, &shown->second);
        }
    }
}

} // namespace

std::shared_ptr<const Bitmap> LinkedFiles::bitmap(const ImageUse& image) {
    const Asset<Image> asset = load<Image>(image.file);
    if (!asset || !image.clearColor) {
        return asset ? asset->bitmap : nullptr;
    }
    Bitmap cleared = *asset->bitmap;
    std::ranges::replace(cleared.texels, *image.clearColor, Texel());
    return std::make_shared<const Bitmap>(std::move(cleared));
}

const Tileset* LinkedFiles::tileset(const TilesetUse& use) {
    return use.embedded ? use.embedded.get() : load<Tileset>(use.file).get();
}

bool LinkedFiles::haveChanged() const {
    return std::ranges::any_of(watches_, [](const auto& hasChanged) { return hasChanged(); });
}

std::optional<std::string> soleUrnOf(const AssetInfo& asset, const AssetWeb& web) {
    Urn tagged{{asset.tags.begin(), asset.tags.end()}};
    tagged.specifiers.push_back(asset.name);
    // Each holds the tag of its type, which tells a picture's format.
    const std::string type = asset.tags.size() > 1 ? asset.tags[1] : asset.name;
    for (const std::string& urn : {asset.urn(), tagged.text(), Urn{{type, "llid", asset.id.dashed()}}.text()}) {
        if (const AssetInfo* found = web.find(urn); found != nullptr && found->file() == asset.file()) {
            return urn;
        }
    }
    return std::nullopt;
}

Value plainValueOf(const CustomProperty& property, const AssetWeb& web, Diagnostics& diagnostics) {
    if (property.type == "int" || property.type == "object") {
        return parse<std::int32_t>(property.value).value_or(0);
    }
    if (property.type == "float") {
        return parse<float>(property.value).value_or(0);
    }
    if (property.type == "bool") {
        return parse<bool>(property.value).value_or(false);
    }
    if (property.type == "color") {
        return parseHexColor(property.value).value_or(ColorA());
    }
    if (property.type != "file") {
        return property.value;
    }
    if (const std::optional<AssetId> urn = parse<AssetId>(property.value)) {
        return *urn;
    }
    // The map can do without it, so only `weft check`, which follows every path, makes this an error.
    Diagnostics warnings([&diagnostics](Diagnostic fault) {
        fault.severity = Severity::Warning;
        diagnostics.report(std::move(fault));
    });
    const AssetInfo* asset = locateReference({property.value, "", property.where}, web, warnings).asset;
    return AssetId{asset != nullptr ? soleUrnOf(*asset, web).value_or(asset->urn()) : ""};
}

CustomProperties flattened(const CustomProperties& properties) {
    CustomProperties flat;
    for (const CustomProperty& property : properties) {
        if (!property.isCompound()) {
            flat.push_back(property);
        }
        for (CustomProperty& member : flattened(property.members)) {
            member.name = property.name + '.' + member.name;
            flat.push_back(std::move(member));
        }
    }
    return flat;
}

const Frame& TileKind::frameAt(double seconds) const {
    if (animation.empty() || !std::isfinite(seconds)) {
        return frame;
    }
    // Time is a sum of rounded steps, so it can fall just short of an end that it is meant to reach.
    const double time = std::fmod(std::max(seconds, 0.0) * 1000 + 0.01, static_cast<double>(animation.back().first));
    return std::ranges::upper_bound(animation, static_cast<std::uint64_t>(time), {},
                                    [](const auto& each) { return each.first; })
        ->second->frame;
}

CutTileset::CutTileset(const Tileset& file, LinkedFiles& files) : tileset(file) {
    if (tileset.image) {
        cutSheet(*this, *tileset.image, files);
    }
    const bool fits = fitsOwnImages(tileset, files);
    for (const auto& [id, entry] : tileset.tiles) {
        if (entry.image && fits) {
            cutOwnImage(tiles[id], entry, *entry.image, files);
        }
    }
    TileKind common;
    addTileProperties(common, tileset.properties, files);
    for (auto& [id, kind] : tiles) {
        kind.tileset = &tileset;
        kind.info = {tileset.name, id, "", common.info.properties};
        kind.cost = common.cost;
        if (const auto entry = tileset.tiles.find(id); entry != tileset.tiles.end()) {
            kind.info.className = entry->second.className;
            addOutlines(kind, entry->second, files.diagnostics);
            addTileProperties(kind, entry->second.properties, files);
            addAnimation(kind, entry->second, *this, files.diagnostics);
        }
    }
}

} // namespace weft::tiled
