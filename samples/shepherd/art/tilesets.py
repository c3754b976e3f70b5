"""Gathers the tiles into tilesets, with their solid parts, animations and brushes."""

from pathlib import Path

import barriers
import scenery
import terrain
import tiled
from easel import Picture
from shapes import Point
from sheets import paletted, save_image
from terrain import RIPPLE_FRAMES, TILE

# The first tile of each row of the tileset `farm`. Walls have three rows of variants, and water a row for each frame.
DIRT, STRAW, RIPPLES, FENCE, WALL, WATER = (16 * row for row in (0, 1, 2, 3, 4, 7))
FARM_TILES = WATER + 16 * RIPPLE_FRAMES
# In a season's tileset, these follow the patch of grass.
DETAILS = terrain.PATCH ** 2


def _rectangle(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _arms(mask: int, width: int) -> list[list[Point]]:
    low, high = (TILE - width) / 2, (TILE + width) / 2
    upright = _rectangle(low, 0 if mask & 1 else low, high, TILE if mask & 4 else high)
    level = _rectangle(0 if mask & 8 else low, low, TILE if mask & 2 else high, high)
    return [upright] * bool(mask & 5 or not mask) + [level] * bool(mask & 10)


def _flooded(mask: int) -> list[Point]:
    """The covered corners of a tile, and the middles of the edges that the shore crosses."""
    corners, outline = _rectangle(0, 0, TILE, TILE), []
    for bit, (x, y) in enumerate(corners):
        after = (bit + 1) % 4
        if mask >> bit & 1:
            outline.append((x, y))
        if (mask >> bit ^ mask >> after) & 1:
            outline.append(((x + corners[after][0]) / 2, (y + corners[after][1]) / 2))
    return outline


def _save_farm(assets: Path) -> None:
    image = tiled.rows_image([terrain.paint_dirt(), terrain.paint_straw(), terrain.paint_ripples(),
                              [barriers.paint_fence(mask) for mask in range(16)],
                              *([barriers.paint_wall(mask, variant) for mask in range(16)] for variant in range(3)),
                              *(terrain.paint_water(frame) for frame in range(RIPPLE_FRAMES))])
    save_image(assets, "farm", image)
    tileset = tiled.grid_tileset("farm", image)
    for first in range(RIPPLES, FENCE, 4):
        tiled.add_tile(tileset, first, frames=range(first, first + 4))
    for number in range(FENCE, WATER):
        width = barriers.FENCE_WIDTH if number < WALL else barriers.WALL_WIDTH
        tiled.add_tile(tileset, number, _arms(number % 16, width))
    for mask in range(1, 16):
        tiled.add_tile(tileset, WATER + mask, [_flooded(mask)], range(WATER + mask, FARM_TILES, 16))
    brushes = tiled.child(tileset, "wangsets")
    for name, first in (("Dirt", DIRT), ("Straw", STRAW), ("Water", WATER), ("Fence", FENCE), ("Wall", WALL)):
        tiled.add_brush(brushes, name, first, first not in (FENCE, WALL))
    tiled.save(tileset, assets / "tilesets/farm.tsx")


def _save_season(assets: Path, season: terrain.Season) -> None:
    image = tiled.rows_image([[]] * terrain.PATCH + [terrain.paint_details(season)])
    image.paste(terrain.paint_grass(season))
    save_image(assets, season.name, paletted(image))
    tiled.save(tiled.grid_tileset(season.name, image), assets / f"tilesets/{season.name}.tsx")


def save_all(assets: Path) -> None:
    _save_farm(assets)
    for season in (terrain.SUMMER, terrain.AUTUMN):
        _save_season(assets, season)
    props: dict[str, Picture] = scenery.paint_all()
    for name, picture in props.items():
        save_image(assets, name, paletted(picture))
    tiled.save(tiled.collection_tileset("props", props, scenery.SOLIDS), assets / "tilesets/props.tsx")
