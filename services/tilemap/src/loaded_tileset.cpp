#include "loaded_tileset.hpp"

#include <weft/collision/terrain.hpp>
#include <weft/graphics/picture_format.hpp>
#include <weft/text/value_text.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::tiled {
namespace {

/// Each tile gets texels of its own, so that no filter can reach a neighbour's.
Frame copyRegion(const std::shared_ptr<const Bitmap>& bitmap, Cell corner, Cell size) {
    if (size == Cell(bitmap->width, bitmap->height)) {
        return Frame::of(bitmap);
    }
    Bitmap part = Bitmap::filled(size.x, size.y);
    for (int row = 0; row < size.y; ++row) {
        std::copy_n(&bitmap->at(corner.x, corner.y + row), size.x, &part.at(0, row));
    }
    return Frame::of(std::make_shared<const Bitmap>(std::move(part)));
}

void sliceSheet(LoadedTileset& loaded, const ImageUse& image, LinkedFiles& files) {
    const Tileset& tileset = loaded.tileset;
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
        TileKind& kind = loaded.tiles[static_cast<std::uint32_t>(id)];
        kind.size = tileset.tileSize;
        kind.frame =
            bitmap ? copyRegion(bitmap, Cell(id % count.x, id / count.x) * pitch + tileset.margin, tileset.tileSize)
                   : placeholder;
    }
}

void loadTileImage(TileKind& kind, const TileEntry& entry, const ImageUse& image, LinkedFiles& files) {
    const std::shared_ptr<const Bitmap> bitmap = files.bitmap(image);
    const Cell whole = bitmap ? Cell(bitmap->width, bitmap->height) : glm::max(image.size, 1);
    const Cell size = entry.size.x > 0 && entry.size.y > 0 ? entry.size : whole;
    const bool fits = glm::max(entry.corner + size, whole) == whole;
    if (bitmap && !fits) {
        files.diagnostics.error(entry.where, fmt::format("the tile reaches beyond {}, which is {} by {} texels",
                                                         image.file.path, whole.x, whole.y));
    }
    kind.size = size;
    kind.frame = bitmap && fits ? copyRegion(bitmap, entry.corner, size) : placeholderFrame();
}

