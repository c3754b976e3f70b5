"""The ground's tiles: a large patch of grass, and sets of 16 for what lies on it. Needs python3-numpy.

A tile of such a set has a bit for each corner that is covered: 1 top left, 2 top right, 4 bottom right, 8 bottom left.
"""

import random
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from canvas import Canvas
from colors import Color, Ramp, mix, ramp, rgb
from easel import Picture
from palette import DIRT, STONE, STRAW, WHITE
from shapes import arc, circle, curve, ellipse, leaf, line, polar

Field = Any  # A NumPy array.
TILE = 64
PATCH = 16
RIPPLE_FRAMES = 4
_WATER = ramp(0x3F93B5, 0x62BCCB, 0xD5F5EC)


class Season(NamedTuple):
    name: str
    grass: Ramp
    petals: tuple[Color, ...]


SUMMER = Season("summer", ramp(0x66A247, 0x83B950, 0xA3CE63), (WHITE, rgb(0xFFE066), rgb(0xF7A8C4), rgb(0xAFC2FF)))
AUTUMN = Season("autumn", ramp(0x8A9A42, 0xABB150, 0xCBC468), (rgb(0xE2702D), rgb(0xF2B03B), rgb(0xC4472B), WHITE))


def _noise(seed: int, side: int, finest: int) -> Field:
    """Smooth noise that wraps round a square, with a deviation of 1."""
    waves = np.fft.fftfreq(side, 1 / side)
    spectrum = np.fft.fft2(np.random.default_rng(seed).normal(size=(side, side)))
    field = np.fft.ifft2(spectrum * np.exp(-(waves[:, None] ** 2 + waves[None, :] ** 2) / finest ** 2)).real
    return (field - field.mean()) / field.std()


def _coat(image: Picture, color: Color, cover: Field) -> None:
    layer = Image.new("RGBA", image.size, tuple(round(255 * part) for part in color))
    layer.putalpha(Image.fromarray((255 * np.clip(cover, 0, 1)).astype(np.uint8)))
    image.alpha_composite(layer)


def _tuft(canvas: Canvas, x: float, y: float, size: float, color: Color, alpha: float) -> None:
    for lean in (-1, 0, 1):
        tip = (x + lean * size * 0.75, y - size * (1 - 0.25 * abs(lean)))
        canvas.stroke(curve([(x + lean * 2, y), (x + lean * size * 0.3, y - size * 0.5), tip]), color, 2.2, alpha)


def paint_grass(season: Season) -> Picture:
    side, tones, rng = TILE * PATCH, season.grass, random.Random(1)
    image = Image.new("RGBA", (side, side), tuple(round(255 * part) for part in tones.base))
    broad = _noise(1, side, 4) + 0.3 * _noise(2, side, 16) + 0.1 * _noise(3, side, 70)
    for sign, color in ((1, tones.light), (-1, tones.dark)):
        _coat(image, color, np.clip((sign * broad - 0.35) * 9, 0, 1) * 0.2 + np.clip(sign * broad, 0, 2) * 0.17)
    canvas = Canvas(side, side)
    for _ in range(620):
        x, y = rng.uniform(12 - side / 2, side / 2 - 12), rng.uniform(14 - side / 2, side / 2 - 2)
        _tuft(canvas, x, y, rng.uniform(6, 11), rng.choice((tones.dark, tones.dark, tones.light)), 0.75)
    image.alpha_composite(canvas.picture())
    return image


def paint_details(season: Season) -> list[Picture]:
    """Flowers, fallen leaves, long grass and pebbles."""
    rng, tiles = random.Random(2), []
    for index in range(16):
        canvas, color = Canvas(TILE, TILE), season.petals[index % 4]
        for _ in range(rng.randint(3, 6)):
            x, y = rng.uniform(-22, 22), rng.uniform(-16, 24)
            if index >= 14:
                canvas.sunlit(ellipse(x, y, rng.uniform(3, 6), 3.5, rng.uniform(0, 180)), STONE, 1.5, 0.7, STONE.dark)
            elif index >= 12:
                _tuft(canvas, x * 0.8, y, 14, mix(season.grass.dark, rgb(0x28492B), 0.3), 0.9)
            elif season is AUTUMN and color != WHITE:
                canvas.fill(leaf(x * 0.85, y * 0.85, 11, 6, rng.uniform(0, 360)), color)
            else:
                canvas.fill(circle(x + 1, y + 2, 5), season.grass.dark, 0.8)
                for petal in range(5):
                    canvas.fill(circle(*polar(2.9, 72 * petal + x * 9, x, y), 2.1), color)
                canvas.fill(circle(x, y, 1.6), rgb(0xF2A52B))
        tiles.append(canvas.picture())
    return tiles


