"""Turns the stroke notation that the glyphs are written in into areas of ink. Needs python3-shapely.

A drawing is a list of strokes separated by ";". A stroke is a list of knots on the centre line of the pen:

    120,40      a plain knot
    120,40u     a knot that the pen passes heading up (or d, l, r: down, left, right)
    120,40@35   a knot that the pen passes heading 35 degrees anticlockwise from the x axis

Two neighbouring knots that both have a heading are joined by an arc, any other two by a line. A stroke of one knot
is a dot. A stroke that starts with "*0.8" is drawn with the pen scaled by that factor.
"""

import math
import re
from typing import Any, NamedTuple

from shapely import affinity, geometry, ops

Point = tuple[float, float]
Ink = Any  # A Shapely polygon or multi-polygon; Shapely ships no type information.

# Horizontal strokes look heavier than vertical ones of equal width, so the pen is a slightly flat ellipse.
PEN_WIDTH = 88
PEN_HEIGHT = 80

_ARC_STEPS = 32
_ARC_FULLNESS = 1.04  # A little squarer than an ellipse, which opens the counters at small sizes.
_COMPASS = {"r": 0.0, "u": 90.0, "l": 180.0, "d": 270.0}
_KNOT = re.compile(r"(-?\d+),(-?\d+)(?:([udlr])|@(-?\d+))?")


class Knot(NamedTuple):
    x: float
    y: float
    heading: float | None  # Radians.


def _parse_knot(text: str) -> Knot:
    match = _KNOT.fullmatch(text)
    if match is None:
        raise ValueError(f"'{text}' is not a knot; write it as 120,40 or 120,40u or 120,40@35")
    x, y, letter, degrees = match.groups()
    heading = _COMPASS[letter] if letter else float(degrees) if degrees else None
    return Knot(float(x), float(y), None if heading is None else math.radians(heading))


def _handle_lengths(dx: float, dy: float, leave: float, arrive: float) -> tuple[float, float]:
    """Lengths of the two Bezier handles of an arc across the chord (dx, dy)."""
    turn = math.remainder(arrive - leave, math.tau)
    if abs(math.sin(turn)) > 1e-3:
        to_corner = (dx * math.sin(arrive) - dy * math.cos(arrive)) / math.sin(turn)
        from_corner = (dy * math.cos(leave) - dx * math.sin(leave)) / math.sin(turn)
        if to_corner > 0 and from_corner > 0:
            share = _ARC_FULLNESS * 4 / 3 * math.tan(turn / 4) / math.tan(turn / 2)
            return to_corner * share, from_corner * share
    # The tangents do not meet between the knots: this is an S-bend.
    length = math.hypot(dx, dy) * 0.38
    return length, length


def _segment(a: Knot, b: Knot) -> list[Point]:
    """Points along the centre line after `a`, up to and including `b`."""
    if a.heading is None or b.heading is None:
        return [(b.x, b.y)]
    out, back = _handle_lengths(b.x - a.x, b.y - a.y, a.heading, b.heading)
    x1, y1 = a.x + out * math.cos(a.heading), a.y + out * math.sin(a.heading)
    x2, y2 = b.x - back * math.cos(b.heading), b.y - back * math.sin(b.heading)
    points = []
    for step in range(1, _ARC_STEPS + 1):
        t = step / _ARC_STEPS
        w0, w1, w2, w3 = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3
        points.append((w0 * a.x + w1 * x1 + w2 * x2 + w3 * b.x, w0 * a.y + w1 * y1 + w2 * y2 + w3 * b.y))
    return points


def _expand(stroke: str, scale: float, weight: float) -> Ink:
    words = stroke.split()
    if words[0].startswith("*"):
        weight *= float(words.pop(0)[1:])
    knots = [_parse_knot(word) for word in words]
    points = [(knots[0].x, knots[0].y)]
    for a, b in zip(knots, knots[1:]):
        points += _segment(a, b)
    # Shapely only has a round pen, so sweep it in a space where ours is round.
    stretch = PEN_WIDTH / PEN_HEIGHT
    points = [(x * scale, y * scale * stretch) for x, y in points]
    path = geometry.LineString(points) if len(points) > 1 else geometry.Point(points[0])
    return affinity.scale(path.buffer(PEN_WIDTH / 2 * weight, 24), 1, 1 / stretch, origin=(0, 0))


def draw(drawing: str, scale: float = 1, weight: float = 1) -> Ink:
    """The union of a drawing's strokes. `scale` resizes the centre lines and `weight` the pen."""
    return ops.unary_union([_expand(stroke, scale, weight) for stroke in drawing.split(";")])
