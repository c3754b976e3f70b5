"""Fits TrueType contours of lines and quadratic curves to the edge of an area of ink. Needs python3-shapely."""

import math
from typing import Any

from shapely import geometry

from strokes import Ink, Point

_TOLERANCE = 0.8  # Font units.
_CORNER = math.radians(20)
_LINE_LENGTH = 45  # An edge this long is a straight line, not a piece of a flattened curve.
_SPECK_AREA = 300  # Holes smaller than this are gaps where strokes nearly meet.


def _heading(a: Point, b: Point) -> float:
    return math.atan2(b[1] - a[1], b[0] - a[0])


def _tangents(before: Point, at: Point, after: Point) -> tuple[float, float, bool]:
    """The headings into and out of a vertex, and whether the contour must pass through it."""
    into, out = _heading(before, at), _heading(at, after)
    turn = math.remainder(out - into, math.tau)
    if abs(turn) > _CORNER:
        return into, out, True
    back, ahead = math.dist(before, at), math.dist(at, after)
    if max(back, ahead) > _LINE_LENGTH:
        heading = into if back > ahead else out
        return heading, heading, True
    heading = into + turn * back / (back + ahead)
    is_extreme = any((at[axis] - before[axis]) * (after[axis] - at[axis]) <= 0 for axis in (0, 1))
    return heading, heading, is_extreme


def _control_point(run: list[Point], leave: float, arrive: float) -> Point | None:
    """The control point of a curve that follows `run` with these end headings, if one curve can."""
    (x0, y0), (x2, y2) = run[0], run[-1]
    sine = math.sin(arrive - leave)
    if abs(sine) < 1e-4:
        return None
    reach = ((x2 - x0) * math.sin(arrive) - (y2 - y0) * math.cos(arrive)) / sine
    x1, y1 = x0 + reach * math.cos(leave), y0 + reach * math.sin(leave)
    weights = [((1 - t) ** 2, 2 * t * (1 - t), t * t) for t in (step / 24 for step in range(25))]
    curve = geometry.LineString([(a * x0 + b * x1 + c * x2, a * y0 + b * y1 + c * y2) for a, b, c in weights])
    return (x1, y1) if curve.hausdorff_distance(geometry.LineString(run)) <= _TOLERANCE else None


def _rounded(point: Point) -> tuple[int, int]:
    return round(point[0]), round(point[1])


def _trace_ring(ring: Any, pen: Any) -> None:
    points: list[Point] = list(ring.simplify(0.02).coords)[:-1]
    count = len(points)
    tangents = [_tangents(points[i - 1], points[i], points[(i + 1) % count]) for i in range(count)]

    def fit(first: int, last: int) -> None:
        run = [points[i % count] for i in range(first, last + 1)]
        if geometry.LineString(run).hausdorff_distance(geometry.LineString([run[0], run[-1]])) < _TOLERANCE / 2:
            if _rounded(run[0]) != _rounded(run[-1]):
                pen.lineTo(_rounded(run[-1]))
        elif control := _control_point(run, tangents[first % count][1], tangents[last % count][0]):
            pen.qCurveTo(_rounded(control), _rounded(run[-1]))
        else:
            fit(first, (first + last) // 2)
            fit((first + last) // 2, last)

    anchors = [i for i in range(count) if tangents[i][2]]
    pen.moveTo(_rounded(points[anchors[0]]))
    for first, last in zip(anchors, anchors[1:] + [anchors[0] + count]):
        fit(first, last)
    pen.closePath()


def trace(ink: Ink, pen: Any) -> None:
    """Draws the edge of `ink` with a fontTools pen: outer contours clockwise, holes anticlockwise."""
    for part in getattr(ink, "geoms", [ink]):
        part = geometry.polygon.orient(part, -1)
        _trace_ring(part.exterior, pen)
        for hole in part.interiors:
            if geometry.Polygon(hole).area > _SPECK_AREA:
                _trace_ring(hole, pen)
