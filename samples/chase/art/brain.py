"""The Brain, a jellyfish, from above and facing up. The middle of its bell is 30% of the way down the frame."""

import math
import random
from functools import cache

from colors import Ramp, mix
from easel import Picture
from shapes import Point, Shape, circle, covers, curve, ellipse, loop, mirrored, polar, polygon, union
from sheets import Clip, cycle, wave
from water import ABYSS, AQUA, BRASS, JELLY, PLUM, WHITE, Water, tapered

_HALF = loop([(9, -66), (38, -62), (66, -30), (73, 14), (58, 52), (26, 66), (7, 54), (5, 0)])
_PITCH = 17


@cache
def _folds(seed: int) -> list[Shape]:
    """A hemisphere's ridges: winding walks over a honeycomb of points, none of which is visited twice."""
    rng = random.Random(seed)
    grid = [(12 + _PITCH * (column + row % 2 / 2), _PITCH * 0.87 * row) for row in range(-5, 6) for column in range(5)]
    free = [(x + rng.uniform(-2, 2), y + rng.uniform(-2, 2)) for x, y in grid if covers(_HALF.buffer(-1), x, y)]
    ridges = []
    while free:
        walk = [free.pop(rng.randrange(len(free)))]
        while len(walk) < 7 and (near := [point for point in free if math.dist(point, walk[-1]) < _PITCH * 1.3]):
            walk.append(rng.choice(near))
            free.remove(walk[-1])
        ridges.append(curve([(walk[0][0], walk[0][1] - 1), *walk]).buffer(8))
    return ridges


def _tentacle(place: float, share: float, spread: float) -> list[Point]:
    """`place` runs from -1 at the left of the bell to 1 at its right."""
    length = 165 - 55 * abs(place) - 30 * spread + 9 * wave(share + 0.25)
    return [(place * (52 + (12 + 62 * spread) * t) + 13 * t * wave(1.4 * t - share + 0.6 * place), 45 + length * t)
            for t in (step / 16 for step in range(17))]


def _eye(water: Water, side: int) -> None:
    with water.posed(side * 25, -62, scale=(side, 1)):
        water.body(ellipse(0, 0, 21, 19), PLUM, 3)
        eye = ellipse(0, -1, 16, 14).difference(polygon([(-20, -2), (20, 12), (20, 20), (-20, 20)]))
        water.body(eye, Ramp(BRASS.base, BRASS.light, WHITE), 2)
        water.fill(ellipse(-2, -6, 3.6, 7.5), ABYSS)


def _paint(share: float, shock: float = 0) -> Picture:
    water = Water(272, 320)
    tones = Ramp(*(mix(calm, lit, shock) for calm, lit in zip(JELLY, AQUA)))
    with water.posed(0, -64):
        for index in (0, 2, 4, 6, 1, 5, 3):
            points = _tentacle(index / 3 - 1, share, shock)
            water.body(tapered(points, 9 if index % 2 else 5, 1.8), tones if index % 2 else PLUM, 2, 1)
            for x, y in points[7::3]:
                water.fill(circle(x, y, 2.6), AQUA.light)
        with water.posed(scale=(1 + 0.06 * wave(share), 1 - 0.04 * wave(share))):
            frill = [polar(76, degrees, 0, 2) for degrees in range(-30, 211, 20)]
            water.body(union([ellipse(0, 0, 78, 76), *(circle(x, y, 13) for x, y in frill)]), PLUM, 5, 2)
            for x, y in frill:
                water.fill(circle(x * 1.06, y * 1.06, 2.6), AQUA.base)
            water.fill(_HALF.union(mirrored(_HALF)), tones.dark)
            for ridge in (*_folds(3), *map(mirrored, _folds(8))):
                water.stroke(ridge, PLUM.base, 2.5)
                water.body(ridge, tones, 1.9, 0)
            for side in (-1, 1):
                _eye(water, side)
    return water.picture()


def clips() -> list[Clip]:
    return [Clip("swim", cycle(10, _paint), 0.08),
            Clip("sting", cycle(8, lambda share: _paint(2 * share, (1 - share) ** 0.7)), 0.15, loops=False)]
