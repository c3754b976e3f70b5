"""Builds the flat shapes that the art is made of. Needs python3-shapely.

Units are pixels, y points down and angles are degrees clockwise.
"""

import math
import random
from collections.abc import Iterable, Sequence
from typing import Any

from shapely import affinity, geometry, ops

Point = tuple[float, float]
Shape = Any  # A Shapely geometry; Shapely ships no type information.


def polar(radius: float, degrees: float, x: float = 0, y: float = 0) -> Point:
    return x + radius * math.cos(math.radians(degrees)), y + radius * math.sin(math.radians(degrees))


def place(shape: Shape, x: float, y: float, degrees: float = 0) -> Shape:
    """`shape` turned about the origin, then moved by (x, y)."""
    cos, sin = polar(1, degrees)
    return affinity.affine_transform(shape, (cos, -sin, sin, cos, x, y))


def mirrored(shape: Shape) -> Shape:
    return affinity.scale(shape, -1, 1, origin=(0, 0))


def union(shapes: Iterable[Shape]) -> Shape:
    return ops.unary_union(list(shapes))


def covers(shape: Shape, x: float, y: float) -> bool:
    return bool(shape.contains(geometry.Point(x, y)))


def circle(x: float, y: float, radius: float) -> Shape:
    return geometry.Point(x, y).buffer(radius, 24 if radius > 12 else 8)


def ellipse(x: float, y: float, rx: float, ry: float, degrees: float = 0) -> Shape:
    return place(affinity.scale(circle(0, 0, rx), 1, ry / rx), x, y, degrees)


def box(left: float, top: float, right: float, bottom: float, radius: float = 0) -> Shape:
    core = geometry.box(left + radius, top + radius, right - radius, bottom - radius)
    return core.buffer(radius) if radius else core


def polygon(points: Sequence[Point]) -> Shape:
    return geometry.Polygon(points)


def line(points: Sequence[Point]) -> Shape:
    return geometry.LineString(points)


def arc(x: float, y: float, radius: float, start: float, end: float) -> Shape:
    return line([polar(radius, start + (end - start) * step / 24, x, y) for step in range(25)])


def _catmull_rom(points: Sequence[Point]) -> list[Point]:
    """A smooth run through all but the first and last of `points`, which only steer its ends."""
    run = []
    for a, b, c, d in zip(points, points[1:], points[2:], points[3:]):
        for t in (step / 10 for step in range(10)):
            wa, wd = -t * (1 - t) ** 2 / 2, -t * t * (1 - t) / 2
            wb, wc = 1 - 2.5 * t * t + 1.5 * t ** 3, t / 2 + 2 * t * t - 1.5 * t ** 3
            run.append((wa * a[0] + wb * b[0] + wc * c[0] + wd * d[0], wa * a[1] + wb * b[1] + wc * c[1] + wd * d[1]))
    return run + [points[-2]]


def curve(points: Sequence[Point]) -> Shape:
    """A smooth open line through `points`."""
    return line(_catmull_rom([points[0], *points, points[-1]]))


def loop(points: Sequence[Point]) -> Shape:
    """A smooth closed area through `points`."""
    return polygon(_catmull_rom([points[-1], *points, *points[:2]])).buffer(0)


def blob(rng: random.Random, x: float, y: float, radius: float, wobble: float = 0.15, knots: int = 7) -> Shape:
    """An uneven disc whose radius strays by up to the fraction `wobble`."""
    turn = rng.uniform(0, 360)
    return loop([polar(radius * (1 + rng.uniform(-wobble, wobble)), turn + 360 * i / knots, x, y)
                 for i in range(knots)])


def cloud(rng: random.Random, x: float, y: float, radius: float, lobes: int) -> Shape:
    """A disc with a scalloped edge."""
    turn, size = rng.uniform(0, 360), radius * 3.3 / (lobes + 3)
    bumps = [circle(*polar(radius - size, turn + 360 * (i + rng.uniform(-0.18, 0.18)) / lobes, x, y),
                    size * rng.uniform(0.9, 1.2)) for i in range(lobes)]
    return union([circle(x, y, radius - size), *bumps])


def leaf(x: float, y: float, length: float, width: float, degrees: float) -> Shape:
    """A pointed oval that grows from (x, y)."""
    side = [(length * i / 8, width / 2 * math.sin(math.pi * i / 8)) for i in range(9)]
    return place(polygon(side + [(along, -across) for along, across in side[-2:0:-1]]), x, y, degrees)
