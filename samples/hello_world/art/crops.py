"""Tilled beds and what grows in them. Needs the packages of canvas.py."""

import random
from collections.abc import Callable, Sequence

from canvas import Canvas
from palette import CABBAGE, INK, LEAF, LEAF_INK, LIME, ORANGE, SOIL
from shapes import arc, box, circle, cloud, ellipse, leaf, line, place, polar, union

Crop = Callable[[Canvas, random.Random, float, float], None]

_ROW_PITCH = 42
_PLANT_PITCH = 40


def cabbage(canvas: Canvas, rng: random.Random, x: float, y: float) -> None:
    turn, size = rng.uniform(0, 72), rng.uniform(7.5, 9)
    canvas.cast_shadow(circle(x, y, size * 1.8), 3)
    for i in range(5):
        canvas.sunlit(circle(*polar(size, turn + 72 * i, x, y), size * 0.9), CABBAGE, 2.4, 1.1, LEAF_INK)
    canvas.sunlit(circle(x, y, size), CABBAGE._replace(base=CABBAGE.light), 2.6, 1.1, LEAF_INK)
    canvas.stroke(arc(x + 2, y, size * 0.55, 110, 280), CABBAGE.dark, 1.2)


def carrot(canvas: Canvas, rng: random.Random, x: float, y: float) -> None:
    for root in (x - 10, x + 10):
        canvas.sunlit(circle(root, y + 3, 5.6), ORANGE, 1.8, 1.1)
        tops = union(leaf(root, y + 2, rng.uniform(13, 18), 5, lean + rng.uniform(-12, 12))
                     for lean in (-130, -90, -50))
        canvas.sunlit(tops, LIME, 1.2, 1, LEAF_INK)


def pumpkin(canvas: Canvas, rng: random.Random, x: float, y: float) -> None:
    turn, size = rng.uniform(0, 45), rng.uniform(10, 15)
    canvas.sunlit(cloud(rng, x + 17, y + rng.uniform(-9, 9), 9, 5), LEAF, 2, 1.1, LEAF_INK)
    fruit = union(place(ellipse(size * 0.45, 0, size * 0.55, size * 0.42), x, y, turn + 45 * i) for i in range(8))
    canvas.cast_shadow(fruit, 3)
    canvas.sunlit(fruit, ORANGE, 3, 1.3)
    for i in range(8):
        canvas.stroke(line([(x, y), polar(size * 0.85, turn + 22.5 + 45 * i, x, y)]), ORANGE.dark, 1.1, 0.8)
    canvas.sunlit(circle(x, y, 2.6), LEAF, 1, 1, LEAF_INK)


def paint_bed(canvas: Canvas, rng: random.Random, left: float, top: float, length: int, rows: Sequence[Crop]) -> None:
    """A bed with one row of `length` plants for each of `rows`."""
    right = left + length * _PLANT_PITCH + 24
    bed = box(left, top, right, top + len(rows) * _ROW_PITCH + 12, 16)
    canvas.airbrush(bed.buffer(5), SOIL.light, 4, 0.6)
    canvas.stroke(bed, INK, 3, 0.6)
    canvas.fill(bed, SOIL.dark)
    for row, crop in enumerate(rows):
        y = top + 6 + (row + 0.5) * _ROW_PITCH
        canvas.sunlit(box(left + 6, y - 17, right - 6, y + 17, 14), SOIL, 4, 0)
        for _ in range(length * 7):
            clod = circle(rng.uniform(left + 14, right - 14), y + rng.uniform(-14, 14), rng.uniform(0.8, 1.8))
            canvas.fill(clod, rng.choice((SOIL.dark, SOIL.light)), 0.8)
        for plant in range(length):
            crop(canvas, rng, left + 12 + (plant + 0.5) * _PLANT_PITCH + rng.uniform(-2, 2), y + rng.uniform(-2, 2))
