"""Dry-stone walls and fences as sets of 16 tiles, with a bit for each arm: 1 up, 2 right, 4 down, 8 left."""

import random

from canvas import Canvas
from colors import Ramp, mix, ramp, rgb
from easel import Picture
from palette import INK, LIME, PINE, TIMBER
from shapes import Point, Shape, blob, box, circle, line, union
from terrain import TILE

WALL_WIDTH = 32
FENCE_WIDTH = 20
_ARMS = ((0, -1), (1, 0), (0, 1), (-1, 0))
_STONES = (ramp(0x83837F, 0xB2B1A6, 0xDAD8C8), ramp(0x767A80, 0x9FA4A8, 0xC9CDCB), ramp(0x8E8572, 0xC0B69D, 0xE6DEC5))
_MORTAR = rgb(0x45443F)


def _arms(mask: int) -> list[Point]:
    return [arm for bit, arm in enumerate(_ARMS) if mask >> bit & 1]


def _band(mask: int, half: float) -> Shape:
    """It runs on past the tile, so that its shadow meets the neighbour's."""
    return union([circle(0, 0, half), *(line([(0, 0), (x * TILE, y * TILE)]).buffer(half) for x, y in _arms(mask))])


def _stone(canvas: Canvas, rng: random.Random, x: float, y: float, radius: float) -> None:
    canvas.sunlit(blob(rng, x, y, radius, 0.16, 6), rng.choice(_STONES), 2.6, 1.1, _MORTAR)
    if rng.random() < 0.16:
        canvas.fill(blob(rng, x - 2, y - 1, radius * 0.5, 0.3), LIME.base, 0.8)


def paint_wall(mask: int, variant: int) -> Picture:
    canvas, rng = Canvas(TILE, TILE), random.Random(mask + 16 * variant)
    canvas.cast_shadow(_band(mask, 15), 9, 0.5)
    canvas.fill(_band(mask, 14), _MORTAR)
    for x, y in _arms(mask):
        for along in (24, 8):
            for across in (-8, 8):
                _stone(canvas, rng, x * along + y * across, y * along + x * across, 8.4)
        _stone(canvas, rng, x * 17 + rng.uniform(-2, 2), y * 17 + rng.uniform(-2, 2), 9.5)
    if mask in (5, 10):
        _stone(canvas, rng, 0, 0, 9)
    else:
        canvas.cast_shadow(box(-19, -19, 19, 19, 7), 6, 0.45)
        canvas.sunlit(box(-19, -19, 19, 19, 7), _STONES[0], 4, 1.6, _MORTAR)
        canvas.sunlit(box(-11, -11, 10, 10, 5), _STONES[2], 2.5, 0)
    return canvas.picture()


def _post(canvas: Canvas, x: float, radius: float) -> None:
    canvas.sunlit(circle(x, 0, radius), TIMBER, 3, 1.6)
    canvas.stroke(circle(x, 0, radius * 0.45), TIMBER.dark, 1.4, 0.7)


def paint_fence(mask: int) -> Picture:
    canvas = Canvas(TILE, TILE)
    canvas.cast_shadow(union([_band(mask, 5), circle(0, 0, 11)]), 8, 0.45)
    canvas.sunlit(_band(mask, 5.5), PINE, 2.5, 1.6)
    _post(canvas, 0, 10.5)
    return canvas.picture()


def paint_gate_leaf() -> Picture:
    """Half of a barred gate, painted red. Its hinge is at the left."""
    canvas, paint = Canvas(144, 56), ramp(0xA5322C, 0xDA5040, 0xF58A68)
    rails = [box(-58, y - 4, 66, y + 4, 2) for y in (-16, 0, 16)]
    brace = line([(-52, 16), (60, -16)]).buffer(3.6)
    stiles = [box(x - 5, -23, x + 5, 23, 3) for x in (-56, 64)]
    canvas.cast_shadow(union([*rails, brace]), 3, 0.4)
    for part in (*rails, brace, *stiles):
        canvas.sunlit(part, paint, 2, 1.3)
    _post(canvas, -58, 12)
    return canvas.picture()


def paint_bridge(length: int, width: int) -> Picture:
    canvas, rng = Canvas(length + 32, width + 48), random.Random(4)
    x, y = length / 2, width / 2
    canvas.cast_shadow(box(-x, -y, x - 6, y), 12, 0.5)
    for left in range(-length // 2, length // 2, 20):
        tones = Ramp(TIMBER.dark, mix(TIMBER.base, PINE.base, rng.uniform(0, 0.7)), TIMBER.light)
        canvas.sunlit(box(left + 1, -y - rng.uniform(0, 5), left + 19, y + rng.uniform(0, 5), 2), tones, 2, 1.1)
        for _ in range(4):
            gx, gy = left + rng.uniform(5, 15), rng.uniform(20 - y, y - 50)
            canvas.stroke(line([(gx, gy), (gx, gy + 30)]), INK, 1, 0.22)
    for side in (-1, 1):
        with canvas.posed(0, side * (y - 4)):
            canvas.cast_shadow(box(-x, -6, x - 6, 6), 6)
            canvas.sunlit(box(-x, -6, x, 6, 3), PINE, 2.5, 1.6)
            for post in range(5):
                _post(canvas, (post - 2) * (x - 6) / 2, 10)
    return canvas.picture()