def _depth(corners: int, roughness: float) -> Field:
    """How far inside the terrain each texel is, from -0.5 to 0.5."""
    x, y = np.meshgrid(*[(np.arange(TILE) + 0.5) / TILE] * 2)
    weights = ((1 - x) * (1 - y), x * (1 - y), x * y, (1 - x) * y)
    level = sum((weight for bit, weight in enumerate(weights) if corners >> bit & 1), np.zeros_like(x))
    return level - 0.5 + (_noise(4, TILE, 2) + 0.5 * _noise(5, TILE, 6)) * roughness * 4 * level * (1 - level)


def _bare(corners: int, tones: Ramp, seed: int, is_straw: bool) -> Picture:
    image, depth, rng = Image.new("RGBA", (TILE, TILE)), _depth(corners, 0.035), random.Random(seed)
    _coat(image, mix(tones.dark, rgb(0x6B8A3A), 0.5), (depth + 0.2) * 5 * 0.5 * (depth < 0.1))
    _coat(image, tones.dark, depth * 50)
    _coat(image, tones.base, (depth - 0.04) * 6)
    canvas = Canvas(TILE, TILE)
    for _ in range(16 if is_straw else 6):
        x, y = rng.randrange(7, TILE - 7), rng.randrange(7, TILE - 7)
        at, color = (x - TILE / 2, y - TILE / 2), rng.choice((tones.light, tones.dark))
        if depth[y, x] > 0.05 and is_straw:
            turn = rng.uniform(0, 180)
            canvas.stroke(line([polar(6, turn, *at), polar(-6, turn, *at)]), color, 1.8, 0.8)
        elif depth[y, x] > 0.05:
            canvas.fill(ellipse(*at, rng.uniform(1.5, 4), 1.8), color, 0.8)
    image.alpha_composite(canvas.picture())
    return image


def paint_dirt() -> list[Picture]:
    return [_bare(corners, DIRT, corners, False) for corners in range(16)]


def paint_straw() -> list[Picture]:
    tones = Ramp(mix(STRAW.dark, DIRT.dark, 0.3), mix(STRAW.base, DIRT.dark, 0.45), STRAW.light)
    return [_bare(corners, tones, corners, True) for corners in range(16)]


def paint_water(frame: int) -> list[Picture]:
    tiles, swell = [], 0.018 * (0, 1, 2, 1)[frame]
    for corners in range(16):
        image, depth = Image.new("RGBA", (TILE, TILE)), _depth(corners, 0.02)
        _coat(image, rgb(0x5C8440), (depth + 0.36) * 6 * 0.6 * (depth < 0))
        _coat(image, DIRT.dark, (depth + 0.2) * 50)
        _coat(image, rgb(0x7D6444), (depth + 0.06) * 50)
        _coat(image, _WATER.light, depth * 50)
        _coat(image, _WATER.base, (depth - 0.035 - swell) * 50)
        _coat(image, _WATER.dark, (depth - 0.15) / 0.35 * 0.8)
        tiles.append(image)
    return tiles


def paint_ripples() -> list[Picture]:
    """Four ripples, each in four frames."""
    tiles = []
    for index in range(16):
        canvas, rng, age = Canvas(TILE, TILE), random.Random(index // 4), (index + index // 4) % 4
        for _ in range(2):
            x, y = rng.uniform(-16, 16), rng.uniform(-34, 4)
            canvas.stroke(arc(x, y + 2 * age, 14, 65 - 6 * age, 115 + 6 * age), _WATER.light, 2.4,
                          (0.3, 0.65, 0.5, 0.2)[age])
        tiles.append(canvas.picture())
    return tiles
