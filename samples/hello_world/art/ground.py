"""The flat, walkable layer of the meadow, kept low in contrast so that the sprites stand out on it.

Needs the packages of canvas.py.
"""

import random

from canvas import Canvas
from colors import Color, mix
from palette import BLOSSOM, CREAM, DENIM, DIRT, DOWN, GRASS, LEAF, STONE
from shapes import Point, Shape, blob, box, circle, covers, curve, leaf, place, polar, union

FIELD = box(-680, -390, 680, 390)
GATE_Y = 110

_WORLD = box(-960, -540, 960, 540)
_DECK = (400, -120)  # The game's (400, 120), where y points up.
_PATH = curve([(-1010, 70), (-840, 100), (-680, GATE_Y), (-520, 140), (-360, 150), (-210, 85), (-80, -15),
               (70, -50), (210, -70), _DECK])


def _anywhere(rng: random.Random) -> Point:
    return rng.uniform(-960, 960), rng.uniform(-540, 540)


def _patches(rng: random.Random, patches: int, each: int, spread: float, avoid: Shape) -> list[Point]:
    """Places for plants, which grow in company."""
    centres = [_anywhere(rng) for _ in range(patches)]
    spots = [(rng.gauss(x, spread), rng.gauss(y, spread * 0.7)) for x, y in centres for _ in range(each)]
    return [spot for spot in spots if not covers(avoid, *spot)]


def _tuft(canvas: Canvas, rng: random.Random, x: float, y: float, color: Color, alpha: float) -> None:
    size, lean = rng.uniform(7, 12), rng.uniform(-12, 12)
    for blade in (-1, 0, 1):
        canvas.fill(leaf(x + 2 * blade, y, size * (1 - 0.2 * abs(blade)), 2.6, lean - 90 + 30 * blade), color, alpha)


def _grass(canvas: Canvas, rng: random.Random) -> None:
    canvas.fill(_WORLD, GRASS.base)
    for tone in (GRASS.dark, GRASS.light):
        canvas.airbrush(union(blob(rng, *_anywhere(rng), rng.uniform(70, 170), 0.4) for _ in range(16)), tone, 45, 0.5)
    for tone in (GRASS.dark, GRASS.light):
        drifts = union(blob(rng, *_anywhere(rng), rng.uniform(25, 75), 0.35, 9) for _ in range(55))
        canvas.airbrush(drifts.buffer(14).buffer(-14), tone, 2, 0.17)
    canvas.airbrush(_WORLD.buffer(60).difference(FIELD.buffer(8)), LEAF.base, 14, 0.42)
    for _ in range(5000):
        blade = leaf(*_anywhere(rng), rng.uniform(4, 8), 1.8, rng.uniform(-115, -65))
        canvas.fill(blade, rng.choice((GRASS.dark, GRASS.light)), 0.45)


def _dirt(canvas: Canvas, rng: random.Random) -> Shape:
    steps = [_PATH.interpolate(distance) for distance in range(0, int(_PATH.length), 22)]
    dirt = union([blob(rng, *_DECK, 142, 0.04, 16), *(blob(rng, at.x, at.y, rng.uniform(30, 39)) for at in steps)])
    dirt = dirt.buffer(30).buffer(-30)
    canvas.airbrush(dirt.buffer(14), mix(GRASS.light, DIRT.base, 0.4), 12, 0.65)
    canvas.fill(dirt, mix(DIRT.base, DIRT.dark, 0.7))
    with canvas.inside(dirt):
        canvas.airbrush(place(dirt.buffer(-4), 1, 2), DIRT.base, 3)
        canvas.airbrush(dirt.buffer(-22), DIRT.light, 9, 0.55)
        for offset in (-14, 14):
            for start in range(0, len(steps) - 12, 6):
                rut = curve([(at.x, at.y + offset) for at in steps[start:start + rng.randint(3, 6)]])
                canvas.stroke(rut, DIRT.dark, 4, 0.25)
        for _ in range(7000):
            x, y = _anywhere(rng)
            if covers(dirt, x, y):
                canvas.fill(circle(x, y, rng.uniform(0.8, 2.2)), rng.choice((DIRT.dark, DIRT.light)), 0.6)
    edge = dirt.exterior
    for distance in range(0, int(edge.length), 9):
        at = edge.interpolate(distance + rng.uniform(-4, 4))
        if rng.random() < 0.6:
            _tuft(canvas, rng, at.x, at.y + 4, mix(GRASS.base, GRASS.light, rng.uniform(0, 0.7)), 1)
        elif rng.random() < 0.35:
            _pebble(canvas, rng, at.x + rng.uniform(-14, 14), at.y + rng.uniform(-14, 14))
    return dirt


def _pebble(canvas: Canvas, rng: random.Random, x: float, y: float) -> None:
    stone = blob(rng, x, y, rng.uniform(2.2, 4.8), 0.25, 5)
    canvas.cast_shadow(stone, 1, 0.3)
    canvas.sunlit(stone, STONE, 1.3, 0)


def _clover(canvas: Canvas, rng: random.Random, x: float, y: float) -> None:
    turn, size = rng.uniform(0, 120), rng.uniform(2.4, 3.4)
    leaves = union(circle(*polar(size * 1.1, turn + 120 * i, x, y), size) for i in range(3))
    canvas.fill(leaves, mix(GRASS.dark, LEAF.base, rng.uniform(0, 0.5)), 0.7)
    canvas.fill(circle(x, y, 1), GRASS.light, 0.8)


def _flower(canvas: Canvas, rng: random.Random, x: float, y: float, color: Color) -> None:
    turn, size = rng.uniform(0, 72), rng.uniform(1.5, 2.2)
    for _ in range(2):
        canvas.fill(leaf(x, y, 9, 4, rng.uniform(0, 180)), GRASS.dark, 0.9)
    canvas.fill(union(circle(*polar(size * 1.4, turn + 72 * i, x, y), size) for i in range(5)), color, 0.9)
    canvas.fill(circle(x, y, size * 0.8), DOWN.dark)


def paint(canvas: Canvas, rng: random.Random) -> None:
    _grass(canvas, rng)
    bare = _dirt(canvas, rng).buffer(12)
    for x, y in _patches(rng, 190, 3, 22, bare):
        _tuft(canvas, rng, x, y, mix(GRASS.dark, LEAF.base, 0.3), 0.75)
    for x, y in _patches(rng, 110, 2, 22, bare):
        _tuft(canvas, rng, x, y, mix(GRASS.light, CREAM.base, 0.1), 0.8)
    for x, y in _patches(rng, 34, 11, 17, bare):
        _clover(canvas, rng, x, y)
    for x, y in _patches(rng, 20, 2, 7, bare):
        _pebble(canvas, rng, x, y)
    # No yellow flowers: at a glance they would pass for chicks.
    for color, patches in ((CREAM.light, 30), (BLOSSOM.base, 16), (mix(DENIM.light, CREAM.light, 0.3), 10)):
        for x, y in _patches(rng, patches, 5, 24, bare):
            _flower(canvas, rng, x, y, color)