/// Whether the tiles' copied texels stay within the limit. Tiles of one sheet cannot outgrow it. Those with their own
/// image may overlap, or each copy it to clear a colour.
bool checkTexelLimit(const Tileset& tileset, LinkedFiles& files) {
    // Each tile reports its own image.
    Diagnostics ignored;
    LinkedFiles quiet(files, ignored);
    double texels = 0;
    for (const auto& [id, entry] : tileset.tiles) {
        const bool isPart = entry.size.x > 0 && entry.size.y > 0;
        const Asset<Image> image =
            entry.image && !entry.image->embedded ? quiet.load<Image>(entry.image->file) : Asset<Image>();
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

void addOutlines(TileKind& kind, const TileEntry& entry, LinkedFiles& files) {
    for (const Object& shape : collisionShapesOf(entry, files)) {
        try {
            Outline outline = collisionOutlineOf(shape, *kind.tileset, static_cast<int>(kind.size.y));
            if (!outline.pieces().empty()) {
                kind.outlines.push_back(std::move(outline));
            }
        } catch (const Error& error) {
            files.diagnostics.warning(shape.where, "this collision shape is not solid: " + error.diagnostic().message);
        }
    }
    kind.info.isSolid = !kind.outlines.empty();
}

/// Adds a property or, for a class or a list, its members, which are called `property.member`.
void addFlattened(TileInfo& info, const CustomProperty& property, const std::string& prefix, const LinkedFiles& files) {
    if (!property.isCompound()) {
        info.properties.push_back({prefix + property.name, files.plainValueOf(property)});
    }
    for (const CustomProperty& member : property.members) {
        addFlattened(info, member, prefix + property.name + '.', files);
    }
}

/// A later property takes the place of an earlier one, and of all of its members.
void addTileProperties(TileKind& kind, const CustomProperties& properties, LinkedFiles& files) {
    for (const CustomProperty& whole : properties) {
        std::erase_if(kind.info.properties, [&whole](const NamedValue& each) {
            return each.name == whole.name || (whole.isCompound() && each.name.starts_with(whole.name + '.'));
        });
        addFlattened(kind.info, whole, "", files);
        if (whole.name != "Cost" || whole.isCompound()) {
            continue;
        }
        if (const auto cost = parse<float>(whole.value); cost >= kMinGroundCost && cost <= kMaxGroundCost) {
            kind.cost = cost;
        } else if (!whole.isDefault) {
            files.diagnostics.error(
                whole.where,
                wrongValueMessage("Cost", fmt::format("a number from {} to {}", kMinGroundCost, kMaxGroundCost),
                                  whole.value),
                "a tile that cannot be crossed needs a collision shape");
        }
    }
}

void addAnimation(TileKind& kind, const TileEntry& entry, const LoadedTileset& loaded, Diagnostics& diagnostics) {
    std::uint64_t end = 0;
    for (const AnimationFrame& frame : entry.animation) {
        const auto shown = loaded.tiles.find(frame.id);
        if (shown == loaded.tiles.end()) {
            diagnostics.error(entry.where, fmt::format("the animation shows tile {}, which is not there", frame.id));
        } else if (frame.milliseconds > 0) {
            kind.animation.emplace_back(end += frame.milliseconds, &shown->second);
        }
    }
}

/// Gives each tile the first error that keeps it from being used: the tileset's, its own, or one of its frames'.
void markUnusableTiles(LoadedTileset& loaded) {
    const auto common =
        loaded.tilesetErrors.empty() ? nullptr : std::make_shared<const Diagnostic>(loaded.tilesetErrors.front());
    for (auto& [id, kind] : loaded.tiles) {
        auto own = loaded.tileErrors.find(id);
        for (const auto& [end, shown] : kind.animation) {
            own = own != loaded.tileErrors.end() ? own : loaded.tileErrors.find(shown->info.id);
        }
        kind.fault =
            common || own == loaded.tileErrors.end() ? common : std::make_shared<const Diagnostic>(own->second);
    }
}

} // namespace

std::vector<Object> collisionShapesOf(const TileEntry& entry, LinkedFiles& files) {
    std::vector<Object> shapes;
    for (const Object& written : entry.shapes) {
        const Template* file = files.templateOf(written);
        if (Object shape = file != nullptr ? written.withTemplate(file->object) : written; shape.tile) {
            files.diagnostics.warning(shape.where, "a tile cannot be a collision shape, and is left out",
                                      "draw the shape");
        } else if (file != nullptr || !shape.templateFile) {
            shapes.push_back(std::move(shape));
        }
    }
    return shapes;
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

LoadedTileset::LoadedTileset(const Tileset& file, LinkedFiles& files) : tileset(file) {
    const Project& project = files.projectOf(tileset.where.file);
    // Errors are collected unreported, since whether they count is not known yet. Warnings pass.
    std::vector<Diagnostic> caught;
    Diagnostics faults([&](const Diagnostic& fault) {
        fault.severity == Severity::Error ? caught.push_back(fault) : files.diagnostics.report(fault);
    });
    LinkedFiles own(files, faults);
    std::size_t errorsTaken = 0;
    const auto takeErrors = [&] {
        // Diagnostics shows no repeat, and nothing past its limit.
        if (std::exchange(errorsTaken, faults.errorCount()) < faults.errorCount() && caught.empty()) {
            caught.push_back(
                {Severity::Error, tileset.where, "more of this tileset's tiles have flaws like those that are shown"});
        }
        return std::exchange(caught, {});
    };
    const auto blameTile = [&](std::uint32_t id) {
        std::ranges::for_each(takeErrors(), [&](const Diagnostic& fault) { tileErrors.emplace(id, fault); });
    };
    TileKind common;
    // A limit holds whether or not the tiles are used.
    const bool fits = checkTexelLimit(tileset, files);
    if (tileset.image) {
        sliceSheet(*this, *tileset.image, own);
    }
    addTileProperties(common, project.membersOf(tileset.className), own);
    addTileProperties(common, project.completed(tileset.properties), own);
    tilesetErrors = takeErrors();
    for (const auto& [id, entry] : tileset.tiles) {
        if (entry.image && fits) {
            loadTileImage(tiles[id], entry, *entry.image, own);
            blameTile(id);
        }
    }
    for (auto& [id, kind] : tiles) {
        kind.tileset = &tileset;
        kind.info = {tileset.name, id, "", common.info.properties};
        kind.cost = common.cost;
        if (const auto found = tileset.tiles.find(id); found != tileset.tiles.end()) {
            const TileEntry& entry = found->second;
            kind.info.className = entry.className;
            addOutlines(kind, entry, own);
            addTileProperties(kind, project.membersOf(entry.className), own);
            addTileProperties(kind, project.completed(entry.properties), own);
            addAnimation(kind, entry, *this, faults);
            blameTile(id);
        }
    }
    markUnusableTiles(*this);
}

void LoadedTileset::report(bool isUsed, std::set<std::uint32_t> ids, Diagnostics& diagnostics) const {
    for (const std::uint32_t id : std::vector(ids.begin(), ids.end())) {
        if (const auto entry = tileset.tiles.find(id); entry != tileset.tiles.end()) {
            std::ranges::transform(entry->second.animation, std::inserter(ids, ids.end()), &AnimationFrame::id);
        }
    }
    Diagnostics warnings = asWarnings(diagnostics);
    for (const Diagnostic& fault : tilesetErrors) {
        (isUsed ? diagnostics : warnings).report(fault);
    }
    for (const auto& [id, fault] : tileErrors) {
        (ids.contains(id) ? diagnostics : warnings).report(fault);
    }
}

} // namespace weft::tiled
