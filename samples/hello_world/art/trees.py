"""Tree crowns and bushes. Needs the packages of canvas.py."""

import math
import random
from typing import NamedTuple

from canvas import Canvas
from colors import Ramp, mix
from palette import APPLE, LEAF_INK, WHITE
from shapes import Point, circle, cloud, leaf, place, polar


class Tree(NamedTuple):
    """A tree or, if small, a bush."""

    x: float
    y: float
    radius: float
    foliage: Ramp
    fruit: Ramp | None = None


def _scatter(rng: random.Random, tree: Tree, count: int) -> list[Point]:
    """Uneven but well-separated places on a crown: a jittered sunflower spiral."""
    turn = rng.uniform(0, 360)
    return [polar(tree.radius * 0.8 * math.sqrt((i + 0.6) / count), turn + 137.5 * i + rng.uniform(-12, 12),
                  tree.x, tree.y) for i in range(count)]


def _crown(canvas: Canvas, rng: random.Random, tree: Tree) -> None:
    x, y, radius, ramp, fruit = tree
    lobes = 7 + int(radius / 11)
    outline = cloud(rng, x, y, radius, lobes)
    canvas.cast_shadow(outline, radius * 0.24, 0.42)
    canvas.stroke(outline, LEAF_INK, 4)
    canvas.fill(outline, ramp.dark)
    with canvas.inside(outline):
        canvas.fill(place(outline, -radius * 0.09, -radius * 0.12), mix(ramp.dark, ramp.base, 0.6))
        clumps = _scatter(rng, tree, 3 + int(radius * radius / 520))
        for cx, cy in reversed(clumps):
            height = 1 - math.dist((cx, cy), (x - radius * 0.25, y - radius * 0.3)) / radius
            tone = mix(ramp.base, ramp.light if height > 0.2 else ramp.dark, abs(height - 0.2))
            clump = cloud(rng, cx - radius * 0.06, cy - radius * 0.08, 10 + radius * 0.24, 8)
            canvas.airbrush(place(clump, 3, 4), ramp.dark, 2, 0.55)
            canvas.fill(clump, tone)
            canvas.fill(clump.difference(place(clump, 2.5, 3.5)), ramp.light, 0.5)
        for lx, ly in _scatter(rng, tree, int(radius * radius / 170)):
            canvas.fill(leaf(lx, ly, 8, 4, rng.uniform(0, 360)), rng.choice((ramp.light, ramp.dark)), 0.55)
    if fruit is not None:
        size = 6 if fruit is APPLE else 3.4
        for fx, fy in _scatter(rng, tree, 6 + int(radius / 11)):
            canvas.sunlit(circle(fx, fy, size), fruit, size * 0.35, 1.2, LEAF_INK)
            canvas.fill(circle(fx - size * 0.3, fy - size * 0.35, size * 0.22), WHITE, 0.8)


def paint(canvas: Canvas, rng: random.Random, trees: list[Tree]) -> None:
    """Paints the low ones first, so that the tall ones overhang and shade them."""
    for tree in sorted(trees, key=lambda tree: tree.radius):
        _crown(canvas, rng, tree)
