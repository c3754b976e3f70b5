"""The pond east of the field. Needs the packages of canvas.py."""

import random

from canvas import Canvas
from colors import mix
from palette import BLOSSOM, CREAM, DIRT, DOWN, LEAF, LEAF_INK, LIME, ORANGE, STONE, WATER
from shapes import arc, blob, circle, curve, leaf, loop, place, polar, polygon, union


def _lily(canvas: Canvas, rng: random.Random, x: float, y: float, in_flower: bool) -> None:
    radius, turn = rng.uniform(11, 16), rng.uniform(0, 360)
    pad = circle(x, y, radius).difference(polygon([(x, y), polar(30, turn, x, y), polar(30, turn + 35, x, y)]))
    canvas.cast_shadow(pad, 3, 0.25)
    canvas.sunlit(pad, LIME, 2, 1.2, LEAF_INK)
    if in_flower:
        canvas.sunlit(union(leaf(x, y, 11, 6, 45 * i) for i in range(8)), BLOSSOM, 1, 0.8, BLOSSOM.dark)
        canvas.fill(circle(x, y, 3), DOWN.base)


def _fish(canvas: Canvas, x: float, y: float, degrees: float) -> None:
    fins = [leaf(2, 0, 13, 5, 155), leaf(2, 0, 13, 5, 205), leaf(19, 0, 11, 4, 125), leaf(19, 0, 11, 4, 235)]
    fish = place(union([loop([(0, 0), (15, -5), (26, -3), (26, 3), (15, 5)]), *fins]), x, y, degrees)
    canvas.cast_shadow(fish, 5, 0.2)
    canvas.fill(fish, ORANGE.base, 0.9)
    canvas.fill(place(leaf(9, 0, 11, 5, 10), x, y, degrees), CREAM.base, 0.85)


def _reeds(canvas: Canvas, rng: random.Random, x: float, y: float) -> None:
    for i in range(9):
        blade = leaf(x, y, rng.uniform(17, 29), 5, 40 * i + rng.uniform(-14, 14))
        canvas.sunlit(blade, LEAF if i % 2 else LIME, 1.4, 0.9, LEAF_INK)


def paint(canvas: Canvas, rng: random.Random) -> None:
    water = loop([(800, 20), (880, -5), (960, 40), (990, 160), (940, 290), (850, 325), (765, 290), (742, 215),
                  (768, 145), (758, 70)])
    canvas.airbrush(water.buffer(20), LEAF.dark, 8, 0.3)
    canvas.fill(water.buffer(13), DIRT.base)
    canvas.airbrush(water.buffer(5), DIRT.dark, 2)
    canvas.stroke(water, mix(WATER.dark, LEAF_INK, 0.6), 3.5)
    canvas.fill(water, mix(WATER.base, WATER.light, 0.45))
    with canvas.inside(water):
        canvas.airbrush(water.buffer(-15), WATER.base, 4)
        canvas.airbrush(water.buffer(-52), WATER.dark, 16, 0.8)
        canvas.airbrush(water.difference(place(water, 5, 6)), WATER.dark, 2, 0.6)
    _fish(canvas, 842, 170, -50)
    _fish(canvas, 900, 196, 130)
    for x, y in ((850, 105), (905, 130), (815, 205), (880, 255), (920, 75)):
        canvas.stroke(curve([(x + 8 * i, y + 2.5 * (i % 2)) for i in range(5)]), WATER.light, 2, 0.65)
    for radius in (9, 17):
        canvas.stroke(arc(865, 143, radius, 150, 400), WATER.light, 1.5, 0.6)
    for index, (x, y) in enumerate(((803, 72), (832, 52), (800, 104), (790, 250), (822, 278), (925, 235))):
        _lily(canvas, rng, x, y, in_flower=index % 3 == 0)
    for x, y, radius in ((752, 148, 15), (741, 172, 10), (757, 124, 8), (872, 330, 14), (897, 322, 9), (860, -10, 11)):
        rock = blob(rng, x, y, radius, 0.16, 6)
        canvas.cast_shadow(rock, 4)
        canvas.sunlit(rock, STONE, radius * 0.3, 1.5)
    for x, y in ((762, 44), (786, 18), (752, 282), (782, 312), (920, 8)):
        _reeds(canvas, rng, x, y)
